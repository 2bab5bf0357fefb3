from tavola import Chance, Decision, Match
from tavola.bots import RandomBot
from tavola.games.renaissance.bots import Apprentice, Master
from tavola.games.renaissance.rules import Renaissance
from tavola.games.renaissance.rules import actions as do
from tests.games.renaissance.positions import SIX_CARDS, hold, leave_only, offer, position

UNHURRIED_S = 1000  # so that a slow machine searches as deep as a fast one


def choice(bot, match):
    decision = Decision.at(match, match.game.turn, bot, Chance(match.seq), UNHURRIED_S)
    return bot().choose(decision)


def play(bots, seed):
    match = Match(Renaissance, len(bots), seed=seed)
    while not match.result:
        match.act(match.game.turn, choice(bots[match.game.turn], match))
    return match.result


def test_the_apprentice_beats_random_play_at_tables_of_every_size():
    for seed in range(6):
        assert play([Apprentice, *[RandomBot] * (1 + seed % 3)], seed).winners == [0]


def test_the_master_beats_lorenzo_in_some_games():
    assert any(play([Master], seed).winners for seed in range(4))


def test_the_master_buys_the_card_that_wins_a_solo_game():
    match = position(1, slots=SIX_CARDS, strongbox={"gold": 4}, hand=[])
    winning = offer(match.game, 19, slot=2)
    assert choice(Master, match) == winning


def test_the_master_does_not_buy_the_card_that_loses_a_solo_game():
    match = position(1, stored={"stone": 2, "shield": 2})
    offer(match.game, 9)
    leave_only(match.game, 16)
    assert not isinstance(choice(Master, match), do.BuyCard)


def test_the_bots_keep_all_that_fits():
    match = position(stored={"gold": 2})
    hold(match.game, "yellow", "blue", "blue", "grey")
    while match.game.marbles:
        match.act(0, choice(Apprentice, match))
    assert match.game.boards[0].resource_count() == 6
