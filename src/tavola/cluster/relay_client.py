"""Passing requests and links to the nodes that own their tables."""

import asyncio
import itertools
from collections import defaultdict

import msgspec

from tavola.cluster import messages
from tavola.cluster.bus import Bus
from tavola.cluster.messages import NotApplied
from tavola.rules import Refusal
from tavola.runtime.loaded import Link
from tavola.table.effects import Outbound
from tavola.table.inputs import Inbound
from tavola.table.ledger import encode

_read_outbound = msgspec.json.Decoder(Outbound).decode


class _Channel(msgspec.Struct):
    """The target of a link whose table is on another node."""

    bus: Bus
    links: dict[int, Link]
    node: str
    number: int

    def receive(self, link: Link, message: Inbound) -> None:
        self.bus.send(self.node, messages.Forward(self.number, encode(message)))

    def disconnect(self, link: Link) -> None:
        self.links.pop(self.number, None)
        self.bus.send(self.node, messages.Close(self.number))


class RelayClient:
    """Nothing here has a timeout: the owner replies, or its node is `reset`."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._numbers = itertools.count()
        self._links = defaultdict[str, dict[int, Link]](dict)
        self._calls = defaultdict[str, dict[int, asyncio.Future[bytes]]](dict)

    def link_count(self) -> int:
        return sum(map(len, self._links.values()))

    def owners(self) -> set[str]:
        return self._links.keys() | self._calls.keys()

    async def call(self, node: str, request: messages.Request, number: int | None = None) -> bytes:
        number = next(self._numbers) if number is None else number
        self._bus.send(node, messages.Call(number, encode(request)))
        reply = self._calls[node][number] = asyncio.Future[bytes]()
        return await reply

    async def connect(self, node: str, link: Link, since: int | None) -> None:
        channel = _Channel(self._bus, self._links[node], node, next(self._numbers))
        channel.links[channel.number] = link
        try:
            request = messages.Open(link.table_id, link.person, link.wants_legal, since)
            await self.call(node, request, channel.number)
            link.target = None if link.closed else channel
        finally:
            if link.target is None:
                channel.disconnect(link)

    def hear(self, node: str, item: messages.ToClient) -> None:
        links = self._links[node]
        if type(item) is messages.Deliver:
            message = _read_outbound(item.message)
            for number in item.numbers:
                if (link := links.get(number)) is not None:
                    link.send(message)
        elif type(item) is messages.Reply:
            if (reply := self._calls[node].pop(item.number, None)) and not reply.done():
                reply.set_result(item.value)
        elif type(item) is messages.Refuse:
            why = NotApplied() if item.not_applied else Refusal(item.message, item.code)
            _end(links.pop(item.number, None), self._calls[node].pop(item.number, None), why)
        else:
            self.reset(node)

    def reset(self, node: str) -> None:
        """End every call and link to this node, since what comes for them may have gaps."""
        links, calls = self._links.pop(node, {}), self._calls.pop(node, {})
        for number in links.keys() | calls.keys():
            why = Refusal("The table's server did not answer. Try again in a moment.", "retry")
            _end(links.get(number), calls.get(number), why)


def _end(link: Link | None, reply: asyncio.Future[bytes] | None, why: Refusal) -> None:
    if reply is not None:
        if not reply.done():
            reply.set_exception(why)
    elif link is not None:
        link.end(why)
