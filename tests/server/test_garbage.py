import asyncio
import gc
import weakref

from tavola.server import garbage
from tests.support.local import eventually


class Cycle:
    def __init__(self):
        self.me = self


async def test_young_cycles_go_soon_and_old_ones_once_memory_has_doubled_for_no_reason(monkeypatch):
    blocks, sockets = [100], []
    monkeypatch.setattr(garbage, "_YOUNG_EVERY_S", 0)
    monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks[0])
    for setting in ("freeze", "set_threshold"):
        monkeypatch.setattr(gc, setting, lambda *_: None)
    kept = Cycle()
    gc.collect()
    old, young = weakref.ref(kept), weakref.ref(Cycle())
    del kept
    collecting = asyncio.create_task(garbage.keep_collecting(sockets))
    await eventually(lambda: young() is None)
    blocks[0], sockets[:] = 2100, range(10)
    for _ in range(100):
        await asyncio.sleep(0)
    assert old() is not None
    sockets.clear()
    await eventually(lambda: old() is None)
    collecting.cancel()
