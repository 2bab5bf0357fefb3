"""Parts that hold one value: a counter, and a secret."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from tavola.parts.audience import NOBODY, Audience, Viewers, audience_of, bit_of, seats_in, tell
from tavola.parts.entry import current
from tavola.parts.events import Counted, Shown
from tavola.parts.mistake import Mistake
from tavola.parts.part import Part
from tavola.parts.piles import in_order
from tavola.rules import Chance, Seat

T = TypeVar("T")


class Counter(Part):
    """A public heap of tokens, which cannot fall below zero or rise above `most`."""

    value: int = 0
    most: int | None = None

    def __bool__(self) -> bool:
        return self.value > 0

    def gain(self, amount: int) -> None:
        """Whatever would go above `most` is lost."""
        if amount < 0:
            raise Mistake(f"{self.label} cannot gain {amount}; use `pay`")
        self._change(amount if self.most is None else min(amount, self.most - self.value))

    def pay(self, amount: int, to: "Counter | None" = None) -> None:
        if not 0 <= amount <= self.value:
            raise Mistake(f"{self.label} holds {self.value}, so it cannot pay {amount}")
        self._change(-amount)
        if to is not None:
            to.gain(amount)

    def _change(self, change: int) -> None:
        if change:
            current().play.emit(Counted(self.name, change))
            self.value += change

    def _view(self, viewer: Audience) -> int:
        return self.value

    @classmethod
    def _type_of_view(cls, content: Any) -> Any:
        return int


class Secret(Part, Generic[T]):
    """A value that only its owner sees, or nobody if it has no owner, until it is shown.

    Everyone knows which values it was `among`, and bots guess from those.
    """

    kept: T | None = None
    among: Sequence[T] = []
    audience: Audience = NOBODY  # who sees each new value
    seen: Audience = NOBODY

    def __bool__(self) -> bool:
        """Whether it holds a value, which everyone knows."""
        return bool(self.among)

    @property
    def value(self) -> T:
        if self.kept is None:
            raise Mistake(f"{self.label} has no value yet; `keep` or `draw` one first")
        return self.kept

    def keep(self, value: T, among: Iterable[T]) -> None:
        """Hide a value, such as a sealed bid."""
        current()
        self._check_piece(value)
        candidates = in_order(among)  # so that an order cannot give the value away
        if value not in candidates:
            raise Mistake(f"{self.label} keeps {value!r}, which is not `among` its values")
        self.kept, self.among, self.seen = value, candidates, self.audience

    def draw(self, among: Iterable[T]) -> T:
        """Hide one of these values at random."""
        if not (candidates := in_order(among)):
            raise Mistake(f"{self.label} has no values to draw from")
        self.keep(current().play.chance.choice(candidates), candidates)
        return self.value

    def show(self, to: Viewers = None) -> T:
        play, audience = current().play, audience_of(to)
        self.seen |= audience
        seats = None if to is None else seats_in(audience, play.players)
        tell(
            play, self.seen, Shown(self.name, seats, [self.value]), Shown(self.name, seats, [None])
        )
        return self.value

    def clear(self) -> None:
        current()
        self.kept, self.among, self.seen = None, [], NOBODY

    def _set_up(self, owner: Seat | None) -> None:
        if self.kept is not None:
            raise Mistake(f"{self.label} starts empty; `keep` or `draw` a value in `begin`")
        self.audience = NOBODY if owner is None else bit_of(owner)

    def _view(self, viewer: Audience) -> T | None:
        return self.kept if self.seen & viewer else None

    def _insiders(self) -> Audience:
        return self.seen

    @classmethod
    def _type_of_view(cls, content: Any) -> Any:
        return content | None

    def _count_unseen(self, viewer: Audience) -> int:
        return int(bool(self) and not self.seen & viewer)

    def _redraw(self, viewer: Audience, chance: Chance) -> None:
        if self._count_unseen(viewer):
            self.kept = chance.choice(self.among)
