"""One step of a match, and how it would have gone with other secrets, draws or choices."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct

from tavola.catalog.advice import describe_error, place_of_error
from tavola.kit.faults import Fault, Trial
from tavola.kit.probes import refusal_of
from tavola.rules import Action, Chance, Event, Game, Play, Seat, log
from tavola.rules.choice import Witnessed


class _Draws(Chance):
    """Counts its draws, and gives another value for the one numbered `changed`."""

    changed: int | None = None
    count: int = 0

    def below(self, bound: int) -> int:
        value = super().below(bound)
        if self.count == self.changed and bound > 1:
            value = (value + Chance(self.seed, self.count).between(1, bound - 1)) % bound
        self.count += 1
        return value


class Shown(Struct):
    """All that a viewer is sent about a position."""

    view: Any
    legal: list[Action]
    awaited: list[bool]
    result: Any


class Outcome:
    """The state after a step, with what was announced."""

    def __init__(self, game: Game, play: Play) -> None:
        self.game = game
        self.play = play
        self.shown = cache(self._shown)

    def _shown(self, viewer: Seat | None) -> Shown:
        game, result = self.game, self.game.result()
        legal = [] if viewer is None or result else list(game.legal(viewer))
        awaited = [not result and game.awaits(seat) for seat in range(self.play.players)]
        return Shown(game.view(viewer), legal, awaited, result)

    def events(self, viewer: Seat | None) -> list[Event]:
        return [event for event in self.play.events(viewer) if not isinstance(event, Witnessed)]


class Step:
    """The trial's last entry. `before` is None for the setup, and is never changed."""

    def __init__(self, trial: Trial, before: Game | None, entry: log.Entry) -> None:
        self.trial = trial
        self.before = before
        self.entry = entry
        self.seq = len(trial.entries) + 1
        self.seats = range(trial.players)
        self.hook = {log.Start: "setup", log.Timer: "on_timer"}.get(type(entry), "apply")
        self.chance = Chance(trial.seed, (1 << 33) + self.seq)  # the checker's, not the game's
        draws = _Draws(trial.seed, self.seq)
        self.real = self.take(before and before.copy(), entry, draws)
        self.draws = draws.count

    def take(self, game: Game | None, entry: log.Entry, draws: Chance | None = None) -> Outcome:
        """Changes `game`. By default it draws as the match does."""
        trial = self.trial
        play = Play(trial.players, draws or Chance(trial.seed, self.seq))
        if game is None:
            game = trial.rules.setup(trial.players, trial.options, play)
        elif isinstance(entry, log.Act):
            game.apply(entry.seat, entry.action, play)
        elif isinstance(entry, log.Timer):
            game.on_timer(entry.name, play)
        return Outcome(game, play)

    def taken_in(self, guess: Game, draws: Chance | None = None) -> Outcome | None:
        """The step in a resampled state, unless it is impossible there."""
        entry = self.entry
        if isinstance(entry, log.Act) and refusal_of(guess, entry.seat, entry.action):
            return None
        try:
            return self.take(guess, entry, draws)
        except Exception as error:
            message = f"the rules fail in a resampled state: {describe_error(error)}"
            raise Fault("resample", message, place_of_error(error) or "") from error

    def with_other_secrets(self, seat: Seat, count: int, new_draws: bool) -> Iterator[Outcome]:
        assert self.before is not None
        for _ in range(count):
            guess = self.before.resample(seat, self.chance).copy()
            if outcome := self.taken_in(guess, self.chance if new_draws else None):
                yield outcome

    def with_other_draws(self, changed: int | None = None) -> Outcome:
        """With one draw changed, or by default all of them."""
        one_changed = _Draws(self.trial.seed, self.seq, changed=changed)
        draws = self.chance if changed is None else one_changed
        return self.take(self.before and self.before.copy(), self.entry, draws)

    def with_other_action(self, action: Action) -> Outcome:
        assert self.before is not None and isinstance(self.entry, log.Act)
        return self.take(self.before.copy(), log.Act(0, self.entry.seat, action))
