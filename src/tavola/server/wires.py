"""Old clients' connections, with the server's limits inside them."""

import asyncio
import socket
import sys
from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from tavola.dialect import Dialect, TcpDialect, Wire
from tavola.rules import Refusal
from tavola.runtime.clock import Alarm
from tavola.server.limiter import MESSAGE_BURST_S, Limiter
from tavola.server.sockets import Socket, close_soon
from tavola.table.budget import Budget


class LimitedWire(Wire):
    def __init__(self, limiter: Limiter, dialect: Dialect[Any], address: str) -> None:
        self._realtime = False
        super().__init__(limiter.time, address)
        self._limiter = limiter
        self._dialect = dialect
        per_s = limiter.limits.messages_per_s
        self._budget = Budget(per_s, per_s * MESSAGE_BURST_S)
        self._hello: Alarm | None = None
        if dialect.speaks_first and (hello_s := limiter.limits.old_client_hello_s):
            self._hello = limiter.time.call_later(hello_s, self._too_late)

    @property
    def playing_realtime(self) -> bool:
        return self._realtime

    @playing_realtime.setter
    def playing_realtime(self, playing: bool) -> None:
        if playing != self._realtime:
            self._realtime = playing
            self._ping_often(playing)

    def refuse(self, why: Refusal) -> None:
        if not self.closed:
            self.skip_pauses()
            self._dialect.refuse(self, why)
            self.close()

    def drop(self) -> None:
        if self._hello is not None:
            self._hello.cancel()
        super().drop()

    def _too_late(self) -> None:
        self.refuse(self._limiter.refusal("old_client_hello_s", "No message came in time"))

    async def _read(self) -> bytes | None:
        try:
            message = await self._take()
            if message is not None and not self._budget.spend(self._limiter.time.now()):
                raise self._limiter.too_fast()
        except Refusal as refusal:
            self.refuse(refusal)
            return None
        if self._hello is not None:
            self._hello.cancel()
            self._hello = None
        return None if self.closed else message

    @abstractmethod
    async def _take(self) -> bytes | None:
        """The next message, None at the end, or a limit's `Refusal`."""

    @abstractmethod
    def _ping_often(self, often: bool) -> None: ...


class SocketWire(LimitedWire):
    def __init__(
        self, limiter: Limiter, dialect: Dialect[Any], address: str, socket: Socket
    ) -> None:
        super().__init__(limiter, dialect, address)
        self._socket = socket

    async def _take(self) -> bytes | None:
        return await self._socket.receive()

    def _write(self, message: bytes) -> None:
        self._socket.send(message)

    def _hang_up(self) -> None:
        self._socket.close()

    def _ping_often(self, often: bool) -> None:
        self._socket.ping_often(often)


class BoundedReader(asyncio.StreamReader):
    """Also bounds a message whose length is announced, and tells when bytes arrive."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes or sys.maxsize // 2
        self.on_data: Callable[[], None] = lambda: None
        super().__init__(self._most_bytes)

    def feed_data(self, data: Any) -> None:
        self.on_data()
        super().feed_data(data)

    async def readexactly(self, n: int) -> bytes:
        if n > self._most_bytes:
            raise asyncio.LimitOverrunError("the announced length is over the limit", 0)
        return await super().readexactly(n)


class TcpWire(LimitedWire):
    def __init__(
        self,
        limiter: Limiter,
        dialect: TcpDialect[Any],
        address: str,
        reader: BoundedReader,
        transport: asyncio.Transport,
    ) -> None:
        super().__init__(limiter, dialect, address)
        self._read_message = dialect.read_message
        self._reader = reader
        self._transport = transport
        self._reading = False
        self._unfinished: Alarm | None = None
        reader.on_data = self._expect_the_rest
        self._ping_often(False)

    def _expect_the_rest(self) -> None:
        hello_s = self._limiter.limits.hello_s
        if self._reading and self._unfinished is None and hello_s:
            self._unfinished = self._limiter.time.call_later(hello_s, self._too_slow)

    def _too_slow(self) -> None:
        self.refuse(self._limiter.refusal("hello_s", "The rest of a message did not come in time"))

    async def _take(self) -> bytes | None:
        self._reading = True
        try:
            message = await self._read_message(self._reader)
        except (asyncio.IncompleteReadError, OSError):
            return None
        except (asyncio.LimitOverrunError, ValueError):  # `readline` raises the second.
            raise self._limiter.too_large() from None
        finally:
            self._reading = False
            if self._unfinished is not None:
                self._unfinished.cancel()
                self._unfinished = None
        if message is not None:
            self._limiter.check_message(message)
        return message

    def _write(self, message: bytes) -> None:
        if self._transport.get_write_buffer_size() > self._limiter.limits.outbox_bytes > 0:
            self._limiter.refusals["outbox_bytes"] += 1
            self._transport.abort()
            self.drop()
        elif not self._transport.is_closing():
            self._transport.write(message)

    def _hang_up(self) -> None:
        close_soon(self._transport)

    def _ping_often(self, often: bool) -> None:
        """TCP's own probes do for these connections what pings do for WebSockets."""
        limits = self._limiter.limits
        ping_s = (often and limits.realtime_ping_s) or limits.ping_s
        raw = self._transport.get_extra_info("socket")
        if ping_s and raw is not None and not self._transport.is_closing():
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            every_s = min(max(1, round(ping_s)), 3600)
            for name, value in (
                ("TCP_KEEPIDLE", every_s),
                ("TCP_KEEPALIVE", every_s),  # macOS's name for the same
                ("TCP_KEEPINTVL", every_s),
                ("TCP_KEEPCNT", 3),
            ):
                if hasattr(socket, name):
                    raw.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
