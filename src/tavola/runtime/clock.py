"""The server's running clock. It stands while the server is down, so no deadline counts that."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from tavola.table.inputs import Moment


class Alarm(Protocol):
    def cancel(self) -> None: ...


class RunningClock:
    def __init__(self) -> None:
        self._ahead_s = 0.0

    def resume_from(self, running_time: float) -> None:
        self._ahead_s = running_time - time.monotonic()

    def now(self) -> float:
        return time.monotonic() + self._ahead_s

    def moment(self) -> Moment:
        return Moment(time.monotonic() + self._ahead_s, time.time())

    def call_later(self, delay_s: float, callback: Callable[[], None]) -> Alarm:
        # uvloop rounds to whole milliseconds, and would otherwise call a shade early.
        return asyncio.get_running_loop().call_later(max(delay_s, 0) + 0.001, callback)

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
