"""While relaying is broken, time stands at the tables whose players may be cut off by that."""

from collections.abc import Callable

from tavola.cluster.guests import GuestLink
from tavola.runtime.loaded import LoadedTable
from tavola.runtime.runtime import Runtime
from tavola.table.effects import Effects

_STEP_S = 0.5
_SAVE_EVERY_S = 10  # the most that a crash takes back; each save writes every such table


class Standstill:
    """It puts deadlines off step by step. A pause would refuse the moves of those who are here."""

    def __init__(self, runtime: Runtime, is_broken: Callable[[], bool]) -> None:
        self._runtime = runtime
        self._is_broken = is_broken
        self._unsaved: set[LoadedTable] = set()

    async def watch(self) -> None:
        while True:
            await self._runtime.time.sleep(_STEP_S)
            if self._is_broken():
                await self._hold()

    def save(self) -> None:
        rooms, self._unsaved = self._unsaved, set()
        for room in rooms:
            if room.is_current:
                self._runtime.journal.add(room, Effects(snapshot=True))  # the header goes with it
                if room.table.header.clock:  # Pages have gone on counting down.
                    room.table.send_states(self._runtime.time.now())
                    room.flush()

    async def _hold(self) -> None:
        time = self._runtime.time
        held_until = saved_at = time.now()
        while self._is_broken():
            # Each step is given in advance, so that no deadline falls within it.
            now = time.now()
            step_s, held_until = max(0, now + _STEP_S - held_until), now + _STEP_S
            for room in filter(_lacks_a_player, self._runtime.tables.values()):
                _put_off(room, step_s)
                self._unsaved.add(room)
            if now >= saved_at + _SAVE_EVERY_S:
                saved_at = now
                self.save()
            await time.sleep(_STEP_S)
        self.save()


def _lacks_a_player(room: LoadedTable) -> bool:
    """One who is not connected at all may be knocking at another node."""
    header = room.table.header
    here = {link.seat for link in room.links if not isinstance(link, GuestLink)}
    return header.status == "playing" and any(seat not in here for seat, _ in header.people())


def _put_off(room: LoadedTable, seconds: float) -> None:
    """The room's alarm then rings early, which does no harm."""
    table, header = room.table, room.table.header
    if header.paused_at is None:
        header.origin += seconds
    if header.forfeit_at is not None:
        header.forfeit_at += seconds
    for person_id in table.absent_at:
        table.absent_at[person_id] += seconds
