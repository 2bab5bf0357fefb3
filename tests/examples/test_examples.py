import pytest

from tavola import Match, Refusal
from tavola.catalog.loading import load_module
from tests.kit.games import EXAMPLES, TICTACTOE

tictactoe, hoax, minds = (
    load_module(EXAMPLES / f"{name}.py") for name in ("tictactoe", "hooks/hoax", "great_minds")
)


def test_tic_tac_toe_is_under_fifty_lines():
    assert len(TICTACTOE.read_text().splitlines()) < 50


def test_three_in_a_row_wins():
    match = Match(tictactoe.TicTacToe)
    for number, square in enumerate([0, 2, 1, 4, 8, 6]):
        match.act(number % 2, tictactoe.Mark(square))
    assert match.result.winners == [1]


def hoax_with(*cards):
    match = Match(hoax.Hoax, players=len(cards))
    match.game.cards[: len(cards)] = cards
    return match


def test_only_the_spy_sees_the_card_that_it_peeks_at():
    match = hoax_with("spy", "thief", "banker")
    match.act(0, hoax.Claim("spy", target=1))
    match.act(2, hoax.Allow(1))
    play = match.act(1, hoax.Allow(1))
    assert [play.events(seat)[0].card for seat in (0, 2, None)] == ["thief", None, None]
    assert [match.game.view(seat).players[1].card for seat in (0, 2)] == ["thief", None]


@pytest.mark.parametrize(("card", "coins"), [("thief", [0, 0, 1]), ("banker", [3, 0, 0])])
def test_anyone_may_challenge_out_of_turn_and_whoever_was_right_gains(card, coins):
    match = hoax_with(card, "spy", "spy")
    match.act(0, hoax.Claim("banker"))
    match.act(2, hoax.Challenge(1))
    assert (match.game.coins, match.awaited()) == (coins, [1])


def test_a_late_challenge_does_not_hit_the_next_claim():
    match = hoax_with("spy", "spy", "spy")
    match.act(0, hoax.Claim("banker"))
    match.act(1, hoax.Challenge(1))
    match.act(1, hoax.Claim("banker"))
    with pytest.raises(Refusal):
        match.act(2, hoax.Challenge(1))


def test_answers_stay_secret_until_all_are_in_and_match_in_any_case():
    match = Match(minds.GreatMinds, players=3)
    match.act(2, minds.Answer("Ice  cream"))
    match.act(0, minds.Answer("snow"))
    assert "cream" not in repr(match.game.view(1))
    match.act(1, minds.Answer(" ice CREAM"))
    assert match.game.scores == [0, 1, 1]


def test_a_round_ends_after_thirty_seconds_without_the_slow():
    match = Match(minds.GreatMinds, players=3, options={"rounds": 1})
    match.act(0, minds.Answer("tea"))
    match.act(1, minds.Answer("tea"))
    match.advance(29.9)
    assert match.result is None
    match.advance(0.2)
    assert match.result.winners == [0, 1]


@pytest.mark.parametrize("text", ["  ", "x" * 41])
def test_an_empty_or_overlong_answer_is_refused(text):
    with pytest.raises(Refusal):
        Match(minds.GreatMinds).act(0, {"type": "answer", "text": text})
