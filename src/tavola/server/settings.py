"""Everything that an operator can set."""

import ipaddress
from typing import Annotated, Literal, TypeAlias
from urllib.parse import urlsplit

from msgspec import Meta

from tavola.cluster.settings import ClusterSettings
from tavola.community.settings import CommunitySettings
from tavola.table.settings import Amount, Section, Whole

_ORIGIN = r"^https?://([\w.-]+|\[[0-9A-Fa-f:.]+\])(:\d+)?"

Origin: TypeAlias = Annotated[str, Meta(pattern=_ORIGIN + r"/?\Z")]
Url: TypeAlias = Annotated[str, Meta(pattern=_ORIGIN + r"(/[A-Za-z0-9_~-][A-Za-z0-9_.~-]*)*/?\Z")]
Port: TypeAlias = Annotated[int, Meta(ge=0, le=65535)]


class Limits(Section, frozen=True):
    """0 turns a limit off."""

    messages_per_s: Amount = 100  # per connection
    requests_per_s: Amount = 500  # per address, for HTTP requests and new connections
    connections_per_address: Whole = 1000
    # What one address may have stored. `requests_per_s = 0` turns these off too.
    guests_per_hour: Amount = 1000  # each connection of an old client is one
    tables_per_hour: Amount = 600
    chat_bytes_per_hour: Amount = 400_000
    undos_per_s: Amount = 2  # per address; looking for a revealed secret takes up to 50 ms
    tournament_tables_per_hour: Amount = 20_000  # counted at the start; an entry is one too
    tables_per_player: Whole = 100
    message_bytes: Whole = 65536
    nesting: Whole = 32
    outbox_bytes: Whole = 1 << 20
    hello_s: Amount = 10
    old_client_hello_s: Amount = 600  # some connect first, and then wait for a name to be typed
    idle_s: Amount = 75  # longer than a proxy keeps its own idle connections
    ping_s: Amount = 15
    realtime_ping_s: Amount = 1  # for the players of a real-time game that is under way


class LogSettings(Section, frozen=True):
    format: Literal["text", "json"] = "text"
    level: Literal["debug", "info", "warning", "error"] = "info"


class Settings(CommunitySettings, frozen=True):
    host: Annotated[str, Meta(min_length=1)] = "127.0.0.1"
    port: Port = 8088
    client_port: Port = 0  # for old clients' pages, which must not share the origin of ours
    db: Annotated[str, Meta(min_length=1)] = "tavola.db"
    nats: str | None = None  # URLs, with commas between; it makes this server a cluster's node
    games: tuple[str, ...] = ()  # files, served beside the installed games
    lan: bool = False
    public_url: Url | None = None
    allowed_origins: tuple[Origin, ...] = ()  # other sites whose pages may use this server
    metrics_from: tuple[str, ...] = ("127.0.0.0/8", "::1")  # addresses or networks
    trusted_proxies: tuple[str, ...] = ()  # addresses or networks
    cluster: ClusterSettings = ClusterSettings()
    limits: Limits = Limits()
    log: LogSettings = LogSettings()

    @property
    def root(self) -> str:
        """The path that the server is under, such as `/games`. Mostly it is empty."""
        return urlsplit(self.public_url or "").path.rstrip("/")

    def __post_init__(self) -> None:
        for name in ("trusted_proxies", "metrics_from"):
            for network in getattr(self, name):
                try:
                    ipaddress.ip_network(network)
                except ValueError as error:
                    raise ValueError(f"{name}: {error}") from None
