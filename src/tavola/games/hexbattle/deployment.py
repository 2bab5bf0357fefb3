"""A table's options, and drawing the field and the armies from them."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from tavola.games.hexbattle.grid import GROUND, LONGEST_SIDE, WALL, Terrain, ground_of, within
from tavola.games.hexbattle.units import Unit, hexes_of
from tavola.rules import Chance, Options, Refusal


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


def check_room(players: int, options: HexOptions) -> None:
    """Refuse options under which no draw has room for the armies."""
    hexes = (options.width or SIDE.high) * (options.height or SIDE.high)
    room = hexes - _walls(hexes, options.wall_percent or WALL_PERCENT.low)
    units = players * (options.army or ARMY.low)
    if units > room:
        raise Refusal(f"{units} units do not fit on a field with {room} free hexes.")


def deploy(players: int, options: HexOptions, chance: Chance) -> tuple[Terrain, tuple[Unit, ...]]:
    """Draw everything, again and again until the units fit and no wall cuts any of them off."""
    while True:
        width, height = SIDE.draw(chance, options.width), SIDE.draw(chance, options.height)
        wall_count = _walls(width * height, WALL_PERCENT.draw(chance, options.wall_percent))
        army = ARMY.draw(chance, options.army)
        if wall_count + players * army > width * height:
            continue
        places = chance.shuffled((x, y) for y in range(height) for x in range(width))
        walls = {places.pop() for _ in range(wall_count)}
        terrain = tuple(
            "".join(WALL if (x, y) in walls else GROUND for x in range(width))
            for y in range(height)
        )
        armies = [[_recruit(chance) for _ in range(army)] for _ in range(players)]
        if options.equal_armies:
            armies = armies[:1] * players
        units = tuple(
            Unit(seat * ARMY.high + number, seat, *places.pop(), hp, hp, damage, speed)
            for seat, recruits in enumerate(armies)
            for number, (hp, damage, speed) in enumerate(recruits)
        )
        if not hexes_of(units[1:]) & ~within(units[0].hex, ground_of(terrain)):
            return terrain, units


def _walls(hexes: int, percent: int) -> int:
    return hexes * percent // 100


def _recruit(chance: Chance) -> tuple[int, tuple[int, int], int]:
    hp, least = HP.draw(chance), LEAST_DAMAGE.draw(chance)
    return hp, (least, least + DAMAGE_SPREAD.draw(chance)), SPEED.draw(chance)
