"""What all parts have in common.

A part never changes a list or a dict that it holds, but replaces it. So a shallow copy is a whole
copy, and views and events may share those lists.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Generic, Self, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tavola.parts.audience import EVERYONE, NOBODY, Audience, SeenBy, audience_of, bit_of
from tavola.parts.entry import current
from tavola.parts.mistake import Mistake
from tavola.rules import Chance, Seat

T = TypeVar("T")

PER_SEAT = "per seat"
PerSeat: TypeAlias = Annotated[list[T], PER_SEAT]


class Each(list[T], Generic[T]):
    """Holds the one value that every seat starts with."""


def each(start: T) -> list[T]:
    """The default of a `PerSeat` field: every seat gets a copy of `start`."""
    return Each([start])


class Part(Struct, array_like=True, kw_only=True):
    name: str = ""  # its field, or an item of one as in "hands.2"

    def __deepcopy__(self, memo: object) -> Self:
        return replace(self)

    @property
    def label(self) -> str:
        """The name as the author would write it."""
        field, _, key = self.name.partition(".")
        return f"`{field}[{key}]`" if key else f"`{field}`"

    def _set_up(self, owner: Seat | None) -> None:
        """Take a place on the table, before `begin`."""

    def _view(self, viewer: Audience) -> Any:
        raise NotImplementedError

    def _insiders(self) -> Audience:
        """At least those who see more of it than the spectators do."""
        return NOBODY

    @classmethod
    def _type_of_view(cls, content: Any) -> Any:
        """`content` is the part's type argument."""
        raise NotImplementedError

    def _redraw(self, viewer: Audience, chance: Chance) -> None:
        """Guess at what the viewer has not seen. Piles do this together, in `guessing`."""

    def _count_unseen(self, viewer: Audience) -> int:
        return sum(self._pointable(viewer))

    def _pointable(self, viewer: Audience) -> Iterable[bool]:
        """For each thing here that the viewer can point at, whether it is face down."""
        return ()

    def _audience_for(self, seen_by: SeenBy, owner: Seat | None) -> Audience:
        if seen_by in ("everyone", "nobody"):
            return EVERYONE if seen_by == "everyone" else NOBODY
        if seen_by not in ("owner", "team", "others"):
            raise Mistake(f"{self.label} is seen by everyone, owner, team, others or nobody")
        if owner is None:
            raise Mistake(f"{self.label} needs an owner: declare it as `PerSeat[...]`")
        game = current().game
        if seen_by == "others":
            return audience_of(seat for seat in game.seats if seat != owner)
        if seen_by == "team":
            return audience_of(seat for seat in game.seats if game.team(seat) == game.team(owner))
        return bit_of(owner)

    def _check_piece(self, piece: object) -> None:
        try:
            hash(piece)
        except TypeError:
            advice = "use a string, a number, a NamedTuple or a frozen Struct"
            raise Mistake(f"{self.label} holds {piece!r}, which can change; {advice}") from None
        if piece is None:
            raise Mistake(f"{self.label} cannot hold None")
