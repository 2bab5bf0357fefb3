import pytest

from tavola.bots import Decision
from tavola.games.hexbattle.bots import Tactician, Walker
from tavola.games.hexbattle.encoder import HexBattleEncoder
from tavola.games.hexbattle.rules.actions import EndTurn
from tavola.games.hexbattle.rules.game import HexBattle
from tavola.rules import Chance, Match
from tests.games.hexbattle.positions import attack, move, position


def take_turn(match, bot):
    """With no time to think, the search stops at a fixed depth, and so always chooses alike."""
    seat, actions = match.game.turn, []
    while match.awaited() == [seat]:
        actions.append(bot().choose(Decision.at(match, seat, bot, Chance(match.seq), budget_s=0)))
        match.act(seat, actions[-1])
    return actions


def winner(bots, seed):
    match = Match(HexBattle, len(bots), seed=seed)
    while not match.result:
        take_turn(match, bots[match.game.turn])
        assert match.seq < 3000, f"seed {seed} does not end"
    return bots[match.result.winners[0]]


def test_the_walker_walks_at_the_nearest_enemy_and_hits_it():
    match = position(" b . . . . A . . . a")
    assert take_turn(match, Walker) == [move("A", 7, 0), EndTurn()]
    match.act(1, EndTurn())
    assert take_turn(match, Walker) == [move("A", 8, 0), attack("A", "a")]


def test_the_walker_goes_round_a_wall():
    match = position(" A # a\n. # .\n . . .", A={"speed": 1})
    assert take_turn(match, Walker) == [move("A", 0, 1), EndTurn()]


def test_the_tactician_kills_the_enemy_that_would_hurt_most():
    match = position(" a A . b", a={"hp": 2, "damage": (1, 1)}, b={"hp": 2, "damage": (4, 9)})
    assert take_turn(match, Tactician) == [move("A", 2, 0), attack("A", "b")]


def test_the_tactician_stays_out_of_reach_of_a_first_blow():
    match = position(" A . . . . . a", A={"speed": 4}, a={"damage": (5, 9)})
    assert take_turn(match, Tactician) == [move("A", 2, 0), EndTurn()]


@pytest.mark.parametrize("players", [2, 3, 5])
def test_tacticians_do_not_wait_for_each_other_for_ever(players):
    assert all(winner([Tactician] * players, seed) for seed in range(4))


def test_the_tactician_beats_the_walker_from_either_seat():
    sides = ([Tactician, Walker], [Walker, Tactician])
    winners = [winner(bots, seed) for seed in range(50) for bots in sides]
    assert winners.count(Tactician) >= 60


@pytest.mark.parametrize("players", [2, 5])
def test_the_encoder_tells_all_legal_actions_apart_with_features_of_one_size(players):
    match = Match(HexBattle, players, seed=players)
    encoder, sizes = HexBattleEncoder(players, match.options), set()
    while not match.result:
        seat = match.game.turn
        view, legal = match.game.view(seat), match.legal(seat)
        indices, features = encoder.choices(seat, view, legal), encoder.encode(seat, view)
        assert len(indices) == len(legal)
        assert all(0 <= index < encoder.action_count for index in indices)
        assert all(0 <= feature <= 1 for feature in features)
        sizes.add(len(features))
        match.act(seat, Walker().choose(Decision.at(match, seat, Walker, Chance(0))))
    assert len(sizes) == 1
