"""The bodies of reports, of a moderator's requests, and of what an operator's site is told."""

from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from tavola.protocol.messages import ChatLine
from tavola.protocol.people import Me
from tavola.protocol.tables import Clock, Count, Status, TableInfo
from tavola.protocol.tournaments import TournamentSummary

T = TypeVar("T")

Text: TypeAlias = Annotated[str, Meta(max_length=500, pattern=r"^[^\x00]*$")]
SiteId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=255, pattern=r"^[^\x00]*$")]
ActName: TypeAlias = Literal[
    "mute",
    "ban",
    "unmute",
    "unban",
    "rename",
    "password_link",
    "delete_player",
    "delete_line",
    "close_table",
    "close_tournament",
    "void_ratings",
    "close_report",
    "undo",
]


class Page(Struct, Generic[T]):
    items: list[T]
    next: str | None  # pass it as `after` for the next page


class NewReport(Struct, forbid_unknown_fields=True):
    """About a table's `line` or `seat`, or about a `player` by id."""

    table: Text | None = None
    line: Count | None = None
    seat: Count | None = None
    player: Text | None = None
    reason: Text = ""


class Report(Struct):
    id: str
    at: float
    reporter: str
    reporter_name: str
    player: str | None  # None for an old client, or where a line's author is not known
    name: str  # as it was shown then
    table: str | None
    line: int | None
    quote: str
    reason: str
    open: bool


class WrittenLine(Struct):
    table: str
    player: str | None
    line: ChatLine


class Why(Struct, kw_only=True, forbid_unknown_fields=True):
    """For the log."""

    reason: Text = ""
    moderator: Text = ""


class Sanction(Why):
    hours: Annotated[float, Meta(gt=0, le=1e6)] | None = None  # by default, for ever


class Renaming(Why):
    name: str
    lock: bool = True  # so that neither the player nor the site can change it back


class LoggedAct(Struct):
    id: str
    at: float
    act: ActName
    player: str | None
    name: str | None
    table: str | None
    detail: str
    reason: str
    moderator: str
    can_undo: bool


class PasswordLink(Struct):
    url: str
    logged: LoggedAct


class PlayerSummary(Struct):
    id: str
    name: str
    kind: Literal["guest", "account", "site"]
    bot: bool
    sign_in_name: str | None
    sub: str | None
    seen: float  # to within a day
    muted_until: float | None
    banned_until: float | None


class SeatHolder(Struct):
    id: str
    sub: str | None


class TableSummary(Struct):
    table: TableInfo
    players: list[SeatHolder | None]  # by seat; None if free, or a bot's or an old client's


class TableDetails(TableSummary):
    lines: list[WrittenLine]
    ratings_void: bool | None  # None if it changed no rating


class ListedTournament(Struct):
    id: str
    name: str
    game: str
    status: Status
    created: float
    organiser: str
    organiser_name: str
    live_tables: int


class SiteUser(Struct):
    """Also the claims of a site's signed token."""

    sub: SiteId
    name: str
    bot: bool = False


class SiteSeat(Struct, forbid_unknown_fields=True):
    """Either `sub` and `name`, or one of the game's bots."""

    sub: SiteId | None = None
    name: str | None = None
    bot: str | None = None


class SiteSeating(Struct, forbid_unknown_fields=True):
    sub: SiteId
    name: str
    seat: Count | None = None


class SiteTable(Struct, forbid_unknown_fields=True):
    game: str
    seats: list[SiteSeat | None]
    options: dict[str, Any] | None = None
    public: bool = False
    clock: Clock | None = None
    rated: bool = False
    presence: bool = True
    undo: bool = True


class WebhookData(TableSummary):
    seats: list[int]  # whose turn began


class WebhookBody(Struct):
    type: Literal["table.started", "table.turn", "table.finished"]
    timestamp: str  # ISO 8601
    data: WebhookData


class OwnReport(Struct):
    at: float
    table: str | None
    reason: str


class OwnSanction(Struct):
    at: float
    act: ActName
    detail: str
    reason: str


class OwnDevice(Struct):
    """One that gets notifications."""

    at: float
    service: str  # the push service's host. The rest of the endpoint is a secret.
    language: str


class MyData(Struct):
    player: Me
    sub: str | None
    seen: float
    tables: list[TableInfo]
    chat: list[WrittenLine]
    reports: list[OwnReport]
    moderation: list[OwnSanction]
    devices: list[OwnDevice]
    tournaments: list[TournamentSummary]
