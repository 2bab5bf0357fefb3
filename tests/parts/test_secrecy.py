"""Forgetting is safe; tracking is not."""

from typing import NamedTuple

import pytest

from tavola import Match
from tavola.parts import (
    Bag,
    Cup,
    Deck,
    Discards,
    Hand,
    PerSeat,
    Row,
    Secret,
    Tabletop,
    each,
    move,
    rotate,
)
from tavola.parts.cards import PACK_32, Card
from tests.parts.sandbox import Sandbox, do, guesses, sent, start


class Letters(Sandbox):
    deck: Deck[str] = Deck(list("aabcdefgh"))
    hands: PerSeat[Hand[str]]
    table: Discards[str]
    bag: Bag[str]


def dealt(*hands, seed=0):
    game = start(Letters, seed=seed)
    for seat, hand in enumerate(hands):
        do(game, lambda g, seat=seat, hand=hand: g.deck.move(*hand, to=g.hands[seat]))
    return game


def test_a_seat_sees_its_own_hand_and_only_the_size_of_the_rest():
    game = dealt("ba", "c")
    assert game.view(0).hands == [["a", "b"], [None], []]
    assert game.view(None).hands == [[None, None], [None], []]
    assert game.view(0).deck == [None] * 6


def test_a_deck_starts_shuffled():
    assert len({tuple(start(Letters, seed=seed).deck) for seed in range(5)}) == 5


def test_a_peeked_card_is_followed_into_a_hand():
    game = dealt()
    top = game.deck.top
    play = do(game, lambda g: (g.deck.show_at(-1, to=2), g.deck.deal(g.hands[0], 2)))
    assert [game.view(seat).hands[0] for seat in (1, 2)] == [[None, None], [top, None]]
    assert [play.events(seat)[1].pieces for seat in (1, 2)] == [[None, None], [top, None]]
    assert all(top in guess.hands[0] for guess in guesses(game, 2))


def test_a_shuffle_wipes_what_anyone_knew_and_no_id_follows_a_piece():
    heard = set()
    for seed in range(8):
        game = dealt()
        do(game, lambda g: g.deck.show_all())
        play = do(game, lambda g: g.deck.shuffle(), seed)
        assert game.view(0).deck == [None] * 9
        heard.add(sent(game, 0, play))
    assert len(heard) == 1


@pytest.mark.parametrize("viewer", [1, 2, None])
def test_nobody_learns_whether_the_card_that_left_unseen_was_the_one_they_knew(viewer):
    def after_discarding(card):
        game = dealt("bc")
        do(game, lambda g: g.hands[0].show("b", to=1))
        return sent(game, viewer, do(game, lambda g: g.hands[0].move(card, to=g.deck)))

    assert after_discarding("b") == after_discarding("c")


def test_a_card_played_face_up_does_not_tell_whether_its_twin_is_left():
    def after_playing_from(hand):
        game = dealt(hand)
        do(game, lambda g: g.hands[0].show("a", to=1))
        return sent(game, 1, do(game, lambda g: g.hands[0].move("a", to=g.table)))

    assert after_playing_from("aa") == after_playing_from("ab")


def test_a_guess_does_not_tell_what_another_seat_remembers():
    def after_showing(card):
        game = dealt("bc")
        do(game, lambda g: g.hands[0].show(card, to=1))
        return sent(game, 2, do(game, lambda g: g.hands[0].move("b", to=g.table)))

    assert after_showing("b") == after_showing("c")


def test_the_place_of_a_known_card_in_a_hand_does_not_tell_the_rank_of_the_rest():
    def with_hand(hand):
        game = dealt(hand)
        shown = sent(game, 1, do(game, lambda g: g.hands[0].show("d")))
        return shown, sent(game, 1, do(game, lambda g: g.hands[0].move("d", to=g.table)))

    assert with_hand("bcd") == with_hand("dgh")


def test_a_hand_goes_onto_a_deck_in_no_telling_order():
    tops = set()
    for seed in range(20):
        game = dealt("bcd")
        do(game, lambda g: g.hands[0].move_all(to=g.deck), seed)
        tops.add(game.deck.top)
    assert tops == set("bcd")


def test_searching_a_deck_does_not_tell_where_the_card_lay():
    heard = set()
    for seed in range(8):
        game = dealt(seed=seed)
        heard.add(sent(game, 0, do(game, lambda g: g.deck.move("e", to=g.hands[0]))))
    assert len(heard) == 1


def test_whoever_passes_cards_on_remembers_them():
    game = dealt("bc", "d")
    do(game, lambda g: rotate(g.hands))
    assert game.view(0).hands == [[], ["b", "c"], [None]]
    assert game.view(2).hands == [[], [None, None], ["d"]]


def test_a_bag_is_shaken():
    game = dealt("b")
    do(game, lambda g: (g.hands[0].move("b", to=g.table), g.table.move_all(to=g.bag)))
    assert game.view(0).bag == [None]
    assert all(list(guess.bag) == ["b"] for guess in guesses(game, 1))


class Loot(NamedTuple):
    back: str
    worth: int


class TwoBacks(Sandbox):
    gold: Deck[Loot] = Deck([Loot("gold", worth) for worth in range(4)])
    iron: Deck[Loot] = Deck([Loot("iron", worth) for worth in range(4)])
    hands: PerSeat[Hand[Loot]]


def test_a_guess_swaps_only_pieces_with_the_same_back():
    game = start(TwoBacks)
    play = do(game, lambda g: (g.iron.deal(g.hands[0], 2), g.gold.deal(g.hands[0])))
    assert game.view(1).backs["hands.0"] == ["gold", "iron", "iron"]
    assert play.events(1)[0].backs == ["iron", "iron"]
    hands = {tuple(guess.hands[0]) for guess in guesses(game, 1)}
    assert {tuple(loot.back for loot in hand) for hand in hands} == {("gold", "iron", "iron")}
    assert len(hands) > 10


class OwnDecks(Sandbox):
    decks: PerSeat[Deck[int]]
    hands: PerSeat[Hand[int]]

    def begin(self):
        for seat in self.seats:
            self.decks[seat].add(*range(10 * seat, 10 * seat + 5))
            self.decks[seat].shuffle()
            self.decks[seat].deal(self.hands[seat], 2)


def test_a_guess_keeps_apart_the_piles_that_were_never_mixed():
    hands = [guess.hands[1] for guess in guesses(start(OwnDecks), 0)]
    assert {card for hand in hands for card in hand} == set(range(10, 15))


class Tricks(Sandbox):
    deck: Deck[Card] = Deck(PACK_32)
    hands: PerSeat[Hand[Card]]
    racks: PerSeat[Row[Card]] = each(Row(seen_by="others"))


def test_a_guess_gives_nobody_a_suit_that_they_lack():
    game = start(Tricks, players=4)
    for seat in game.seats:
        do(game, lambda g, s=seat: g.deck.move(*PACK_32[8 * s : 8 * s + 8], to=g.hands[s]))
    do(game, lambda g: (g.hands[1].lacks(suit="spades"), g.hands[2].lacks(suit="spades")))
    for guess in guesses(game, 0):
        assert list(guess.hands[3]) == list(game.hands[3])
        guess.invariant()
    assert len({tuple(guess.hands[1]) for guess in guesses(game, 0)}) > 50


def test_what_a_hand_lacks_is_forgotten_when_it_draws():
    game = start(Tricks)
    do(game, lambda g: (g.deck.move(PACK_32[0], to=g.hands[1]), g.hands[1].lacks(suit="spades")))
    do(game, lambda g: g.deck.deal(g.hands[1]))
    assert any(card.suit == "spades" for guess in guesses(game, 0) for card in guess.hands[1])


def test_a_hint_stays_with_its_card_and_spectators_see_no_more_than_the_owner():
    game = start(Tricks)
    do(game, lambda g: g.deck.deal(g.racks[0], 3))
    suit = game.racks[0][2].suit
    do(game, lambda g: (g.racks[0].point_out(suit=suit), g.racks[0].move_at(0, to=g.deck)))
    assert game.view(0).racks[0] == game.view(None).racks[0] == [None, None]
    assert game.view(1).racks[0] == list(game.racks[0])
    assert {guess.racks[0][1].suit for guess in guesses(game, 0)} == {suit}
    assert len({guess.racks[0][1].rank for guess in guesses(game, 0)}) > 4


class Hidden(Sandbox):
    cups: PerSeat[Cup] = each(Cup(2))
    bids: PerSeat[Secret[int]]
    code: Secret[str]


def test_dice_under_a_cup_are_guessed_until_they_are_shown():
    game = start(Hidden)
    play = do(game, lambda g: g.cups[0].roll())
    assert [play.events(seat)[0].faces for seat in (0, 1)] == [list(game.cups[0]), [None, None]]
    assert {guess.cups[0][0] for guess in guesses(game, 1)} == {1, 2, 3, 4, 5, 6}
    do(game, lambda g: g.cups[0].show(to=1))
    assert {guess.cups[0].total for guess in guesses(game, 1)} == {game.cups[0].total}
    assert game.view(2).cups[0] == [None, None]


def test_a_secret_is_guessed_from_the_values_that_it_could_have():
    game = start(Hidden)
    do(game, lambda g: (g.bids[0].keep(2, among=range(4)), g.code.draw("xyz")))
    assert [game.view(seat).bids[0] for seat in (0, 1)] == [2, None]
    assert {guess.bids[0].value for guess in guesses(game, 1)} == {0, 1, 2, 3}
    assert {guess.code.value for guess in guesses(game, 0)} == set("xyz")
    do(game, lambda g: g.code.show())
    assert game.view(None).code == game.code.value


class Duel(Tabletop):
    deck: Deck[int] = Deck([1, 2, 3, 4, 5, 6])
    hands: PerSeat[Hand[int]]
    shown: Row[int]

    def begin(self):
        self.deck.deal(self.hands, 2)
        self.together(self.seats, self.commit)
        self.react(self.seats, self.trump).otherwise(self.end)

    @move(card=lambda self, seat: self.hands[seat])
    def commit(self, seat, card: int):
        """{seat} commits {card}."""
        self.hands[seat].move(card, to=self.shown)

    @move(when=lambda self, seat: 6 in self.hands[seat])
    def trump(self, seat):
        self.end(seat)


def duel(*hands):
    match = Match(Duel)
    for pile, hand in zip(match.game.hands, hands, strict=True):
        match.game.arrange(pile, hand)
    return match


def test_a_sealed_choice_is_told_to_nobody_and_redrawn_from_what_the_seat_could_have_chosen():
    def after_committing(card):
        match = duel([1, 2], [3, 4])
        return match, sent(match.game, 1, match.act(0, Duel.Commit(card)))

    match, heard = after_committing(1)
    assert heard == after_committing(2)[1]
    assert match.game.view(0).question.sealed == {"type": "commit", "card": 1}
    assert match.game.choosing_in_secret(1)
    committed = set()
    for guess in guesses(match.game, 1):
        match.game = guess
        match.act(1, Duel.Commit(3))
        committed.add(guess.shown[0])
    assert committed == {1, 2, 5, 6}


def test_a_window_is_offered_and_awaited_whether_or_not_the_seat_could_answer():
    def window(kept):
        match = duel([1, kept], [3, 4])
        match.act(0, Duel.Commit(1))
        play = match.act(1, Duel.Commit(3))
        assert match.awaited() == [0, 1]
        return sent(match.game, 1, play), len(match.legal(0))

    (heard_with, legal_with), (heard_without, legal_without) = window(6), window(2)
    assert heard_with == heard_without
    assert (legal_with, legal_without) == (2, 1)
