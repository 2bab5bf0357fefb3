"""One random match, with every check run along the way. All of it follows from the seed."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tavola.catalog.advice import describe_error, place_of, place_of_error
from tavola.catalog.box import Box
from tavola.catalog.definition import unfit_legal, unfit_result
from tavola.kit import leaks, probes
from tavola.kit.bot_checks import EncoderCheck, check_bot
from tavola.kit.faults import Fault, Trial
from tavola.kit.invented import invented_actions
from tavola.kit.leak_candidates import LeakCandidates
from tavola.kit.probes import fault, restored
from tavola.kit.steps import Outcome, Step
from tavola.kit.values import difference
from tavola.rules import Action, Chance, Game, Match, Refusal, Seat, log

# Every position is examined this far into a match, and ever fewer after, so that a long game
# costs little more than a short one.
_THOROUGH_MOVES = 40
_TIMER_ODDS = 12
_DISTURBANCE_ODDS = 15
_BOT_ODDS = 16
_THOROUGH_SETUPS = 4  # matches, in which each draw of the setup is varied


@dataclass
class Report:
    """What a check that found no fault has covered."""

    matches: int = 0
    finished: int = 0
    moves: int = 0
    examined: int = 0  # positions
    resampled: int = 0
    notes: list[str] = field(default_factory=list)


@dataclass
class Totals(Report):
    """Also what the last faults and notes are drawn from."""

    decided: int = 0  # by the rules, and not by a resignation
    redrawn: int = 0  # resampled states that differed from the true one
    private_events: bool = False  # some event was not for everyone
    timed: bool = False  # some timer was set
    reshaped: str = ""  # how some view changes on the wire
    candidates: LeakCandidates = field(default_factory=LeakCandidates)
    played: set[type[Action]] = field(default_factory=set)


class MatchChecker:
    def __init__(self, box: Box, trial: Trial, report: Totals) -> None:
        self.box = box
        self.trial = trial
        self.report = report
        self.seats = range(trial.players)
        self.chance = Chance(trial.seed, 1 << 32)
        self.has_secrets = trial.rules.secrets and trial.rules.can_resample()
        self.disturbed = trial.seed % 3 == 2  # here players also leave, dawdle and resign
        self.seen: deque[Action] = deque(maxlen=200)

    def run(self, max_moves: int) -> None:
        try:
            self._start()
            while not self.match.result and len(self.trial.entries) < max_moves:
                self._step()
            self._examine()
            probes.check_result(self.match)
        except Fault as found:
            found.trial = self.trial
            raise
        except Exception as error:
            place = place_of_error(error) or place_of(self.trial.rules)
            crash = Fault("crash", describe_error(error), place)
            if isinstance(error, Refusal):
                crash = Fault("legality", f"refused too late, outside `check`: {error}", place)
            elif not place_of_error(error):
                crash = self._unfit_answer() or crash
            crash.trial = self.trial
            raise crash from error
        self.report.matches += 1
        self.report.finished += self.match.result is not None
        self.report.decided += self.match.game.result() is not None
        self.report.moves += len(self.trial.entries)

    def _unfit_answer(self) -> Fault | None:
        """Where a method returns the wrong kind of thing, it is our code that stumbles."""
        with suppress(Exception):
            game = self.twin.game
            if unfit := unfit_result(game):
                return fault(game, "result", "result", unfit)
            if blamed := unfit_legal(game, self.trial.players):
                return fault(game, blamed[0], "legality", blamed[1])
        return None

    def _start(self) -> None:
        trial = self.trial
        self.match = self._new_match(trial.seed)
        self.twin = self._new_match(trial.seed)  # is given the same moves, and never looked at
        encoder = self.box.load_encoder()
        self.encoding = EncoderCheck(encoder(trial.players, trial.options)) if encoder else None
        self._check_outcome("setup")

    def _new_match(self, seed: int) -> Match[Game]:
        return Match(self.trial.rules, self.trial.players, self.trial.options, seed)

    def _seed(self) -> int:
        return self.chance.below(1 << 64)

    def _step(self) -> None:
        thorough = self.chance.below(self.match.seq) < _THOROUGH_MOVES
        before, guesses = self._examine() if thorough else (None, {})
        if self.match.seq == 1 and self.match.game.can_resample():
            draws = 200 if self.report.matches < _THOROUGH_SETUPS else 2
            leaks.check_draws(Step(self.trial, None, log.Start(0)), self.report.candidates, draws)
        entry = self._next_entry()
        self.trial.entries.append(entry)
        if isinstance(entry, log.Act):
            probes.check_allowed(self.match.game, entry.seat, entry.action)
            self.report.played.add(type(entry.action))
        self._check_unchanged("legal")
        self.twin.apply(entry)  # first, so that a plain crash is not blamed on `resample`
        step, guessed = None, {}
        if before and isinstance(entry, log.Act | log.Timer):
            step = Step(self.trial, before.game, entry)
            guessed = {seat: step.taken_in(guess) for seat, guess in guesses.items()}
            if before.game != self.match.game:
                message = "playing on in a resampled state changed the true one; use `self.copy()`"
                raise fault(self.match.game, "resample", "resample", message)
        self.match.apply(entry)
        self._check_outcome("on_timer" if isinstance(entry, log.Timer) else "apply")
        if step:
            self._examine_step(step, guessed)

    def _next_entry(self) -> log.Entry:
        match, game, chance = self.match, self.match.game, self.chance
        if self.disturbed and chance.below(_DISTURBANCE_ODDS) == 0:
            return self._disturbance()
        offers = {seat: [*game.legal(seat), *game.samples(seat, chance)] for seat in self.seats}
        for seat in match.awaited():
            if not offers[seat] and game.open_actions(seat):
                message = f"seat {seat} has only open actions, and `samples` gives a bot none"
                raise fault(game, "open_actions", "dead end", message)
        movers = [seat for seat in self.seats if offers[seat]]
        timer = match.next_timer()
        if timer and (not movers or chance.below(_TIMER_ODDS) == 0):
            return timer
        if movers:
            seat = chance.choice(movers)
            self.offers = offers[seat]
            self.seen.extend(probes.some(self.offers, 2, chance))
            return log.Act(match.time, seat, chance.choice(self.offers))
        if match.away:
            return log.Return(match.time, match.away[0])
        raise fault(
            game, "legal", "dead end", "nobody can act, no timer runs, and there is no result"
        )

    def _disturbance(self) -> log.Entry:
        match, seat = self.match, self.chance.choice(self.seats)
        kind = self.chance.below(8)
        if kind == 0 and seat not in match.resigned:
            return log.Resign(match.time, seat)
        if kind < 5 and not match.game.realtime and match.game.awaits(seat):
            return (log.Skip if kind % 2 else log.Timeout)(match.time, seat)
        if match.away:
            return log.Return(match.time, match.away[0])
        return log.Leave(match.time, seat)

    def _check_outcome(self, hook: str) -> None:
        match, twin = self.match, self.twin
        probes.check_events(match.game, match.last)
        self.report.private_events |= any(audience is not None for _, audience in match.last.told)
        self.report.timed |= bool(match.timers)
        pairs = {"state": (match.game, twin.game), "events": (match.last.told, twin.last.told)}
        for name, (first, second) in pairs.items():
            if first != second:
                restored(match)  # an object of a plain class equals no other, and cannot be saved
                message = (
                    f"the same seed and moves gave two games: {difference(first, second, name)}. "
                    "Draw from `play.chance` only, and change the state only where you have `play`"
                )
                raise fault(match.game, hook, "unseeded chance", message)
        probes.check_invariant(match.game)

    def _examine(self) -> tuple[Match[Any], dict[Seat, Game]]:
        """Check the position. Gives a copy of it, and a resampled state for each seat."""
        match, game, chance = self.match, self.match.game, self.chance
        self.report.examined += 1
        before = probes.check_snapshot(match)
        self.report.reshaped = probes.check_views(game, match.players) or self.report.reshaped
        self._check_unchanged("view")
        earlier = list(probes.some(self.seen, 3, chance))
        guesses = {}
        for seat in self.seats:
            if self.encoding:
                self.encoding.check(match, seat)
            if match.result:
                continue
            attempts = [*earlier, *invented_actions(game, seat, earlier, chance)]
            probes.check_legality(game, seat, attempts, chance)
            self._check_unchanged("legal")
            if self.has_secrets:
                seed = self._seed()
                game.resample(seat, Chance(seed))
                self._check_unchanged("resample")
                guesses[seat] = leaks.check_resample(match, seat, attempts, seed)
                self.report.resampled += 1
                self.report.redrawn += guesses[seat] != game
        if (awaited := match.awaited()) and chance.below(_BOT_ODDS) == 0:
            seat, seed = chance.choice(awaited), self._seed()
            for bot in self.box.bots.values():
                check_bot(restored(match), seat, bot, Chance(seed))
        return before, guesses

    def _check_unchanged(self, hook: str) -> None:
        if self.match.game != self.twin.game:
            where = difference(self.twin.game, self.match.game, "state")
            message = (
                f"a method that should only read, such as `{hook}`, changed the state: {where}"
            )
            raise fault(self.match.game, hook, "side effect", message)

    def _examine_step(self, step: Step, guessed: dict[Seat, Outcome | None]) -> None:
        game, candidates = self.match.game, self.report.candidates
        if step.real.game != game:
            where = difference(game, step.real.game, "state")
            message = (
                f"a saved and loaded game plays on differently: {where}. Look for one list or "
                "struct that is held in two places, as `[[]] * players` does"
            )
            raise fault(game, "", "snapshot", message)
        for seat, outcome in guessed.items():
            if outcome:
                leaks.check_guess(step, candidates, seat, outcome)
        if game.can_resample():
            leaks.check_draws(step, candidates, 2)
            if isinstance(step.entry, log.Act):
                leaks.check_choice(step, candidates, self.offers)
