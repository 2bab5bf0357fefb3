"""WebSockets, native or a dialect's: sending without waiting, a bounded outbox, and pings."""

import asyncio
import sys
from contextlib import suppress
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web

from tavola.rules import Refusal
from tavola.server.limiter import Limiter

_TEXT = WSMsgType.TEXT
_FAREWELL_S = 3
_PINGS_AT_ONCE = 100
_CLOSE_CODES = {
    "too_large": WSCloseCode.MESSAGE_TOO_BIG,
    "retry": WSCloseCode.SERVICE_RESTART,
    "not_found": WSCloseCode.OK,
}


def close_soon(transport: asyncio.Transport) -> None:
    """Closing waits for the peer to read what is left, which it may never do."""
    if transport.get_write_buffer_size():
        asyncio.get_running_loop().call_later(_FAREWELL_S, transport.abort)
    transport.close()


class Socket:
    __slots__ = ("_closing", "_limiter", "_transport", "budget", "closed", "response", "silences")

    def __init__(
        self,
        response: web.WebSocketResponse[Literal[False]],
        transport: asyncio.Transport,
        limiter: Limiter,
    ) -> None:
        self.response = response
        self.budget = limiter.message_budget()
        self.closed = False
        self.silences = 0  # rounds of pings since the client was last heard
        self._transport = transport
        self._limiter = limiter
        self._closing: asyncio.Task[None] | None = None

    async def receive(self) -> bytes | None:
        """A text frame's bytes, `b""` for a binary one, None at the end; or a limit's `Refusal`."""
        while not self.closed:
            kind, data, _ = await self.response.receive()
            self.silences = 0
            if kind is _TEXT:
                self._limiter.check_message(data)
                return data  # type: ignore[no-any-return]
            if kind is WSMsgType.BINARY:
                return b""
            if kind not in (WSMsgType.PING, WSMsgType.PONG):
                break
            if not self.budget.spend(self._limiter.time.now()):
                raise self._limiter.too_fast()
            if kind is WSMsgType.PING:
                self.send(data, WSMsgType.PONG)
        return None

    def send(self, frame: bytes, kind: WSMsgType = _TEXT, droppable: bool = False) -> None:
        if self.closed:
            return
        if (unread := self._transport.get_write_buffer_size()) and self._is_behind(
            unread, droppable
        ):
            return
        try:
            # With no compression and no writer's limit this never waits, so it needs no task.
            next(self.response.send_frame(frame, kind).__await__(), None)
        except ConnectionError:
            self.abort()

    def _is_behind(self, unread: int, droppable: bool) -> bool:
        most = self._limiter.limits.outbox_bytes
        if unread > most > 0:
            self._limiter.refusals["outbox_bytes"] += 1
            self.abort()
            return True
        return unread > most / 4 > 0 and droppable

    def close(self, why: Refusal | None = None) -> None:
        if not self.closed:
            self.closed = True
            code = _CLOSE_CODES.get(why.code, WSCloseCode.POLICY_VIOLATION) if why else 1000
            self._closing = asyncio.create_task(self._say_farewell(code))

    def abort(self) -> None:
        self.closed = True
        self._transport.abort()

    async def finish(self) -> None:
        self.close()
        if self._closing is not None:
            await self._closing

    async def _say_farewell(self, code: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_S):
                await self.response.close(code=code, drain=False)
        close_soon(self._transport)


class Sockets:
    """All that are open. One loop pings them, which costs a busy socket nothing."""

    def __init__(self, limiter: Limiter) -> None:
        self.open: set[Socket] = set()
        self._limiter = limiter

    async def accept(self, request: web.Request) -> Socket:
        response = web.WebSocketResponse[Literal[False]](
            autoping=False,
            compress=False,
            decode_text=False,
            # Room above the limit lets most offenders be told why. The rest get close code 1009.
            max_msg_size=4 * self._limiter.limits.message_bytes,
            writer_limit=sys.maxsize,
        )
        transport = request.transport
        if transport is None or not response.can_prepare(request):
            raise Refusal("This address takes only WebSocket connections.", "bad_request")
        await response.prepare(request)
        self.open.add(socket := Socket(response, transport, self._limiter))
        return socket

    async def release(self, socket: Socket) -> web.StreamResponse:
        try:
            await socket.finish()
        finally:
            self.open.remove(socket)
        return socket.response

    async def keep_pinging(self) -> None:
        # Real time: an answer takes that, whatever the host's clock does.
        while ping_s := self._limiter.limits.ping_s:
            await asyncio.sleep(ping_s)
            await self.ping_the_silent()

    async def ping_the_silent(self) -> None:
        """A socket that stays silent through two pings is a dead link."""
        for number, socket in enumerate(list(self.open), 1):
            socket.silences += 1
            if socket.silences > 3:
                self._limiter.refusals["ping_s"] += 1
                socket.abort()
            elif socket.silences > 1:
                socket.send(b"", WSMsgType.PING)
            if number % _PINGS_AT_ONCE == 0:
                await asyncio.sleep(0.005)
