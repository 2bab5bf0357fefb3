"""Stopping tables' time while a server's failure may keep their players from moving."""

import asyncio
from collections.abc import Callable

from tavola.cluster.relay_server import RelayedLink
from tavola.rules import Seat
from tavola.runtime.cache import TableCache
from tavola.runtime.loaded import Link, LoadedTable
from tavola.table import inputs

_CHECK_EVERY_S = 0.25
_NOTICED_WITHIN_S = 1.75  # So much time is given back when a failure is noticed.
_EXCUSED_FOR_S = 1.5  # This is renewed for as long as the failure lasts.
THIS_NODE = ""  # among the failing, whatever its id


async def excuse_cut_off_players(cache: TableCache, failing: Callable[[], set[str]]) -> None:
    """A player who is not connected at all may be trying one of the `failing` nodes."""
    nodes: set[str] = set()

    def works(link: Link) -> bool:
        is_broken = isinstance(link, RelayedLink) and (link.is_stale or link.node in nodes)
        return not is_broken and THIS_NODE not in nodes

    while True:
        await asyncio.sleep(_CHECK_EVERY_S)
        known, nodes = nodes, failing()
        for loaded in list(cache.tables.values()) if nodes else ():
            now, reached = cache.time.now(), {link.seat for link in loaded.links if works(link)}
            excused, soon = loaded.table.excused, now + _EXCUSED_FOR_S / 2
            seats = [s for s, _ in loaded.table.header.people() if excused.get(s, 0) < soon]
            if seats := [seat for seat in seats if seat not in reached]:
                since = now - _NOTICED_WITHIN_S if nodes - known else now
                _excuse(cache, loaded, seats, since, now + _EXCUSED_FOR_S)


def catch_up(cache: TableCache, running_time: float) -> None:
    """Move this node's clock on to the others'. It stood during a freeze, as did its tables."""
    since = cache.time.now()
    cache.time.resume_from(running_time)
    for loaded in list(cache.tables.values()):
        table = loaded.table
        for person_id in table.absent_at:
            table.absent_at[person_id] += running_time - since
        seats = range(len(table.header.seats))
        behind = [seat for seat in seats if table.excused.get(seat, 0) < running_time]
        _excuse(cache, loaded, behind, since, running_time)


def _excuse(
    cache: TableCache, loaded: LoadedTable, seats: list[Seat], since: float, until: float
) -> None:
    table, moment = loaded.table, cache.time.moment()
    if table.is_playing:
        since = min(moment.now, max(since, table.header.timing.origin + table.match.time))
        loaded.handle(inputs.excuse, seats, moment._replace(now=since), until - since)
        loaded.handle(inputs.tick, moment)
