"""Dice, in the open or under a cup."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any

from tavola.parts.audience import (
    EVERYONE,
    NOBODY,
    Audience,
    SeenBy,
    Viewers,
    audience_of,
    seats_in,
    tell,
)
from tavola.parts.entry import current
from tavola.parts.events import Rolled, Shown
from tavola.parts.mistake import Mistake
from tavola.parts.part import Part
from tavola.rules import Chance, Seat


class Dice(Part):
    """They show ones until they are rolled."""

    number: int = 0
    sides: int = 6
    seen_by: SeenBy = "everyone"
    faces: list[int] = []
    audience: Audience = EVERYONE  # who sees each roll
    seen: list[Audience] = []  # for each die

    def __len__(self) -> int:
        return self.number

    def __iter__(self) -> Iterator[int]:
        return iter(self.faces)

    def __getitem__(self, position: int) -> int:
        return self.faces[position]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.faces!r})"

    @property
    def total(self) -> int:
        return sum(self.faces)

    def roll(self, positions: Iterable[int] | None = None) -> int:
        """Roll all the dice, or those at these positions. Gives the new total."""
        play, faces, seen = current().play, list(self.faces), list(self.seen)
        for position in range(self.number) if positions is None else positions:
            faces[position], seen[position] = play.chance.between(1, self.sides), self.audience
        self.faces, self.seen = faces, seen
        if faces:
            tell(
                play, self.audience, Rolled(self.name, faces), Rolled(self.name, [None] * len(self))
            )
        return self.total

    def show(self, to: Viewers = None) -> None:
        play, audience = current().play, audience_of(to)
        self.seen = [known | audience for known in self.seen]
        seats = None if to is None else seats_in(audience, play.players)
        if self.faces:
            unseen = Shown(self.name, seats, [None] * len(self))
            tell(play, audience | self.audience, Shown(self.name, seats, self.faces), unseen)

    def add(self, count: int = 1) -> None:
        current()
        self.faces, self.seen = self.faces + [1] * count, self.seen + [EVERYONE] * count
        self.number = len(self.faces)

    def remove(self, count: int = 1) -> None:
        """Take away the last dice."""
        current()
        if not 0 <= count <= self.number:
            raise Mistake(f"{self.label} has {self.number} dice, so it cannot lose {count}")
        self.number -= count
        self.faces, self.seen = self.faces[: self.number], self.seen[: self.number]

    def _set_up(self, owner: Seat | None) -> None:
        self.audience = self._audience_for(self.seen_by, owner)
        self.add(self.number)

    def _view(self, viewer: Audience) -> Sequence[int | None]:
        dice = zip(self.faces, self.seen, strict=True)
        return [face if known & viewer else None for face, known in dice]

    def _insiders(self) -> Audience:
        return reduce(or_, [known for known in self.seen if known != EVERYONE], NOBODY)

    @classmethod
    def _type_of_view(cls, content: Any) -> Any:
        return list[int | None]

    def _pointable(self, viewer: Audience) -> Iterable[bool]:
        return [face is None for face in self._view(viewer)]

    def _redraw(self, viewer: Audience, chance: Chance) -> None:
        self.faces = [face or chance.between(1, self.sides) for face in self._view(viewer)]


class Cup(Dice):
    """Dice that only their owner sees."""

    seen_by: SeenBy = "owner"
