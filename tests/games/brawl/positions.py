"""Positions in a line: `position("red_hit red_hit2 | hold | blue_hit", "||", hand="clear")`."""

import pytest

from tavola.games.brawl.rules.actions import Choose
from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.game import Brawl
from tavola.games.brawl.rules.row import Base
from tavola.rules import Match, Refusal


def cards(text):
    return tuple(map(Card, text.split()))


def base(text, id=1, owner=0):
    """Seat 0's side, the modifiers and seat 1's side, each from the bottom up."""
    first, modifiers, second = map(cards, text.split("|"))
    return Base.of(id, owner, (first, second), modifiers)


def dealt(first="chris", second="hale", seed=0):
    match = Match(Brawl, options={"countdown_s": 0}, seed=seed)
    match.act(0, Choose(first))
    match.act(1, Choose(second))
    return match


def position(*row, hand=None, rival_hand=None):
    """Bases have the ids 1, 2, 3 from the left, and belong to seats 0, 1, 0."""
    match = dealt()
    match.game.bases = [base(text, place + 1, place % 2) for place, text in enumerate(row)]
    match.game.next_base = len(row) + 1
    for fighter, card in zip(match.game.fighters, (hand, rival_hand), strict=True):
        fighter.hand = card and Card(card)
    return match


def refusal(match, seat, move):
    """The reason why the move is refused, having made sure that it changes nothing."""
    before = match.snapshot()
    with pytest.raises(Refusal) as refused:
        match.act(seat, move)
    assert match.snapshot() == before
    assert move not in match.legal(seat)
    return refused.value.message
