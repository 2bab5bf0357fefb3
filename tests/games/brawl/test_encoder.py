from tavola.games.brawl.encoder import BrawlEncoder
from tavola.games.brawl.rules.actions import PlayOnSide
from tavola.games.brawl.rules.game import Brawl
from tavola.games.brawl.rules.options import BrawlOptions
from tavola.rules import Chance, Match
from tests.games.brawl.positions import position

encoder = BrawlEncoder(2, BrawlOptions())


def test_every_position_has_as_many_features_and_every_legal_move_its_own_index():
    match, chance, sizes = Match(Brawl, options={"countdown_s": 0}), Chance(1), set()
    while not match.result:
        seat = chance.choice(match.awaited())
        view, legal = match.game.view(seat), match.legal(seat)
        sizes.add(len(encoder.encode(seat, view)))
        choices = encoder.choices(seat, view, legal)
        assert len(choices) == len(legal) and max(choices) < encoder.action_count
        match.act(seat, chance.choice(legal))
    assert len(sizes) == 1


def test_a_play_on_ones_own_side_has_the_same_index_for_both_seats():
    view = position("||", "||").game.view(0)
    assert encoder.index(0, view, PlayOnSide(2, 0)) == encoder.index(1, view, PlayOnSide(2, 1))
