"""Hex battle as numbers, for learning. Armies are counted from the viewer's own, in turn order."""

from tavola import Seat
from tavola.bots import Encoder
from tavola.games.hexbattle.rules.actions import Attack, EndTurn, Move
from tavola.games.hexbattle.rules.grid import GROUND
from tavola.games.hexbattle.rules.options import (
    ARMY,
    DAMAGE_SPREAD,
    HP,
    LEAST_DAMAGE,
    SIDE,
    SPEED,
    HexOptions,
)
from tavola.games.hexbattle.rules.units import Unit
from tavola.games.hexbattle.rules.view import View

_MOST_DAMAGE = LEAST_DAMAGE.high + DAMAGE_SPREAD.high
_UNIT_FEATURES = 8


class HexBattleEncoder(Encoder):
    """Index 0 ends the turn. Then each own unit has an index for every hex and every enemy.

    The features are three planes of the field (ground, own units, enemies), a row for each unit
    that an army can have, and whose turn it is. Fix the field's size to make both smaller.
    """

    def __init__(self, players: int, options: HexOptions) -> None:
        super().__init__(players, options)
        self.width = options.width or SIDE.high
        self.height = options.height or SIDE.high
        self.hexes = self.width * self.height
        self.per_unit = self.hexes + (players - 1) * ARMY.high
        self.action_count = 1 + ARMY.high * self.per_unit

    def index(self, seat: Seat, view: View, action: Move | Attack | EndTurn) -> int:
        if isinstance(action, EndTurn):
            return 0
        first = 1 + self._row(seat, action.unit) * self.per_unit
        if isinstance(action, Move):
            return first + action.y * self.width + action.x
        return first + self.hexes + self._row(seat, action.target) - ARMY.high

    def encode(self, seat: Seat, view: View) -> list[float]:
        ground = [
            y * self.width + x
            for y, row in enumerate(view.terrain)
            for x, kind in enumerate(row)
            if kind == GROUND
        ]
        own = [unit.y * self.width + unit.x for unit in view.units if unit.seat == seat]
        enemy = [unit.y * self.width + unit.x for unit in view.units if unit.seat != seat]
        features = [f for plane in (ground, own, enemy) for f in self.many_hot(plane, self.hexes)]
        rows = {self._row(seat, unit.id): self._describe(unit, view) for unit in view.units}
        for row in range(self.players * ARMY.high):
            features += rows.get(row, [0.0] * _UNIT_FEATURES)
        return features + self.one_hot((view.turn - seat) % self.players, self.players)

    def _row(self, seat: Seat, unit: int) -> int:
        return (unit - seat * ARMY.high) % (self.players * ARMY.high)

    def _describe(self, unit: Unit, view: View) -> list[float]:
        return [
            1.0,
            unit.x / (self.width - 1),
            unit.y / (self.height - 1),
            unit.hp / HP.high,
            unit.damage[0] / _MOST_DAMAGE,
            unit.damage[1] / _MOST_DAMAGE,
            unit.speed / SPEED.high,
            float(unit.id == view.moved),
        ]
