"""Two players: one that charges, and one that looks ahead."""

from contextlib import suppress
from functools import reduce
from operator import or_
from time import perf_counter

from tavola import Action, Bot, Decision
from tavola.games.hexbattle.bots.search import Fighter, OutOfTime, Search, Side, Turn, blows
from tavola.games.hexbattle.rules.actions import Attack, EndTurn, Move
from tavola.games.hexbattle.rules.grid import (
    Hexes,
    around,
    ground_of,
    one_of,
    point_of,
    rings,
    within,
)
from tavola.games.hexbattle.rules.units import Unit, empty_hexes, hexes_of, reachable
from tavola.games.hexbattle.rules.view import View

_DEPTHS = (1, 3, 5, 7)  # turns after its own; odd, so that the enemy has the last word
_SHARE_OF_BUDGET = 0.8
_PATIENT_ROUNDS = 12  # with no attack by anyone; then it charges, so that no game stalls
_STEP_WORTH = 0.0005  # for each step towards the enemy


class Walker(Bot):
    """Walks at the nearest enemy and hits it."""

    title = "Walker"
    instant = True

    def choose(self, decision: Decision) -> Action:
        view: View = decision.view
        attacks = [action for action in decision.legal if isinstance(action, Attack)]
        if attacks:
            return decision.chance.choice(attacks)
        return _charge(view) if view.moved is None else EndTurn()


class Tactician(Bot):
    """Plays out the exchange of blows that follows each of its likely turns."""

    title = "Tactician"

    def choose(self, decision: Decision) -> Action:
        deadline = perf_counter() + _SHARE_OF_BUDGET * decision.budget_s
        view: View = decision.view
        us = [Fighter.of(unit) for unit in view.units if unit.seat == decision.seat]
        them = [Fighter.of(unit) for unit in view.units if unit.seat != decision.seat]
        if view.moved is None:
            empty = empty_hexes(view.terrain, view.units)
            turns = dict.fromkeys(_attacks(us, them, empty), 0.0)
            if view.quiet_turns < _PATIENT_ROUNDS * decision.players:
                turns |= _manoeuvres(us, them, empty)
            elif not turns:
                return _charge(view)
        else:
            mover = [fighter for fighter in us if fighter.unit.id == view.moved]
            turns = {Turn(*blow): 0.0 for blow in blows(mover, them, empty=0)}
            if not turns:
                return EndTurn()
        fighter, to, target = _best(turns, us, them, Search(ground_of(view.terrain)), deadline)
        if to != fighter.hex:
            return Move(fighter.unit.id, *point_of(to))
        return Attack(fighter.unit.id, target.unit.id) if target else EndTurn()


def _charge(view: View) -> Move:
    """The unit that is nearest to an enemy, with none beside it, gets as close as it can."""
    own: list[Unit] = [unit for unit in view.units if unit.seat == view.turn]
    empty = empty_hexes(view.terrain, view.units)
    distances = list(rings(hexes_of(view.units) ^ hexes_of(own), empty))
    unit = next(unit for ring in distances for unit in own if around(unit.hex) & ring)
    return Move(unit.id, *point_of(_nearest(reachable(unit, empty), distances)[1]))


def _nearest(hexes: Hexes, distances: list[Hexes]) -> tuple[int, Hexes]:
    """The first ring that has one of these hexes, and that hex."""
    for distance, ring in enumerate(distances):
        if ring & hexes:
            return distance, one_of(ring & hexes)
    return len(distances), one_of(hexes)


def _by_threats(hexes: Hexes, fighter: Fighter, them: Side, empty: Hexes) -> list[Hexes]:
    """The hexes, grouped by which enemies could attack the fighter there. The safest come first."""
    groups = [hexes]
    for enemy in sorted(them, key=lambda enemy: enemy.might, reverse=True):
        threat = around(enemy.hex | within(enemy.hex, empty | fighter.hex, enemy.unit.speed))
        groups = [part for group in groups for part in (group & ~threat, group & threat) if part]
    return groups


def _attacks(us: Side, them: Side, empty: Hexes) -> list[Turn]:
    return [
        Turn(fighter, fighter.hex & group or one_of(group), target)
        for fighter, places, target in blows(us, them, empty)
        for group in _by_threats(places, fighter, them, empty)[:2]
    ]


def _manoeuvres(us: Side, them: Side, empty: Hexes) -> dict[Turn, float]:
    """Turns with no attack, each with a small bonus for closing in."""
    enemies = reduce(or_, (enemy.hex for enemy in them))
    distances = list(rings(enemies, empty | sum(fighter.hex for fighter in us)))
    turns = {Turn(us[0], us[0].hex): 0.0}
    for fighter in us:
        before, _ = _nearest(fighter.hex, distances)
        reach = reachable(fighter.unit, empty) & ~around(enemies)
        for group in _by_threats(reach, fighter, them, empty)[:3]:
            after, to = _nearest(group, distances)
            if to:
                turns[Turn(fighter, to)] = _STEP_WORTH * (before - after)
    return turns


def _best(turns: dict[Turn, float], us: Side, them: Side, search: Search, deadline: float) -> Turn:
    """Search deeper and deeper. The first depth, a few milliseconds' work, is never cut short."""
    ranked = list(turns)
    with suppress(OutOfTime):
        for depth in _DEPTHS if len(ranked) > 1 else ():
            values: dict[Turn, float] = {}
            best = -1.0
            for turn in ranked:
                bonus = turns[turn]
                values[turn] = bonus + search.after(turn, us, them, depth, best - bonus, 1)
                best = max(best, values[turn])
            ranked.sort(key=values.__getitem__, reverse=True)
            search.deadline = deadline
    return ranked[0]
