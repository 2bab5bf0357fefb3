"""Tables' leases: claiming them, giving them up, and taking over those of dead nodes."""

import asyncio
import logging
import math
import time
import zlib
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from tavola.cluster.membership import Membership
from tavola.cluster.messages import NotApplied
from tavola.rules import Refusal
from tavola.runtime.cache import Claim, TableCache
from tavola.runtime.journal import not_stored
from tavola.runtime.loaded import Link
from tavola.store import Statement, StoreError, leases, tables
from tavola.store.leases import Found, Holder
from tavola.store.postgres import Lease, PostgresStore

logger = logging.getLogger("tavola")

# A takeover claims thousands of tables. Rebuilding this many at once does not delay a renewal.
_BATCH, _BATCHES = 32, 3
_LOAD_AHEAD_S = 1.0
_CLEAN_UP_EVERY_S = 60

_Answer = asyncio.Future[tuple[Holder | None, Found | None]]  # with the table, if it is ours


class NotOwner(Refusal):
    """Another node that is alive has the table."""

    def __init__(self, owner: str) -> None:
        super().__init__("The table is moving to another server. Try again in a moment.", "retry")
        self.owner = owner


class LeaseOwnership:
    def __init__(self, cache: TableCache, store: PostgresStore, membership: Membership) -> None:
        self.takeovers = 0
        self._cache = cache
        self._store = store
        self._membership = membership
        # Their leases may be ours, so no other node will load them. Each has `Claim.stopped_at`.
        self._to_load: dict[str, float] = {}
        self._to_release: set[Lease] = set()
        self._claims: deque[tuple[Lease, _Answer]] = deque()
        self._claimers = 0

    @contextmanager
    def creating(self, table_id: str) -> Iterator[Statement]:
        """Gives the lease to store with a new table."""
        self._own_id()
        try:
            yield self._store.lease_statement(Lease(table_id, self._store.new_epoch()))
        except StoreError:
            self._must_load(table_id)  # It may have been stored.
            raise

    async def claim(self, table_id: str) -> Claim | None:
        """It waits for any commit that holds the old lease's lock, and fences any later one."""
        node, lease, answer = self._own_id(), Lease(table_id, self._store.new_epoch()), _Answer()
        self._store.leases.pop(table_id, None)
        self._must_load(table_id)
        self._claims.append((lease, answer))
        if self._claimers < _BATCHES:
            self._claimers += 1
            self._cache.spawn(self._claim_batches())
        holder, found = await answer
        if self._membership.node != node:
            self._must_load(table_id)  # The claim may have been made after joining again.
            raise not_stored()
        if holder is not None and holder.node != node:
            self.release(table_id)
            raise NotOwner(holder.node)
        if holder is not None:
            self._store.leases[table_id] = lease
        if holder is None or found is None:
            self.release(table_id)
            return None
        self._must_load(table_id, holder.last_kept_at)
        return Claim(found.stored(), self._membership.lease_s, self._to_load[table_id])

    def inherit(self, table_id: str, successor_id: str) -> None:
        if lease := self._store.leases.get(table_id):
            self._store.leases[successor_id] = lease

    def release(self, table_id: str) -> None:
        self._to_load.pop(table_id, None)
        if lease := self._store.leases.pop(table_id, None):
            self._to_release.add(lease)

    def recover(self, table_id: str, links: list[Link]) -> None:
        self._store.leases.pop(table_id, None)
        self._must_load(table_id, self._membership.renewed_at)
        why = not_stored() if table_id in self._store.in_doubt else NotApplied()
        for link in links:
            link.end(why)

    async def delete(self, table_ids: list[str]) -> int:
        await self._send_releases()
        return await leases.delete_unheld(self._store, table_ids)

    def forget_all(self) -> None:
        """This node has a new id. Its former tables are shared out like any dead node's."""
        self._to_load.clear()
        self._to_release.clear()

    async def maintain(self, next_renewal: Callable[[], Awaitable[object]]) -> None:
        """Look after the tables that nobody asks for."""
        clean_up_at, is_first = 0.0, True
        while True:
            with suppress(StoreError, Refusal):
                await self._send_releases()
                await self._take_over()
                # The first round takes in any table that nobody keeps time for.
                after, until = tables.LIVE - is_first, self._cache.time.now() + _LOAD_AHEAD_S
                due = await leases.due(self._store, self._own_id(), after, until)
                await self._load([each for each in due if is_first or self._is_my_share(each)])
                is_first = False
                if time.monotonic() > clean_up_at:
                    await leases.clean_up(self._store)
                    clean_up_at = time.monotonic() + _CLEAN_UP_EVERY_S
            await next_renewal()

    async def _take_over(self) -> None:
        self._own_id()
        if dead := [n.id for n in self._membership.nodes if n.has_leases and not n.alive]:
            share = list(filter(self._is_my_share, await leases.orphans(self._store, dead)))
            if share:
                logger.info("taking over %d tables from %s", len(share), ", ".join(dead))
            self.takeovers += len(share)
            self._to_load = dict.fromkeys(share, math.inf) | self._to_load
        for table_id in self._to_load.keys() & self._cache.tables.keys():
            if not self._cache.tables[table_id].in_flight:
                del self._to_load[table_id]
        await self._load(list(self._to_load))

    def _must_load(self, table_id: str, stopped_at: float | None = None) -> None:
        known = self._to_load.get(table_id, math.inf)
        self._to_load[table_id] = known if stopped_at is None else min(known, stopped_at)

    async def _load(self, table_ids: list[str]) -> None:
        await self._cache.load_all(table_ids, _BATCH * _BATCHES)

    def _is_my_share(self, table_id: str) -> bool:
        alive = [node.id for node in self._membership.nodes if node.alive]
        return alive[zlib.crc32(table_id.encode()) % len(alive)] == self._membership.node

    def _own_id(self) -> str:
        if self._membership.node is None:
            raise not_stored()
        return self._membership.node

    async def _send_releases(self) -> None:
        if released := set(self._to_release):
            await leases.release(self._store, self._store.node, released)
            self._to_release -= released

    async def _claim_batches(self) -> None:
        store, waiting = self._store, self._claims
        try:
            while batch := dict(waiting.popleft() for _ in range(min(len(waiting), _BATCH))):
                holders = await leases.claim(store, node := store.node, batch)
                found = await leases.read(store, [id for id in holders if holders[id].node == node])
                for (table_id, _), answer in batch.items():
                    if not answer.done():
                        answer.set_result((holders.get(table_id), found.get(table_id)))
        except Exception as error:
            # Those behind would each wait as long to learn the same.
            for _, answer in (*batch.items(), *waiting):
                if not answer.done():
                    answer.set_exception(error)
            waiting.clear()
        finally:
            self._claimers -= 1
