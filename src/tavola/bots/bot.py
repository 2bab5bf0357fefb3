"""What a bot is, and what it is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Self

from tavola.rules import Action, Chance, Game, Match, Seat
from tavola.rules.values import snake_case


@cache
def view_type(rules: type[Game]) -> Any:
    return rules.type_of_view()


@dataclass(slots=True)
class Decision:
    """One seat's knowledge at the moment when it may act."""

    seat: Seat
    players: int
    options: Any
    view: Any
    legal: Sequence[Action]  # with samples of the open actions, if there are any
    chance: Chance  # the bot's own, unrelated to the table's
    budget_s: float = 1.0
    guess: Game | None = None  # one resampled state, for a bot that `searches`
    timers: dict[str, float] = field(default_factory=dict)  # seconds left on the rules' timers

    @classmethod
    def at(
        cls, match: Match[Any], seat: Seat, bot: type["Bot"], chance: Chance, budget_s: float = 1.0
    ) -> Self:
        """The view may share lists with the live game, so use or pickle it before play goes on."""
        game = match.game
        legal = [*game.legal(seat), *game.samples(seat, chance)]
        guess = game.resample(seat, chance) if bot.searches else None
        view = game.view(seat)
        timers = {name: due - match.time for name, due in match.timers.items()}
        return cls(seat, match.players, match.options, view, legal, chance, budget_s, guess, timers)

    def sample(self) -> Any:
        """A fresh state that fits all that this seat knows. The bot may play on in it."""
        if self.guess is None:
            raise TypeError("set `searches = True` on a bot that samples states")
        return self.guess.resample(self.seat, self.chance)


class Bot:
    """A new instance may make each decision, in another process: keep no state between them."""

    title: ClassVar[str] = "Bot"  # by default, from the class's name
    searches: ClassVar[bool] = False  # calls `Decision.sample`, so the game needs `resample`
    instant: ClassVar[bool] = False  # takes microseconds, so the server need not use a process
    reaction_s: ClassVar[float | None] = None  # its pace, in place of the server's `bots.pause_s`

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "title" not in vars(cls):
            cls.title = snake_case(cls.__name__).replace("_", " ").capitalize()

    def choose(self, decision: Decision) -> Action | None:
        """One of `decision.legal` or an open action. In a real-time game, None is to wait."""
        raise NotImplementedError

    @classmethod
    def plays(cls, rules: type[Game]) -> bool:
        return not cls.searches or rules.can_resample()


class RandomBot(Bot):
    title = "Random"
    instant = True

    def choose(self, decision: Decision) -> Action:
        return decision.chance.choice(decision.legal)
