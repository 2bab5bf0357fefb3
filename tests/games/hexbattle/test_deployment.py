from collections import Counter

import pytest

from tavola.games.hexbattle.rules import grid
from tavola.games.hexbattle.rules.game import HexBattle
from tavola.rules import Match, Refusal


@pytest.fixture(scope="module")
def games():
    return [Match(HexBattle, 2 + seed % 4, seed=seed).game for seed in range(400)]


def test_every_draw_covers_its_range_and_no_more(games):
    units = [unit for game in games for unit in game.units]
    assert {len(game.terrain) for game in games} == set(range(5, 16))
    assert {len(game.terrain[0]) for game in games} == set(range(5, 16))
    assert {len(game.units) / game.seats for game in games} == set(range(2, 7))
    assert {unit.hp for unit in units} == set(range(1, 11))
    assert {unit.damage[0] for unit in units} == set(range(1, 5))
    assert {unit.damage[1] - unit.damage[0] for unit in units} == set(range(1, 6))
    assert {unit.speed for unit in units} == set(range(1, 9))
    fields = ["".join(game.terrain) for game in games]
    shares = [field.count("#") / len(field) for field in fields]
    assert min(shares) == 0
    assert 0.37 < max(shares) <= 0.4


def test_armies_are_of_one_size_and_seat_0_begins(games):
    for game in games:
        game.invariant()
        assert len(set(Counter(unit.seat for unit in game.units).values())) == 1
        assert game.turn == 0


def test_walls_never_cut_a_unit_off():
    for seed in range(100):
        game = Match(HexBattle, 2, {"wall_percent": 40}, seed).game
        region = sum(grid.rings(game.units[0].hex, grid.ground_of(game.terrain)))
        assert all(unit.hex & region for unit in game.units)


def test_armies_that_do_not_fit_are_drawn_again():
    cramped = {"width": 5, "height": 5, "wall_percent": 40}
    games = [Match(HexBattle, 3, cramped, seed).game for seed in range(60)]
    assert {len(game.units) for game in games} == {6, 9, 12, 15}


def test_options_that_no_draw_can_meet_are_refused():
    with pytest.raises(Refusal, match="18 units do not fit on a field with 15 free hexes"):
        Match(HexBattle, 3, {"width": 5, "height": 5, "wall_percent": 40, "army": 6})


def test_options_fix_the_field_and_the_armies():
    options = {"width": 7, "height": 9, "wall_percent": 10, "army": 3, "equal_armies": True}
    game = Match(HexBattle, 2, options).game
    assert (len(game.terrain[0]), len(game.terrain), "".join(game.terrain).count("#")) == (7, 9, 6)
    stats = [(unit.hp, unit.damage, unit.speed) for unit in game.units]
    assert stats[:3] == stats[3:]
