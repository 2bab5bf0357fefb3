"""Looking ahead through an exchange of blows: expectimax with alpha-beta cuts.

All enemies count as one side that answers each turn with its best blow. A blow has two outcomes,
a kill or a wound of average size, so hit points here are fractions. A position's value is the
share of all strength on the field that belongs to the side on turn.
"""

from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple, TypeAlias

from tavola.games.hexbattle.rules.grid import Hexes, around, one_of, within
from tavola.games.hexbattle.rules.units import Unit

# The last blow wastes some of its damage, so a unit is worth more than its hit points.
_WASTED_HP = 3.0
_SPEED_POWER = 0.3
_BLOWS_TRIED = 3


class Fighter(NamedTuple):
    hex: Hexes
    hp: float
    might: float  # the worth of each of its hit points
    unit: Unit

    @classmethod
    def of(cls, unit: Unit) -> "Fighter":
        might = sum(unit.damage) / 2 * unit.speed**_SPEED_POWER
        return cls(unit.hex, unit.hp, might, unit)


Side: TypeAlias = list[Fighter]


class Turn(NamedTuple):
    """A unit goes to a hex, which may be its own, and perhaps attacks."""

    fighter: Fighter
    to: Hexes
    target: Fighter | None = None


class OutOfTime(Exception):
    pass


class Search:
    def __init__(self, ground: Hexes) -> None:
        self.ground = ground
        self.deadline = float("inf")

    def after(self, turn: Turn, us: Side, them: Side, depth: int, low: float, high: float) -> float:
        """Our share after this turn and `depth` more. Outside `low` to `high`, only a bound."""
        fighter, to, target = turn
        if to != fighter.hex:
            us = [Fighter(to, *f[1:]) if f is fighter else f for f in us]
        if target is None:
            return 1 - self._best(them, us, depth, 1 - high, 1 - low)
        kills, hp_left = _odds(fighter, target)
        rest = [f for f in them if f is not target]
        if kills == 1:
            return 1 - self._best(rest, us, depth, 1 - high, 1 - low)
        killed = kills and kills * (1 - self._best(rest, us, depth, 0, 1))
        wounded = [*rest, Fighter(target.hex, hp_left, target.might, target.unit)]
        low, high = (low - killed) / (1 - kills), (high - killed) / (1 - kills)
        return killed + (1 - kills) * (1 - self._best(wounded, us, depth, 1 - high, 1 - low))

    def _best(self, us: Side, them: Side, depth: int, low: float, high: float) -> float:
        if not (depth and us):
            ours = _strength(us)
            return ours / (ours + _strength(them))
        if perf_counter() > self.deadline:
            raise OutOfTime
        empty = self.ground ^ sum([f.hex for f in us + them])
        best = 0.0
        ranked = sorted(blows(us, them, empty), key=harm, reverse=True)
        turns = [
            Turn(fighter, fighter.hex & places or one_of(places), target)
            for fighter, places, target in ranked[: _BLOWS_TRIED if depth > 1 else 1]
        ]
        if depth > 1 or not turns:
            turns.append(Turn(us[0], us[0].hex))
        for turn in turns:
            best = max(best, self.after(turn, us, them, depth - 1, max(low, best), high))
            if best >= high:
                break
        return best


def blows(us: Side, them: Side, empty: Hexes) -> Iterator[tuple[Fighter, Hexes, Fighter]]:
    """Who can hit whom in this turn, and from which hexes."""
    beside = [(around(target.hex), target) for target in them]
    for fighter in us:
        reach = fighter.hex | within(fighter.hex, empty, fighter.unit.speed)
        for near, target in beside:
            if near & reach:
                yield fighter, near & reach, target


def harm(blow: tuple[Fighter, Hexes, Fighter]) -> float:
    """The strength that a blow takes from the enemy, on average."""
    fighter, _, target = blow
    kills, hp_left = _odds(fighter, target)
    return target.might * (target.hp + _WASTED_HP - (1 - kills) * (hp_left + _WASTED_HP))


def _odds(fighter: Fighter, target: Fighter) -> tuple[float, float]:
    """The chance of a kill, and the hit points that are left otherwise."""
    least, most = fighter.unit.damage
    if target.hp <= least:
        return 1, 0
    kills = max(most + 1 - target.hp, 0) / (most + 1 - least)
    return kills, target.hp - (least + min(most, target.hp - 1)) / 2


def _strength(side: Side) -> float:
    return sum([(f.hp + _WASTED_HP) * f.might for f in side])
