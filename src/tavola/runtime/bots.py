"""Bots' turns. They think in other processes, so that no table waits for them."""

import asyncio
import os
import pickle
import secrets
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

from tavola.bots import Bot, Decision, RandomBot
from tavola.catalog.workers import JobError, Worker
from tavola.rules import Action, Chance, Refusal, Seat
from tavola.runtime.clock import RunningClock
from tavola.runtime.loaded import LoadedTable
from tavola.runtime.settings import BotSettings
from tavola.table import inputs, schedule
from tavola.table.table import RULES_FAULT, Table

_REST_AFTER_FAULT_S = 5
_QUICKEST_REALTIME_S = 0.05
_OVERRUN_S = 30  # past its budget, before a bot counts as stuck


class BotRunner:
    def __init__(
        self, settings: BotSettings, time: RunningClock, game_files: Sequence[Path]
    ) -> None:
        self._settings = settings
        self._time = time
        self._game_files = list(game_files)
        self._size = settings.processes or max(1, (os.cpu_count() or 2) - 1)
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._waiters = ThreadPoolExecutor(self._size)
        self._free = asyncio.Semaphore(self._size)
        self.thinking = 0

    async def play(self, loaded: LoadedTable, seat: Seat, bots: Mapping[str, type[Bot]]) -> None:
        """Move for this seat for as long as it is awaited and a bot's to play."""
        table = loaded.table
        fault = False
        try:
            while seat in schedule.bots_to_move(table):
                named = bots.get(schedule.bot_for(table, seat) or "", RandomBot)
                # After a fault a random move is tried, so that a broken bot strands nobody.
                fault = not await self._take_turn(loaded, seat, RandomBot if fault else named)
                await loaded.settled()
        except Refusal:
            pass  # The commit failed, and the table that is loaded again starts its own bots.
        finally:
            del loaded.thinking[seat]

    async def _take_turn(self, loaded: LoadedTable, seat: Seat, bot: type[Bot]) -> bool:
        """False after a fault. The pause is the least that a move takes; thinking counts in it."""
        table, time = loaded.table, self._time
        realtime = table.version.rules.realtime
        pause_s = self._settings.pause_s if bot.reaction_s is None else bot.reaction_s
        if realtime:
            await time.sleep(pause_s)
            if seat not in schedule.bots_to_move(table):
                return True
        seq, began = table.seq, time.now()
        try:
            action = await self._decide(loaded, seat, bot)
            if action is None and not realtime:
                raise TypeError("the bot chose nothing")
            if action is None:
                await time.sleep(_QUICKEST_REALTIME_S - pause_s)
                return True
            if not realtime:
                await time.sleep(began + pause_s - time.now())
            if seat in schedule.bots_to_move(table):
                loaded.handle(inputs.bot_acts, seat, action, time.moment())
        except Exception as error:
            overtaken = (
                isinstance(error, Refusal) and error.code != RULES_FAULT and seq != table.seq
            )
            if not overtaken:
                await self._report(loaded, bot, error)
            return overtaken
        return True

    async def _report(self, loaded: LoadedTable, bot: type[Bot], error: Exception) -> None:
        table = loaded.table
        if not (isinstance(error, Refusal) and error.code == RULES_FAULT):  # That one is logged.
            cause = ValueError(f"it was refused: {error}") if isinstance(error, Refusal) else error
            table.as_refusal(cause, f"the bot {bot.__name__} moved")
        loaded.handle(
            Table.report, Refusal("A bot failed to move. The table is as it was.", RULES_FAULT)
        )
        if bot is RandomBot:
            await self._time.sleep(_REST_AFTER_FAULT_S)

    async def _decide(self, loaded: LoadedTable, seat: Seat, bot: type[Bot]) -> Action | None:
        # When many bots think at once they share the time, rather than all being slow.
        budget_s = self._settings.think_s * min(1, self._size / (self.thinking + 1))
        chance = Chance(secrets.token_bytes(32))
        decision = Decision.at(loaded.table.match, seat, bot, chance, budget_s)
        if bot.instant:
            return bot().choose(decision)
        job = pickle.dumps((bot, decision))
        self.thinking += 1
        try:
            async with self._free:
                return await self._think(job, budget_s)
        finally:
            self.thinking -= 1

    async def _think(self, job: bytes, budget_s: float) -> Action | None:
        worker = self._idle.pop() if self._idle else Worker(self._game_files)
        self._workers.add(worker)
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(budget_s + _OVERRUN_S):
                action = await loop.run_in_executor(
                    self._waiters, worker.run, partial(_choose, job)
                )
        except JobError:
            self._idle.append(worker)
            raise
        except BaseException:  # It is dead, stuck, or busy with a move that nobody wants now.
            self._workers.discard(worker)
            worker.end()
            raise
        self._idle.append(worker)
        return action

    def close(self) -> None:
        for worker in self._workers:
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
