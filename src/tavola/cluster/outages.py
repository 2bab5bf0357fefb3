"""While relaying is broken, time stands for the players who may be cut off by that."""

from collections.abc import Callable

from tavola.cluster.relay_server import RelayedLink
from tavola.runtime.cache import TableCache
from tavola.table import inputs

_STEP_S = 0.5


async def excuse_cut_off_players(cache: TableCache, is_broken: Callable[[], bool]) -> None:
    """A player who is not connected at all may be trying another node."""
    while True:
        await cache.time.sleep(_STEP_S)
        for loaded in list(cache.tables.values()) if is_broken() else ():
            here = {link.seat for link in loaded.links if not isinstance(link, RelayedLink)}
            seats = [seat for seat, _ in loaded.table.header.people() if seat not in here]
            if seats and loaded.table.is_playing:
                loaded.handle(inputs.excuse, seats, cache.time.moment(), 2 * _STEP_S)
