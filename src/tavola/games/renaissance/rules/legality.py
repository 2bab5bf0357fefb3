"""What the player whose turn it is may do, and the reason for all that they may not."""

from enum import StrEnum
from itertools import combinations, combinations_with_replacement, compress

from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.board import Board, covers
from tavola.games.renaissance.rules.components import (
    CARDS,
    COLOURS,
    LEADERS,
    LEVELS,
    PILE_AT,
    PILES,
    RESOURCES,
    SLOTS,
    STARTING_RESOURCES,
    Bag,
)
from tavola.games.renaissance.rules.development import bag_of
from tavola.games.renaissance.rules.market import COLUMNS, LINES
from tavola.games.renaissance.rules.position import Position
from tavola.rules import Action, Seat


class Reason(StrEnum):
    """The message of every refusal. None depends on anything that the seat cannot see."""

    NOT_YOUR_TURN = "It is not your turn."
    WRONG_PHASE = "You cannot do that at this point of your turn."
    WRONG_NUMBER = "That is not the number of resources that you start with."
    FAITH_CHOSEN = "Faith is not a resource: choose gold, a servant, a shield or stone."
    NOT_IN_HAND = "That leader is not in your hand."
    SAME_LEADER = "Choose two different leaders."
    NO_SUCH_LINE = "The market has rows 0 to 2 and columns 0 to 3."
    NO_SUCH_MARBLE = "You hold no such marble."
    NOTHING_TO_DISCARD = "That marble gives no resource to discard."
    NOT_A_WHITE_LEADER = "That is not one of your active leaders for white marbles."
    NO_SUCH_CARD = "No card is for sale there."
    CANNOT_AFFORD = "You cannot afford that card."
    NO_SLOT_FITS = "None of your slots can take a card of that level."
    WRONG_SLOT = "Level 1 goes on an empty slot, level 2 on a level 1, and level 3 on a level 2."
    NO_SUCH_SLOT = "Your slots are 0, 1 and 2."
    EMPTY_SLOT = "There is no card on that slot."
    ALREADY_PRODUCED = "You have used that power this turn."
    INPUT_LACKING = "You lack what that power needs. This turn's output cannot be spent yet."
    NOT_YOUR_LEADER = "That leader is not yours."
    LEADER_CANNOT_PRODUCE = "Only an active leader with a production power can produce."
    REQUIREMENT_UNMET = "You do not meet that leader's requirement."
    LEADER_IS_ACTIVE = "An active leader cannot be discarded."


# Actions are immutable, so the common ones are built once.
_TAKES = [do.TakeMarbles(line, index) for line, index in LINES]
_PLACES = [do.PlaceMarble(index) for index in range(COLUMNS)]
_DISCARDS = [do.DiscardMarble(index) for index in range(COLUMNS)]
_BUYS = [[do.BuyCard(level, colour, slot) for slot in SLOTS] for level, colour in PILES]
_BASE_POWERS = [
    (inputs, [do.ProduceBase(inputs, output) for output in RESOURCES])
    for inputs in combinations_with_replacement(RESOURCES, 2)
]
_END_TURN = do.EndTurn()


def legal(game: Position) -> list[Action]:
    board = game.board
    match game.phase:
        case "marbles":
            gifts = map(board.gifts, game.marbles)
            return [*_PLACES[: len(game.marbles)], *compress(_DISCARDS, gifts)]
        case "end":
            return [*_leader_actions(game), _END_TURN]
        case "start":
            stock = board.stock()
            main = [*_TAKES, *_purchases(game, stock), *_productions(game, stock)]
            return main + _leader_actions(game)
        case "producing":
            return [*_productions(game, board.stock()), *_leader_actions(game), _END_TURN]
        case "white":
            return [do.ConvertWhite(leader.id) for leader in board.leaders_with("white")]
        case "setup_resources":
            choices = combinations_with_replacement(RESOURCES, _starting_resources(game))
            return [do.ChooseResources(choice) for choice in choices]
        case "setup_leaders":
            return [do.ReturnLeaders(pair) for pair in combinations(game.hands[game.turn], 2)]
        case "over":
            return []


def objection(game: Position, seat: Seat, action: Action) -> Reason | None:
    """Why the action is not among the legal ones, or None if it is."""
    if seat != game.turn:
        return Reason.NOT_YOUR_TURN
    if type(action) not in do.ACCEPTS[game.phase]:
        return Reason.WRONG_PHASE
    board, hand = game.board, game.hands[seat]
    match action:
        case do.PlaceMarble(index) | do.DiscardMarble(index):
            if not 0 <= index < len(game.marbles):
                return Reason.NO_SUCH_MARBLE
            if isinstance(action, do.DiscardMarble) and not board.gifts(game.marbles[index]):
                return Reason.NOTHING_TO_DISCARD
        case do.TakeMarbles(line, index) if (line, index) not in LINES:
            return Reason.NO_SUCH_LINE
        case do.ConvertWhite() if action not in legal(game):
            return Reason.NOT_A_WHITE_LEADER
        case do.BuyCard():
            return _against_purchase(game, action)
        case do.ProduceCard(slot):
            return _against_card_power(game, slot)
        case do.ProduceBase():
            return _against_base_power(game, action)
        case do.ProduceLeader():
            return _against_leader_power(game, action)
        case do.DiscardLeader(leader) if leader in board.leaders:
            return Reason.LEADER_IS_ACTIVE
        case do.ActivateLeader(leader) | do.DiscardLeader(leader) if leader not in hand:
            return Reason.NOT_IN_HAND
        case do.ActivateLeader(leader) if not board.meets(LEADERS[leader]):
            return Reason.REQUIREMENT_UNMET
        case do.ChooseResources(resources) if len(resources) != _starting_resources(game):
            return Reason.WRONG_NUMBER
        case do.ChooseResources(resources) if "faith" in resources:
            return Reason.FAITH_CHOSEN
        case do.ReturnLeaders((first, second)) if first not in hand or second not in hand:
            return Reason.NOT_IN_HAND
        case do.ReturnLeaders((first, second)) if first == second:
            return Reason.SAME_LEADER
    return None


def _starting_resources(game: Position) -> int:
    return STARTING_RESOURCES[game.order.index(game.turn)]


def _purchases(game: Position, stock: Bag) -> list[Action]:
    board = game.board
    found: list[Action] = []
    for level in LEVELS:
        if slots := board.slots_for(level):
            for colour in COLOURS:
                index = PILE_AT[level, colour]
                if (pile := game.piles[index]) and covers(stock, board.price(CARDS[pile[-1]])):
                    found += [_BUYS[index][slot] for slot in slots]
    return found


def _productions(game: Position, stock: Bag) -> list[Action]:
    board, used = game.board, game.used
    found: list[Action] = [
        do.ProduceCard(slot)
        for slot, cards in enumerate(board.slots)
        if cards and slot not in used.slots and covers(stock, CARDS[cards[-1]].input)
    ]
    if not used.base:
        for (first, second), choices in _BASE_POWERS:
            if stock[first] and stock[second] >= (2 if first == second else 1):
                found += choices
    for leader in board.leaders_with("produce"):
        if leader.id not in used.leaders and stock[leader.resource]:
            found += [do.ProduceLeader(leader.id, output) for output in RESOURCES]
    return found


def _leader_actions(game: Position) -> list[Action]:
    hand = game.hands[game.turn]
    ready = [do.ActivateLeader(leader) for leader in hand if game.board.meets(LEADERS[leader])]
    return [*ready, *map(do.DiscardLeader, hand)]


def _against_purchase(game: Position, action: do.BuyCard) -> Reason | None:
    board = game.board
    index = PILE_AT.get((action.level, action.colour))
    if index is None or not game.piles[index]:
        return Reason.NO_SUCH_CARD
    if not covers(board.stock(), board.price(CARDS[game.piles[index][-1]])):
        return Reason.CANNOT_AFFORD
    slots = board.slots_for(action.level)
    if not slots:
        return Reason.NO_SLOT_FITS
    return None if action.slot in slots else Reason.WRONG_SLOT


def _against_card_power(game: Position, slot: int) -> Reason | None:
    if slot not in SLOTS:
        return Reason.NO_SUCH_SLOT
    if slot in game.used.slots:
        return Reason.ALREADY_PRODUCED
    if not game.board.slots[slot]:
        return Reason.EMPTY_SLOT
    return _against_input(game.board, CARDS[game.board.slots[slot][-1]].input)


def _against_base_power(game: Position, action: do.ProduceBase) -> Reason | None:
    if "faith" in (*action.inputs, action.output):
        return Reason.FAITH_CHOSEN
    if game.used.base:
        return Reason.ALREADY_PRODUCED
    return _against_input(game.board, bag_of(action.inputs))


def _against_leader_power(game: Position, action: do.ProduceLeader) -> Reason | None:
    active = action.leader in game.board.leaders
    if not active and action.leader not in game.hands[game.turn]:
        return Reason.NOT_YOUR_LEADER
    if not active or LEADERS[action.leader].ability != "produce":
        return Reason.LEADER_CANNOT_PRODUCE
    if action.leader in game.used.leaders:
        return Reason.ALREADY_PRODUCED
    if action.output == "faith":
        return Reason.FAITH_CHOSEN
    return _against_input(game.board, {LEADERS[action.leader].resource: 1})


def _against_input(board: Board, price: Bag) -> Reason | None:
    return None if covers(board.stock(), price) else Reason.INPUT_LACKING
