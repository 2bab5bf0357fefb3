"""WebSockets, native or a dialect's: receiving within limits, sending without waiting, pings."""

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar, cast

from aiohttp import web
from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport

from tavola.rules import Refusal
from tavola.server.limiter import MESSAGE_BURST_S, Limiter
from tavola.server.upgrade import upgrade

T = TypeVar("T")

_TEXT = WSMsgType.TEXT
_CLOSE_WITHIN_S = 3
_PINGS_AT_ONCE = 100
_MOST_UNREAD = 8  # messages, before the connection is left to fill up
_CLOSE_CODES = {
    "too_large": WSCloseCode.MESSAGE_TOO_BIG,
    "retry": WSCloseCode.SERVICE_RESTART,
    "not_found": WSCloseCode.OK,
}


def close_soon(transport: asyncio.Transport) -> None:
    """Closing waits for the peer to read what is left, which it may never do."""
    if transport.get_write_buffer_size():
        asyncio.get_running_loop().call_later(_CLOSE_WITHIN_S, transport.abort)
    transport.close()


class Socket(WSListener):
    """A text message comes as its bytes, and a binary one as `b""`."""

    _ws: WSTransport
    transport: asyncio.Transport

    def __init__(self, request: web.Request, sockets: "Sockets") -> None:
        super().__init__()
        self.closed = False
        self.silences = 0  # rounds of pings unheard
        self.unread: deque[bytes | Exception] | None = None
        self._http = request.protocol
        self._all = sockets
        self._limiter = sockets.limiter
        self._messages_used = self._counted_at = 0.0
        self._hear: Callable[[bytes], Any] = self._keep
        self._fragments: bytearray | None = None
        self._is_text = True
        self._waiter: asyncio.Future[None] | None = None

    async def receive(self) -> bytes | None:
        """The next message, None at the end, or a limit's `Refusal`."""
        while not (self.unread or self.closed):
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        if not self.unread:
            return None
        message = self.unread.popleft()
        if not self.unread:
            self.unread = None
            self.transport.resume_reading()
        if isinstance(message, Exception):
            raise message
        return message

    async def pass_on(self, hear: Callable[[bytes], T | None]) -> T | None:
        """Have `hear` called with each message as it comes, which wakes no task.

        This returns None at the end, or else the first value that `hear` gives back.
        """
        while self.unread and (message := await self.receive()) is not None:
            if (given := hear(message)) is not None:
                return given
        if not self.closed:
            self._hear = hear
        return cast("T | None", await self.receive())

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._ws, self.transport = transport, transport.underlying_transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self.silences, sockets = 0, self._all
        if frame.msg_type is not _TEXT or not frame.fin or self._fragments is not None:
            sockets.hand_on_batch()
            try:
                if (whole := self._take_other(frame)) is not None:
                    self.hand_on(whole)
            except Refusal as refusal:
                self._fail(refusal)
        elif sockets.batch is None:
            sockets.begin_batch()
            self.hand_on(frame.get_payload_as_bytes())
        else:
            sockets.batch.append((self, frame.get_payload_as_bytes()))

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._all.hand_on_batch()
        self._http.connection_lost(None)
        self._end()

    def hand_on(self, message: bytes) -> None:
        limits = self._limiter.limits
        try:
            brackets = message.count(b"{") + message.count(b"[")
            if len(message) > limits.message_bytes > 0 or brackets > limits.nesting > 0:
                self._limiter.check_message(message)
            if (given := self._hear(message)) is not None:
                self._hear = self._keep
                self._keep(given)
        except Exception as failure:
            self._fail(failure)

    def _fail(self, failure: Exception) -> None:
        if self._hear is not _ignore:
            self._hear = _ignore
            self._keep(failure)

    def _take_other(self, frame: WSFrame) -> bytes | None:
        """Any frame but a whole text. Gives the message that it completes, if it does."""
        kind, payload = frame.msg_type, frame.get_payload_as_bytes()
        if kind is WSMsgType.CLOSE:
            self._ws.send_close(WSCloseCode.OK)
            self._end()
            close_soon(self.transport)
        elif kind in (WSMsgType.PING, WSMsgType.PONG):
            self.count_message()
            if kind is WSMsgType.PING:
                self.send(payload, WSMsgType.PONG)
        elif (kind is WSMsgType.CONTINUATION) == (self._fragments is None):
            raise Refusal("A message's fragments came out of order.", "bad_request")
        else:
            if self._fragments is None:
                self._fragments, self._is_text = bytearray(), kind is _TEXT
            self._fragments += payload
            if len(self._fragments) > self._limiter.limits.message_bytes > 0:
                self._fragments.clear()
                raise self._limiter.too_large()
            if frame.fin:
                message, self._fragments = bytes(self._fragments), None
                return message if self._is_text else b""
            if not payload:
                self.count_message()
        return None

    def _keep(self, message: bytes | Exception) -> None:
        self.unread = self.unread or deque()
        self.unread.append(message)
        if len(self.unread) >= _MOST_UNREAD:
            self.transport.pause_reading()
        self._wake()

    def _end(self) -> None:
        self.closed, self._hear = True, _ignore
        self._wake()

    def _wake(self) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)

    def count_message(self) -> None:
        """Raises a `Refusal` if this client sends too fast."""
        if per_s := self._limiter.limits.messages_per_s:
            now = self._limiter.time.now()  # It is set back after a database's outage.
            earned = max(0, now - self._counted_at) * per_s
            self._messages_used, self._counted_at = max(0, self._messages_used - earned) + 1, now
            if self._messages_used > max(1, per_s * MESSAGE_BURST_S):
                raise self._limiter.too_fast()

    def send(self, frame: bytes, kind: WSMsgType = _TEXT, droppable: bool = False) -> None:
        """Never waits. A `droppable` frame is left out for a client that is behind in reading."""
        if self.closed:
            return
        if unread := self.transport.get_write_buffer_size():
            most = self._limiter.limits.outbox_bytes or sys.maxsize
            if unread > most:
                self.abort("outbox_bytes")
            if unread > most or (droppable and unread > most / 4):
                return
        self._ws.send(kind, frame)

    def ping_often(self, often: bool) -> None:
        """For a player of a real-time game, which must not run on past a dead link."""
        if not (often and self._limiter.limits.realtime_ping_s):
            self._all.realtime.discard(self)
        elif self not in self._all.realtime and not self.closed:
            self.silences = 0
            self._all.realtime.add(self)

    def close(self, why: Refusal | None = None) -> None:
        """The client has a moment to answer. Hanging up could lose what it has yet to read."""
        if not self.closed:
            code = (
                _CLOSE_CODES.get(why.code, WSCloseCode.POLICY_VIOLATION) if why else WSCloseCode.OK
            )
            self._ws.send_close(code)
            self.unread = None
            self.transport.resume_reading()
            self._end()
            asyncio.get_running_loop().call_later(_CLOSE_WITHIN_S, self.transport.abort)

    def abort(self, limit: str | None = None) -> None:
        if limit and not self.transport.is_closing():
            self._limiter.refusals[limit] += 1
        self._end()
        self.transport.abort()

    async def release(self) -> web.StreamResponse:
        """Close, and wait until that is done. The handler that accepted the socket returns this."""
        self.close()
        try:
            await self._ws.wait_disconnected()
        finally:
            self._all.open.remove(self)
            self._all.realtime.discard(self)
        return web.Response()  # aiohttp needs one, and sends none, as its connection is over.


def _ignore(message: bytes) -> None:
    pass


class Sockets:
    """All that are open. They share two tasks for pings, so each is cheap."""

    def __init__(self, limiter: Limiter) -> None:
        self.limiter = limiter
        self.open: set[Socket] = set()
        self.realtime: set[Socket] = set()
        self.batch: list[tuple[Socket, bytes]] | None = None

    def begin_batch(self) -> None:
        """The first message of a turn of the loop goes on at once, and the rest together after it.

        Moves cost less when they run back to back than with a system call between each two.
        """
        self.batch = []
        asyncio.get_running_loop().call_soon(self.hand_on_batch)

    def hand_on_batch(self) -> None:
        batch, self.batch = self.batch, None
        for socket, message in batch or ():
            socket.hand_on(message)

    def accept(self, request: web.Request) -> Socket:
        # Room above the limit lets most offenders be told why. The rest get close code 1009.
        largest = 4 * self.limiter.limits.message_bytes or sys.maxsize
        upgrade(request, socket := Socket(request, self), largest)
        self.open.add(socket)
        return socket

    async def keep_pinging(self, realtime: bool) -> None:
        limit = "realtime_ping_s" if realtime else "ping_s"
        while every_s := getattr(self.limiter.limits, limit):
            await asyncio.sleep(every_s)  # on the wall clock, which is what answers follow
            await self.ping_the_silent(realtime)

    async def ping_the_silent(self, realtime: bool = False) -> None:
        """A socket that stays silent through two pings is a dead link."""
        sockets = self.realtime.copy() if realtime else self.open - self.realtime
        for number, socket in enumerate(sockets, 1):
            if not socket.unread:  # Otherwise it is we who are not listening.
                socket.silences += 1
                if socket.silences > 3:
                    socket.abort("realtime_ping_s" if realtime else "ping_s")
                elif socket.silences > 1:
                    socket.send(b"", WSMsgType.PING)
            if number % _PINGS_AT_ONCE == 0:
                await asyncio.sleep(0.005)
