from collections import Counter
from typing import get_args

import pytest

from tavola.games.brawl.rules.actions import (
    AddBase,
    Choose,
    Discard,
    Draw,
    PlayOnBase,
    PlayOnSide,
    Reconsider,
    Take,
)
from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.characters import DECKS, Character
from tavola.games.brawl.rules.game import Brawl
from tavola.rules import Chance, Emote, Match, Result, log
from tests.games.brawl.positions import base, dealt, position, refusal


def counting_down():
    match = Match(Brawl)
    match.act(0, Choose("tess"))
    match.act(1, Choose("rent"))
    return match


def test_there_are_fifteen_decks_of_35_cards_but_for_sonia():
    sizes = {name: sum(deck.values()) for name, deck in DECKS.items()}
    assert len(sizes) == 15
    assert sizes == dict.fromkeys(get_args(Character), 35) | {"sonia": 32}


@pytest.mark.parametrize("character", DECKS)
def test_a_deck_deals_all_but_one_base_and_ends_with_three_freezes(character):
    match = dealt(character, character)
    while Draw() in match.legal(0):
        match.act(0, Draw())
        match.act(0, Discard())
    drawn = match.game.fighters[0].discard
    assert Counter([*drawn, Card.BASE]) == DECKS[character]
    assert drawn[-3:] == [Card.FREEZE] * 3
    assert "deck is empty" in refusal(match, 0, Draw())


def test_the_row_opens_with_an_empty_base_of_each_seat():
    assert dealt().game.bases == [base("||", id=1, owner=0), base("||", id=2, owner=1)]


def test_a_character_may_be_changed_until_both_have_one():
    match = Match(Brawl)
    match.act(0, Choose("tess"))
    match.act(0, Choose("gina"))
    assert (match.game.fighters[0].character, match.awaited()) == ("gina", [1])
    match.act(1, Choose())
    assert match.game.fighters[1].character in DECKS
    assert refusal(match, 0, Choose("tess"))


def test_the_deal_comes_when_the_countdown_ends():
    match = counting_down()
    match.advance(2.9)
    assert refusal(match, 0, Draw()) == "Wait for the deal."
    assert not match.game.underway()
    match.advance(0.2)
    assert match.legal(0) == match.legal(1) == [Draw()]
    assert match.game.underway()


def test_leaving_before_the_deal_forgets_the_character_and_stops_the_countdown():
    match = counting_down()
    match.enter(log.Leave(1.0, 1))
    match.advance(10)
    assert [fighter.character for fighter in match.game.fighters] == ["tess", None]
    assert match.game.phase == "choosing"


def test_leaving_after_the_deal_leaves_the_cards_as_they_lie():
    match = dealt()
    match.act(1, Draw())
    before = match.game.copy()
    match.enter(log.Leave(1.0, 1))
    assert match.game == before


def test_taking_a_discard_uncovers_the_one_below():
    match = dealt()
    for move in (Draw(), Discard(), Draw(), Discard()):
        match.act(0, move)
    lower, upper = match.game.fighters[0].discard
    match.act(0, Take())
    assert (match.game.fighters[0].hand, match.game.fighters[0].discard) == (upper, [lower])


def test_a_hand_holds_one_card():
    match = dealt()
    assert "pile is empty" in refusal(match, 0, Take())
    assert "no card" in refusal(match, 0, Discard())
    for move in (Draw(), Discard(), Draw()):
        match.act(0, move)
    assert "in your hand" in refusal(match, 0, Draw())
    assert "in your hand" in refusal(match, 0, Take())


def test_a_move_hits_the_base_it_named_though_the_row_has_shifted():
    match = position("||", "||", hand="red_hit", rival_hand="base")
    match.act(1, AddBase("left"))
    match.act(0, PlayOnSide(1, 0))
    assert [base.hits for base in match.game.bases] == [(0, 0), (1, 0), (0, 0)]


def test_a_move_at_a_cleared_base_misses_the_one_that_took_its_place():
    match = position("||", "||", hand="red_hit", rival_hand="clear")
    match.act(1, PlayOnBase(2))
    match.game.fighters[1].hand = Card.BASE
    match.act(1, AddBase("right"))
    assert "not in the row" in refusal(match, 0, PlayOnSide(2, 0))


def test_the_last_freeze_ends_the_round_and_the_rivals_comes_too_late():
    match = position("red_hit|freeze|", "red_hit|double|", hand="freeze", rival_hand="freeze")
    match.act(0, PlayOnBase(2))
    assert match.result == Result([0], [3, 0], "all_bases_frozen")
    assert match.game.fighters[0].hand is None
    assert "over" in refusal(match, 1, PlayOnBase(2))


def test_clearing_the_last_unfrozen_base_ends_the_round():
    match = position("|freeze|blue_hit", "red_hit||", hand="clear")
    match.act(0, PlayOnBase(2))
    assert match.result == Result([1], [0, 1], "all_bases_frozen")


def test_equal_totals_are_a_draw():
    match = position("|freeze|", "||", hand="freeze")
    match.act(0, PlayOnBase(2))
    assert match.result == Result([], [1, 1], "all_bases_frozen")


def test_a_rematch_keeps_the_characters_and_never_reuses_a_base_id():
    match = position("||", "||", hand="base")
    match.act(0, AddBase("left"))
    again = Match(Brawl, options=match.game.next_options(match.options), seed=1)
    assert [fighter.character for fighter in again.game.fighters] == ["chris", "hale"]
    assert [base.id for base in again.game.bases] == [4, 5]


def test_a_kept_character_may_be_given_up_once_during_the_countdown():
    match = Match(Brawl, options={"characters": ["tess", "rent"]})
    match.act(0, Reconsider())
    match.advance(10)
    match.act(0, Choose("alex"))
    assert (match.legal(0), match.legal(1)) == ([], [Reconsider()])
    match.advance(3)
    assert match.game.phase == "fighting"


def test_no_view_tells_the_order_of_a_deck():
    one, other = dealt(seed=1).game, dealt(seed=2).game
    assert one.decks != other.decks
    assert all(repr(one.view(seat)) == repr(other.view(seat)) for seat in (0, 1, None))


def test_a_guess_reshuffles_both_decks_above_their_freezes():
    game = dealt().game
    guess = game.resample(0, Chance(5))
    guess.invariant()
    assert guess.view(0) == game.view(0)
    assert guess.decks[0] != game.decks[0] and guess.decks[1] != game.decks[1]


def test_the_table_hears_when_a_deck_is_down_to_its_freezes_and_when_it_is_empty():
    match, heard = dealt(), {}
    while Draw() in match.legal(0):
        for _, emote in match.act(0, Draw()).emotes:
            heard[match.game.fighters[0].deck_size] = emote
        match.act(0, Discard())
    assert heard == {3: Emote.LOW_CARDS, 0: Emote.NO_CARDS}


def test_a_hand_can_be_pointed_at_only_while_it_holds_a_card():
    match = dealt()
    before = set(match.game.pieces(1))
    match.act(0, Draw())
    assert set(match.game.pieces(1)) - before == {1}
