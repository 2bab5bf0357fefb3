"""One node of many. It reaches any table: in its own memory, or through the node that owns it."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tavola.catalog.box import Box
from tavola.cluster.bus import Bus
from tavola.cluster.gateway import Gateway
from tavola.cluster.guests import Guests
from tavola.cluster.leased import Elsewhere, LeasedHost
from tavola.cluster.messages import PROTOCOL, Ask, Close, Describe, Info, Item, Pass, Run
from tavola.cluster.settings import ClusterSettings
from tavola.cluster.standstill import excuse_the_cut_off
from tavola.cluster.tether import Unwritten
from tavola.protocol import TableInfo
from tavola.rules import Refusal, Seat
from tavola.runtime.clock import RunningClock
from tavola.runtime.loaded import Link
from tavola.runtime.runtime import Figure
from tavola.runtime.settings import RuntimeSettings
from tavola.store import leases
from tavola.store.postgres import PostgresStore
from tavola.table.commands import Command
from tavola.table.records import Header, Person

logger = logging.getLogger("tavola")

T = TypeVar("T")

_ASK_AGAIN_S = 0.1
_DESCRIBE_WITHIN_S = 1  # or else a list shows those tables as they were last saved
_FINISH_WITHIN_S = 1


class ClusterHost(LeasedHost):
    protocol = PROTOCOL

    def __init__(
        self,
        store: PostgresStore,
        boxes: Mapping[str, Box],
        settings: RuntimeSettings,
        time: RunningClock,
        game_files: Sequence[Path],
        cluster: ClusterSettings,
        nats: str,
    ) -> None:
        super().__init__(store, boxes, settings, time, game_files, cluster)
        self.relink_s = self.lease_s
        bus = self.bus = Bus(nats, store.process, self.lease_s)
        self._gateway = Gateway(bus)
        self._guests = Guests(self, bus)
        bus.on_item, bus.on_loss = self._hear, self._lose
        bus.on_leaving, bus.on_outage = self._see_leave, self._gateway.resync_all
        self._gone: set[str] = set()
        self._unheard: list[str] = []
        self._alone_since: float | None = None  # without NATS, while others have it

    async def start(self) -> None:
        await self.bus.start()
        await super().start()
        self.spawn(excuse_the_cut_off(self, self._is_relaying_broken))

    async def stop(self) -> None:
        """The leases are given up before the others are told, so they take the tables at once."""
        self.stopping = True
        await self._guests.finish_answering(_FINISH_WITHIN_S)
        await super().stop()
        await self.bus.stop()

    def trouble(self) -> str | None:
        if not self.bus.connected:
            return "NATS is away."
        return super().trouble() or ("NATS does not reach every node." if self._unheard else None)

    def is_left_out(self) -> bool:
        is_alone = self._alone_since is not None and not self.bus.connected
        return is_alone and self.membership.node is None

    def figures(self) -> Iterator[Figure]:
        yield from super().figures()
        yield Figure("relayed_links", "Connections to other nodes' tables", len(self._gateway))
        yield Figure("relay_losses", "Gaps in what other nodes sent", self.bus.losses, True)

    # The way to a table

    async def attach(self, link: Link, since: int | None) -> None:
        try:
            await super().attach(link, since)
        except Elsewhere as owner:
            await self._gateway.open(self._alive(owner), link, since)

    async def command(self, table_id: str, command: Command) -> Seat | None:
        here = partial(super().command, table_id, command)
        return await self._wherever(here, Run(table_id, command), Seat | None)

    async def info(self, table_id: str, asker: Person | None) -> TableInfo:
        here = partial(super().info, table_id, asker)
        return await self._wherever(here, Info(table_id, asker), TableInfo)

    async def describe(self, headers: Iterable[Header], asker: Person | None) -> list[TableInfo]:
        infos = {info.id: info for info in await super().describe(headers, asker)}
        by_owner = defaultdict(list)
        for table_id, node in (await leases.holders(self.store, list(infos))).items():
            by_owner[node].append(table_id)

        async def ask(node: str) -> None:
            with suppress(Refusal, TimeoutError):
                async with asyncio.timeout(_DESCRIBE_WITHIN_S):
                    answer = await self._gateway.ask(node, Describe(by_owner[node], asker))
                infos.update({i.id: i for i in msgspec.json.decode(answer, type=list[TableInfo])})

        await asyncio.gather(*map(ask, by_owner.keys() - self._gone - {self.store.node}))
        return list(infos.values())

    async def _wherever(
        self, here: Callable[[], Awaitable[T]], question: Run | Info, answer_type: Any
    ) -> T:
        """A command is sent again only if it is known not to have been run."""
        give_up_at = time.monotonic() + 2 * self.lease_s
        while True:
            try:
                return await here()
            except Elsewhere as elsewhere:
                owner = elsewhere
            try:
                answer = await self._gateway.ask(self._alive(owner), question)
                return msgspec.json.decode(answer, type=answer_type)  # type: ignore[no-any-return]
            except Refusal as refusal:
                is_safe = isinstance(refusal, Unwritten) or isinstance(question, Info)
                is_hopeless = self.trouble() or time.monotonic() > give_up_at
                if refusal.code != "retry" or not is_safe or is_hopeless:
                    raise
            await asyncio.sleep(_ASK_AGAIN_S)

    def _alive(self, owner: Elsewhere) -> str:
        """It may have died since the database named it, and then nothing would end the wait."""
        if owner.node in self._gone or self.membership.node is None:
            raise Unwritten()
        return owner.node

    # The other nodes

    def _is_relaying(self) -> bool:
        return self.bus.connected

    def _is_relaying_broken(self) -> bool:
        others = self.membership.others
        if not self.bus.connected:
            return bool(others)
        return bool(self._unheard) or not all(node.relaying for node in others)

    def _hear(self, node: str, item: Item) -> None:
        if node in self._gone:
            return
        if isinstance(item, Pass | Ask | Close):
            self._guests.hear(node, item)
        else:
            self._gateway.hear(node, item)

    def _lose(self, node: str) -> None:
        if node not in self._gone:
            logger.warning("messages from node %s were lost; greeting its clients anew", node)
            self._guests.suspend(node)
            self._gateway.resync(node)

    def _see_leave(self, node: str) -> None:
        self._part_with(node)
        self._renew_now.set()

    def _part_with(self, node: str) -> None:
        if node not in self._gone:
            self._gone.add(node)
            self._guests.dismiss(node)
            self._gateway.resync(node)

    async def _join(self) -> None:
        if not self.bus.connected and self._alone_since is not None:
            return
        await super()._join()
        self._guests.forget_all()
        self._gateway.resync_all()
        self.bus.become(self.store.node)
        self._review_nodes()

    async def _renew(self) -> None:
        for token_hash in await self.membership.renew(self._is_relaying()):
            for listener in self.on_revoke:
                listener(token_hash)
        if self.membership.node is not None:
            self._review_nodes()
            await self._review_isolation()

    def _lapsed(self) -> None:
        super()._lapsed()
        self._gateway.resync_all()

    def _review_nodes(self) -> None:
        nodes = self.membership.nodes
        for node in nodes:
            if not node.alive:
                self._part_with(node.id)
        for forgotten in self._gone - {node.id for node in nodes}:
            self._gone.remove(forgotten)
            self.bus.forget(forgotten)
        others = [node.id for node in self.membership.others]
        self.bus.greet(others)
        unheard = [node for node in others if not self.bus.hears(node)]
        if unheard and self.bus.connected and not self._unheard:
            logger.error("nothing comes from %s; is it on the same NATS?", ", ".join(unheard))
        self._unheard = unheard if self.bus.connected else []
        for silent in unheard:
            self._gateway.resync(silent)

    async def _review_isolation(self) -> None:
        """Nobody can reach the tables of a node that alone has lost NATS, so it gives them up."""
        if self.bus.connected or not any(node.relaying for node in self.membership.others):
            self._alone_since = None
        elif self._alone_since is None:
            self._alone_since = time.monotonic()
        elif time.monotonic() > self._alone_since + self.lease_s:
            self.membership.lapse()
            await leases.leave(self.store)
