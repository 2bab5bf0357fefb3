"""The messages of the native socket and the bodies of the HTTP API."""

from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from tavola.rules import Result, Seat

Status: TypeAlias = Literal["waiting", "playing", "finished"]
Id: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=31 * 86400)]
PieceId: TypeAlias = Annotated[int, Meta(ge=-1, le=2**53 - 1)]

ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")


class Clock(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Either `move_s` for each turn, or a bank of `initial_s` that gains `increment_s` a turn."""

    move_s: Seconds = 0
    initial_s: Seconds = 0
    increment_s: Seconds = 0


class SeatInfo(Struct):
    name: str
    bot: bool
    connected: bool
    old_client: bool = False
    away: bool = False  # gone, by the table's policy for absence
    stand_in: bool = False  # a bot plays until the seat's owner is back
    offered: bool = False  # a one-use link to this seat is out
    resigned: bool = False
    timeouts: int = 0  # in a row
    rematch: bool = False  # has asked for one

    @property
    def deserted(self) -> bool:
        """An old client held this seat and is not connected, so another may take it over."""
        return self.old_client and not self.connected


class TableInfo(Struct):
    """A table as one asker may know it."""

    id: str
    game: str
    status: Status
    seq: int
    seats: list[SeatInfo | None]
    result: Result | None
    options: dict[str, Any]
    seed_hash: str
    created: float  # Unix time
    public: bool
    legacy: bool
    rated: bool
    presence: bool
    clock: Clock | None
    paused: bool
    awaited: list[Seat]
    next: str | None  # the table that follows this one
    notice: str  # what is different about a legacy table
    your_seat: Seat | None
    yours: bool  # the asker made it
    join_code: str | None  # for its creator and players only

    @property
    def names(self) -> list[str]:
        """Of those who are seated, in the seats' order."""
        return [seat.name for seat in self.seats if seat]


# The socket, inbound


class Hello(Struct, tag="hello", omit_defaults=True):
    table: Id
    token: str | None = None
    since: Count | None = None
    legal: bool = True


class Act(Struct, tag="act", omit_defaults=True, gc=False):
    id: Id
    action: Any = None
    seq: int | None = None


class Say(Struct, tag="chat"):
    text: str


class Mute(Struct, tag="mute"):
    """Stop, or resume, hearing a seat's emotes and chat. That seat is not told."""

    seat: Count
    muted: bool = True


class Ping(Struct, tag="ping"):
    """Answered with `pong`. A page cannot send the WebSocket's own pings."""


class Sample(Struct, tag="sample"):
    """Answered with `guess`. It is how a bot that plays from afar searches."""


# The socket, both ways


class MouseInfo(Struct, frozen=True, forbid_unknown_fields=True):
    arrow_origin: PieceId
    held_card: PieceId
    hover_card: PieceId


class UserUi(Struct, tag="kettle:types/user_ui", forbid_unknown_fields=True):
    """`user_ui` holds `playerID` and exactly one of `emote` and `mouse_info`."""

    user_ui: Any


# The socket, outbound


class State(Struct, Generic[ViewT, ActionT, EventT], tag="state", omit_defaults=True, gc=False):
    seq: int
    seat: Seat | None
    status: Status
    view: ViewT | None
    legal: list[ActionT]
    events: list[EventT]
    result: Result | None
    awaited: list[Seat]
    ack: str | None = None
    open: list[str] | None = None  # the types of open action that this seat may send
    clocks: list[float] | None = None  # seconds left by seat; running for the awaited
    timers: dict[str, float] | None = None  # seconds left on the rules' timers
    table: TableInfo | None = None  # after `hello`, and when seats, status or pause change


class TableUpdate(Struct, tag="table"):
    """Something changed that takes no log entry: a connection, a vote, the next table."""

    table: TableInfo


class ChatLine(Struct):
    number: int
    name: str
    seat: Seat | None  # None for a spectator
    text: str
    at: float  # Unix time


class Chat(Struct, tag="chat"):
    """New lines, or after `hello` the latest ones. `number` tells repeats and order."""

    lines: list[ChatLine]


class Muted(Struct, tag="muted"):
    """After `mute`, and after `hello` if there are any: whom this viewer has muted."""

    seats: list[Seat]


class Guess(Struct, tag="guess"):
    """A state resampled for this seat, if the game can, and samples of its open actions."""

    seq: int
    state: bytes | None  # MessagePack, in base64
    samples: list[Any]


class Pong(Struct, tag="pong"):
    pass


class Error(Struct, tag="error", omit_defaults=True):
    code: str
    message: str
    id: str | None = None


# HTTP


class Problem(Struct):
    code: str
    message: str


class Done(Struct):
    ok: bool = True


class ServerInfo(Struct):
    version: str
    public_url: str | None


class BotInfo(Struct):
    name: str
    title: str


class GameInfo(Struct):
    name: str
    title: str
    about: str
    min_players: int
    max_players: int
    usual_players: int
    options: dict[str, Any]  # JSON Schema
    actions: dict[str, dict[str, Any]]  # JSON Schema by `type`
    bots: list[BotInfo]  # the first is the default
    realtime: bool
    legacy: bool  # old clients can join a table that is made `legacy`
    ui: str | None  # these three are URLs
    style: str | None
    cover: str | None


class Games(Struct):
    games: list[GameInfo]


class NewPlayer(Struct):
    name: str
    bot: bool = False


class Credentials(Struct):
    id: str
    name: str
    token: str


class NewName(Struct):
    name: str


class NewPassword(Struct):
    password: str
    current_password: str | None = None


class SignIn(Struct):
    name: str
    password: str


class Rating(Struct):
    game: str
    rating: float
    games: int


class Me(Struct):
    id: str
    name: str
    account: bool
    ratings: list[Rating]
    bot: bool = False


class Standing(Struct):
    id: str
    name: str
    rating: float
    games: int


class Leaderboard(Struct):
    players: list[Standing]


class QueueRequest(Struct):
    game: str
    players: Count
    bots: bool = False  # if people cannot be found at once


class QueueStatus(Struct):
    table: str | None
    waited_s: float
    waiting: int  # for this game and size, the asker included; counted to about a hundred
    offer_bots: bool


class NewTable(Struct, forbid_unknown_fields=True):
    """A mistyped key is refused: it could make a private table public."""

    game: str
    players: Count
    options: dict[str, Any] | None = None
    public: bool = True
    legacy: bool = False
    clock: Clock | None = None
    rated: bool = False
    presence: bool = True


class Tables(Struct):
    tables: list[TableInfo]
    next: str | None  # pass it as `after` for the next page


class SeatRequest(Struct):
    seat: Count | None = None
    bot: str | None = None


class Seated(Struct):
    seat: Seat


class OneSeat(Struct):
    seat: Count


class SeatCode(Struct):
    code: str


class ReplayFrame(Struct):
    seq: int
    at: float
    view: Any
    events: list[Any]
    awaited: list[Seat]
    result: Result | None


class Replay(Struct):
    frames: list[ReplayFrame]
    next: int | None  # pass it as `after` for the next page
