"""A table as clients know it, and the bodies of the requests about tables."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from tavola.rules import Result, Seat

Status: TypeAlias = Literal["waiting", "playing", "finished"]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=31 * 86400)]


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
    timed_out: bool = False  # the stand-in came after timeouts, and stays until `return`
    offer_awaits: list[Seat] = []  # who must still agree before the link to this seat works
    server_bot: str | None = None  # which of the game's own bots this is

    @property
    def deserted(self) -> bool:
        """An old client held this seat and is not connected, so another may take it over."""
        return self.old_client and not self.connected


class Wish(Struct, frozen=True):
    """It expires as soon as the table's `seq` is another."""

    what: Literal["undo", "draw"]
    by: Seat
    seq: int
    awaits: list[Seat]  # who must still agree
    steps: int  # how many moves an undo takes back, with bots' replies


class RematchTerms(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is to change. Whatever is left out stays, but for the seats, which move round."""

    options: dict[str, Any] | None = None
    clock: Clock | UnsetType | None = UNSET
    seats: list[Count] | None = None  # for each new seat, who takes it, by their present seat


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
    join_code: str | None  # for its creator and old clients only
    version: int = 1  # of the game's rules
    set_aside: str | None = None  # why this server cannot play or show the game, if it cannot
    can_call_off: bool = False  # the asker may `abort`
    resigning_calls_off: bool = False  # resigning now would end the game with no loser
    clocks_stand: bool = False  # moves are taken, but no clock or timer runs
    no_shows: list[Seat] = []  # the game was called off because they never came
    undo: bool = False  # a move can be taken back here
    wish: Wish | None = None
    rematch_terms: RematchTerms | None = None
    creator_seat: Seat | None = None
    tournament: str | None = None  # the one that it is a table of
    queue_length: int | None = None  # of old clients who wait for a seat here, where they can
    queue_place: int | None = None  # the asker's, from 0

    @property
    def names(self) -> list[str]:
        """Of those who are seated, in the seats' order."""
        return [seat.name for seat in self.seats if seat]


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
    undo: bool = True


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


class AtPosition(Struct):
    seq: Count | None = None  # refused if the table has moved on from this


class SeatOrder(Struct):
    order: list[Count] | None = None  # for each seat, who takes it, by their present seat


class Consent(Struct):
    seat: Count
    agree: bool = True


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
