import pytest

from tavola import Chance, Match, Refusal
from tavola.games.watten.rules import events
from tavola.games.watten.rules.actions import (
    Answer,
    Ask,
    Fold,
    Hold,
    Keep,
    NameSchlag,
    Raise,
    ShowCard,
)
from tavola.games.watten.rules.cards import WELI_RANK
from tavola.games.watten.rules.game import Watten
from tavola.rules import log
from tests.games.watten.notation import parse
from tests.games.watten.positions import card, heard, name, play, position, random_steps, show

STRONG, WEAK = "H9 E9 S9 HA HO", "L7 L8 LX LU LO"
THREE_TRICKS = "H9 L7  E9 L8  S9 LX"


def duel(preset="tirol-open", **more):
    return name(position(preset, STRONG, WEAK, **more), "9", "H")


def fours(preset="tirol-open", **more):
    return position(preset, STRONG, WEAK, "E8 EX EU EO EK", "H8 S8 SX SU SO", **more)


@pytest.mark.parametrize(
    ("players", "preset"), [(2, "tirol-open"), (3, "tirol-open"), (4, "tirol-blind")]
)
def test_the_default_preset_follows_the_number_of_players(players, preset):
    assert Match(Watten, players).game.rules.preset == preset


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        (2, {"preset": "tirol-blind"}, "for 4 players"),
        (3, {"preset": "legacy"}, "for 4 players"),
        (4, {"preset": "legacy", "raising": True}, "only the target"),
        (4, {"obligation": "zugeben"}, "would tell the blind players"),
        (2, {"schlecken": True}, "needs the Kritische"),
        (2, {"maschine": True}, "needs the Kritische"),
        (2, {"obligation": "trumpf-oder-kritisch"}, "needs the Kritische"),
        (2, {"weli": False, "weli_trump": True}, "pack without it"),
        (2, {"kritische": True, "weli_trump": True}, "is the Belli"),
        (2, {"forehand_names_both": True}, "only with 3"),
        (3, {"forehand_names_both": True, "schlagtausch": True}, "nothing to swap"),
        (2, {"forehand": 3}, "do not fit"),
    ],
)
def test_options_that_clash_are_refused_with_the_reason(players, options, reason):
    with pytest.raises(Refusal, match=reason):
        Match(Watten, players, options)


def test_what_a_preset_builds_on_the_kritische_lapses_with_them():
    rules = Match(Watten, 4, {"preset": "bavarian", "kritische": False}).game.rules
    assert (rules.schlecken, rules.maschine, rules.obligation) == (False, False, "none")


def test_the_third_trick_ends_the_deal_and_the_deal_passes_left():
    game = play(duel(), THREE_TRICKS).game
    assert (game.scores, game.deal.number, game.deal.forehand) == ((2, 0), 2, 1)


def test_a_legacy_deal_goes_to_the_team_with_three_tricks_after_all_five():
    match = play(fours("legacy"), "H9 L7 E8 H8  E9 L8 EX S8  S9 LX EU SX")
    assert match.game.scores == (0, 0, 0, 0)
    play(match, "HA LU EO SU  HO LO EK SO")
    assert match.game.scores == (2, 0, 2, 0)


def test_legacy_forehand_moves_on_one_seat_each_deal_and_into_the_next_round():
    match, forehands = Match(Watten, 4, {"preset": "legacy"}), [0]
    for _ in random_steps(match, Chance(1)):
        forehands += [e.forehand for e in heard(match, 0, events.Dealt) if e.number > 1]
    following = match.game.next_options(match.options)
    assert [*forehands, following.forehand] == [n % 4 for n in range(len(forehands) + 1)]
    assert max(match.result.scores) == 12
    assert following.rounds == tuple(int(seat in match.result.winners) for seat in range(4))


def test_partners_pick_up_their_cards_after_the_naming():
    match = fours()
    assert [match.game.view(seat).hand is None for seat in range(4)] == [False, True, True, False]
    name(match, "9", "H")
    assert heard(match, 1, events.HandSeen) == [events.HandSeen(tuple(parse(WEAK)))]


def test_seers_show_their_cards_at_once_and_to_each_other_only():
    match = fours("tirol-blind")
    match.act(0, ShowCard(card("S9")))
    assert (match.game.view(3).shown, match.game.view(3).schlag) == ((None, None), None)
    match.act(3, ShowCard(card("H8")))
    for viewer in (0, 1, 2, 3, None):
        view, sees = match.game.view(viewer), viewer in (0, 3)
        told = (view.schlag, view.trump, view.powers, *view.shown)
        assert [value is not None for value in told] == [sees] * 5
        assert bool(heard(match, viewer, events.CardsShown)) == sees


def test_the_weli_is_no_schlag_where_it_is_a_kritischer():
    match = position("tirol-open", STRONG, WEAK, kritische=True)
    match.act(1, Keep())
    with pytest.raises(Refusal, match="Weli cannot be the Schlag"):
        match.act(0, NameSchlag(WELI_RANK))


def test_schoenere_by_agreement_has_the_same_dealer_deal_everyone_afresh():
    match = fours()
    before = [sorted(hand) for hand in match.game.hidden.hands]
    match.act(3, Ask("schoenere"))
    match.act(0, Answer("schoenere", True))
    assert all(sorted(new) != old for new, old in zip(match.game.hidden.hands, before, strict=True))
    assert (match.game.deal.dealer, match.game.deal.number) == (3, 1)


def test_a_seer_asks_for_schoenere_once_a_hand():
    match = fours("tirol-blind")
    match.act(0, Ask("schoenere"))
    match.act(3, Answer("schoenere", False))
    with pytest.raises(Refusal, match="already"):
        match.act(0, Ask("schoenere"))


def test_after_a_schlagtausch_the_dealer_gives_the_schlag_and_forehand_still_leads():
    match = fours("tirol-blind")
    match.act(0, Ask("schlagtausch"))
    match.act(3, Answer("schlagtausch", True))
    view = show(match, "SX", "E9").game.view(0)
    assert (view.schlag, view.trump, match.awaited()) == (3, 2, [0])


def test_a_raise_that_is_held_is_played_for():
    match = duel()
    match.act(0, Raise())
    assert (match.legal(0), list(match.legal(1))) == ((), [Hold(), Fold()])
    match.act(1, Hold())
    assert play(match, THREE_TRICKS).game.scores == (3, 0)


def test_a_fold_gives_the_raiser_the_old_stake():
    match = duel()
    match.act(0, Raise())
    match.act(1, Hold())
    play(match, "H9").act(1, Raise())
    match.act(0, Fold())
    assert match.game.scores == (0, 3)


def test_a_side_never_raises_twice_running():
    match = name(fours(), "9", "H")
    match.act(0, Raise())
    match.act(1, Hold())
    with pytest.raises(Refusal, match="raised last"):
        play(match, "E9 L7").act(2, Raise())


@pytest.mark.parametrize(
    ("preset", "scores", "stake"),
    [("tirol-open", (13, 9), 4), ("bavarian", (13, 12), 3)],
)
def test_a_side_that_is_gestrichen_alone_plays_for_more_or_gives_away_two(preset, scores, stake):
    held, folded = duel(preset, scores=scores), duel(preset, scores=scores)
    held.act(0, Hold())
    assert Raise() not in play(held, "E9").legal(1)
    assert held.game.deal.stake == stake
    folded.act(0, Fold())
    assert folded.game.scores == (scores[0], scores[1] + 2)


def test_with_a_small_lead_a_gestrichen_side_plays_for_two_and_only_the_other_may_raise():
    match = duel(scores=(13, 10))
    assert (match.game.deal.stake, Raise() in match.legal(0)) == (2, False)
    assert Raise() in play(match, "H9").legal(1)


def test_with_both_sides_gestrichen_the_stake_stays_two():
    match = duel("bavarian", scores=(13, 14))
    assert Raise() not in [*match.legal(0), *play(match, "E9").legal(1)]
    assert match.game.deal.stake == 2


@pytest.mark.parametrize(
    ("cut", "takers"), [("S8", []), ("HK S8", [2]), ("HK S7 S8", [2, 3]), ("HK S7 E7", [2, 3, 2])]
)
def test_kritische_at_the_cut_go_to_cutter_and_dealer_in_turn(cut, takers):
    game = position("bavarian", "", "", "", "", cut=cut).game
    assert game.deal.licked == tuple(zip(takers, parse(cut), strict=False))
    game.invariant()


def test_a_maschine_wins_two_at_once_unless_the_table_plays_on():
    assert position("bavarian", "", "HK S7 E7").game.scores == (0, 2)
    assert position("bavarian", "", "HK S7 E7", maschine=False).game.scores == (0, 0)


def threes(scores):
    match = position("tirol-open", WEAK, "H9 E9 E7 E8 EX", "S9 S7 S8 SX SU", scores=scores)
    return name(match, "9", "H")


SHARED_TRICKS = "L7 H9 S7  E9 S8 L8  E7 S9 LX"


def test_of_three_the_pair_adds_its_tricks_and_each_scores_the_stake():
    assert play(threes((0, 0, 0)), SHARED_TRICKS).game.scores == (0, 2, 2)


@pytest.mark.parametrize(("scores", "winners"), [((13, 13, 14), [2]), ((13, 13, 13), [1, 2])])
def test_of_two_who_reach_the_target_together_the_higher_wins(scores, winners):
    assert play(threes(scores), SHARED_TRICKS).result.winners == winners


def test_of_three_a_side_is_gestrichen_if_one_member_is():
    assert threes((10, 0, 13)).game.gestrichen == (False, True, True)


def test_forehand_alone_may_name_both():
    match = position("tirol-open", STRONG, WEAK, "", forehand_names_both=True)
    assert name(match, "9", "H").game.deal.namers == (0, 0)


def test_a_resignation_gives_the_round_to_the_other_team():
    match = fours("legacy", scores=(10, 0, 10, 0))
    match.enter(log.Resign(0, 2))
    assert match.result.winners == [1, 3]
    assert match.game.next_options(match.options).rounds == (0, 1, 0, 1)
