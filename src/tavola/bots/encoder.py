"""A game as numbers, for learning, and the way back from a trained policy to a bot."""

from array import array
from collections.abc import Container, Iterable, Sequence
from typing import Any, ClassVar

from tavola.bots.bot import Bot, Decision
from tavola.bots.drafts import StepwiseMove
from tavola.rules import Action, Game, Seat


class Encoder:
    """Gives each action a fixed index, and each view a fixed number of features.

    It sees only a seat's view, so a policy that is trained through it cannot cheat.
    """

    action_count: int  # a class attribute, or set in `__init__` from the players and options
    all_actions: ClassVar[Sequence[Action]] = ()  # if given, the default for the count and `index`
    _indices: ClassVar[dict[Action, int]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "all_actions" in vars(cls):
            cls._indices = {action: index for index, action in enumerate(cls.all_actions)}
            cls.action_count = vars(cls).get("action_count", len(cls.all_actions))

    def __init__(self, players: int, options: Any) -> None:
        self.players = players
        self.options = options

    def index(self, seat: Seat, view: Any, action: Any) -> int:
        """From 0 to `action_count` - 1. No two actions that are legal at once may share one."""
        try:
            return self._indices[action]
        except KeyError:
            advice = "list it in `all_actions`, or give an `index` method"
            raise NotImplementedError(f"{action!r} has no index; {advice}") from None

    def encode(self, seat: Seat, view: Any) -> list[float]:
        """Numbers from 0 to 1, and as many of them in every position and for every seat."""
        raise NotImplementedError

    def choices(self, seat: Seat, view: Any, legal: Iterable[Action]) -> dict[int, Action]:
        """The legal actions by index."""
        return {self.index(seat, view, action): action for action in legal}

    @staticmethod
    def one_hot(position: int | None, size: int) -> list[float]:
        """`size` zeros, with a one at `position` unless that is None."""
        return Encoder.many_hot(() if position is None else (position,), size)

    @staticmethod
    def one_of(item: object, items: Sequence[object]) -> list[float]:
        """A zero for each of `items`, with a one for `item` unless that is None."""
        return Encoder.one_hot(None if item is None else items.index(item), len(items))

    @staticmethod
    def many_hot(positions: Iterable[int], size: int) -> list[float]:
        features = [0.0] * size
        for position in positions:
            features[position] = 1.0
        return features

    @staticmethod
    def scaled(value: float, most: float) -> float:
        """`value` as a share of `most`, held between 0 and 1."""
        return min(max(value / most, 0.0), 1.0)


class PolicyBot(Bot):
    """A trained policy at the table. Give `policy`, and `encoder` unless the game has parts."""

    encoder: ClassVar[type[Encoder] | None] = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "searches" not in vars(cls):
            cls.searches = cls.encoder is None  # the choices of a move are read from a guess

    def policy(self, features: list[float], mask: list[int]) -> int:
        """The index of an action whose `mask` is 1."""
        raise NotImplementedError

    def choose(self, decision: Decision) -> Action:
        if self.encoder is None:
            return self._choose_stepwise(decision)
        encoder = self.encoder(decision.players, decision.options)
        choices = encoder.choices(decision.seat, decision.view, decision.legal)
        features = encoder.encode(decision.seat, decision.view)
        return choices[self._ask_policy(features, choices, encoder.action_count)]

    def _choose_stepwise(self, decision: Decision) -> Action:
        guess: Game = decision.sample()
        encoding = guess.derived_encoding(decision.players, decision.options)
        if encoding is None:
            raise TypeError(f"{type(self).__name__} needs an `encoder` to play {guess.name}")
        move, action = StepwiseMove(encoding, guess, decision.seat), None
        while action is None:
            features = array("f", move.features()).tolist()
            index = self._ask_policy(features, move.options, encoding.action_count)
            action = move.take(index)
        return action

    def _ask_policy(self, features: list[float], allowed: Container[int], count: int) -> int:
        index = int(self.policy(features, [int(index in allowed) for index in range(count)]))
        if index not in allowed:
            raise ValueError(f"the policy chose action {index}, which is masked out")
        return index
