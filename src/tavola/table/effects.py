"""What a table hands back after an input: rows to store, events, and messages for viewers."""

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec import Raw, Struct

from tavola.protocol import (
    Chat,
    ChatLine,
    Error,
    Guess,
    Muted,
    NextChoice,
    Pong,
    State,
    TableUpdate,
    UserUi,
)
from tavola.rules import Refusal, Seat
from tavola.table.records import Person, Row


class FrozenState(State[Any, Any, Any], tag="state", gc=False):
    """The game's own values are frozen as JSON, since the game moves on before this is sent."""

    view: Raw
    legal: Raw  # type: ignore[assignment]
    events: Raw  # type: ignore[assignment]


Outbound: TypeAlias = (
    FrozenState | NextChoice | TableUpdate | Chat | Muted | Guess | Pong | UserUi | Error
)


def error(refusal: Refusal, act_id: str | None = None) -> Error:
    return Error(refusal.code, refusal.message, act_id)


def answered_id(message: Outbound) -> str | None:
    """The id of the request that this message answers."""
    if type(message) is FrozenState:
        return message.ack
    return message.id if isinstance(message, Error | NextChoice) else None


class Viewer:
    """One connection, as a table knows it. The table never calls `send`; the runtime does."""

    __slots__ = ("muted", "person", "seat", "send", "wants_legal")

    def __init__(
        self, person: Person | None, send: Callable[[Outbound], None], wants_legal: bool = True
    ) -> None:
        self.person = person
        self.send = send
        self.wants_legal = wants_legal
        self.seat: Seat | None = None
        self.muted: list[str] = []  # people's ids


class Started(Struct, tag=True, gc=False):
    pass


class TurnBegan(Struct, tag=True, gc=False):
    """These seats are awaited, and were not before."""

    seats: list[Seat]


class Finished(Struct, tag=True, gc=False):
    """The table's `outcome` says how."""


TableEvent: TypeAlias = Started | TurnBegan | Finished


class Stuck(BaseException):
    """Raised into a game's code that does not return. `except Exception` there cannot catch it."""


class Fault(Struct):
    """An author's code failed. With the stored table, `doing` is what replays it."""

    doing: str
    error: BaseException


class Effects(Struct):
    """Everything here is stored first; only then do the messages go out, in order."""

    messages: list[tuple[Viewer, Outbound]] = []
    rows: list[Row] = []
    events: list[TableEvent] = []
    line: ChatLine | None = None
    speaker: Viewer | None = None  # of the line
    fault: Fault | None = None
    # `Table.take_effects` works these out.
    header_changed: bool = False
    snapshot_changed: bool = False
    deleted: bool = False
