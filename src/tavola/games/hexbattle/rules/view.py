"""What a seat or a spectator sees."""

from msgspec import Struct

from tavola.games.hexbattle.rules.grid import Terrain
from tavola.games.hexbattle.rules.units import Unit
from tavola.rules import Seat


class View(Struct, gc=False):
    """The whole position: nothing in this game is hidden."""

    terrain: Terrain
    units: tuple[Unit, ...]
    turn: Seat
    moved: int | None  # the unit that has moved in this turn
    quiet_turns: int  # since the last attack
