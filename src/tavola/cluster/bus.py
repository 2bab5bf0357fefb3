"""Ordered messages between nodes. Packets are numbered, so that any loss is noticed."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress

import msgspec
from nats.aio.msg import Msg

from tavola.cluster.messages import Deliver, Item
from tavola.cluster.nats_connection import NatsConnection

logger = logging.getLogger("tavola")

_FLUSH_WITHIN_S = 1
_PACKET_HEADER_BYTES = 128


class _Packet(msgspec.Struct, array_like=True, gc=False):
    """One piece of a batch of items."""

    sender: str
    number: int
    is_first: bool
    is_last: bool
    data: bytes


class _Stream(msgspec.Struct):
    sent: int = 0
    received: int = 0
    pieces: list[bytes] | None = None  # None while the batch's start is missing


_encode = msgspec.msgpack.Encoder().encode
_read_packet = msgspec.msgpack.Decoder(_Packet).decode
_read_items = msgspec.msgpack.Decoder(list[Item]).decode


class Bus:
    """All that is sent to one node in one turn of the event loop goes as one batch."""

    on_item: Callable[[str, Item], None]
    on_loss: Callable[[str], None]  # something from this node never came

    def __init__(self, urls: list[str], process: str, lease_s: float) -> None:
        self.nats = NatsConnection(urls, process, lease_s, self._receive)
        self.losses = 0
        self._node = ""
        self._latest: tuple[object, bytes] = None, b""
        self._streams = defaultdict[str, _Stream](_Stream)
        self._outboxes = defaultdict[str, list[Item]](list)
        self._early = deque[Msg](maxlen=100)  # Others may see this node join before it does.
        self._sending: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return self.nats.client.is_connected

    async def close(self) -> None:
        with suppress(Exception):
            async with asyncio.timeout(_FLUSH_WITHIN_S):
                if self._sending is not None:
                    await asyncio.wait([self._sending], timeout=_FLUSH_WITHIN_S / 2)
                await self.nats.close()

    def set_node(self, node: str) -> None:
        """Whatever was sent to this process under its last id is dropped."""
        self._node = node
        self._streams.clear()
        self._outboxes.clear()
        while self._early:
            if (message := self._early.popleft()).subject == node:
                self._take(_read_packet(message.data))

    def forget(self, node: str) -> None:
        self._streams.pop(node, None)

    def send(self, node: str, item: Item) -> None:
        self._outboxes[node].append(item)
        if self._sending is None:
            self._sending = asyncio.create_task(self._send_all())

    def deliver(self, node: str, number: int, message: object) -> None:
        """Spectators share a message, so it is encoded and crosses once."""
        if message is not self._latest[0]:
            self._latest = message, msgspec.json.encode(message)
        outbox, encoded = self._outboxes[node], self._latest[1]
        if outbox and type(last := outbox[-1]) is Deliver and last.message is encoded:
            last.numbers.append(number)
        else:
            self.send(node, Deliver([number], encoded))

    async def _send_all(self) -> None:
        try:
            while self._outboxes:
                node = next(iter(self._outboxes))
                await self._publish(node, _encode(self._outboxes.pop(node)))
        finally:
            self._sending = None

    async def _publish(self, node: str, data: bytes) -> None:
        client, sender, stream = self.nats.client, self._node, self._streams[node]
        size = client.max_payload - _PACKET_HEADER_BYTES
        for start in range(0, len(data), size):
            stream.sent += 1
            is_last, piece = start + size >= len(data), data[start : start + size]
            packet = _Packet(sender, stream.sent, not start, is_last, piece)
            with suppress(Exception):  # However it fails, the receiver sees a gap.
                await client.publish(node, _encode(packet))

    async def _receive(self, message: Msg) -> None:
        if message.subject == self._node:
            self._take(_read_packet(message.data))
        else:
            self._early.append(message)

    def _take(self, packet: _Packet) -> None:
        sender, stream = packet.sender, self._streams[packet.sender]
        if packet.number <= stream.received:
            return  # Overtaken on a new connection, and counted as lost already.
        if packet.number > stream.received + 1:
            self._lose(sender)
        stream.received = packet.number
        if packet.is_first:
            stream.pieces = []
        if stream.pieces is None:
            return
        stream.pieces.append(packet.data)
        if packet.is_last:
            batch, stream.pieces = b"".join(stream.pieces), None
            try:
                for item in _read_items(batch):
                    self.on_item(sender, item)
            except Exception:
                logger.exception("a message from node %s failed", sender)
                self._lose(sender)

    def _lose(self, sender: str) -> None:
        self._streams[sender].pieces = None
        self.losses += 1
        self.on_loss(sender)
