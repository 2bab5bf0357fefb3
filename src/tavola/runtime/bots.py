"""Bots' turns. They think in other processes, so that no table waits for them."""

import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from tavola.bots import Bot, Decision, RandomBot
from tavola.parts import Decline
from tavola.rules import Action, Chance, Game, Refusal, Seat
from tavola.runtime.bot_pool import BotPool
from tavola.runtime.clock import RunningClock
from tavola.runtime.loaded import LoadedTable
from tavola.runtime.question import Question
from tavola.runtime.settings import BotSettings
from tavola.table import inputs, schedule
from tavola.table.effects import Stuck
from tavola.table.table import RULES_FAULT, Table

_REST_AFTER_FAULT_S = 5
_QUICKEST_REALTIME_S = 0.05
_PAUSE_FOR_PROGRAMS_S = 0.02  # With none, their replies would pass the limit on messages.
_ANSWER_ARRIVES_S = 0.2  # after the time to think is up


class BotRunner:
    def __init__(
        self, settings: BotSettings, time: RunningClock, game_files: Sequence[Path]
    ) -> None:
        self._settings = settings
        self._time = time
        self._pools: dict[tuple[type[Game], type[Bot]], BotPool] = defaultdict(
            lambda: BotPool(settings, game_files)
        )

    @property
    def thinking(self) -> int:
        return sum(pool.thinking for pool in self._pools.values())

    async def play(self, loaded: LoadedTable, seat: Seat, bots: Mapping[str, type[Bot]]) -> None:
        """Move for this seat for as long as it is awaited and a bot's to play."""
        table = loaded.table
        fault = False
        try:
            while seat in schedule.bots_to_move(table):
                named = bots.get(schedule.bot_for(table, seat) or "", RandomBot)
                bot = RandomBot if fault else named  # so that a broken bot strands nobody
                pause_s = self._settings.pause_s if bot.reaction_s is None else bot.reaction_s
                if table.version.rules.realtime:  # It holds no turn meanwhile, to slow no rival.
                    await self._time.sleep(pause_s)
                turns = self._pools[table.version.rules, bot].spare_turns
                async with turns if _can_wait(table) else nullcontext():
                    if seat in schedule.bots_to_move(table):
                        fault = not await self._take_turn(loaded, seat, bot, pause_s)
                    await loaded.settled()
        except Refusal:
            pass  # The commit failed, and the table that is loaded again starts its own bots.
        finally:
            del loaded.thinking[seat]

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()

    async def _take_turn(
        self, loaded: LoadedTable, seat: Seat, bot: type[Bot], pause_s: float
    ) -> bool:
        """False after a fault."""
        move = self._react if loaded.table.version.rules.realtime else self._answer
        try:
            await move(loaded, seat, bot, pause_s)
        except Stuck as stuck:
            loaded.handle(lambda _, why: loaded.set_aside(why), stuck)
        except Exception as error:
            await self._report(loaded, seat, bot, error)
            return False
        return True

    async def _answer(
        self, loaded: LoadedTable, seat: Seat, bot: type[Bot], pause_s: float
    ) -> None:
        """The pause is the least that a move takes; thinking counts in it."""
        table, time = loaded.table, self._time
        if table.policy.in_tournament and not (table.viewers or table.header.people()):
            pause_s = 0
        elif pause_s and not bot.instant and Decline in map(type, table.match.legal(seat)):
            # A quicker answer would tell that it had no card to think about.
            pause_s = max(pause_s, self._settings.think_s + _ANSWER_ARRIVES_S)
        elif table.policy.in_tournament and _has_only_programs(table):
            pause_s = min(pause_s, _PAUSE_FOR_PROGRAMS_S)
        not_before, share = time.now() + pause_s, 1.0
        while table.ledger and seat in schedule.bots_to_move(table):
            question = Question(table.ledger, seat)
            if (action := await self._decide(table, seat, bot, share)) is None:
                raise TypeError("the bot chose nothing")
            await time.sleep(not_before - time.now())
            if seat in schedule.bots_to_move(table) and question.is_still_open(action):
                loaded.handle(inputs.bot_acts, seat, action, time.moment())
                return
            share /= 2  # so that it catches up with a table that keeps moving

    async def _react(self, loaded: LoadedTable, seat: Seat, bot: type[Bot], pause_s: float) -> None:
        """In real time the table always moves on, so any answer stands that is still allowed."""
        table, time = loaded.table, self._time
        seq = table.seq
        if (action := await self._decide(table, seat, bot)) is None:
            await time.sleep(_QUICKEST_REALTIME_S - pause_s)
        elif seat in schedule.bots_to_move(table):
            try:
                loaded.handle(inputs.bot_acts, seat, action, time.moment())
            except Refusal as refusal:
                if refusal.code == RULES_FAULT or seq == table.seq:
                    raise

    async def _decide(
        self, table: Table, seat: Seat, bot: type[Bot], share_of_budget: float = 1
    ) -> Action | None:
        pool, chance = self._pools[table.version.rules, bot], Chance(secrets.token_bytes(32))
        decision = Decision.at(table.match, seat, bot, chance, share_of_budget * pool.budget_s)
        return bot().choose(decision) if bot.instant else await pool.choose(bot, decision)

    async def _report(
        self, loaded: LoadedTable, seat: Seat, bot: type[Bot], error: Exception
    ) -> None:
        def report(table: Table) -> None:
            if not (isinstance(error, Refusal) and error.code == RULES_FAULT):  # That is logged.
                cause = (
                    ValueError(f"it was refused: {error}") if isinstance(error, Refusal) else error
                )
                table.as_refusal(cause, f"the bot {bot.__name__} moved")
            if seat in schedule.bots_to_move(table):
                table.report(Refusal("A bot failed to move. The table is as it was.", RULES_FAULT))

        loaded.handle(report)
        if bot is RandomBot:
            await self._time.sleep(_REST_AFTER_FAULT_S)


def _can_wait(table: Table) -> bool:
    seats = range(len(table.header.seats))
    return table.policy.in_tournament and all(schedule.bot_for(table, seat) for seat in seats)


def _has_only_programs(table: Table) -> bool:
    seated = [occupant.person for _, occupant in table.header.people()]
    return all(each and each.bot for each in [viewer.person for viewer in table.viewers] + seated)
