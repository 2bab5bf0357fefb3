"""What everyone is told."""

from typing import TypeAlias

from tavola.games.hexbattle.rules.grid import Point
from tavola.games.hexbattle.rules.units import Unit
from tavola.rules import Event, Seat


class Moved(Event, frozen=True):
    unit: Unit  # where it has arrived
    path: list[Point]  # a shortest one, with both ends


class Attacked(Event, frozen=True):
    unit: Unit
    target: Unit  # as the blow left it: with 0 hp it is gone
    damage: int


class Passed(Event, frozen=True):
    """A turn ended with no attack."""

    seat: Seat
    moved: bool


class Eliminated(Event, frozen=True):
    seat: Seat


AnyEvent: TypeAlias = Moved | Attacked | Passed | Eliminated
