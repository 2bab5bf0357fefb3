"""How an ordinary table treats its people. A table that is open to old clients gets a subclass."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, Literal, TypeAlias

from tavola.protocol import TableInfo
from tavola.rules import Absence, Seat
from tavola.table.records import Header, Occupant, Person
from tavola.table.settings import TableSettings

# When something falls due, and the function that does it, given the running and the Unix time.
Duty: TypeAlias = tuple[float, Callable[[float, float], None]]
# Why a seat has no connection: its own closed, a server went, or none has been made yet.
Gap: TypeAlias = Literal["dropped", "outage", "not_yet"]


class TablePolicy:
    """One for each table. Its `table` arguments are untyped, since a table imports this."""

    forfeit_s: float = 120  # how long a pause for an absent seat may last
    skip_on_timeout = False  # in place of a bot finishing the turn
    keeps_seats = False  # a seat keeps its name and its place, whoever holds it, rematches too
    in_tournament = False  # its bots pause only for people, and when alone yield to other tables

    def __init__(self, header: Header, settings: TableSettings) -> None:
        self.header = header
        self.settings = settings

    # Seats

    def name_for(self, person: Person) -> str:
        """The name under which a newcomer sits."""
        return self.unique_name(person.name) if person.bot else person.name

    def unique_name(self, stem: str, gap: str = " ", longest: int = 32) -> str:
        taken = {occupant.person.name for occupant in self.header.seats if occupant}
        endings = (f"{gap}{number}" if number > 1 else "" for number in count(1))
        names = (stem[: longest - len(ending)] + ending for ending in endings)
        return next(name for name in names if name not in taken)

    def may_start(self, person: Person) -> bool:
        return person.id == self.header.creator

    def may_add_bots(self, person: Person) -> bool:
        return self.may_start(person)

    def may_move(self, occupant: Occupant) -> bool:
        """Whether the creator can give this occupant another seat."""
        return True

    def may_offer(self, occupant: Occupant) -> bool:
        """Whether a code can take this seat."""
        return True

    def may_take_over(self, person: Person, occupant: Occupant) -> bool:
        """Whether this person may have that seat, once the game has started, without a code."""
        return False

    def starts_at(self) -> float | None:
        """When a full table starts by itself."""
        return self.header.timing.origin

    def seats_changed(self, newcomer: Occupant | None, now: float) -> None:
        """Someone has sat down at a waiting table, or with None has left it."""

    # Absence

    def absence(self, occupant: Occupant, usual: Absence) -> Absence:
        return usual

    def grace_s(self, occupant: Occupant, gap: Gap) -> float | None:
        """How long until a seat with no connection counts as absent; None if it never does."""
        return self.settings.grace_s if self.header.status == "playing" else None

    def loses_seat_on_time(self, occupant: Occupant) -> bool:
        return True

    def keeps_rematch_wish(self, occupant: Occupant) -> bool:
        """After its connection has gone. A rated rematch could be lost unseen."""
        return not self.header.setup.rated

    def is_deserted(self, away: list[Seat], connected: list[Seat]) -> bool:
        people = self.header.people()
        return bool(people) and all(seat in away for seat, _ in people)

    # Ending

    def life_s(self) -> float | None:
        """How long the table lasts with nobody attending; None is for ever."""
        return self.settings.waiting_expiry_s if self.header.status == "waiting" else None

    def close(self) -> None:
        """The table has expired, or the next one has followed."""

    def duties(self, table: Any) -> Iterable[Duty]:
        """What the table does by itself, beyond what any table does."""
        return ()

    # Telling

    def is_insider(self, person: Person | None) -> bool:
        """Even without a seat, these attend the table, and are told more than spectators."""
        return person is not None and person.id == self.header.creator

    def describe(self, info: TableInfo, asker: Person | None) -> None:
        """Add to what this asker is told of the table."""


PolicyMaker: TypeAlias = Callable[[Header, TableSettings], TablePolicy]
