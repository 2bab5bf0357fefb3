"""What is stored of a table."""

import secrets
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

from tavola.protocol import Clock, Status
from tavola.rules import Absence, Result, Seat


class Person(Struct, frozen=True, omit_defaults=True):
    """Whoever is behind a connection or a request."""

    id: str
    name: str
    old_client: bool = False  # speaks a dialect, and so has no credentials
    bot: bool = False


class Occupant(Struct, omit_defaults=True):
    person: Person
    house_bot: str | None = None  # the name of the server's bot that owns this seat
    stand_in: bool = False
    rematch: bool = False
    muted: list[Seat] = []
    handover: str | None = None  # hash of the one-use code that takes this seat


class Policy(Struct, frozen=True, omit_defaults=True):
    """A room's habits. Dialects differ by these values, and so need hold no rule of their own."""

    absence: Absence = "wait"  # for old clients' seats; the game's own policy covers the others
    forfeit_s: float = 120  # how long a pause for an absent seat may last
    skip_on_timeout: bool = False  # in place of a bot finishing the turn
    auto_start: bool = True  # when the last seat fills
    start_delay_s: float = 0  # no automatic start until the table is this old
    close_ranks: bool = False  # when someone leaves a waiting table, the later seats move up
    fill_with_bots_s: float = 0  # after the last arrival; 0 is never
    endless: bool = False  # a new table follows each finished one unasked
    # A room that an old client made closes this long after the last person has left it.
    expire_playing_s: float = 0
    expire_idle_s: float = 0  # while its table is waiting or finished
    unsafe_in_names: str = ""  # a regular expression for what the dialect cannot carry
    longest_name: int = 32
    notice: str = ""


def new_id() -> str:
    return secrets.token_hex(10)


class Header(Struct, kw_only=True):
    """All of a table but its log. Tables joined by `next` are one room."""

    id: str = field(default_factory=new_id)
    game: str
    version: int
    options: dict[str, Any]
    seed: bytes = field(default_factory=lambda: secrets.token_bytes(32))
    seats: list[Occupant | None]  # empty until the size is known
    created: float  # Unix time
    creator: str | None = None  # None if an old client made the room
    public: bool = True
    legacy: bool = False
    rated: bool = False
    presence: bool = True
    clock: Clock | None = None
    policy: Policy = Policy()
    join_code: str | None = None
    status: Status = "waiting"
    origin: float = 0  # running time minus the log's time; while waiting, when it was made
    held: bool = False  # paused by its creator
    paused_at: float | None = None
    forfeit_at: float | None = None
    expires_at: float | None = None
    closed: bool = False  # the room has expired or moved on
    next: str | None = None
    chat_lines: int = 0
    # Copies from the log as of the last save, so that a list of tables need load no game.
    seq: int = 0
    awaited: list[Seat] = []
    result: Result | None = None
    # By seat, once finished. A place is 0 for winning, 2 for giving up or forfeiting, or else 1.
    teams: list[int] = []
    places: list[int] = []

    def seat_of(self, person: Person | None) -> Seat | None:
        if person is not None:
            for seat, occupant in enumerate(self.seats):
                if occupant is not None and occupant.person.id == person.id:
                    return seat
        return None

    def people(self) -> list[tuple[Seat, Occupant]]:
        """The seats that are not the server's own bots."""
        return [(s, o) for s, o in enumerate(self.seats) if o is not None and not o.house_bot]


class Row(Struct, frozen=True, array_like=True, gc=False):
    """One log entry as JSON, with the events that it caused and their audiences."""

    seq: int
    entry: bytes
    events: bytes | None


class Stored(NamedTuple):
    """A table as it is loaded: its latest snapshot, and the rows after that."""

    header: Header
    snapshot: bytes | None
    rows: list[Row]


Control = Literal["start", "leave", "resign", "rematch", "pause", "resume", "abort", "return"]
