"""Moves of several choices, made one choice at a time, as a search and a policy make them."""

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from tavola.rules import Action, Chance, Choice, Game, Seat
from tavola.rules.choice import Encoding


class Draft(NamedTuple):
    """A move with its first values chosen."""

    kind: type[Action]
    chosen: tuple[Any, ...] = ()

    def follow(self, game: Game, seat: Seat) -> Choice | Action:
        following = game.next_choice(seat, self.kind, self.chosen)
        assert following is not None
        return following

    def with_value(self, value: Any) -> "Draft":
        return Draft(self.kind, (*self.chosen, value))


def first_steps(game: Game, seat: Seat, actions: Sequence[Action]) -> list[Action | Draft]:
    """The actions, with a draft in place of all those of each kind that has choices."""
    kinds = [k for k in game.open_actions(seat) if game.next_choice(seat, k, ()) is not None]
    return [*(action for action in actions if type(action) not in kinds), *map(Draft, kinds)]


def steps_now(game: Game, seat: Seat, chance: Chance) -> list[Action | Draft]:
    """The listed actions, the drafts, and samples of any other open actions."""
    steps = first_steps(game, seat, legal := game.legal(seat))
    if len(steps) - len(legal) < len(game.open_actions(seat)):
        drafted = [step.kind for step in steps if isinstance(step, Draft)]
        steps += [action for action in game.samples(seat, chance) if type(action) not in drafted]
    return steps


def no_choices(encoding: Encoding) -> bytes:
    """The features of a move that has not begun."""
    return bytes(4 * encoding.action_count)


class StepwiseMove:
    """One seat's move as a series of indices, where the game's encoding is derived.

    The features are the view's, and then how often each index has been taken in this move.
    """

    def __init__(self, encoding: Encoding, game: Game, seat: Seat) -> None:
        self._encoding, self._game, self._seat = encoding, game, seat
        self._taken = no_choices(encoding)
        self.options: dict[int, Action | Draft] = {**encoding.index_actions(game.legal(seat))}
        for kind in game.open_actions(seat):
            following = Draft(kind).follow(game, seat)
            if isinstance(following, Choice):
                self.options |= self._continuations(Draft(kind), following)
            else:
                self.options |= encoding.index_actions([following])

    def features(self) -> bytes:
        """As 32-bit floats."""
        return self._encoding.encode(self._seat, self._game.view(self._seat)) + self._taken

    def take(self, index: int) -> Action | None:
        """Gives the action once its last choice is made."""
        step = self.options[index]
        if not isinstance(step, Draft):
            return step
        following = step.follow(self._game, self._seat)
        if not isinstance(following, Choice):
            return following
        taken = array("f", self._taken)
        taken[index] = (1 + taken[index]) / 2
        self._taken = taken.tobytes()
        self.options = self._continuations(step, following)
        return None

    def _continuations(self, draft: Draft, choice: Choice) -> dict[int, Action | Draft]:
        values = self._encoding.index_values(draft.kind, choice)
        return {index: draft.with_value(value) for index, value in values.items()}
