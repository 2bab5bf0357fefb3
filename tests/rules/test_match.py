import pytest

from tavola import Match, Refusal
from tavola.rules import log
from tests.support.cards import Cards, Drew, Lay, Rang


def test_a_refused_action_changes_nothing():
    match = Match(Cards, 2)
    before = match.snapshot()
    with pytest.raises(Refusal, match="not your move"):
        match.act(1, Lay(0))
    assert match.snapshot() == before


def test_an_offer_of_actions_holds_only_for_its_seat_and_position():
    match = Match(Cards, 2)
    action = match.offer_actions(0)[0]
    with pytest.raises(Refusal):
        match.act(1, action)
    match.act(0, action)
    with pytest.raises(Refusal):
        match.act(0, action)


def test_a_games_own_check_is_asked_even_about_an_action_that_was_offered():
    class Strict(Cards):
        def check(self, seat, action):
            raise Refusal("Never.")

    match = Match(Strict, 2)
    with pytest.raises(Refusal, match="Never"):
        match.act(0, match.offer_actions(0)[0])


def test_an_event_reaches_only_its_audience():
    match = Match(Cards, 2)
    play = match.act(0, Lay(0))
    assert play.events(0) == [Drew(0, match.game.hands[0][0])]
    assert play.events(1) == play.events(None) == [Drew(0)]


def test_a_restored_match_draws_what_the_first_would_have():
    match = Match(Cards, 2, seed=3)
    match.act(0, Lay(0))
    restored = Match.restore(Cards, 2, {}, match.seed, match.snapshot())
    match.act(1, Lay(0))
    restored.act(1, Lay(0))
    assert restored.snapshot() == match.snapshot()


def test_a_timer_fires_once_when_its_time_has_passed():
    match = Match(Cards, 2, {"timer_s": 30})
    assert match.advance(29) == []
    assert [play.events(None) for play in match.advance(100)] == [[Rang()]]


def test_a_team_resigns_together():
    match = Match(Cards, 4, {"teams": True})
    match.enter(log.Resign(0, 2))
    assert match.result.winners == [1, 3]


def test_a_game_of_three_goes_on_after_one_resigns():
    match = Match(Cards, 3)
    match.enter(log.Resign(0, 2))
    assert match.result is None


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [(5, {}, "1 to 4 players"), (2, {"move": 1}, "`move`"), (2, {"moves": "x"}, "moves")],
)
def test_a_bad_size_or_option_is_refused_with_the_reason(players, options, reason):
    with pytest.raises(Refusal, match=reason):
        Match(Cards, players, options)


def test_a_number_that_no_snapshot_could_hold_is_refused():
    with pytest.raises(Refusal, match="64 bits"):
        Match(Cards, 2).read_action({"type": "lay", "slot": 10**30})
    with pytest.raises(Refusal, match="64 bits"):
        Match(Cards, 2, {"moves": 10**30})
