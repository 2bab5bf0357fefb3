"""What a table's creator may choose, and the ranges that chance draws the rest from."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from tavola.games.hexbattle.rules.grid import LONGEST_SIDE
from tavola.rules import Chance, Options


class Span(NamedTuple):
    low: int
    high: int

    def draw(self, chance: Chance, chosen: int | None = None) -> int:
        return chance.between(self.low, self.high) if chosen is None else chosen


SIDE = Span(5, LONGEST_SIDE)
WALL_PERCENT = Span(0, 40)
ARMY = Span(2, 6)
HP = Span(1, 10)
LEAST_DAMAGE = Span(1, 4)
DAMAGE_SPREAD = Span(1, 5)
SPEED = Span(1, 8)


class HexOptions(Options, frozen=True):
    width: Annotated[
        Annotated[int, Meta(ge=SIDE.low, le=SIDE.high)] | None,
        Meta(title="Columns", description="5 to 15. Random if left empty."),
    ] = None
    height: Annotated[
        Annotated[int, Meta(ge=SIDE.low, le=SIDE.high)] | None,
        Meta(title="Rows", description="5 to 15. Random if left empty."),
    ] = None
    wall_percent: Annotated[
        Annotated[int, Meta(ge=WALL_PERCENT.low, le=WALL_PERCENT.high)] | None,
        Meta(title="Walls, in percent", description="0 to 40. Random if left empty."),
    ] = None
    army: Annotated[
        Annotated[int, Meta(ge=ARMY.low, le=ARMY.high)] | None,
        Meta(title="Units in each army", description="2 to 6. Random if left empty."),
    ] = None
    equal_armies: Annotated[
        bool,
        Meta(
            title="Equal armies", description="Everyone gets the same units, so luck counts less."
        ),
    ] = False
