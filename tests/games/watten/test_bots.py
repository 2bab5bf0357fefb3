import pytest

from tavola import Chance, Decision, Match
from tavola.bots import RandomBot
from tavola.games.watten.bots import Novice, Veteran
from tavola.games.watten.encoder import WattenEncoder
from tavola.games.watten.rules.actions import Ask, Fold, Hold, Keep, NameSchlag, NameTrump, Raise
from tavola.games.watten.rules.game import Watten
from tests.games.watten.notation import CODES
from tests.games.watten.positions import TABLES, name, play, position, random_steps

STRONG, WEAK = "H9 E9 S9 HA HO", "L7 E8 SX EU S7"


class Hasty(Veteran):
    guesses = 12


def choice(match, seat, bot=Veteran, chance=None):
    return bot().choose(Decision.at(match, seat, bot, chance or Chance(0), budget_s=600))


def play_out(match, bots, chance):
    while match.result is None:
        seat = match.awaited()[0]
        match.act(seat, choice(match, seat, bots[seat], chance))
    return match.result


@pytest.mark.parametrize(("preset", "players"), TABLES)
def test_bots_play_every_table_to_its_end(preset, players):
    match = Match(Watten, players, {"preset": preset, "target": 11})
    assert max(play_out(match, [Novice] * players, Chance(0)).scores) >= 11


def test_even_in_haste_the_bot_beats_random_play_at_legacy():
    wins = 0
    for seed in range(12):
        bots = [Hasty if seat % 2 == seed % 2 else RandomBot for seat in range(4)]
        match = Match(Watten, 4, {"preset": "legacy"}, seed // 2)
        wins += seed % 2 in play_out(match, bots, Chance(seed)).winners
    assert wins >= 9


def test_the_bot_names_its_longest_rank_and_suit():
    match = position("tirol-open", STRONG, "LA LK LO S7 E8")
    assert choice(match, 1) == Keep()
    match.act(1, Keep())
    assert choice(match, 0) == NameSchlag(2)
    match.act(0, NameSchlag(2))
    assert choice(match, 1) == NameTrump(3)


def test_the_bot_asks_for_new_cards_in_place_of_poor_ones():
    assert choice(position("bavarian", STRONG, "L8 E8 S8 H8 L9"), 1) != Keep()
    assert choice(position("tirol-open", STRONG, "L7 E7 S7 H7 W"), 1) == Ask("schoenere")


def test_the_bot_raises_on_a_sure_hand_and_folds_a_hopeless_one():
    match = name(position("tirol-open", STRONG, WEAK), "9", "H")
    assert choice(match, 0) == Raise()
    match.act(0, Raise())
    assert choice(match, 1) == Fold()


def test_the_bot_holds_with_good_cards_or_when_a_fold_would_lose_the_round():
    match = name(position("tirol-open", WEAK, STRONG), "9", "H")
    match.act(0, Raise())
    assert choice(match, 1) == Hold()
    match = name(position("tirol-open", STRONG, WEAK, scores=(13, 0), gestrichen="off"), "9", "H")
    match.act(0, Raise())
    assert choice(match, 1) == Hold()


def test_last_to_play_the_bot_wins_as_cheaply_as_it_can():
    match = name(position("tirol-open", "LK", "H9 LA H7 S7 S8", raising=False), "9", "H")
    assert CODES[choice(play(match, "LK"), 1).card] == "LA"


@pytest.mark.parametrize(("preset", "players"), TABLES)
def test_the_encoder_gives_one_size_and_an_index_for_every_legal_action(preset, players):
    match, sizes = Match(Watten, players, {"preset": preset}), set()
    encoder = WattenEncoder(players, match.options)
    for seat, _ in random_steps(match, Chance(0)):
        view, legal = match.game.view(seat), match.legal(seat)
        features = encoder.encode(seat, view)
        sizes.add(len(features))
        assert 0 <= min(features) <= max(features) <= 1
        assert len(encoder.choices(seat, view, legal)) == len(legal)
    assert len(sizes) == 1
