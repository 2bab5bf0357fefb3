import pytest

from tavola import Chance, Match, Play
from tavola.games.watten.rules import events
from tavola.games.watten.rules.actions import Fold, Raise
from tavola.games.watten.rules.cards import SUIT_OF
from tavola.games.watten.rules.game import Watten
from tests.games.watten.notation import parse
from tests.games.watten.positions import TABLES, card, name, play, position, random_steps, show


def outcome_of(game, seat, action, viewer, players):
    outcome = Play(players, Chance(0))
    game.apply(seat, action, outcome)
    return game.view(viewer), outcome.events(viewer)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("preset", "players"), TABLES)
def test_nothing_that_a_seat_is_shown_changes_when_the_rest_is_redrawn(preset, players, seed):
    match, chance, redrawn = Match(Watten, players, {"preset": preset}, seed), Chance(seed), 0
    for mover, action in random_steps(match, chance):
        game = match.game
        game.invariant()
        for seat in range(players):
            guess = game.resample(seat, chance)
            guess.invariant()
            redrawn += guess != game
            assert guess.view(seat) == game.view(seat)
            assert guess.legal(seat) == game.legal(seat)
            assert guess.view(None) == game.view(None)
            if action in guess.legal(mover):
                (view, told), (other_view, other_told) = (
                    outcome_of(state, mover, action, seat, players)
                    for state in (game.copy(), guess)
                )
                assert view != other_view or told == other_told
    assert redrawn > match.seq
    assert max(match.result.scores) >= match.game.rules.target


@pytest.mark.parametrize(("preset", "players"), TABLES)
def test_private_events_hold_only_what_the_view_holds(preset, players):
    match = Match(Watten, players, {"preset": preset}, seed=5)
    for _ in random_steps(match, Chance(5)):
        for viewer in (None, *range(players)):
            view = match.game.view(viewer)
            for event in match.last.events(viewer):
                if isinstance(event, events.HandSeen):
                    assert sorted(event.cards) == sorted(view.hand)
                if isinstance(event, events.CardsShown):
                    assert (event.schlag_card, event.trump_card) == view.shown


def guesses(match, seat, count=150):
    chance = Chance(0)
    return [match.game.resample(seat, chance).hidden for _ in range(count)]


def test_a_player_who_did_not_answer_trump_is_never_given_an_ordinary_one():
    match = play(name(position("tirol-open", "HO", "LA LK LO LU L8"), "9", "H"), "HO LA")
    hearts = {c for g in guesses(match, 0) for c in g.hands[1] if SUIT_OF[c] == 1}
    assert hearts == {card("H9")}


def test_a_card_that_was_shown_or_cut_stays_with_its_holder():
    shown = show(position("tirol-blind", "S9", "", "", "H8"), "S9", "H8")
    assert all(card("H8") in guess.hands[3] for guess in guesses(shown, 0))
    cut = position("bavarian", "", "", "", "", cut="HK S8")
    assert all(card("HK") in guess.hands[2] for guess in guesses(cut, 0))


def test_a_blind_player_learns_of_the_trump_from_who_took_a_trick():
    match = show(position("tirol-blind", "S9 EA", "EK", "EO", "H8"), "S9", "H8")
    assert len({(g.schlag, g.trump) for g in guesses(match, 1)}) > 20
    play(match, "EA EK EO H8")
    assert all(guess.trump == 1 or guess.schlag == 1 for guess in guesses(match, 1))


def test_a_guess_depends_on_the_view_alone():
    one = show(position("tirol-blind", "S9", "L7 L8 L9 LX LU", "", "H8"), "S9", "H8")
    other = show(position("tirol-blind", "EA", "L7 L8 L9 LX LU", "", "SK"), "EA", "SK")
    assert guesses(one, 1, 5) == guesses(other, 1, 5)


def test_others_know_a_hand_card_only_by_a_place_that_says_nothing_of_its_face():
    one, other = (position("tirol-open", hand, "L7").game for hand in ("H9 E9", "SA W"))
    assert one.pieces(1).keys() == other.pieces(1).keys()
    assert [one.pieces(1)[0, at] for at in range(5)] == [other.pieces(1)[0, at] for at in range(5)]
    assert set(parse("H9 E9")) <= {piece.id for piece in one.pieces(0).values()}


def test_the_first_card_of_a_legacy_seer_has_no_fixed_place_in_the_hand():
    games = [Match(Watten, 4, {"preset": "legacy"}, seed).game for seed in range(40)]
    assert {game.hidden.hands[0].index(game.hidden.shown[0]) for game in games} == set(range(5))


def test_a_blind_trick_is_explained_to_the_seers_and_the_naming_to_all_after_the_deal():
    match = show(position("tirol-blind", "S9 EA", "EK", "EO", "H8"), "S9", "H8")
    play(match, "EA EK EO H8")
    powers = [match.last.events(viewer)[-1].power for viewer in (0, 1, 2, 3, None)]
    assert powers == [12, None, None, 12, None]
    assert match.game.view(1).revealed is None
    match.act(3, Raise())
    match.act(0, Fold())
    for viewer in (1, None):
        assert events.NamingRevealed(schlag=2, trump=1) in match.last.events(viewer)
