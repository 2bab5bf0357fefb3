"""The processes of one bot of one game. No other bot waits for them, or shares their memory."""

import asyncio
import os
import pickle
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from types import NoneType

from tavola.bots import Bot, Decision
from tavola.catalog.workers import JobError, OutOfMemoryError, Worker
from tavola.rules import Action
from tavola.runtime.settings import BotSettings

_LATE_S = 0.5  # past its budget, before the next decision gets a spare process
_SPARE_PROCESSES = 2
_GIVE_UP_S = 30  # past its budget
_IDLE_S = 300  # before a process ends


class BotPool:
    def __init__(self, settings: BotSettings, game_files: Sequence[Path]) -> None:
        self._settings = settings
        self._game_files = game_files
        self._size = settings.processes or max(1, (os.cpu_count() or 2) - 1)
        self._on_time = asyncio.Semaphore(self._size)
        self._on_time_or_late = asyncio.Semaphore(self._size + _SPARE_PROCESSES)
        self._threads = ThreadPoolExecutor(self._size + _SPARE_PROCESSES)
        self._workers: set[Worker] = set()
        self._idle: dict[Worker, asyncio.TimerHandle] = {}  # with the timer that ends it
        self.thinking = 0  # decisions in a process, or waiting for one
        # However many tournaments there are, their tables of bots alone take only so many turns.
        self.spare_turns = asyncio.Semaphore(2 * settings.tournament_tables)

    @property
    def budget_s(self) -> float:
        """When many tables wait for this bot they share the time, rather than all being slow."""
        return self._settings.think_s * min(1, self._size / (self.thinking + 1))

    async def choose(self, bot: type[Bot], decision: Decision) -> Action | None:
        job = pickle.dumps((bot, decision))
        self.thinking += 1
        try:
            async with self._on_time_or_late:
                return await self._run(job, decision.budget_s)
        except OutOfMemoryError as error:
            why = f"it needs over {self._settings.memory_mb} MB (the setting `bots.memory_mb`)"
            raise MemoryError(why) from error
        except TimeoutError:
            raise TimeoutError(f"it had not answered {_GIVE_UP_S} s past its budget") from None
        finally:
            self.thinking -= 1

    def close(self) -> None:
        for worker in list(self._workers):
            self._end(worker)

    async def _run(self, job: bytes, budget_s: float) -> Action | None:
        loop, worker, answer = asyncio.get_running_loop(), None, None
        try:
            async with self._on_time:
                worker = self._take_worker()
                answer = loop.run_in_executor(self._threads, worker.run, partial(_choose, job))
                await asyncio.wait([answer], timeout=budget_s + _LATE_S)
            return await asyncio.wait_for(answer, _GIVE_UP_S)
        finally:
            if worker and answer:
                self._put_back(worker, answer)

    def _take_worker(self) -> Worker:
        if self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            return worker
        self._workers.add(worker := Worker(self._game_files, self._settings.memory_mb))
        return worker

    def _put_back(self, worker: Worker, answer: asyncio.Future[Action | None]) -> None:
        answer.cancel()
        if answer.cancelled() or type(answer.exception()) not in (NoneType, JobError):
            self._end(worker)  # It is dead, stuck, full, or busy with a move that nobody wants.
        else:
            self._idle[worker] = asyncio.get_running_loop().call_later(_IDLE_S, self._end, worker)

    def _end(self, worker: Worker) -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        self._workers.discard(worker)
        worker.end()


@cache
def _yield_to_the_server() -> None:
    if sys.platform != "win32":
        os.nice(10)


def _choose(job: bytes) -> Action | None:
    _yield_to_the_server()
    bot, decision = pickle.loads(job)
    action: Action | None = bot().choose(decision)
    return action
