import pytest

from tavola.games.brawl.rules.actions import AddBase, Discard, PlayOnBase, PlayOnSide
from tavola.games.brawl.rules.cards import Card
from tests.games.brawl.positions import base, cards, position, refusal

IN_DECKS = [card for card in Card if card.kind != "press" or not card.color]


def fitting(move, *row):
    return {card for card in IN_DECKS if move in position(*row, hand=card).legal(0)}


@pytest.mark.parametrize(
    ("side", "followers"),
    [
        ("", "red_hit green_hit blue_hit"),
        ("red_hit", "red_hit red_hit2 red_block"),
        ("green_hit green_hit2", "green_hit green_hit2 green_block"),
        ("blue_hit blue_block", "press"),
        ("blue_hit blue_block blue_press", "blue_hit"),
    ],
)
def test_either_side_takes_only_what_follows_its_top_card(side, followers):
    assert fitting(PlayOnSide(1, 0), f"{side}||") == set(cards(followers))
    assert fitting(PlayOnSide(1, 1), f"||{side}") == set(cards(followers))


@pytest.mark.parametrize("modifiers", ["", "hold", "null press"])
def test_a_base_takes_any_modifier_at_any_time(modifiers):
    expected = set(cards("press hold null double reverse freeze"))
    assert fitting(PlayOnBase(1), f"|{modifiers}|") == expected


@pytest.mark.parametrize("move", [PlayOnBase(1), PlayOnSide(1, 0), PlayOnSide(1, 1)])
def test_a_frozen_base_takes_nothing(move):
    assert fitting(move, "red_hit | freeze |", "||") == set()


def test_only_a_base_extends_the_row():
    assert fitting(AddBase("left"), "||") == {Card.BASE}


def test_a_press_takes_the_colour_of_the_block_under_it():
    match = position("green_hit green_block ||", hand="press")
    match.act(0, PlayOnSide(1, 0))
    assert match.game.bases[0].top(0) is Card.GREEN_PRESS


@pytest.mark.parametrize(("end", "ids"), [("left", [3, 1, 2]), ("right", [1, 2, 3])])
def test_a_new_base_goes_at_an_end_and_belongs_to_its_player(end, ids):
    match = position("||", "||", rival_hand="base")
    match.act(1, AddBase(end))
    assert [base.id for base in match.game.bases] == ids
    assert match.game.bases[ids.index(3)] == base("||", id=3, owner=1)


def test_frozen_bases_count_towards_the_three():
    match = position("|freeze|", "||", "|freeze|", hand="base")
    assert match.legal(0) == [Discard()]


@pytest.mark.parametrize(
    ("row", "clearable"),
    [
        (["||"], []),
        (["||", "||"], [1, 2]),
        (["||", "||", "||"], [1, 3]),
        (["|hold|", "||"], [2]),
        (["|hold null|", "|hold press|"], [1, 2]),
        (["|freeze|", "||"], [2]),
    ],
)
def test_a_clear_takes_an_end_base_that_is_not_alone_held_or_frozen(row, clearable):
    match = position(*row, hand="clear")
    assert match.legal(0) == [*map(PlayOnBase, clearable), Discard()]


def test_a_cleared_base_leaves_the_game_with_its_piles_and_the_clear():
    match = position("red_hit | null | blue_hit", "||", hand="clear")
    match.act(0, PlayOnBase(1))
    assert match.game.bases == [base("||", id=2, owner=1)]
    assert (match.game.fighters[0].hand, match.game.fighters[0].discard) == (None, [])


@pytest.mark.parametrize(
    ("text", "owner", "leader", "worth"),
    [
        ("red_hit red_hit2 red_block | null press reverse double freeze | red_hit", 1, 1, 2),
        ("red_hit red_hit2 red_block || blue_hit blue_hit", 1, 0, 1),
        ("red_hit red_block red_press || blue_hit", 1, 1, 1),
        ("||", 0, 0, 1),
        ("||", 1, 1, 1),
        ("red_hit | reverse | red_hit", 0, 0, 1),
        ("red_hit | reverse |", 0, 1, 1),
        ("red_hit | reverse reverse |", 1, 0, 1),
        ("red_hit | null press |", 1, 0, 1),
        ("red_hit | double press reverse press double |", 1, 0, 2),
        ("red_hit | double hold double |", 1, 0, 4),
        ("red_hit | null double |", 1, 0, 0),
    ],
)
def test_a_base_is_scored_by_its_hits_and_the_modifiers_in_force(text, owner, leader, worth):
    scored = base(text, owner=owner)
    assert (scored.leader, scored.worth) == (leader, worth)


@pytest.mark.parametrize(
    ("hand", "move", "reason"),
    [
        ("blue_hit", PlayOnSide(1, 0), "only a red hit or block"),
        ("red_hit2", PlayOnSide(1, 1), "empty side"),
        ("red_hit", PlayOnSide(2, 0), "blocked"),
        ("red_hit", PlayOnSide(3, 0), "frozen"),
        ("red_hit", PlayOnSide(9, 0), "not in the row"),
        ("red_hit", PlayOnSide(1, -1), "sides are 0 and 1"),
        ("red_hit", PlayOnSide(1, 2), "sides are 0 and 1"),
        ("red_hit", PlayOnBase(1), "Only a modifier"),
        ("clear", PlayOnBase(1), "hold"),
        ("clear", PlayOnBase(2), "middle"),
        ("base", AddBase("left"), "three bases"),
        (None, PlayOnBase(1), "no card"),
    ],
)
def test_a_refused_play_says_why(hand, move, reason):
    match = position("red_hit | hold |", "red_hit red_block ||", "|freeze|", hand=hand)
    assert reason in refusal(match, 0, move)
