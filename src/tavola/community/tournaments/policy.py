"""How a tournament's table treats its people."""

from tavola.community.tournaments.records import Slot
from tavola.protocol import TableInfo
from tavola.rules import Absence
from tavola.table.policy import Gap, TablePolicy
from tavola.table.records import Header, Occupant, Person
from tavola.table.settings import TableSettings


def is_tournament_table(table: Header) -> bool:
    return Slot.of(table.id) is not None


class TournamentPolicy(TablePolicy):
    """A rematch gets its predecessor's class of policy, but is an ordinary table."""

    def __init__(self, header: Header, settings: TableSettings) -> None:
        super().__init__(header, settings)
        self.in_tournament = is_tournament_table(header)

    def absence(self, occupant: Occupant, usual: Absence) -> Absence:
        """No bot plays for an absent seat, and a dropped link does not end the game."""
        is_replaced = usual in ("stand_in", "abort") and self.in_tournament
        return "wait" if is_replaced else usual

    def grace_s(self, occupant: Occupant, gap: Gap) -> float | None:
        """The tournament says how long a player has to come."""
        is_expected = gap == "not_yet" and self.in_tournament
        return None if is_expected else super().grace_s(occupant, gap)

    def describe(self, info: TableInfo, asker: Person | None) -> None:
        if slot := Slot.of(self.header.id):
            info.tournament = slot.tournament
