"""Ordered messages between nodes over NATS. Packets are numbered, so that any loss is noticed."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress

import msgspec
from nats.aio.client import Client
from nats.aio.msg import Msg

from tavola.cluster.messages import Frame, Item
from tavola.store import StoreError
from tavola.store.connections import check_url, without_secrets

logger = logging.getLogger("tavola")

_WATCH_EVERY_S = 0.1
_RECONNECT_PAUSE_S = 0.25
_FAREWELL_S = 1
_ROOM_FOR_HEADING = 128


class _Packet(msgspec.Struct, array_like=True, gc=False):
    """One piece of a batch of items. An empty one shows that the sender is there, or has left."""

    sender: str
    number: int
    is_first: bool
    is_last: bool
    data: bytes
    leaving: bool = False


_encode = msgspec.msgpack.Encoder().encode
_read_packet = msgspec.msgpack.Decoder(_Packet).decode
_read_items = msgspec.msgpack.Decoder(list[Item]).decode


class _Client(Client):
    """No public callback comes before the library's closing, which is what fails under load."""

    on_close: Callable[[], None] | None = None  # at once, before anything more is sent in vain

    async def _close(self, status: int, do_cbs: bool = True) -> None:
        if self.on_close is not None:
            self.on_close()
        # The library would write what is unsent to the dead socket, fail, and stay half open.
        self._pending_data_size = 0
        await super()._close(status, do_cbs)


class _Peer:
    def __init__(self) -> None:
        self.sent = 0
        self.received = 0
        self.pieces: list[bytes] | None = None  # None while the batch's start is missing
        self.heard_at = time.monotonic()


class Bus:
    """All that is sent to one node in one turn of the event loop goes as one batch."""

    on_item: Callable[[str, Item], None]
    on_loss: Callable[[str], None]  # something from this node never came
    on_leaving: Callable[[str], None]
    on_outage: Callable[[], None]

    def __init__(self, urls: str, process: str, lease_s: float) -> None:
        self.node = ""
        self.losses = 0
        self._latest: tuple[object, bytes] = None, b""
        self._urls = [url.strip() for url in urls.split(",")]
        self._process = process
        self._lease_s = lease_s
        self._client: _Client | None = None
        self._peers: dict[str, _Peer] = {}
        self._outboxes: dict[str, list[Item]] = {}
        self._early = deque[Msg](maxlen=100)  # Others may see this node join before it does.
        self._has_mail = asyncio.Event()
        self._leaving = False
        self._tasks: list[asyncio.Task[None]] = []
        for url in self._urls:
            check_url(url, "NATS")
        self.name = ",".join(map(without_secrets, self._urls))

    @property
    def connected(self) -> bool:
        return self._client is not None and self._client.is_connected

    def hears(self, node: str) -> bool:
        """False also for a node that has long been silent, as one on another NATS would be."""
        silent_s = time.monotonic() - self._peer(node).heard_at
        return self.connected and silent_s < 2 * self._lease_s

    async def start(self) -> None:
        await self._connect()
        self._tasks = [asyncio.create_task(duty()) for duty in (self._pump, self._stay_connected)]

    async def stop(self) -> None:
        """Send what is left, with the news that this node has gone."""
        if not self._tasks:
            return
        pump, reconnecting = self._tasks
        reconnecting.cancel()
        self._leaving = True
        self.greet(self._peers)
        self._has_mail.set()
        with suppress(Exception):
            async with asyncio.timeout(_FAREWELL_S):
                await pump
                if (client := self._client) is not None:
                    await client.flush()
                    await client.close()

    def become(self, node: str) -> None:
        """Whatever was sent to the node that this process was before is dropped."""
        self.node = node
        self._peers.clear()
        self._outboxes.clear()
        while self._early:
            if (message := self._early.popleft()).subject == node:
                self._take(message)

    def forget(self, node: str) -> None:
        self._peers.pop(node, None)
        self._outboxes.pop(node, None)

    def greet(self, nodes: Collection[str]) -> None:
        """Send a packet even if it is empty. Its number shows whether the last ones were lost."""
        for node in nodes:
            self._outbox(node)

    def send(self, node: str, item: Item) -> None:
        self._outbox(node).append(item)

    def send_frame(self, node: str, channel: int, message: object) -> None:
        """Spectators share a message, so it is encoded and crosses once."""
        if message is not self._latest[0]:
            self._latest = message, msgspec.json.encode(message)
        frame = self._latest[1]
        outbox = self._outbox(node)
        if outbox and type(last := outbox[-1]) is Frame and last.frame is frame:
            last.channels.append(channel)
        else:
            outbox.append(Frame([channel], frame))

    def _outbox(self, node: str) -> list[Item]:
        if (outbox := self._outboxes.get(node)) is None:
            outbox = self._outboxes[node] = []
            self._has_mail.set()
        return outbox

    def _peer(self, node: str) -> _Peer:
        if node not in self._peers:
            self._peers[node] = _Peer()
        return self._peers[node]

    async def _pump(self) -> None:
        while self._outboxes or not self._leaving:
            await self._has_mail.wait()
            self._has_mail.clear()
            for node in list(self._outboxes):
                if (items := self._outboxes.pop(node, None)) is not None:
                    await self._publish(node, _encode(items))

    async def _publish(self, node: str, data: bytes) -> None:
        client, sender, peer = self._client, self.node, self._peer(node)
        size = len(data) if client is None else client.max_payload - _ROOM_FOR_HEADING
        for start in range(0, len(data), size):
            peer.sent += 1
            is_last, piece = start + size >= len(data), data[start : start + size]
            packet = _Packet(sender, peer.sent, not start, is_last, piece, self._leaving)
            if client is not None:
                with suppress(Exception):  # However it fails, the receiver sees a gap.
                    await client.publish(node, _encode(packet))

    async def _receive(self, message: Msg) -> None:
        if message.subject == self.node:
            self._take(message)
        else:
            self._early.append(message)

    def _take(self, message: Msg) -> None:
        packet = _read_packet(message.data)
        sender, peer = packet.sender, self._peer(packet.sender)
        if packet.number <= peer.received:
            return  # Overtaken on a new connection, and counted as lost already.
        peer.heard_at = time.monotonic()
        if packet.number > peer.received + 1:
            self._lose(sender, peer)
        peer.received = packet.number
        if packet.is_first:
            peer.pieces = []
        if peer.pieces is not None:
            peer.pieces.append(packet.data)
            if packet.is_last:
                self._hand_on(sender, peer, b"".join(peer.pieces))
        if packet.leaving and packet.is_last:
            self.on_leaving(sender)

    def _hand_on(self, sender: str, peer: _Peer, batch: bytes) -> None:
        peer.pieces = None
        try:
            for item in _read_items(batch):
                self.on_item(sender, item)
        except Exception:
            logger.exception("a message from node %s failed", sender)
            self._lose(sender, peer)

    def _lose(self, sender: str, peer: _Peer) -> None:
        peer.pieces = None
        self.losses += 1
        self.on_loss(sender)

    async def _connect(self) -> None:
        """A new client each time. The library's own reconnection gives up after some errors."""
        client, errors = _Client(), list[Exception]()

        async def note(error: Exception) -> None:
            errors[:] = [error]

        try:
            await client.connect(
                self._urls,
                name=self._process,
                error_cb=note,
                allow_reconnect=False,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                ping_interval=self._lease_s / 3,  # type: ignore[arg-type]
                max_outstanding_pings=3,
                flush_timeout=self._lease_s,
            )
            await client.subscribe(f"{self._process}.*", cb=self._receive)
            await client.flush()
        except Exception as error:
            with suppress(Exception):
                await client.close()
            why = _explain(errors[0] if errors else error)
            raise StoreError(f"cannot reach NATS at {self.name}: {why}") from None
        self._client, client.on_close = client, self._drop_client
        for peer in self._peers.values():
            peer.heard_at = time.monotonic()

    def _drop_client(self) -> None:
        client, self._client = self._client, None
        if client is not None and not self._leaving:
            client.on_close = None
            logger.error("lost NATS at %s", self.name)
            self.on_outage()

    async def _stay_connected(self) -> None:
        while True:
            while self.connected:  # noqa: ASYNC110 (the library may fail before it calls back)
                await asyncio.sleep(_WATCH_EVERY_S)
            self._drop_client()
            while self._client is None:
                await asyncio.sleep(_RECONNECT_PAUSE_S)
                with suppress(StoreError):
                    await self._connect()
            logger.info("NATS is back")


def _explain(error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "nothing listens there"
    if isinstance(error, ConnectionError):  # The reset can overtake the server's own reason.
        return "it hung up, which may mean an Authorization Violation"
    return str(error) or "it does not answer"
