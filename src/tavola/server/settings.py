"""Everything that an operator can set."""

import ipaddress
from typing import Annotated, Literal

from msgspec import Meta

from tavola.cluster.settings import ClusterSettings
from tavola.community.settings import CommunitySettings
from tavola.table.settings import Amount, Section, Whole


class Limits(Section, frozen=True):
    """0 turns a limit off."""

    messages_per_s: Amount = 100  # per connection
    requests_per_s: Amount = 500  # per address, for HTTP requests and new connections
    connections_per_address: Whole = 1000
    tables_per_player: Whole = 100
    message_bytes: Whole = 65536
    nesting: Whole = 32
    outbox_bytes: Whole = 1 << 20
    hello_s: Amount = 10
    old_client_hello_s: Amount = 600  # some connect first, and then wait for a name to be typed
    idle_s: Amount = 75  # longer than a proxy keeps its own idle connections
    ping_s: Amount = 15


class LogSettings(Section, frozen=True):
    format: Literal["text", "json"] = "text"
    level: Literal["debug", "info", "warning", "error"] = "info"


class Settings(CommunitySettings, frozen=True):
    host: Annotated[str, Meta(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8088
    db: Annotated[str, Meta(min_length=1)] = "tavola.db"
    nats: str | None = None  # URLs, with commas between; it makes this server a cluster's node
    games: tuple[str, ...] = ()  # files, served beside the installed games
    lan: bool = False
    public_url: Annotated[str, Meta(pattern=r"^https?://[^/\s?#@]+/?$")] | None = None
    trusted_proxies: tuple[str, ...] = ()  # addresses or networks
    cluster: ClusterSettings = ClusterSettings()
    limits: Limits = Limits()
    log: LogSettings = LogSettings()

    def __post_init__(self) -> None:
        try:
            self.proxy_networks()
        except ValueError as error:
            raise ValueError(f"trusted_proxies: {error}") from None

    def proxy_networks(self) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
        return [ipaddress.ip_network(proxy) for proxy in self.trusted_proxies]
