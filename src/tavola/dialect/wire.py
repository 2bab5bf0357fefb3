"""An old client's connection, whether it is a WebSocket or plain TCP."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import AsyncIterator

from tavola.runtime.clock import Alarm, RunningClock

_MOST_HELD = 10_000


class Wire(ABC):
    """The server makes these, and applies its limits inside them."""

    def __init__(self, time: RunningClock, address: str) -> None:
        self.address = address
        self.closed = False
        self.from_page = False  # the client is a page in a browser
        # Set it while the client plays a real-time game: a dead link is then found in seconds.
        self.playing_realtime = False
        self._time = time
        self._held: deque[bytes | float | None] = deque()  # messages, pauses, and None to close
        self._pause: Alarm | None = None
        self._over = asyncio.Event()

    async def receive(self, timeout_s: float | None = None) -> bytes | None:
        """The next message; None once the connection is over, or has been silent for too long.

        A binary WebSocket frame comes as `b""`, which no dialect can take for a request.
        """
        alarm = self._time.call_later(timeout_s, self.drop) if timeout_s else None
        try:
            return None if self.closed else await self._read()
        finally:
            if alarm is not None:
                alarm.cancel()

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while (message := await self.receive()) is not None:
            yield message

    def send(self, message: bytes) -> None:
        """One text frame, or these bytes in one write. Never blocks: a slow reader is dropped."""
        self._put(message)

    def pause(self, seconds: float) -> None:
        """Hold back, for this long, whatever is sent next. The table does not wait."""
        if seconds > 0:
            self._put(seconds)

    def close(self) -> None:
        """Hang up once all that was sent has gone out."""
        self._put(None)

    def drop(self) -> None:
        """Hang up now."""
        if not self.closed:
            self.closed = True
            self._held.clear()
            if self._pause is not None:
                self._pause.cancel()
            self._over.set()
            self._hang_up()

    async def wait_closed(self) -> None:
        """After `close`, a pause may still hold the last messages back."""
        await self._over.wait()

    def skip_pauses(self) -> None:
        if self._pause is not None:
            self._pause.cancel()
            self._held = deque(item for item in self._held if not isinstance(item, int | float))
            self._release()

    def _put(self, item: bytes | float | None) -> None:
        if not self.closed:
            self._held.append(item)
            if len(self._held) > _MOST_HELD:
                self.drop()
            elif self._pause is None:
                self._release()

    def _release(self) -> None:
        self._pause = None
        while self._held and self._pause is None:
            item = self._held.popleft()
            if item is None:
                self.drop()
            elif isinstance(item, bytes):
                self._write(item)
            else:
                self._pause = self._time.call_later(item, self._release)

    @abstractmethod
    async def _read(self) -> bytes | None: ...

    @abstractmethod
    def _write(self, message: bytes) -> None: ...

    @abstractmethod
    def _hang_up(self) -> None:
        """Close the connection, so that a `_read` under way gives None."""
