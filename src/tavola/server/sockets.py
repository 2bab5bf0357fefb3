"""WebSockets, native or a dialect's: receiving within limits, sending without waiting, pings."""

import asyncio
import sys
from collections import deque
from contextlib import suppress
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web

from tavola.rules import Refusal
from tavola.server.limiter import MESSAGE_BURST_S, Limiter

_TEXT = WSMsgType.TEXT
_CLOSE_WITHIN_S = 3
_PINGS_AT_ONCE = 100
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


class Socket:
    def __init__(
        self,
        response: web.WebSocketResponse[Literal[False]],
        transport: asyncio.Transport,
        sockets: "Sockets",
    ) -> None:
        self.response = response
        self.transport = transport
        self.closed = False
        self.silences: int | None = None  # rounds of pings unheard; None while we are not listening
        self._all = sockets
        self._limiter = sockets.limiter
        self._messages_used = self._counted_at = 0.0
        self._closing: asyncio.Task[None] | None = None

    async def receive(self) -> bytes | None:
        """A text frame's bytes, `b""` for a binary one, None at the end; or a limit's `Refusal`."""
        limits = self._limiter.limits
        while not self.closed:
            self.silences = 0
            message = await self.response.receive()
            self.silences = None
            if (kind := message.type) is _TEXT:
                frame: bytes = message.data
                brackets = frame.count(b"{") + frame.count(b"[")
                if len(frame) > limits.message_bytes > 0 or brackets > limits.nesting > 0:
                    self._limiter.check_message(frame)
                return frame
            if kind is WSMsgType.BINARY:
                return b""
            if kind not in (WSMsgType.PING, WSMsgType.PONG):
                break
            self.count_message()
            if kind is WSMsgType.PING:
                self.send(message.data, WSMsgType.PONG)
        return None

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
        if not self.closed:
            sockets = self._all
            sockets.outbox.append((self, frame, kind, droppable))
            if sockets.writing is None:
                sockets.writing = asyncio.create_task(sockets.write_outbox())

    def ping_often(self, often: bool) -> None:
        """For a player of a real-time game, which must not run on past a dead link."""
        if not (often and self._limiter.limits.realtime_ping_s):
            self._all.realtime.discard(self)
        elif self not in self._all.realtime and not self.closed:
            self.silences = self.silences and 0
            self._all.realtime.add(self)

    def close(self, why: Refusal | None = None) -> None:
        """What has been sent goes out first, as its task was made before this one."""
        if not self.closed:
            self.closed = True
            code = _CLOSE_CODES.get(why.code, WSCloseCode.POLICY_VIOLATION) if why else 1000
            self._closing = asyncio.create_task(self._close_politely(code))

    def abort(self, limit: str | None = None) -> None:
        if limit and not self.transport.is_closing():
            self._limiter.refusals[limit] += 1
        self.closed = True
        self.transport.abort()

    async def release(self) -> None:
        """Close, and wait until that is done. The handler that accepted the socket calls this."""
        self.close()
        try:
            if self._closing is not None:
                await self._closing
        finally:
            self._all.open.remove(self)
            self._all.realtime.discard(self)

    async def _close_politely(self, code: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_WITHIN_S):
                await self.response.close(code=code, drain=False)
        close_soon(self.transport)


class Sockets:
    """All that are open. They share one task for writing and two for pings, so each is cheap."""

    def __init__(self, limiter: Limiter) -> None:
        self.limiter = limiter
        self.open: set[Socket] = set()
        self.realtime: set[Socket] = set()
        self.outbox: deque[tuple[Socket, bytes, WSMsgType, bool]] = deque()
        self.writing: asyncio.Task[None] | None = None

    async def accept(self, request: web.Request) -> Socket:
        response = web.WebSocketResponse[Literal[False]](
            autoping=False,
            decode_text=False,
            # Room above the limit lets most offenders be told why. The rest get close code 1009.
            max_msg_size=4 * self.limiter.limits.message_bytes,
            # With these two, `send_frame` never waits, so one slow reader delays no other.
            compress=False,
            writer_limit=sys.maxsize,
        )
        transport = request.transport
        if transport is None or not response.can_prepare(request):
            raise Refusal("This address takes only WebSocket connections.", "bad_request")
        await response.prepare(request)
        self.open.add(socket := Socket(response, transport, self))
        return socket

    async def write_outbox(self) -> None:
        outbox, most = self.outbox, self.limiter.limits.outbox_bytes or sys.maxsize
        try:
            while outbox:
                socket, frame, kind, droppable = outbox.popleft()
                unread = socket.transport.get_write_buffer_size()
                if unread > most:
                    socket.abort("outbox_bytes")
                elif not (droppable and unread > most / 4):
                    try:
                        await socket.response.send_frame(frame, kind)
                    except ConnectionError:
                        socket.abort()
        finally:
            self.writing = None

    async def keep_pinging(self, realtime: bool) -> None:
        limit = "realtime_ping_s" if realtime else "ping_s"
        while every_s := getattr(self.limiter.limits, limit):
            await asyncio.sleep(every_s)  # on the wall clock, which is what answers follow
            await self.ping_the_silent(realtime)

    async def ping_the_silent(self, realtime: bool = False) -> None:
        """A socket that stays silent through two pings is a dead link."""
        sockets = self.realtime.copy() if realtime else self.open - self.realtime
        for number, socket in enumerate(sockets, 1):
            if socket.silences is not None:
                socket.silences += 1
                if socket.silences > 3:
                    socket.abort("realtime_ping_s" if realtime else "ping_s")
                elif socket.silences > 1:
                    socket.send(b"", WSMsgType.PING)
            if number % _PINGS_AT_ONCE == 0:
                await asyncio.sleep(0.005)
