"""Buying development cards, and production."""

from collections.abc import Sequence
from typing import cast

from tavola.games.renaissance.rules import events, faith, warehouse
from tavola.games.renaissance.rules.actions import BuyCard, Good, ProduceBase, ProduceLeader
from tavola.games.renaissance.rules.components import (
    CARDS,
    CARDS_TO_END,
    LEADERS,
    LEVELS,
    PILE_AT,
    PILES,
    Bag,
    Colour,
)
from tavola.games.renaissance.rules.position import Position, Used
from tavola.rules import Chance, Play


def deal_piles(chance: Chance) -> list[list[int]]:
    return [
        chance.shuffled(card.id for card in CARDS.values() if (card.level, card.colour) == pile)
        for pile in PILES
    ]


def piles_of(game: Position, colour: Colour) -> list[list[int]]:
    """A colour's piles that still have cards, lowest level first."""
    return [pile for level in LEVELS if (pile := game.piles[PILE_AT[level, colour]])]


def buy(game: Position, action: BuyCard, play: Play) -> None:
    board = game.board
    card = CARDS[game.piles[PILE_AT[action.level, action.colour]].pop()]
    _pay(game, board.price(card), play)
    board.slots[action.slot].append(card.id)
    game.phase = "end"
    play.emit(events.CardBought(game.turn, card.id, action.slot))
    if len(board.cards()) >= CARDS_TO_END:
        faith.begin_ending(game, "seventh_card", game.turn, play)
    elif game.lorenzo and not piles_of(game, card.colour):
        faith.begin_ending(game, "colour_gone", game.turn, play)


def produce_card(game: Position, slot: int, play: Play) -> None:
    card = CARDS[game.board.slots[slot][-1]]
    game.used.slots.append(slot)
    _produce(game, card.input, card.output, card.faith, play)


def produce_base(game: Position, action: ProduceBase, play: Play) -> None:
    game.used.base = True
    _produce(game, bag_of(action.inputs), bag_of([action.output]), 0, play)


def produce_leader(game: Position, action: ProduceLeader, play: Play) -> None:
    game.used.leaders.append(action.leader)
    _produce(game, {LEADERS[action.leader].resource: 1}, bag_of([action.output]), 1, play)


def store_output(game: Position, play: Play) -> None:
    """End any production: its output can be spent from now on."""
    board = game.board
    for resource, count in board.pending.items():
        board.strongbox[resource] = board.strongbox.get(resource, 0) + count
    play.emit(events.OutputStored(game.turn, board.pending))
    board.pending = {}
    if game.phase == "producing":
        game.phase, game.used = "end", Used()


def bag_of(goods: Sequence[Good]) -> Bag:
    """Count goods that are known not to include faith."""
    return cast(Bag, {good: goods.count(good) for good in goods})


def _produce(game: Position, price: Bag, output: Bag, spaces: int, play: Play) -> None:
    board = game.board
    _pay(game, price, play)
    totals = {kind: board.pending.get(kind, 0) + count for kind, count in output.items()}
    board.pending |= totals
    game.phase = "producing"
    play.emit(events.Produced(game.turn, price, output, spaces, totals))
    faith.gain(game, game.turn, spaces, play)


def _pay(game: Position, price: Bag, play: Play) -> None:
    seat, board = game.turn, game.board
    for resource, owed in price.items():
        for index, count in warehouse.take(board.warehouse, resource, owed).items():
            owed -= count
            play.emit(events.WarehouseChanged(seat, index, resource, board.warehouse[index].count))
        if owed:
            left = board.strongbox[resource] - owed
            if left:
                board.strongbox[resource] = left
            else:
                del board.strongbox[resource]
            play.emit(events.StrongboxSpent(seat, resource, left, board.pending.get(resource, 0)))
