"""Seeded matches between bots, on a fake clock."""

import pickle
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import sqrt
from pathlib import Path
from queue import SimpleQueue
from time import perf_counter
from typing import Any

from tavola.bots import Bot, Decision
from tavola.catalog.advice import describe_error, place_of, place_of_error
from tavola.catalog.workers import JobError, Worker, WorkerEndedError
from tavola.rules import Chance, Game, Match, Refusal, Result, Seat

_Z_95 = 1.959964


class ArenaError(Exception):
    """A bot or the rules failed. The text names the match, the place and the cause."""


@dataclass(frozen=True)
class Contest:
    """Each deal is played once per bot, with the bots moved on by one side each time."""

    rules: type[Game]
    bots: Sequence[type[Bot]]
    players: int
    options: Any = None
    seed: int = 0
    think_s: float = 0.1
    pace_s: float | None = 0.5  # between a seat's real-time moves; None: each bot's `reaction_s`
    max_moves: int = 20_000


@dataclass(frozen=True)
class Outcome:
    lineup: list[int]  # by seat, the place of its bot in `Contest.bots`
    result: Result | None  # None if it was cut off
    thinking_s: list[float]  # by seat
    decisions: list[int]


@dataclass
class Standing:
    """One bot's results. A match that was cut off, or a win shared with another bot, is a draw."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    score: float = 0
    thinking_s: float = 0
    decisions: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def rate(self) -> float:
        return self.wins / self.played

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval for the win rate."""
        count, rate, z = self.played, self.rate, _Z_95
        middle = (rate + z * z / (2 * count)) / (1 + z * z / count)
        reach = z * sqrt(rate * (1 - rate) / count + z * z / (4 * count**2)) / (1 + z * z / count)
        return max(0.0, middle - reach), min(1.0, middle + reach)


def play_matches(
    contest: Contest, matches: int, jobs: int = 1, files: Sequence[Path] = ()
) -> Generator[Outcome, None, None]:
    """Outcomes in order. Other processes first load the `files` that define the game and bots."""
    if jobs == 1:
        yield from (play_match(contest, number) for number in range(matches))
        return
    workers = [Worker(files) for _ in range(jobs)]
    idle: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)
    with ThreadPoolExecutor(jobs) as waiters:
        try:
            yield from waiters.map(partial(_play_in_worker, idle, contest), range(matches))
        finally:
            for worker in workers:
                worker.end()


def standings(contest: Contest, outcomes: Iterable[Outcome]) -> list[Standing]:
    table = [Standing() for _ in contest.bots]
    for outcome in outcomes:
        result, present = outcome.result, set(outcome.lineup)
        winning = {outcome.lineup[seat] for seat in result.winners} if result else set()
        for place in present:
            standing = table[place]
            seats = [seat for seat, bot in enumerate(outcome.lineup) if bot == place]
            if winning == {place}:
                standing.wins += 1
            elif result is None or place in winning or (not winning and len(present) > 1):
                standing.draws += 1
            else:
                standing.losses += 1
            standing.score += sum(result.scores[s] for s in seats) / len(seats) if result else 0
            standing.thinking_s += sum(outcome.thinking_s[seat] for seat in seats)
            standing.decisions += sum(outcome.decisions[seat] for seat in seats)
    return table


def play_match(contest: Contest, number: int) -> Outcome:
    try:
        return _ArenaMatch(contest, number).play()
    except Exception as error:
        cause = str(error) if isinstance(error, ArenaError) else describe_error(error)
        place = place_of_error(error)
        raise ArenaError(f"Match {number + 1}: {f'{place}: ' if place else ''}{cause}") from error


def _play_in_worker(idle: SimpleQueue[Worker], contest: Contest, number: int) -> Outcome:
    worker = idle.get()
    try:
        return worker.run(partial(play_match, contest, number))
    except JobError as error:
        raise ArenaError(error) from None
    except WorkerEndedError as error:
        raise ArenaError(f"Match {number + 1}: {error}") from None
    finally:
        idle.put(worker)


class _ArenaMatch:
    def __init__(self, contest: Contest, number: int) -> None:
        deal, shift = divmod(number, len(contest.bots))
        self.contest = contest
        self.seats = range(contest.players)
        dealer = Chance(contest.seed, deal)
        self.match = Match(contest.rules, contest.players, contest.options, dealer.below(1 << 64))
        self.order = Chance(dealer.below(1 << 64), shift)
        self.chances = [Chance(dealer.below(1 << 64), shift) for _ in self.seats]
        teams = [self.match.game.team(seat) for seat in self.seats]
        sides = list(dict.fromkeys(teams))
        self.lineup = [(sides.index(team) + shift) % len(contest.bots) for team in teams]
        self.bots = [contest.bots[place] for place in self.lineup]
        self.thinking_s = [0.0] * contest.players
        self.decisions = [0] * contest.players
        self.ready = [self._pause(seat) for seat in self.seats]

    def play(self) -> Outcome:
        step = self._race if self.contest.rules.realtime else self._take_turn
        for _ in range(self.contest.max_moves):
            if self.match.result:
                break
            step()
        return Outcome(self.lineup, self.match.result, self.thinking_s, self.decisions)

    def _take_turn(self) -> None:
        match = self.match
        if any(map(self._move, self.order.shuffled(match.awaited()))):
            return
        if timer := match.next_timer():
            match.enter(timer)
        else:
            raise ArenaError("nobody has a move and no timer runs; try `tavola check`")

    def _race(self) -> None:
        seat = min(self.seats, key=self.ready.__getitem__)
        self.match.advance(self.ready[seat] - self.match.time)
        self.ready[seat] += self._pause(seat)
        if not self.match.result:
            self._move(seat)

    def _pause(self, seat: Seat) -> float:
        """Uneven, so that no seat is always first."""
        pace = self.contest.pace_s or self.bots[seat].reaction_s or Contest.pace_s or 0
        return pace * (0.5 + self.order.fraction())

    def _move(self, seat: Seat) -> bool:
        bot, match = self.bots[seat], self.match
        decision = Decision.at(match, seat, bot, self.chances[seat], self.contest.think_s)
        if not decision.legal and not match.game.open_actions(seat):
            return False
        if not bot.instant:  # as in the server, such a bot may do as it likes with its copy
            decision.view, decision.legal = pickle.loads(
                pickle.dumps((decision.view, decision.legal))
            )
        started = perf_counter()
        action = bot().choose(decision)
        self.thinking_s[seat] += perf_counter() - started
        self.decisions[seat] += 1
        if action is None and self.contest.rules.realtime:
            return False
        try:
            match.act(seat, action)  # type: ignore[arg-type]  # None is refused like any other
        except Refusal as refusal:
            raise ArenaError(f"{place_of(bot, 'choose')}: chose {action!r}: {refusal}") from None
        return True
