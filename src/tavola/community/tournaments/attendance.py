"""Noticing who has not come to their table, or has left it for good."""

from dataclasses import dataclass, field

from tavola.protocol import TableInfo, TournamentTerms
from tavola.rules import Seat
from tavola.runtime.runtime import Runtime
from tavola.store import history
from tavola.table.records import Header


@dataclass
class Watch:
    """What one node has seen of one table. A restart forgets it, which only gives more time."""

    due: float  # when all must have come, on the running clock
    came: set[Seat] = field(default_factory=set)
    missed_since: dict[Seat, float] = field(default_factory=dict)


class Attendance:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._watching_since: float | None = None

    def begin(self) -> None:
        self._watching_since = self._runtime.time.now()

    def new_watch(self, terms: TournamentTerms, started: float) -> Watch:
        """Those who were at a table before this server started get time to find it again."""
        due, since = started + terms.no_show_s, self._watching_since
        if since is not None and started < since:
            due = max(due, since + self._runtime.settings.tables.grace_s)
        return Watch(due)

    async def absent(
        self, terms: TournamentTerms, watch: Watch, table: Header, seen: TableInfo
    ) -> set[Seat]:
        """`seen` may be as the table was last saved, so its owner is asked before anyone loses."""
        if not self._missing(terms, watch, table, seen):
            return set()
        async for entry in history.entries(self._runtime.store, table.id):
            if entry.is_players_move:
                watch.came.add(entry.seat)
        return self._missing(terms, watch, table, await self._runtime.info(table.id, None))

    def _missing(
        self, terms: TournamentTerms, watch: Watch, table: Header, seen: TableInfo
    ) -> set[Seat]:
        now, missing = self._runtime.time.now(), set()
        if seen.status != "playing" or seen.set_aside:
            return set()
        for seat, _ in table.people():
            who = seen.seats[seat]
            assert who is not None
            if who.connected:
                watch.came.add(seat)
            # With a clock, being away on one's turn is that player's own loss of time.
            if who.connected or terms.clock or seat not in seen.awaited:
                watch.missed_since.pop(seat, None)
            elif now >= watch.missed_since.setdefault(seat, now) + terms.no_show_s:
                missing.add(seat)
            if seat not in watch.came and now >= watch.due:
                missing.add(seat)
        return missing
