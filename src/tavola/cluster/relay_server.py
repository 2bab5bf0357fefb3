"""Serving this node's tables to the other nodes. A request is never passed on from here."""

import asyncio
import logging
from collections import defaultdict
from typing import Any

import msgspec

from tavola.cluster import messages
from tavola.cluster.bus import Bus
from tavola.cluster.messages import NotApplied
from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.runtime.loaded import Link, LoadedTable
from tavola.runtime.local import LocalTables
from tavola.store import StoreError
from tavola.table import inputs
from tavola.table.effects import Outbound
from tavola.table.inputs import Inbound
from tavola.table.ledger import encode

logger = logging.getLogger("tavola")

_FINISH_WITHIN_S = 1

_read_request = msgspec.json.Decoder(messages.Request).decode
_read_inbound = msgspec.json.Decoder(Inbound).decode


class RelayedLink(Link):
    """A link whose socket is on another node. After a loss it is stale, and only holds its seat."""

    __slots__ = ("is_stale", "node")
    is_stale: bool
    node: str


async def connect_and_greet(local: LocalTables, link: Link, since: int | None) -> None:
    """The greeting shows what was stored, and so what must be sent again."""
    await local.connect(link, since)
    if isinstance(link.target, LoadedTable):
        await link.target.settled()


class RelayServer:
    def __init__(self, local: LocalTables, bus: Bus, lease_s: float) -> None:
        self._local = local
        self._bus = bus
        self._lease_s = lease_s
        self._links = defaultdict[str, dict[int, RelayedLink]](dict)
        self._replying: set[asyncio.Task[Any]] = set()

    def hear(self, node: str, item: messages.ToServer) -> None:
        links = self._links[node]
        if type(item) is messages.Forward:
            link = links.get(item.number)
            if link is not None and link.target is not None and not link.is_stale:
                link.receive(_read_inbound(item.message))
        elif type(item) is messages.Call:
            self._accept(node, item.number, _read_request(item.request))
        elif link := links.pop(item.number, None):
            link.close()

    def reset(self, node: str) -> None:
        """The node's links hold their seats for as long as replacing them may take."""
        for link in self._links[node].values():
            link.is_stale = True
        stale = list(self._links[node])
        asyncio.get_running_loop().call_later(2 * self._lease_s, self._drop, node, stale)
        self._bus.send(node, messages.Reset())

    def drop_node(self, node: str) -> None:
        self._drop(node, list(self._links[node]))
        del self._links[node]

    async def finish_replying(self) -> None:
        if self._replying:
            await asyncio.wait(self._replying, timeout=_FINISH_WITHIN_S)

    def _drop(self, node: str, numbers: list[int]) -> None:
        """The table hears of an outage, and not of its players leaving."""
        for number in numbers:
            if link := self._links.get(node, {}).pop(number, None):
                loaded, link.target = link.target, None
                link.close()
                if isinstance(loaded, LoadedTable):
                    moment = self._local.cache.time.moment()
                    loaded.handle(inputs.disconnect, link, moment, "outage", self._lease_s)

    def _accept(self, node: str, number: int, request: messages.Request) -> None:
        if self._local.cache.stopping:
            self._refuse(node, number, NotApplied())
            return
        link = self._new_link(node, number, request) if type(request) is messages.Open else None
        task = self._local.cache.spawn(self._reply(node, number, request, link))
        self._replying.add(task)
        task.add_done_callback(self._replying.discard)

    def _new_link(self, node: str, number: int, request: messages.Open) -> Link:
        def send(message: Outbound) -> None:
            if number in links and not link.is_stale:
                self._bus.deliver(node, number, message)

        def end(why: Refusal) -> None:
            if links.pop(number, None) and not link.is_stale:
                self._refuse(node, number, why)

        link = RelayedLink(request.table_id, request.person, send, end, request.wants_legal)
        links, link.node, link.is_stale = self._links[node], node, False
        links[number] = link
        return link

    async def _reply(
        self, node: str, number: int, request: messages.Request, link: Link | None
    ) -> None:
        try:
            self._bus.send(node, messages.Reply(number, encode(await self._run(request, link))))
        except Refusal as refusal:
            self._refuse(node, number, refusal)
        except StoreError:
            self._refuse(node, number, not_stored())
        except Exception:
            logger.exception("a request from node %s failed", node)
            self._refuse(node, number, Refusal("The server failed. Its log says why.", "internal"))

    async def _run(self, request: messages.Request, link: Link | None) -> object:
        local = self._local
        if isinstance(request, messages.Describe):
            here = filter(None, map(local.cache.tables.get, request.table_ids))
            return await local.describe([loaded.table.header for loaded in here], request.asker)
        try:
            await local.cache.load(request.table_id)
        except Refusal as refusal:
            raise (NotApplied() if refusal.code == "retry" else refusal) from None
        if isinstance(request, messages.Run):
            return await local.command(request.table_id, request.command)
        if isinstance(request, messages.Info):
            return await local.info(request.table_id, request.asker)
        assert link is not None
        await connect_and_greet(local, link, request.since)
        return None

    def _refuse(self, node: str, number: int, why: Refusal) -> None:
        not_applied = isinstance(why, NotApplied)
        self._bus.send(node, messages.Refuse(number, why.code, why.message, not_applied))
