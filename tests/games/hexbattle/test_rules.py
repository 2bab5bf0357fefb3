import pytest

from tavola.games.hexbattle.rules.actions import EndTurn
from tavola.games.hexbattle.rules.events import Attacked, Eliminated, Moved, Passed
from tavola.rules import Notice, Result, log
from tests.games.hexbattle.positions import attack, move, number, position, reach, refusal

SKIRMISH = """
     A . a .
    B . # b
"""
THREE_ARMIES = """
     A a . 1
    . . . .
"""


def test_a_unit_reaches_empty_hexes_within_its_speed():
    match = position("""
         A . . .
        . . . .
         . . . a
    """)
    assert reach(match, "A") == {(1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2)}


@pytest.mark.parametrize("obstacle", "#Bb")
def test_walls_friends_and_enemies_all_block_the_way(obstacle):
    match = position(f"""
         A {obstacle} . a
        # # . .
    """)
    assert reach(match, "A") == set()


def test_passing_next_to_an_enemy_costs_nothing():
    match = position(" A . . . .\n# # a # #", A={"speed": 3})
    assert reach(match, "A") == {(1, 0), (2, 0), (3, 0)}


def test_a_move_reports_a_shortest_way_round_a_wall():
    match = position(" A # . a\n. . . .", A={"speed": 3})
    [event] = match.act(0, move("A", 2, 0)).events(None)
    assert event == Moved(match.game.unit(0), [(0, 0), (1, 1), (2, 1), (2, 0)])


def test_a_move_does_not_end_the_turn_even_with_no_enemy_near():
    match = position(SKIRMISH)
    match.act(0, move("B", 1, 1))
    assert match.legal(0) == [EndTurn()]
    assert match.awaited() == [0]
    assert match.game.mid_turn(0)


def test_a_short_move_uses_up_all_movement_until_the_next_turn():
    match = position(" A . . . . a", A={"speed": 3})
    match.act(0, move("A", 1, 0))
    assert "moved already" in refusal(match, 0, move("A", 2, 0))
    match.act(0, EndTurn())
    match.act(1, EndTurn())
    assert reach(match, "A") == {(0, 0), (2, 0), (3, 0), (4, 0)}


def test_only_the_unit_that_moved_may_attack():
    match = position(" A . a B")
    match.act(0, move("A", 1, 0))
    assert match.legal(0) == [attack("A", "a"), EndTurn()]
    assert "Only the unit that moved" in refusal(match, 0, attack("B", "a"))


def test_an_attack_wounds_and_ends_the_turn_and_nobody_hits_back():
    match = position(" A a")
    attacker = match.game.unit(0)
    [event] = match.act(0, attack("A", "a")).events(1)
    assert event == Attacked(attacker, match.game.unit(number("a")), 2)
    assert [unit.hp for unit in match.game.units] == [5, 3]
    assert match.awaited() == [1]


def test_damage_takes_every_value_of_its_range_and_no_other():
    def damage(seed):
        match = position(" A a", seed, A={"damage": (2, 5)}, a={"hp": 10})
        return match.act(0, attack("A", "a")).events(0)[0].damage

    assert set(map(damage, range(100))) == {2, 3, 4, 5}


@pytest.mark.parametrize("hp", [1, 2])
def test_a_unit_with_no_hp_left_is_removed_and_its_attacker_stays(hp):
    match = position(" A a b", a={"hp": hp})
    match.act(0, attack("A", "a"))
    assert [(unit.id, unit.x) for unit in match.game.units] == [(0, 0), (number("b"), 2)]


def test_the_last_player_with_units_wins():
    match = position(" A a", a={"hp": 1})
    assert match.act(0, attack("A", "a")).events(None)[-1] == Eliminated(1)
    assert match.result == Result([0], [1, 0])
    assert refusal(match, 0, EndTurn()) == "The game is over."


def test_the_turn_wraps_round_and_passes_over_the_eliminated():
    match = position(THREE_ARMIES, a={"hp": 1})
    match.act(0, attack("A", "a"))
    assert match.awaited() == [2]
    assert refusal(match, 1, EndTurn()) == "You have no units left."
    match.act(2, EndTurn())
    assert match.awaited() == [0]


def test_a_score_counts_the_players_outlasted():
    match = position(" a A 1", A={"damage": (9, 9)})
    match.act(0, attack("A", "1"))
    match.act(1, EndTurn())
    match.act(0, attack("A", "a"))
    assert match.result == Result([0], [2, 1, 0])


@pytest.mark.parametrize(
    ("seat", "action", "reason"),
    [
        (1, EndTurn(), "not your turn"),
        (0, move("a", 1, 0), "not yours"),
        (0, move("F", 1, 0), "no such unit"),
        (0, move("A", -1, 0), "off the field"),
        (0, move("A", 4, 0), "off the field"),
        (0, move("A", 0, 10**18), "off the field"),
        (0, move("A", 0, 10**30), "64 bits"),
        (0, move("A", 2, 1), "wall"),
        (0, move("A", 0, 0), "stands on"),
        (0, move("A", 3, 0), "out of the unit's reach"),
        (0, attack("A", "B"), "your own"),
        (0, attack("A", "a"), "not next to"),
        (0, attack("A", "f"), "no such unit"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(seat, action, reason):
    assert reason in refusal(position(SKIRMISH), seat, action)


def test_a_turn_that_the_table_skips_moves_nobody():
    match = position(SKIRMISH)
    units = match.game.units
    assert match.enter(log.Skip(0, 0)).events(None) == [Notice("skipped", 0), Passed(0, False)]
    assert (match.game.units, match.awaited()) == (units, [1])


def test_an_army_that_resigns_leaves_a_battle_of_three():
    match = position(THREE_ARMIES)
    match.act(0, move("A", 0, 1))
    match.enter(log.Resign(0, 0))
    assert [unit.seat for unit in match.game.units] == [1, 2]
    assert (match.result, match.awaited(), match.game.moved) == (None, [1], None)


def test_resigning_a_battle_of_two_loses_it():
    match = position(THREE_ARMIES, a={"hp": 1})
    match.act(0, attack("A", "a"))
    match.enter(log.Resign(0, 0))
    assert (match.result.winners, match.result.reason) == ([2], "resigned")


def test_every_hex_can_be_pointed_at_by_everyone():
    game = position(SKIRMISH).game
    assert [piece.id for piece in game.pieces(None).values()] == list(range(8))
    assert game.pieces(0) == game.pieces(None)
