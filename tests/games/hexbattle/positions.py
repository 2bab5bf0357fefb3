"""Positions as pictures. `A` to `F` are seat 0's units, `a` to `f` seat 1's, `1` to `6` seat 2's.

Even rows are drawn half a hex to the right:

     A . #
    . b .
"""

import pytest

from tavola.games.hexbattle.rules.actions import Attack, Move
from tavola.games.hexbattle.rules.game import HexBattle
from tavola.games.hexbattle.rules.units import Unit
from tavola.rules import Match, Refusal

LETTERS = "ABCDEFabcdef123456"


def number(letter):
    return LETTERS.index(letter)


def game(picture, **stats):
    """A unit has 5 hp, damage 2 and speed 2, unless it is given others: `A={"speed": 3}`."""
    rows = [line.split() for line in picture.strip().splitlines()]
    terrain = tuple("".join("#" if sign == "#" else "." for sign in row) for row in rows)
    units = []
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if sign in LETTERS:
                own = {"hp": 5, "damage": (2, 2), "speed": 2} | stats.get(sign, {})
                units.append(Unit(number(sign), number(sign) // 6, x, y, max_hp=own["hp"], **own))
    units.sort(key=lambda unit: unit.id)
    return HexBattle(units[-1].seat + 1, terrain, tuple(units))


def position(picture, seed=0, **stats):
    start = game(picture, **stats)
    match = Match(HexBattle, start.seats, seed=seed)
    match.game = start
    return match


def move(letter, x, y):
    return Move(number(letter), x, y)


def attack(letter, target):
    return Attack(number(letter), number(target))


def reach(match, letter):
    moves = [action for action in match.legal(number(letter) // 6) if isinstance(action, Move)]
    return {(move.x, move.y) for move in moves if move.unit == number(letter)}


def refusal(match, seat, action):
    """The reason why the action is refused, having made sure that it changes nothing."""
    before = match.snapshot()
    with pytest.raises(Refusal) as refused:
        match.act(seat, action)
    assert match.snapshot() == before
    assert action not in match.legal(seat)
    return refused.value.message
