"""While relaying is broken, time stands for the players who may be cut off by that."""

from collections.abc import Callable

from tavola.cluster.guests import GuestLink
from tavola.runtime.runtime import Runtime
from tavola.table import inputs

_STEP_S = 0.5


async def excuse_the_cut_off(runtime: Runtime, is_broken: Callable[[], bool]) -> None:
    """A player who is not connected at all may be knocking at another node."""
    while True:
        await runtime.time.sleep(_STEP_S)
        for loaded in list(runtime.tables.values()) if is_broken() else ():
            here = {link.seat for link in loaded.links if not isinstance(link, GuestLink)}
            seats = [seat for seat, _ in loaded.table.header.people() if seat not in here]
            if seats and loaded.table.is_playing:
                loaded.handle(inputs.excuse, seats, runtime.time.moment(), 2 * _STEP_S)
