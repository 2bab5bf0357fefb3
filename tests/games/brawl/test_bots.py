import pytest

from tavola.bots import Decision, RandomBot
from tavola.games.brawl import box
from tavola.games.brawl.bots import Champion
from tavola.games.brawl.rules.actions import Choose, Discard, Draw, PlayOnBase, PlayOnSide, Take
from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.game import Brawl
from tavola.rules import Chance, Match
from tests.games.brawl.positions import position


def choice(match):
    return Champion().choose(Decision.at(match, 0, Champion, Chance(0)))


def winners(bots, seed):
    match, chance = Match(Brawl, options={"countdown_s": 0}, seed=seed), Chance(seed, 1000)
    while not match.result:
        seat = chance.choice(match.awaited())
        match.act(seat, bots[seat]().choose(Decision.at(match, seat, bots[seat], chance)))
        assert match.seq < 5000
    return match.result.winners


@pytest.mark.parametrize(
    ("row", "hand", "move"),
    [
        (["||"], "red_hit", PlayOnSide(1, 0)),
        (["|reverse|"], "red_hit", PlayOnSide(1, 1)),
        (["green_hit||green_hit"], "green_block", PlayOnSide(1, 1)),
        (["green_hit||"], "green_block", Discard()),
        (["red_hit red_hit||", "||green_hit green_hit"], "clear", PlayOnBase(2)),
        (["||blue_hit", "red_hit||"], "freeze", PlayOnBase(2)),
    ],
)
def test_the_bot_plays_a_card_where_it_helps(row, hand, move):
    assert choice(position(*row, hand=hand)) == move


@pytest.mark.parametrize(("top", "move"), [("red_hit", Take()), ("blue_hit", Draw())])
def test_the_bot_takes_back_only_a_discard_that_it_can_use(top, move):
    match = position("red_hit||green_hit")
    match.game.fighters[0].discard = [Card(top)]
    assert choice(match) == move


def test_the_bot_chooses_a_character_once():
    match = Match(Brawl)
    assert choice(match) == Choose()
    match.act(0, Choose())
    assert choice(match) is None


def test_the_bot_beats_random_play_at_equal_speed():
    wins = sum(winners([Champion, RandomBot], seed) == [0] for seed in range(100))
    wins += sum(winners([RandomBot, Champion], seed) == [1] for seed in range(100, 200))
    assert wins >= 170


def test_two_bots_finish_their_rounds_and_either_may_win():
    outcomes = {tuple(winners([Champion, Champion], seed)) for seed in range(40)}
    assert outcomes == {(), (0,), (1,)}


def test_the_three_levels_run_from_slow_to_fast():
    slow, steady, fast = (bot.reaction_s for bot in box.bots.values())
    assert 0.25 < fast < steady < slow
