"""The router of a server that has its database to itself, and so owns every table."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from tavola.rules import Refusal
from tavola.runtime.cache import Claim
from tavola.runtime.loaded import Link
from tavola.runtime.local import LocalTables
from tavola.runtime.router import Figure
from tavola.store import StoreError, counters, tables, writes
from tavola.store.counters import RUNNING_TIME

_TICK_S = 1.0
_RECOVERY_PAUSE_S = 0.5


class SingleServer:
    def __init__(self, local: LocalTables) -> None:
        self.create, self.connect, self.command = local.create, local.connect, local.command
        self.info, self.describe, self.trouble = local.info, local.describe, local.trouble
        self.ownership = SoleOwnership(local)
        self.on_revoke: list[Callable[[str], None]] = []
        self._cache = local.cache

    async def start(self) -> None:
        cache = self._cache
        cache.time.resume_from(await counters.read(cache.store, RUNNING_TIME))
        cache.spawn(cache.time.watch_for_freezes(cache.after_freeze))
        cache.spawn(self._keep_time())

    async def stop(self) -> None:
        cache = self._cache
        await cache.stop()
        with suppress(StoreError):
            await cache.store.transact(counters.raise_to(RUNNING_TIME, cache.time.now()))

    def figures(self) -> Iterable[Figure]:
        return ()

    async def _keep_time(self) -> None:
        """Store the running time, and load the tables whose deadlines come before the next tick."""
        cache, store, time = self._cache, self._cache.store, self._cache.time
        after = tables.LIVE - 1  # The first round takes in those that the last run kept time for.
        stored_time = time.now()
        while True:
            with suppress(StoreError):
                await cache.load_all(await tables.due(store, after, time.now() + _TICK_S))
                after = tables.LIVE
            try:
                await store.transact(counters.raise_to(RUNNING_TIME, now := time.now()))
                stored_time, cache.journal.failure = now, None
            except StoreError:
                # Nobody can move while nothing can be stored, so that time is not charged.
                time.resume_from(stored_time)
            await time.sleep(_TICK_S)


class SoleOwnership:
    def __init__(self, local: LocalTables) -> None:
        self._local = local
        self._store = local.cache.store
        self._recovering: set[str] = set()

    async def claim(self, table_id: str) -> Claim | None:
        if (stored := await tables.load(self._store, table_id)) is None:
            return None
        grace_s = self._local.cache.settings.tables.grace_s
        return Claim(stored, grace_s if table_id in self._recovering else 0)

    def inherit(self, table_id: str, successor_id: str) -> None:
        pass

    def release(self, table_id: str) -> None:
        pass

    def recover(self, table_id: str, links: list[Link]) -> None:
        self._local.cache.spawn(self._load_again(table_id, links))

    async def delete(self, table_ids: list[str]) -> int:
        await self._store.transact(*(s for each in table_ids for s in writes.delete_table(each)))
        return len(table_ids)

    async def _load_again(self, table_id: str, links: list[Link]) -> None:
        """Load the table as soon as that can be done, and greet its links anew."""
        self._recovering.add(table_id)
        try:
            while True:
                # Real time: a fake clock must not hold a recovery back.
                await asyncio.sleep(_RECOVERY_PAUSE_S)
                try:
                    await self._local.info(table_id, None)
                    while links:
                        if not links[0].closed and links[0].target is None:
                            await self._local.connect(links[0])
                        del links[0]
                    return
                except StoreError:
                    pass
                except Refusal as refusal:
                    if refusal.code != "retry":
                        for link in links:
                            link.end(refusal)
                        return
        finally:
            self._recovering.discard(table_id)
