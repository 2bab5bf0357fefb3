"""Collecting cycles in short pauses.

Python collects when allocations outnumber frees. A move frees about as much as it allocates, so
young objects pile up unnoticed: with 15,000 sockets, until one pause takes 150 ms. A full
collection then takes a second, so it waits until much of the memory is likely to be garbage.
"""

import asyncio
import gc
import sys
from collections.abc import Sized

_YOUNG_EVERY_S = 0.3
_LOOK_AT_OLD_EVERY = 20  # rounds of the young
_BLOCKS_EACH = 200  # about what a socket or a table holds
_NEVER = 2**31 - 1


async def keep_collecting(*in_use: Sized) -> None:
    """`in_use` are the sockets and tables, by which growth is told from garbage."""

    def blocks_unexplained() -> tuple[int, int]:
        explained = _BLOCKS_EACH * sum(map(len, in_use))
        return sys.getallocatedblocks() - explained, explained

    gc.freeze()  # What exists by now lives for ever.
    gc.set_threshold(50_000, 10, _NEVER)  # only for a burst between two rounds
    usual, _ = blocks_unexplained()
    while True:
        for _ in range(_LOOK_AT_OLD_EVERY):
            await asyncio.sleep(_YOUNG_EVERY_S)
            gc.collect(1)
        unexplained, explained = blocks_unexplained()
        usual = min(usual, unexplained)
        if unexplained - usual > usual + explained:
            gc.collect()
            usual, _ = blocks_unexplained()
