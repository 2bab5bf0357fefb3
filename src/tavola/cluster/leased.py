"""A host on PostgreSQL. It has a table in memory only while it holds that table's lease."""

import asyncio
import logging
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tavola.catalog.box import Box
from tavola.cluster import claims
from tavola.cluster.membership import Membership, Unwelcome
from tavola.cluster.settings import ClusterSettings
from tavola.cluster.tether import Tether, Unwritten
from tavola.rules import Refusal
from tavola.runtime.clock import RunningClock
from tavola.runtime.journal import not_stored
from tavola.runtime.loaded import Link, LoadedTable
from tavola.runtime.runtime import Figure, Runtime
from tavola.runtime.settings import RuntimeSettings
from tavola.store import Statement, StoreError, leases, tables
from tavola.store.headers import read_header
from tavola.store.postgres import Lease, PostgresStore
from tavola.table.records import Header, Stored
from tavola.table.table import Table

logger = logging.getLogger("tavola")

_RENEWALS_PER_LEASE = 6
_DEADLINES_EVERY_S = 1.0
_FORGET_EVERY_S = 60


class Elsewhere(Refusal):
    """A node that is alive has the table."""

    def __init__(self, node: str) -> None:
        super().__init__("The table is moving to another server. Try again in a moment.", "retry")
        self.node = node


class LeasedHost(Runtime):
    """When its own lease runs out it forgets every table, and joins again as if restarted."""

    store: PostgresStore
    protocol = leases.ALONE

    def __init__(
        self,
        store: PostgresStore,
        boxes: Mapping[str, Box],
        settings: RuntimeSettings,
        time: RunningClock,
        game_files: Sequence[Path],
        cluster: ClusterSettings,
    ) -> None:
        super().__init__(store, boxes, settings, time, game_files)
        self.lease_s = cluster.lease_s
        self.membership = Membership(store, time, self.lease_s, self.protocol, self._lapsed)
        self.lapses = 0
        self.takeovers = 0
        self._claims = claims.Claims(store, self.spawn)
        self._failure: str | None = None  # why the last renewal failed, if it did
        self._wanted: set[str] = set()  # perhaps held, yet not in memory
        self._given_up: list[Lease] = []
        self._renew_now = asyncio.Event()
        self._renewed = asyncio.Event()
        self._chance = asyncio.Event()

    async def start(self) -> None:
        # A server that was killed looks alive until its lease runs out.
        give_up_at = time.monotonic() + 1.25 * self.lease_s
        while self.membership.node is None:
            try:
                await self._join()
            except Unwelcome:
                if time.monotonic() > give_up_at:
                    raise
                await asyncio.sleep(self.lease_s / 10)
        for duty in (self._keep_lease, self._keep_tables, self._keep_time):
            self.spawn(duty())
        self._start_duties()

    async def _sign_off(self) -> None:
        """Without a lease, this server's clock has run on through an outage, or was never set."""
        if self.membership.node is not None:
            self.membership.stop()
            await super()._sign_off()
        await leases.leave(self.store)

    def trouble(self) -> str | None:
        if self._failure is not None:
            return "The database is away."
        if self.membership.node is None:
            return "This server has lost its lease, and is joining again."
        return super().trouble()

    def figures(self) -> Iterator[Figure]:
        alive = len(self.membership.others) + 1 if self.membership.node else 0
        yield Figure("nodes", "Nodes alive, as this one sees it", alive)
        yield Figure("lease_lapses", "Times that this node's lease ran out", self.lapses, True)
        yield Figure("takeovers", "Tables sought after their node had gone", self.takeovers, True)

    def is_left_out(self) -> bool:
        """Other servers are running this one's tables, and it cannot reach them."""
        return False

    async def next_chance(self) -> None:
        """Wait until what failed in an outage is worth trying again."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.lease_s):
                await self._chance.wait()

    # The way to a table

    async def create(self, header: Header, *also: Statement) -> None:
        self._require_lease()
        lease = Lease(header.id, self.store.new_epoch())
        try:
            await super().create(header, *also, self.store.lease_statement(lease))
        except StoreError:
            self._wanted.add(header.id)
            raise

    async def connect(self, link: Link, since: int | None = None) -> None:
        await Tether(self, link, since).attach(patience_s=2 * self.lease_s)

    async def attach(self, link: Link, since: int | None) -> None:
        """Tie a tether's link to the table as it is now. It ends with `retry` if that changes."""
        await super().connect(link, since)

    # Tables' leases

    async def _load(self, table_id: str) -> LoadedTable:
        try:
            return await super()._load(table_id)
        except StoreError:
            self._wanted.add(table_id)
            raise
        except Exception:
            if lease := self.store.leases.pop(table_id, None):
                self._given_up.append(lease)
            raise

    async def _read(self, table_id: str) -> Stored | None:
        node, lease = self._require_lease(), Lease(table_id, self.store.new_epoch())
        self.store.leases.pop(table_id, None)
        holder, found = await self._claims.make(lease)
        if self.membership.node != node:
            self._wanted.add(table_id)  # The claim may have been made after joining again.
            raise not_stored()
        if holder is not None and holder != node:
            raise Elsewhere(holder)
        if holder is not None:
            self.store.leases[table_id] = lease
        if found is None:
            return None
        return Stored(
            read_header(found.header), found.snapshot, found.tail, found.wake_at, found.code
        )

    def follow(self, room: LoadedTable, successor: Table) -> None:
        """One commit stores both, or is fenced out of both."""
        if lease := self.store.leases.get(room.id):
            self.store.leases[successor.header.id] = lease
        super().follow(room, successor)

    async def _see_off(self, room: LoadedTable) -> None:
        await super()._see_off(room)
        if not self.is_in_use(room.id):
            lease = self.store.leases.pop(room.id, None)
            if lease is not None and not room.abandoned:
                self._given_up.append(lease)

    async def _release(self) -> None:
        if given_up := self._given_up[:]:
            await leases.release(self.store, self.store.node, given_up)
            self._given_up = list(set(self._given_up) - set(given_up))

    async def _delete(self, table_ids: list[str]) -> int:
        await self._release()
        return await leases.delete_unheld(self.store, table_ids)

    def recover(self, table_id: str, links: list[Link]) -> None:
        self.relink_s = self.lease_s
        self._wanted.add(table_id)
        why = not_stored() if table_id in self.store.unsettled else Unwritten()
        for link in links:
            link.end(why)

    # The server's own lease

    def _require_lease(self) -> str:
        if self.membership.node is None:
            raise not_stored()
        return self.membership.node

    def _is_relaying(self) -> bool:
        return False

    async def _join(self) -> None:
        node = await self.membership.join(self._is_relaying())
        self._wanted.clear()
        self._given_up.clear()
        logger.info("joined %s as node %s", self.store.name, node)

    async def _renew(self) -> None:
        await self.membership.renew(self._is_relaying())

    def _lapsed(self) -> None:
        logger.warning("lost the lease, and with it %d tables", len(self.tables))
        self.lapses += 1
        self.store.leases.clear()
        if not self.stopping:
            for room in list(self.tables.values()):
                room.abandon()

    async def _keep_lease(self) -> None:
        while True:
            self._renew_now.clear()
            others = [node.id for node in self.membership.others]
            try:
                await (self._join() if self.membership.node is None else self._renew())
            except Exception as error:
                if self._failure is None:
                    logger.error("%s", error, exc_info=not isinstance(error, StoreError))
                self._failure = str(error)
            else:
                if self._failure is not None:
                    logger.info("the database is back")
                self._failure = self.journal.failure = None
                self._renewed.set()
                if self.trouble() is None or others != [n.id for n in self.membership.others]:
                    self._chance.set()
                    self._chance.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(self.lease_s / _RENEWALS_PER_LEASE):
                    await self._renew_now.wait()

    # Tables that nobody asks for

    async def _keep_tables(self) -> None:
        """After each renewal, give up what has left memory and take a share of the dead's."""
        forget_at = 0.0
        while True:
            await self._renewed.wait()
            self._renewed.clear()
            with suppress(StoreError, Refusal):
                await self._release()
                await self._take_over()
                if time.monotonic() > forget_at:
                    await leases.forget_the_past(self.store)
                    forget_at = time.monotonic() + _FORGET_EVERY_S

    async def _take_over(self) -> None:
        membership = self.membership
        self._require_lease()
        if dead := [node.id for node in membership.nodes if node.has_leases and not node.alive]:
            share = list(filter(membership.is_my_share, await leases.orphans(self.store, dead)))
            if share:
                logger.info("taking over %d tables from %s", len(share), ", ".join(dead))
            self.takeovers += len(share)
            self._wanted.update(share)
        wanted, self._wanted = self._wanted, set()
        await self._load_all(wanted)

    async def _keep_time(self) -> None:
        """Load the tables whose deadlines are near, and at first any that nobody keeps time for."""
        is_first = True
        while True:
            with suppress(StoreError, Refusal):
                after, until = tables.LIVE - is_first, self.time.now() + _DEADLINES_EVERY_S
                due = await leases.due(self.store, self._require_lease(), after, until)
                await self._load_all([t for t in due if is_first or self.membership.is_my_share(t)])
                is_first = False
            await self.time.sleep(_DEADLINES_EVERY_S)

    async def _load_all(self, table_ids: Collection[str]) -> None:
        waiting = iter(table_ids)

        async def load_some() -> None:
            for table_id in waiting:
                try:
                    await self.load(table_id)
                except (StoreError, Refusal):
                    pass
                except Exception:
                    logger.exception("table %s failed to load", table_id)

        await asyncio.gather(*(load_some() for _ in range(min(len(table_ids), claims.AT_ONCE))))
