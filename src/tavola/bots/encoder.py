"""A game as numbers, for learning, and the way back from a trained policy to a bot."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from tavola.bots.bot import Bot, Decision
from tavola.rules import Action, Seat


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
    """A trained policy at the table. Name its `encoder` and give `policy`."""

    encoder: ClassVar[type[Encoder]]

    def policy(self, features: list[float], mask: list[int]) -> int:
        """The index of an action whose `mask` is 1."""
        raise NotImplementedError

    def choose(self, decision: Decision) -> Action:
        encoder = self.encoder(decision.players, decision.options)
        choices = encoder.choices(decision.seat, decision.view, decision.legal)
        mask = [int(index in choices) for index in range(encoder.action_count)]
        index = int(self.policy(encoder.encode(decision.seat, decision.view), mask))
        if index not in choices:
            raise ValueError(f"the policy chose action {index}, which is masked out")
        return choices[index]
