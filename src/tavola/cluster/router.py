"""The router of a server on PostgreSQL. Without NATS, that server is the only node."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import msgspec

from tavola.cluster.bus import Bus
from tavola.cluster.membership import DatabaseInUse, Membership
from tavola.cluster.messages import PROTOCOL, Describe, Info, NotApplied, Run
from tavola.cluster.outages import excuse_cut_off_players
from tavola.cluster.ownership import LeaseOwnership, NotOwner
from tavola.cluster.peers import Peers
from tavola.cluster.reconnecting import ReconnectingTarget
from tavola.cluster.relay_server import connect_and_greet
from tavola.protocol import TableInfo
from tavola.rules import Refusal, Seat
from tavola.runtime.loaded import Link
from tavola.runtime.local import LocalTables
from tavola.runtime.router import Figure
from tavola.store import Statement, StoreError, leases
from tavola.store.postgres import PostgresStore
from tavola.table.commands import Command
from tavola.table.records import Header, Person

logger = logging.getLogger("tavola")

T = TypeVar("T")

_RENEW_EVERY_S, _LEAST_RENEWALS_PER_LEASE = 0.5, 6
_ASK_AGAIN_S = 0.1
_DESCRIBE_WITHIN_S = 1  # or else a list shows those tables as they were last saved


class ClusterRouter:
    def __init__(
        self, store: PostgresStore, nats: str | None, lease_s: float, local: LocalTables
    ) -> None:
        self.cache = cache = local.cache
        self.on_revoke: list[Callable[[str], None]] = []
        self._local, self._store, self._lease_s = local, store, lease_s
        self._nats = [url.strip() for url in nats.split(",")] if nats else []
        self._renew_now, self._renewed, self._may_retry = (asyncio.Event() for _ in range(3))
        self.bus = Bus(self._nats, store.process, lease_s)
        self.membership = Membership(cache, store, lease_s, PROTOCOL if nats else leases.ALONE)
        self.ownership = LeaseOwnership(cache, store, self.membership)
        self.peers = Peers(local, self.membership, self.bus, self._renew_now.set)
        self.is_isolated = self.peers.is_isolated

    async def start(self) -> None:
        cache = self.cache
        if self._nats:
            await self.bus.nats.open()
        # A server that was killed looks alive until its lease expires.
        give_up_at = time.monotonic() + 1.25 * self._lease_s
        while self.membership.node is None:
            try:
                await self._join()
            except DatabaseInUse:
                if time.monotonic() > give_up_at:
                    raise
                await asyncio.sleep(_ASK_AGAIN_S)
        cache.spawn(self._keep_lease())
        cache.spawn(cache.time.watch_for_freezes(cache.after_freeze))
        cache.spawn(excuse_cut_off_players(cache, self.peers.failing))
        cache.spawn(self.ownership.maintain(self._renewed.wait))
        if self._nats:
            cache.spawn(self.peers.send_heartbeats())

    async def stop(self) -> None:
        """The leases are given up before the others are told, so they take the tables at once."""
        self.cache.stopping = True
        await self.peers.server.finish_replying()
        await self.cache.stop()
        with suppress(StoreError):
            await self.membership.leave()
        await self.peers.say_goodbye()

    def trouble(self) -> str | None:
        if self._nats and not self.bus.connected:
            return "NATS is away."
        if self.membership.failure is not None:
            return "The database is away."
        if self.membership.node is None:
            return "This server has lost its lease, and is joining again."
        if self.peers.unheard:
            return "NATS does not reach every node."
        return self._local.trouble()

    def figures(self) -> Iterator[Figure]:
        membership, takeovers = self.membership, self.ownership.takeovers
        alive = len(membership.others) + 1 if membership.node else 0
        yield Figure("nodes", "Nodes alive, as this one sees it", alive)
        yield Figure("lease_lapses", "Times that its lease ran out", membership.expiries, True)
        yield Figure("takeovers", "Tables sought after their node had gone", takeovers, True)
        if self._nats:
            links = self.peers.client.link_count()
            yield Figure("relayed_links", "Connections to other nodes' tables", links)
            yield Figure("relay_losses", "Gaps in what other nodes sent", self.bus.losses, True)

    # The way to a table

    async def create(self, header: Header, *also: Statement) -> None:
        with self.ownership.creating(header.id) as lease:
            await self._local.create(header, *also, lease)

    async def connect(self, link: Link, since: int | None = None) -> None:
        await ReconnectingTarget(self, link, since).attach(patience_s=2 * self._lease_s)

    async def attach(self, link: Link, since: int | None) -> None:
        try:
            await connect_and_greet(self._local, link, since)
        except NotOwner as moved:
            await self.peers.client.connect(self._reachable(moved.owner), link, since)

    async def command(self, table_id: str, command: Command) -> Seat | None:
        here = partial(self._local.command, table_id, command)
        return await self._at_owner(here, Run(table_id, command), Seat | None)

    async def info(self, table_id: str, asker: Person | None) -> TableInfo:
        here = partial(self._local.info, table_id, asker)
        return await self._at_owner(here, Info(table_id, asker), TableInfo)

    async def describe(self, headers: Iterable[Header], asker: Person | None) -> list[TableInfo]:
        infos = {info.id: info for info in await self._local.describe(headers, asker)}
        by_owner = defaultdict(list)
        if self.membership.others:
            for table_id, node in (await leases.holders(self._store, list(infos))).items():
                by_owner[node].append(table_id)

        async def ask(node: str) -> None:
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(_DESCRIBE_WITHIN_S):
                    request = Describe(by_owner[node], asker)
                    reply = await self.peers.client.call(self._reachable(node), request)
                infos.update({i.id: i for i in msgspec.json.decode(reply, type=list[TableInfo])})

        await asyncio.gather(*map(ask, by_owner.keys() - {self._store.node}))
        return list(infos.values())

    async def _at_owner(
        self, here: Callable[[], Awaitable[T]], request: Run | Info, reply_type: Any
    ) -> T:
        """A command is sent again only if it is known not to have been run."""
        give_up_at = time.monotonic() + 2 * self._lease_s
        while True:
            try:
                return await here()
            except NotOwner as moved:
                owner = moved.owner
            try:
                reply = await self.peers.client.call(self._reachable(owner), request)
                return msgspec.json.decode(reply, type=reply_type)  # type: ignore[no-any-return]
            except Refusal as refusal:
                is_safe = isinstance(refusal, NotApplied) or isinstance(request, Info)
                is_hopeless = self.trouble() or time.monotonic() > give_up_at
                if refusal.code != "retry" or not is_safe or is_hopeless:
                    raise
            await asyncio.sleep(_ASK_AGAIN_S)

    def _reachable(self, node: str) -> str:
        if not self.peers.can_reach(node):
            raise NotApplied()
        return node

    # Staying in the cluster

    async def wait_to_retry(self) -> None:
        self.peers.waiting_links += 1
        try:
            await _wait(self._may_retry, self._lease_s)
        finally:
            self.peers.waiting_links -= 1

    async def _keep_lease(self) -> None:
        membership = self.membership
        pause_s = min(_RENEW_EVERY_S, self._lease_s / _LEAST_RENEWALS_PER_LEASE)
        while True:
            self._renew_now.clear()
            others = [node.id for node in membership.others]
            try:
                await self._renew()
            except Exception as error:
                if membership.failure is None:
                    logger.error("%s", error, exc_info=not isinstance(error, StoreError))
                membership.failure = str(error)
            else:
                if membership.failure is not None:
                    logger.info("the database is back")
                membership.failure = self.cache.journal.failure = None
                _pulse(self._renewed)
                if self.trouble() is None or others != [node.id for node in membership.others]:
                    _pulse(self._may_retry)
            await _wait(self._renew_now, pause_s)

    async def _renew(self) -> None:
        if self.is_isolated() and not self.bus.connected:
            self.membership.expire()  # Nobody can reach its tables, so it gives them up.
            await leases.leave(self._store)
            if self.peers.waiting_links:
                await leases.report_waiting_players(self._store)
        elif self.membership.node is None:
            await self._join()
        else:
            for token_hash in await self.membership.renew(self.bus.connected):
                for listener in self.on_revoke:
                    listener(token_hash)

    async def _join(self) -> None:
        await self.membership.join(self.bus.connected)
        self.ownership.forget_all()
        self.peers.rejoin(self._store.node)
        self._renew_now.set()  # The first renewal stores this node's running time.


async def _wait(event: asyncio.Event, at_most_s: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(at_most_s):
            await event.wait()


def _pulse(event: asyncio.Event) -> None:
    """Wake those who wait now, and nobody later."""
    event.set()
    event.clear()
