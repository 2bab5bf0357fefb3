"""What a table asks its host to do, and to whom."""

from collections.abc import Callable

from msgspec import Struct

from tavola.protocol import ChatLine
from tavola.rules import Seat
from tavola.table.records import Person, Row


class Viewer:
    """One connection, as a table knows it. The table never calls `send`; its host does."""

    __slots__ = ("muted", "person", "seat", "send", "wants_legal")

    def __init__(
        self, person: Person | None, send: Callable[[bytes], None], wants_legal: bool = True
    ) -> None:
        self.person = person
        self.send = send
        self.wants_legal = wants_legal
        self.seat: Seat | None = None
        self.muted: list[Seat] = []


class Fault(Struct):
    """An author's code raised. With the stored table, `doing` is what replays it."""

    doing: str
    error: Exception


class Effects(Struct):
    """Everything here is stored first; only then do the frames go out, in order."""

    frames: list[tuple[Viewer, bytes]] = []
    rows: list[Row] = []
    snapshot: bool = False  # the ledger has a new one
    save: bool = False  # the header has changed
    delete: bool = False
    line: ChatLine | None = None
    speaker: Viewer | None = None  # of the line
    fault: Fault | None = None
