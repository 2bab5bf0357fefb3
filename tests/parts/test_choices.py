import pickle
from itertools import combinations
from typing import Annotated

import pytest
from msgspec import Meta, json

from tavola import Chance, Choice, Match, Refusal, Seat
from tavola.parts import Hand, PerSeat, Tabletop, anything, each, move, series, several


class Shop(Tabletop):
    players = range(3, 4)
    hands: PerSeat[Hand[int]] = each(Hand([1, 1, 2, 3, 9]))
    last: list[int] = []

    def begin(self):
        self.take_turns(self.pay, self.give, self.climb, self.shout, self.wait)

    def hand(self, seat):
        """Pay from your hand."""
        return self.hands[seat]

    def is_exact(self, price, coins):
        """Pay exactly."""
        return sum(coins) == price

    @move(price=[4, 8, 99], coins=several(hand, 1, 3), when=is_exact)
    def pay(self, seat, price: int, coins: list[int]):
        """{seat} pays {price}."""
        self.last = coins

    def receivers(self, seat, coin):
        return [None] if coin == 9 else self.others(seat)

    @move(coin=hand, to=receivers)
    def give(self, seat, coin: int, to: Seat | None):
        """{seat} gives {to} a coin."""

    def higher(self, rungs):
        return [*range(max(rungs, default=0) + 1, 4), *([None] if rungs else [])]

    @move(rungs=series(higher))
    def climb(self, seat, rungs: list[int]):
        self.last = rungs

    @move(words=anything(["hello"]))
    def shout(self, seat, words: Annotated[str, Meta(max_length=5)]):
        """{seat}: {words}"""

    @move(minutes=range(1, 3))
    def wait(self, seat, minutes: int):
        pass


def following(kind, *chosen):
    return Match(Shop).game.next_choice(0, kind, chosen)


def refusal(action):
    with pytest.raises(Refusal) as refused:
        Match(Shop).act(0, action)
    return refused.value.message


def test_only_moves_of_one_choice_are_listed():
    game = Match(Shop).game
    assert game.legal(0) == [Shop.Wait(1), Shop.Wait(2)]
    assert game.open_actions(0) == [Shop.Pay, Shop.Give, Shop.Climb, Shop.Shout]
    assert (game.legal(1), game.open_actions(1), game.samples(1, Chance(0))) == ([], (), ())


def test_only_values_that_can_be_completed_are_offered():
    assert following(Shop.Pay).values == [4]
    assert following(Shop.Pay, 4) == Choice("coins", [1, 2, 3], "Pay from your hand.", "hands.0")
    assert following(Shop.Pay, 4, 1).values == [1, 2, 3]
    assert following(Shop.Pay, 4, 3, 1).values == [None]
    assert following(Shop.Pay, 4, 3, 1, None) == Shop.Pay(4, [1, 3])
    assert following(Shop.Pay, 4, 2, 1, 1) == Shop.Pay(4, [1, 1, 2])


def test_a_choice_that_does_not_apply_is_not_asked():
    assert following(Shop.Give, 2).values == [1, 2]
    assert following(Shop.Give, 9) == Shop.Give(9)


def test_a_series_ends_by_itself_or_when_the_player_stops():
    assert following(Shop.Climb, 1).values == [2, 3, None]
    assert following(Shop.Climb, 1, None) == Shop.Climb([1])
    assert following(Shop.Climb, 1, 3) == Shop.Climb([1, 3])


def test_a_series_that_could_go_on_for_ever_is_cut_off():
    class Endless(Shop):
        def higher(self, rungs):
            return [1, None]

    match = Match(Endless)
    assert match.game.next_choice(0, Endless.Climb, [1] * 200) == Endless.Climb([1] * 200)
    with pytest.raises(Refusal):
        match.act(0, Endless.Climb([1] * 201))


def test_free_text_is_held_to_its_type_alone():
    assert following(Shop.Shout) == Choice("words", ["hello"], free=True)
    assert following(Shop.Shout, "oi") == Shop.Shout("oi")
    assert "length <= 5" in refusal({"type": "shout", "words": "too long"})


@pytest.mark.parametrize(
    "chosen", [[5], ["4"], [4.0], [None], [[4]], [{}], [8], [4, 9], [4, True], [4, 3, 1, None, 1]]
)
def test_wrong_values_from_a_client_are_refused(chosen):
    with pytest.raises(Refusal):
        following(Shop.Pay, *chosen)


def test_a_refusal_says_which_choice_was_wrong():
    assert refusal(Shop.Pay(5, [2, 3])) == "Your choice of price is not allowed."
    assert (
        refusal(Shop.Pay(4, [2, 2])) == "Your choice of coins is not allowed. Pay from your hand."
    )
    assert refusal(Shop.Pay(4, [9])) == "Your choice of coins is not allowed. Pay exactly."
    assert refusal(Shop.Climb([2, 1])) == refusal(Shop.Climb([]))


def walk(game, kind, chosen=()):
    step = game.next_choice(0, kind, chosen)
    if not isinstance(step, Choice):
        return {json.encode(step)}
    return set().union(*(walk(game, kind, (*chosen, value)) for value in step.values))


def test_listing_walking_drawing_and_checking_agree():
    game, chance = Match(Shop).game, Chance(0)
    listed = list(game.all_actions(0))
    encoded = {json.encode(action) for action in listed}
    assert len(listed) == len(encoded) == 2 + 2 + 7 + 7 + 1
    assert set().union(*(walk(game, kind) for kind in Shop.actions)) == encoded
    assert {json.encode(game.random_action(0, chance)) for _ in range(1500)} == encoded
    assert [*game.legal(0), *game.samples(0, chance)] == listed
    for coins in combinations([1, 1, 2, 2, 3, 4], 2):
        action = Shop.Pay(4, list(coins))
        assert action in listed or refusal(action)


def test_the_order_of_several_does_not_reach_the_rules():
    match = Match(Shop)
    match.act(0, {"type": "pay", "price": 4, "coins": [3, 1]})
    assert (match.game.last, match.seq) == ([1, 3], 2)


def test_everyone_hears_only_the_choices_that_the_sentence_names():
    [event] = Match(Shop).act(0, Shop.Give(3, to=2)).events(None)
    assert (event.text, event.values) == ("{seat} gives {to:seat} a coin.", {"to": 2})


def test_a_subclass_may_override_what_a_move_offers():
    class Strict(Shop):
        def receivers(self, seat, coin):
            return [self.next_seat(seat)]

    assert Match(Strict).game.next_choice(0, Strict.Give, [9]).values == [1]
    assert len(Strict.actions) == len(Shop.actions)


def test_states_views_and_actions_can_be_sent_to_a_bots_process():
    game = Match(Shop).game
    sent = game, game.view(0), Shop.Pay(4, [1, 3])
    assert pickle.loads(pickle.dumps(sent)) == sent
