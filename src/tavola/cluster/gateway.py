"""A node's way to the tables that other nodes own."""

import asyncio
import itertools
from collections import defaultdict

import msgspec

from tavola.cluster.bus import Bus
from tavola.cluster.messages import (
    Answer,
    Ask,
    Close,
    Downstream,
    End,
    Frame,
    Open,
    Pass,
    Question,
)
from tavola.cluster.tether import Unwritten
from tavola.rules import Refusal
from tavola.runtime.loaded import Link
from tavola.table.effects import Outbound
from tavola.table.inputs import Inbound
from tavola.table.ledger import encode

_read_outbound = msgspec.json.Decoder(Outbound).decode


def cut_off() -> Refusal:
    return Refusal("The table's server did not answer. Try again in a moment.", "retry")


class _Channel(msgspec.Struct):
    """The target of a link whose table is on another node."""

    bus: Bus
    links: dict[int, Link]
    node: str
    number: int

    def receive(self, link: Link, message: Inbound) -> None:
        self.bus.send(self.node, Pass(self.number, encode(message)))

    def disconnect(self, link: Link) -> None:
        self.links.pop(self.number, None)
        self.bus.send(self.node, Close(self.number))


class Gateway:
    """Nothing here has a timeout: an owner answers, or a loss shows, or its lease runs out."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._numbers = itertools.count()
        self._links: defaultdict[str, dict[int, Link]] = defaultdict(dict)
        self._asked: defaultdict[str, dict[int, asyncio.Future[bytes]]] = defaultdict(dict)

    def __len__(self) -> int:
        return sum(map(len, self._links.values()))

    async def ask(self, node: str, question: Question) -> bytes:
        """The answer as JSON. `Unwritten` means that nothing was done."""
        return await self._ask(node, next(self._numbers), question)

    async def open(self, node: str, link: Link, since: int | None) -> None:
        channel = _Channel(self._bus, self._links[node], node, next(self._numbers))
        channel.links[channel.number] = link
        try:
            question = Open(link.table_id, link.person, link.wants_legal, since)
            await self._ask(node, channel.number, question)
        except BaseException:
            channel.disconnect(link)
            raise
        if link.closed:
            channel.disconnect(link)
        else:
            link.target = channel

    def hear(self, node: str, item: Downstream) -> None:
        links, asked = self._links[node], self._asked[node]
        if type(item) is Frame:
            message = _read_outbound(item.frame)
            for number in item.channels:
                if (link := links.get(number)) is not None:
                    link.send(message)
        elif type(item) is Answer:
            if (answer := asked.pop(item.number, None)) and not answer.done():
                answer.set_result(item.value)
        elif type(item) is End:
            why = Unwritten() if item.untouched else Refusal(item.message, item.code)
            _end(links.pop(item.number, None), asked.pop(item.number, None), why)
        else:
            self.resync(node)

    def resync(self, node: str) -> None:
        """Nothing more that comes for these questions and links can be trusted to be whole."""
        links, asked = self._links.pop(node, {}), self._asked.pop(node, {})
        for number in links.keys() | asked.keys():
            _end(links.get(number), asked.get(number), cut_off())

    def resync_all(self) -> None:
        for node in self._links.keys() | self._asked.keys():
            self.resync(node)

    async def _ask(self, node: str, number: int, question: Question) -> bytes:
        if not self._bus.hears(node):
            raise Unwritten()
        self._bus.send(node, Ask(number, encode(question)))
        answer = self._asked[node][number] = asyncio.Future[bytes]()
        return await answer


def _end(link: Link | None, answer: asyncio.Future[bytes] | None, why: Refusal) -> None:
    if answer is not None:
        if not answer.done():
            answer.set_exception(why)
    elif link is not None:
        link.end(why)
