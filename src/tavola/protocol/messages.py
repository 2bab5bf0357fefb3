"""The messages of the native socket."""

from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from msgspec import Meta, Struct

from tavola.protocol.tables import Count, Status, TableInfo
from tavola.rules import Result, Seat
from tavola.rules.choice import Choice

Id: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
PieceId: TypeAlias = Annotated[int, Meta(ge=-1, le=2**53 - 1)]
ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")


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


class Sample(Struct, tag="sample", omit_defaults=True):
    """Answered with `guess`. It is how a bot that plays from afar searches."""

    state: bool | None = None  # whether one is needed; by default, unless there are open actions


class Choose(Struct, tag="choose"):
    """Asks what follows the values chosen so far, in a move of several choices."""

    id: Id
    action: Id  # its `type`
    chosen: Annotated[list[Any], Meta(max_length=256)] = []


class NextChoice(Struct, tag="choice", omit_defaults=True):
    """Either the next choice, or the finished action to send with `act`."""

    id: str
    seq: int
    choice: Choice | None = None
    action: Any = None


class MouseInfo(Struct, frozen=True, forbid_unknown_fields=True):
    arrow_origin: PieceId
    held_card: PieceId
    hover_card: PieceId


class UserUi(Struct, tag="kettle:types/user_ui", forbid_unknown_fields=True):
    """`user_ui` holds `playerID` and exactly one of `emote` and `mouse_info`."""

    user_ui: Any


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
    choices: dict[str, Choice] | None = None  # the first choice of those that have several
    clocks: list[float] | None = None  # seconds left by seat; running for the awaited
    timers: dict[str, float] | None = None  # seconds left on the rules' timers
    table: TableInfo | None = None  # after `hello`, and when seats, status or pause change
    out: bool = False  # the viewer's seat is out of a game that goes on


class TableUpdate(Struct, tag="table"):
    """Something changed that takes no log entry: a connection, a vote, the next table."""

    table: TableInfo


class ChatLine(Struct):
    number: int
    name: str
    seat: Seat | None  # None for a spectator
    text: str
    at: float  # Unix time


class Chat(Struct, tag="chat", omit_defaults=True):
    """New lines, or after `hello` the latest ones. `number` tells repeats and order."""

    lines: list[ChatLine]
    removed: list[int] = []  # the numbers of lines to drop, before `lines` are added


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
