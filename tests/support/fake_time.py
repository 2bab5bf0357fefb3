"""The server's clock, in the hands of a test."""

import asyncio
import heapq
import itertools
from collections.abc import Callable

from tavola.runtime.clock import Alarm, RunningClock
from tavola.table.inputs import Moment


class _FakeAlarm:
    def __init__(self, callback: Callable[[], None]) -> None:
        self.callback: Callable[[], None] | None = callback

    def cancel(self) -> None:
        self.callback = None


class FakeTime(RunningClock):
    """A clock for tests, which moves only when it is told to."""

    def __init__(self, unix_time: float = 1_800_000_000) -> None:
        self._now = 0.0
        self.unix_time = unix_time
        self._alarms: list[tuple[float, int, _FakeAlarm]] = []
        self._order = itertools.count()

    def resume_from(self, running_time: float) -> None:
        self._now = running_time

    def now(self) -> float:
        return self._now

    def moment(self) -> Moment:
        return Moment(self._now, self.unix_time)

    def call_later(self, delay_s: float, callback: Callable[[], None]) -> Alarm:
        if delay_s <= 0:
            return asyncio.get_running_loop().call_soon(callback)
        alarm = _FakeAlarm(callback)
        heapq.heappush(self._alarms, (self._now + delay_s, next(self._order), alarm))
        return alarm

    async def advance(self, seconds: float) -> None:
        """Fire, in order, the alarms that fall due. Commits that they cause finish later."""
        end = self._now + seconds
        await self._let_tasks_run()
        while self._alarms and self._alarms[0][0] <= end:
            due, _, alarm = heapq.heappop(self._alarms)
            if alarm.callback is not None:
                self._move_to(due)
                alarm.callback()
                await self._let_tasks_run()
        self._move_to(end)

    def leap(self, seconds: float) -> None:
        """For days, in which a beat each second would take too long. Alarms come late."""
        self._move_to(self._now + seconds)
        self._alarms = [(max(due, self._now), *rest) for due, *rest in sorted(self._alarms)]
        heapq.heapify(self._alarms)

    def _move_to(self, now: float) -> None:
        self.unix_time += now - self._now
        self._now = now

    async def _let_tasks_run(self) -> None:
        for _ in range(5):
            await asyncio.sleep(0)
