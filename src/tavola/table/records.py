"""What is stored of a table."""

import secrets
from typing import Any, NamedTuple

from msgspec import Struct, field

from tavola.protocol import Clock, RematchTerms, Status, Wish
from tavola.rules import Result, Seat


def new_id() -> str:
    return secrets.token_hex(10)


class Person(Struct, frozen=True, omit_defaults=True):
    """Whoever is behind a connection or a request."""

    id: str
    name: str
    old_client: bool = False  # speaks a dialect, and so has no credentials
    bot: bool = False
    address: str = ""  # an old client's, on the network; never sent out


class Offer(Struct, omit_defaults=True):
    """A one-use code that takes a seat."""

    code_hash: str
    expires_at: float
    by_owner: bool
    awaits: list[Seat] = []  # who must still agree


class Occupant(Struct, omit_defaults=True):
    person: Person
    # The name of the server's bot that owns this seat. Stored tables have it under the older key.
    server_bot: str | None = field(default=None, name="house_bot")
    stand_in: bool = False
    timed_out: bool = False  # the stand-in came after timeouts
    came: bool = False  # has been connected to this table; kept at rated tables only
    gone_at: float | None = None
    rematch: bool = False
    wishes: int = 0  # for an undo or a draw, since the last that was granted
    next_wish_at: int = 0  # the `seq` from which it may ask again
    muted: list[str] = []  # people's ids
    offer: Offer | None = None


class Setup(Struct, frozen=True, omit_defaults=True):
    """What a table's maker chose. A rematch keeps it, but for the version and the options."""

    game: str
    version: int
    options: dict[str, Any]
    public: bool = True
    rated: bool = False
    presence: bool = True
    clock: Clock | None = None
    undo: bool = True  # where the table is neither rated nor real-time
    quick_match: bool = False  # its players were paired, and may not know of it yet


class Legacy(Struct, omit_defaults=True):
    """A dialect's part of a table that is open to old clients. The table never reads it."""

    policy: dict[str, Any]  # a `dialect.Policy`
    join_code: str | None = None
    closed: bool = False  # its chain of tables has expired or moved on


class Timing(Struct, omit_defaults=True):
    origin: float = 0  # running time minus the log's time; while waiting, when it was made
    held: bool = False  # paused by its creator
    paused: bool = False  # no move is taken
    stopped_at: float | None = None  # since then, the log's time stands
    forfeit_at: float | None = None
    expires_at: float | None = None


class Progress(Struct, omit_defaults=True):
    """As of the last save, so that a list of tables need load no game."""

    seq: int = 0
    awaited: list[Seat] = []
    chat_lines: int = 0
    is_deserted: bool = False  # all have left its seats, so it is not listed
    set_aside: str | None = None  # why the game cannot be played or shown
    stuck_with: int | None = None  # the fingerprint of the code that never returned


class Outcome(Struct, frozen=True, omit_defaults=True):
    """How a table ended. The lists are by seat."""

    result: Result
    teams: list[int]
    places: list[int]  # 0 is first, and seats may share a place
    moved: list[bool]  # whether its player made a move; a bot's in their stead does not count
    quitters: list[Seat] = []  # resigned or forfeited
    no_shows: list[Seat] = []


class Header(Struct, kw_only=True, omit_defaults=True):
    """All of a table but its log and its chat."""

    id: str = field(default_factory=new_id)
    seed: bytes = field(default_factory=lambda: secrets.token_bytes(32))
    created: float  # Unix time
    creator: str | None = None  # None if a dialect made it
    setup: Setup
    legacy: Legacy | None = None
    seats: list[Occupant | None]  # empty until the size is known
    status: Status = "waiting"
    timing: Timing = field(default_factory=Timing)
    progress: Progress = field(default_factory=Progress)
    outcome: Outcome | None = None
    removed: list[str] = []  # the ids of those whom its creator keeps out
    wish: Wish | None = None
    rematch_terms: RematchTerms | None = None
    next: str | None = None  # the table that follows this one

    @property
    def is_set_by_server(self) -> bool:
        """For a site or a tournament, which expects the result of those whom it seated."""
        return self.creator is None and self.legacy is None

    def seat_of(self, person: Person | None) -> Seat | None:
        if person is not None:
            for seat, occupant in enumerate(self.seats):
                if occupant is not None and occupant.person.id == person.id:
                    return seat
        return None

    def people(self) -> list[tuple[Seat, Occupant]]:
        """The seats that are not the server's own bots."""
        return [(s, o) for s, o in enumerate(self.seats) if o is not None and not o.server_bot]


class Row(Struct, frozen=True, array_like=True, gc=False):
    """One log entry as JSON, with the events that it caused and their audiences."""

    seq: int
    entry: bytes
    events: bytes | None


class Stored(NamedTuple):
    """A table as it is read: its latest snapshot, and the rows after that."""

    header: Header
    snapshot: bytes | None
    rows: list[Row]
    wake_at: float | None
    code: int  # the fingerprint of the code that last rebuilt its whole log, or 0
