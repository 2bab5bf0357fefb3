"""An owner's service to the other nodes: their questions, and the links that they relay."""

import asyncio
import logging
from collections import defaultdict
from typing import Any

import msgspec

from tavola.cluster.bus import Bus
from tavola.cluster.leased import LeasedHost
from tavola.cluster.messages import (
    Answer,
    Ask,
    Describe,
    End,
    Info,
    Open,
    Pass,
    Question,
    Resync,
    Run,
    Upstream,
)
from tavola.cluster.tether import Unwritten
from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.runtime.loaded import Link, LoadedTable
from tavola.runtime.runtime import Runtime
from tavola.store import StoreError
from tavola.table.effects import Outbound
from tavola.table.inputs import Inbound
from tavola.table.ledger import encode

logger = logging.getLogger("tavola")

_read_question = msgspec.json.Decoder(Question).decode
_read_inbound = msgspec.json.Decoder(Inbound).decode


class GuestLink(Link):
    """A link whose connection is on another node."""

    __slots__ = ()


class Guests:
    """It asks the plain `Host`, so a question is answered here or refused, and never passed on."""

    def __init__(self, runtime: LeasedHost, bus: Bus) -> None:
        self._runtime = runtime
        self._bus = bus
        self._links: defaultdict[str, dict[int, Link]] = defaultdict(dict)
        self._suspended: dict[tuple[str, int], Link] = {}
        self._answering: set[asyncio.Task[Any]] = set()

    def hear(self, node: str, item: Upstream) -> None:
        links = self._links[node]
        if isinstance(item, Pass):
            if (link := links.get(item.channel)) is not None and link.target is not None:
                link.receive(_read_inbound(item.message))
        elif isinstance(item, Ask):
            self._take_question(node, item.number, _read_question(item.question))
        elif link := links.pop(item.channel, None) or self._suspended.pop(
            (node, item.channel), None
        ):
            link.close()

    def suspend(self, node: str) -> None:
        """After a loss. The links keep their seats warm for as long as replacing them may take."""
        keys = []
        for channel, link in self._links.pop(node, {}).items():
            self._suspended[node, channel] = link
            keys.append((node, channel))
        asyncio.get_running_loop().call_later(2 * self._runtime.lease_s, self._drop, keys)
        self._bus.send(node, Resync())

    def dismiss(self, node: str) -> None:
        """The node has gone, and its clients' connections with it."""
        for link in self._links.pop(node, {}).values():
            _cut(link)

    def forget_all(self) -> None:
        self._links.clear()
        self._suspended.clear()

    async def finish_answering(self, within_s: float) -> None:
        if self._answering:
            await asyncio.wait(self._answering, timeout=within_s)

    def _drop(self, keys: list[tuple[str, int]]) -> None:
        for key in keys:
            if (link := self._suspended.pop(key, None)) is not None:
                _cut(link)

    def _take_question(self, node: str, number: int, question: Question) -> None:
        if self._runtime.stopping:
            self._refuse(node, number, Unwritten())
            return
        link = self._new_link(node, number, question) if isinstance(question, Open) else None
        task = self._runtime.spawn(self._answer(node, number, question, link))
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    def _new_link(self, node: str, channel: int, request: Open) -> Link:
        def send(message: Outbound) -> None:
            if channel in links and self._links.get(node) is links:
                self._bus.send_frame(node, channel, message)

        def end(why: Refusal) -> None:
            if links.pop(channel, None) and self._links.get(node) is links:
                self._refuse(node, channel, why)

        links = self._links[node]
        link = GuestLink(request.table_id, request.person, send, end, request.wants_legal)
        links[channel] = link
        return link

    async def _answer(self, node: str, number: int, question: Question, link: Link | None) -> None:
        try:
            self._bus.send(node, Answer(number, encode(await self._work_out(question, link))))
        except Refusal as refusal:
            self._refuse(node, number, refusal)
        except StoreError:
            self._refuse(node, number, not_stored())
        except Exception:
            logger.exception("a question from node %s failed", node)
            self._refuse(node, number, Refusal("The server failed. Its log says why.", "internal"))

    async def _work_out(self, question: Question, link: Link | None) -> object:
        runtime = self._runtime
        if isinstance(question, Describe):
            rooms = filter(None, map(runtime.tables.get, question.table_ids))
            return await Runtime.describe(
                runtime, [room.table.header for room in rooms], question.asker
            )
        try:
            await runtime.load(question.table_id)
        except Refusal as refusal:
            raise (Unwritten() if refusal.code == "retry" else refusal) from None
        if isinstance(question, Run):
            return await Runtime.command(runtime, question.table_id, question.command)
        if isinstance(question, Info):
            return await Runtime.info(runtime, question.table_id, question.asker)
        assert link is not None
        await Runtime.connect(runtime, link, question.since)
        return None

    def _refuse(self, node: str, number: int, why: Refusal) -> None:
        self._bus.send(node, End(number, why.code, why.message, isinstance(why, Unwritten)))


def _cut(link: Link) -> None:
    """A server's failure is not its players leaving."""
    room, link.target = link.target, None
    link.close()
    if isinstance(room, LoadedTable):
        room.disconnect(link, "outage")
