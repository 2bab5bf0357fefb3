"""The server's running clock. It stands while the server is down or frozen, so no deadline counts
that time."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from tavola.table.inputs import Moment

_HEARTBEAT_S = 0.25
_FROZEN_AFTER_S = 1.0


class Alarm(Protocol):
    def cancel(self) -> None: ...


class RunningClock:
    def __init__(self) -> None:
        self._on_freeze: Callable[[float], None] = lambda frozen_s: None
        self._ahead_s = 0.0
        self._frozen_by = float("inf")  # on the machine's clock, unless a heartbeat comes first

    def resume_from(self, running_time: float) -> None:
        self.now()
        self._ahead_s = running_time - time.monotonic()

    def now(self) -> float:
        if (real := time.monotonic()) > self._frozen_by:
            self._skip_freeze(real)
        return real + self._ahead_s

    def moment(self) -> Moment:
        return Moment(self.now(), time.time())

    def call_later(self, delay_s: float, callback: Callable[[], None]) -> Alarm:
        return _RunningAlarm(self, self.now() + delay_s, callback)

    async def sleep(self, seconds: float) -> None:
        if seconds <= 0:
            await asyncio.sleep(0)
            return
        woken = asyncio.Event()
        alarm = self.call_later(seconds, woken.set)
        try:
            await woken.wait()
        finally:
            alarm.cancel()

    async def watch_for_freezes(self, on_freeze: Callable[[float], None]) -> None:
        """Leave long gaps between heartbeats out of the running time, and report their lengths."""
        self._on_freeze = on_freeze
        try:
            while True:
                self.now()
                self._frozen_by = time.monotonic() + _HEARTBEAT_S + _FROZEN_AFTER_S
                await asyncio.sleep(_HEARTBEAT_S)
        finally:
            self._frozen_by = float("inf")

    def _skip_freeze(self, real: float) -> None:
        """The first reading of the clock after a freeze gets here, before a deadline is judged."""
        frozen_s = real - self._frozen_by + _FROZEN_AFTER_S
        self._ahead_s -= frozen_s
        self._frozen_by = real + _FROZEN_AFTER_S
        asyncio.get_running_loop().call_soon(self._on_freeze, frozen_s)


class _RunningAlarm:
    """The event loop's timers run on while the running clock stands, so this one checks."""

    __slots__ = ("_callback", "_clock", "_due", "_timer")

    def __init__(self, clock: RunningClock, due: float, callback: Callable[[], None]) -> None:
        self._clock, self._due, self._callback = clock, due, callback
        self._wait()

    def cancel(self) -> None:
        self._timer.cancel()

    def _wait(self) -> None:
        # uvloop rounds to whole milliseconds, and would otherwise call a shade early.
        left_s = max(self._due - self._clock.now(), 0) + 0.001
        self._timer = asyncio.get_running_loop().call_later(left_s, self._ring)

    def _ring(self) -> None:
        if self._clock.now() < self._due:
            self._wait()
        else:
            self._callback()
