"""Masters of Renaissance as numbers, for learning."""

from itertools import combinations, combinations_with_replacement
from typing import get_args

from tavola import Action, Seat
from tavola.bots import Encoder
from tavola.games.renaissance.rules import View
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.components import (
    CARDS,
    LEADERS,
    LEADERS_DEALT,
    PILES,
    RESOURCES,
    SECTIONS,
    SLOTS,
    STARTING_RESOURCES,
    TOKENS,
    TRACK_END,
    Marble,
)
from tavola.games.renaissance.rules.market import COLUMNS, LINES

_PHASES = get_args(do.Phase)
_MARBLES = get_args(Marble)
_PLENTY = 20  # of one resource; more counts as this many

_ACTIONS: list[Action] = [
    *(
        do.ChooseResources(choice)
        for count in sorted(set(STARTING_RESOURCES))
        for choice in combinations_with_replacement(RESOURCES, count)
    ),
    *map(do.ReturnLeaders, combinations(LEADERS, 2)),
    *(do.TakeMarbles(line, index) for line, index in LINES),
    *map(do.PlaceMarble, range(COLUMNS)),
    *map(do.DiscardMarble, range(COLUMNS)),
    *(do.ConvertWhite(id) for id, leader in LEADERS.items() if leader.ability == "white"),
    *(do.BuyCard(level, colour, slot) for level, colour in PILES for slot in SLOTS),
    *map(do.ProduceCard, SLOTS),
    *(
        do.ProduceBase(inputs, output)
        for inputs in combinations_with_replacement(RESOURCES, 2)
        for output in RESOURCES
    ),
    *(
        do.ProduceLeader(id, output)
        for id, leader in LEADERS.items()
        if leader.ability == "produce"
        for output in RESOURCES
    ),
    *map(do.ActivateLeader, LEADERS),
    *map(do.DiscardLeader, LEADERS),
    do.EndTurn(),
]


class RenaissanceEncoder(Encoder):
    """An index means the same action in any position. Boards come in turn order from one's own."""

    all_actions = _ACTIONS

    def encode(self, seat: Seat, view: View) -> list[float]:
        place = view.order.index(seat)
        seats = view.order[place:] + view.order[:place]
        features = self.one_of(view.phase, _PHASES)
        features += self.one_hot(place, self.players)
        features += self.one_of(view.turn, seats)
        features += [float(view.ending is not None), float(view.used.base)]
        features += self.many_hot(view.used.slots, len(SLOTS))
        for leaders in (view.used.leaders, view.hand, view.discards):
            features += self._leaders(leaders)
        tray = [marble for row in view.market.tray for marble in row]
        held = [*view.marbles, *[None] * (COLUMNS - len(view.marbles))]
        for marble in (*tray, view.market.slide, *held):
            features += self.one_of(marble, _MARBLES)
        features += self._cards([card for card in view.grid if card])
        features += [self.scaled(size, len(CARDS) / len(PILES)) for size in view.pile_sizes]
        for other in seats:
            features += self._board(view, other)
        if lorenzo := view.lorenzo:
            features += [self.scaled(lorenzo.faith, TRACK_END), *self._cards(lorenzo.removed)]
            for token in dict.fromkeys(TOKENS):
                features.append(self.scaled(lorenzo.revealed.count(token), TOKENS.count(token)))
        return features

    def _board(self, view: View, seat: Seat) -> list[float]:
        board = view.boards[seat]
        stock = board.stock()
        features = [
            self.scaled(board.faith, TRACK_END),
            self.scaled(view.hand_sizes[seat], LEADERS_DEALT),
        ]
        for kind in RESOURCES:
            stored = board.strongbox.get(kind, 0)
            amounts = stock[kind] - stored, stored, board.pending.get(kind, 0)
            features += [self.scaled(amount, _PLENTY) for amount in amounts]
        features += self.many_hot(range(len(board.tiles)), len(SECTIONS))
        features += self.many_hot([i for i, won in enumerate(board.tiles) if won], len(SECTIONS))
        for slot in board.slots:
            features += self._cards(slot)
        return features + self._leaders(board.leaders)

    def _cards(self, cards: list[int]) -> list[float]:
        return self.many_hot([card - 1 for card in cards], len(CARDS))

    def _leaders(self, leaders: list[int]) -> list[float]:
        return self.many_hot([leader - 1 for leader in leaders], len(LEADERS))
