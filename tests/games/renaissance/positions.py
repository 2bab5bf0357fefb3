"""Positions to start a test from."""

from tavola import Chance, Match, Refusal
from tavola.games.renaissance.rules import Renaissance, warehouse
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.components import CARDS, LEADERS, PILE_AT, SECTIONS, pile_of

SERVANT_DISCOUNT, SHIELD_DISCOUNT, GOLD_DISCOUNT = 1, 2, 4
STONE_DEPOT, GOLD_DEPOT = 5, 8
WHITE_SERVANT, WHITE_GOLD = 9, 12
SHIELD_POWER = 13
FULL = {"gold": 3, "servant": 2, "shield": 1}
SIX_CARDS = [[1, 17, 33], [2, 18], [3]]


def clear(game, order=None):
    """The first turn, with empty boards and two leaders each that no test gives out."""
    game.order = order or sorted(game.order)
    game.turn, game.phase, game.round = game.order[0], "start", 1
    spare = [2, 3, 6, 7, 10, 11, 14, 15]
    for seat in game.order:
        game.hands[seat] = [spare.pop(), spare.pop()]
        game.boards[seat].faith = 0
    return game


def position(players=2, **first_board):
    """Seats play in the order of their numbers, and seat 0 is to move."""
    match = Match(Renaissance, players, seed=1)
    furnish(clear(match.game), 0, **first_board)
    return match


def furnish(game, seat, stored=None, strongbox=None, slots=(), leaders=(), hand=None, faith=0):
    board = game.boards[seat]
    board.leaders, board.strongbox, board.faith = [*leaders], dict(strongbox or {}), faith
    for leader in leaders:
        if LEADERS[leader].ability == "depot":
            warehouse.open_depot(board.warehouse, LEADERS[leader].resource)
    for resource, count in (stored or {}).items():
        for _ in range(count):
            assert warehouse.add(board.warehouse, resource) is not None
    for slot, cards in enumerate(slots):
        board.slots[slot] = [*cards]
        for card in cards:
            game.piles[pile_of(card)].remove(card)
    if hand is not None:
        game.hands[seat] = [*hand]
    for section in SECTIONS[len(board.tiles) :]:
        if faith >= section.pope:
            for other in game.boards:
                other.tiles.append(other.faith >= section.start)
    game.tally()


def hold(game, *marbles):
    game.phase, game.marbles = "marbles", [*marbles]


def offer(game, card, slot=0):
    """Bring a card to the top of its pile, and give the action that buys it."""
    pile = game.piles[pile_of(card)]
    pile.remove(card)
    pile.append(card)
    return do.BuyCard(CARDS[card].level, CARDS[card].colour, slot)


def leave_only(game, *cards):
    """These are the last cards of their colour."""
    for (_, colour), index in PILE_AT.items():
        if colour == CARDS[cards[0]].colour:
            game.piles[index] = [card for card in cards if pile_of(card) == index]


def end_turn(match):
    """End the turn as though its main action had been taken."""
    match.game.phase = "end"
    return match.act(match.game.turn, do.EndTurn())


def shelves(game, seat=0):
    return [(place.resource, place.count) for place in game.boards[seat].warehouse]


def refusal(match, action, seat=0):
    """The sentence that refuses the action, which must have changed nothing."""
    before = match.snapshot()
    try:
        match.act(seat, action)
    except Refusal as refused:
        assert refused.code == "illegal"
        assert match.snapshot() == before
        return refused.message
    raise AssertionError(f"{action} was accepted")


def wander(players, seed, options=None):
    """Each position of a game that is random but for its liking for cards and leaders."""
    match, chance = Match(Renaissance, players, options, seed), Chance(seed, 99)
    while not match.result:
        yield match
        legal = match.legal(match.game.turn)
        liked = [a for a in legal if isinstance(a, do.BuyCard | do.ActivateLeader)]
        mild = [a for a in legal if not isinstance(a, do.DiscardLeader | do.DiscardMarble)]
        match.act(match.game.turn, chance.choice(liked or (mild if chance.below(20) else legal)))
