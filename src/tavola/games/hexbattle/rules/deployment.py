"""Drawing the field and the armies."""

from tavola.games.hexbattle.rules.grid import GROUND, WALL, Terrain, ground_of, within
from tavola.games.hexbattle.rules.options import (
    ARMY,
    DAMAGE_SPREAD,
    HP,
    LEAST_DAMAGE,
    SIDE,
    SPEED,
    WALL_PERCENT,
    HexOptions,
)
from tavola.games.hexbattle.rules.units import Unit, hexes_of
from tavola.rules import Chance, Refusal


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
