"""Units, and the field with them on it."""

from collections.abc import Iterable

from msgspec import Struct

from tavola.games.hexbattle.rules.grid import STRIDE, Hexes, Terrain, ground_of, within
from tavola.rules import Seat


class Unit(Struct, frozen=True, gc=False):
    id: int  # six for each seat: 0 to 5 are seat 0's, 6 to 11 seat 1's
    seat: Seat
    x: int
    y: int
    hp: int
    max_hp: int
    damage: tuple[int, int]  # the least and the most
    speed: int

    @property
    def hex(self) -> Hexes:
        return 1 << self.y * STRIDE + self.x


def hexes_of(units: Iterable[Unit]) -> Hexes:
    return sum([1 << unit.y * STRIDE + unit.x for unit in units])


def empty_hexes(terrain: Terrain, units: Iterable[Unit]) -> Hexes:
    return ground_of(terrain) ^ hexes_of(units)


def reachable(unit: Unit, empty: Hexes) -> Hexes:
    return within(unit.hex, empty, unit.speed)
