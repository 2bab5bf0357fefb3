"""A player's prospects in small immutable values, and where one turn can take them.

It is simplified for planning: rivals stand still, and a pile that is bought from stays empty.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from operator import add, ge, sub
from typing import NamedTuple, Self, TypeAlias

from tavola import Action, Seat
from tavola.games.renaissance.rules import View
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.components import (
    CARDS,
    DEPOT_SIZE,
    LEADERS,
    MARBLE_GIVES,
    PILES,
    RESOURCES,
    SHELF_SIZES,
    TRACK_END,
    Ability,
    Marble,
    Resource,
)
from tavola.games.renaissance.rules.market import COLUMNS, LINES
from tavola.games.renaissance.rules.position import Used

Counts: TypeAlias = tuple[int, ...]  # in the order of RESOURCES


def counts(bag: Mapping[Resource, int]) -> Counts:
    return tuple(bag.get(resource, 0) for resource in RESOURCES)


def plus(first: Counts, second: Counts) -> Counts:
    return tuple(map(add, first, second))


NOTHING = counts({})
ONE = {resource: counts({resource: 1}) for resource in RESOURCES}
_POWERS = {
    card.id: (counts(card.input), counts(card.output), card.faith) for card in CARDS.values()
}
_LINES = [
    (do.TakeMarbles(*line), [row * COLUMNS + column for row, column in cells])
    for line, cells in LINES.items()
]


class Outlook(NamedTuple):
    warehouse: Counts
    strongbox: Counts
    faith: int
    tops: tuple[int, ...]  # each slot's top card, or 0
    cards: tuple[int, ...]
    leaders: tuple[int, ...]
    hand: tuple[int, ...]
    tray: tuple[Marble, ...]  # row by row, and then the slide
    grid: tuple[int | None, ...]
    wasted: int = 0

    @classmethod
    def of(cls, view: View, seat: Seat) -> Self:
        board = view.boards[seat]
        strongbox = counts(board.strongbox)
        return cls(
            tuple(map(sub, counts(board.stock()), strongbox)),
            strongbox,
            board.faith,
            tuple(slot[-1] if slot else 0 for slot in board.slots),
            tuple(card.id for card in board.cards()),
            tuple(board.leaders),
            tuple(view.hand),
            (*(marble for row in view.market.tray for marble in row), view.market.slide),
            tuple(view.grid),
        )

    def after(self, paid: Counts, made: Counts = NOTHING, spaces: int = 0) -> Self:
        left = tuple(map(sub, self.warehouse, paid))
        return self._replace(
            warehouse=tuple([count if count > 0 else 0 for count in left]),
            strongbox=tuple(
                [
                    b + m + (c if c < 0 else 0)
                    for b, m, c in zip(self.strongbox, made, left, strict=True)
                ]
            ),
            faith=min(self.faith + spaces, TRACK_END),
        )

    def with_leaders(self) -> Self:
        """Every leader that can be activated, is."""
        if not self.hand:
            return self
        stock = plus(self.warehouse, self.strongbox)
        ready = tuple(leader for leader in self.hand if not lacking(leader, self.cards, stock))
        if not ready:
            return self
        hand = tuple(leader for leader in self.hand if leader not in ready)
        return self._replace(leaders=self.leaders + ready, hand=hand)


def turns(outlook: Outlook) -> Iterator[tuple[Action, Outlook]]:
    """The first action and the outcome of each turn that is worth a look."""
    for action, cells in _LINES:
        tray = list(outlook.tray)
        marbles = [tray[cell] for cell in cells]
        tray[-1], *shifted = *marbles, tray[-1]
        for cell, marble in zip(cells, shifted, strict=True):
            tray[cell] = marble
        for outcome in market_results(outlook._replace(tray=tuple(tray)), marbles):
            yield action, outcome
    yield from _purchases(outlook)
    yield from productions(outlook, Used())


def market_results(outlook: Outlook, marbles: Sequence[Marble]) -> Iterator[Outlook]:
    """The ways to keep as much of these marbles as fits."""
    faith = min(outlook.faith + marbles.count("red"), TRACK_END)
    for warehouse, wasted in _storings(outlook.warehouse, tuple(sorted(marbles)), outlook.leaders):
        yield outlook._replace(warehouse=warehouse, faith=faith, wasted=outlook.wasted + wasted)


def productions(outlook: Outlook, used: Used) -> Iterator[tuple[Action, Outlook]]:
    """Each affordable set of cards and leaders, alone and with the base power on what is spare."""
    stock = plus(outlook.warehouse, outlook.strongbox)
    powers: list[tuple[Action, Counts, Counts, int]] = [
        (do.ProduceCard(slot), *_POWERS[card])
        for slot, card in enumerate(outlook.tops)
        if card and slot not in used.slots
    ]
    wanted = _most_wanted(outlook, stock)
    for leader in outlook.leaders:
        if LEADERS[leader].ability == "produce" and leader not in used.leaders:
            price = ONE[LEADERS[leader].resource]
            powers.append((do.ProduceLeader(leader, wanted), price, ONE[wanted], 1))
    sets: list[tuple[Action | None, Counts, Counts, int]] = [(None, NOTHING, NOTHING, 0)]
    for action, price, output, faith in powers:
        for first, paid, made, spaces in list(sets):
            if all(map(ge, stock, total := plus(paid, price))):
                sets.append((first or action, total, plus(made, output), spaces + faith))
    for first, paid, made, spaces in sets:
        if first:
            yield first, outlook.after(paid, made, spaces)
        if not used.base and (base := _base_power(outlook, tuple(map(sub, stock, paid)), made)):
            inputs, gain = base
            total = plus(paid, plus(ONE[inputs[0]], ONE[inputs[1]]))
            outcome = outlook.after(total, plus(made, ONE[gain]), spaces)
            yield first or do.ProduceBase(inputs, gain), outcome


@cache
def price_of(card: int, leaders: tuple[int, ...]) -> Counts:
    discounts = counts(dict.fromkeys(_kinds(leaders, "discount"), 1))
    return tuple(max(count, 0) for count in map(sub, counts(CARDS[card].cost), discounts))


def height(top: int) -> int:
    return CARDS[top].level if top else 0


def lacking(leader: int, cards: Sequence[int], stock: Counts) -> int:
    """How many cards or resources a leader still needs."""
    needs = LEADERS[leader]
    for resource, count in needs.needs_resources.items():
        return max(count - stock[RESOURCES.index(resource)], 0)
    colours = [CARDS[c].colour for c in cards if needs.needs_level in (None, CARDS[c].level)]
    return sum(max(count - colours.count(colour), 0) for colour, count in needs.needs_cards.items())


def prices(outlook: Outlook) -> list[tuple[int, Counts]]:
    """The cards for sale that some slot could take, with their prices."""
    heights = [height(top) for top in outlook.tops]
    return [
        (card, price_of(card, outlook.leaders))
        for card, (level, _) in zip(outlook.grid, PILES, strict=True)
        if card and level - 1 in heights
    ]


def _purchases(outlook: Outlook) -> Iterator[tuple[Action, Outlook]]:
    stock = plus(outlook.warehouse, outlook.strongbox)
    for card, price in prices(outlook):
        if all(map(ge, stock, price)):
            level = CARDS[card].level
            grid = tuple([None if other == card else other for other in outlook.grid])
            bought = outlook.after(price)._replace(cards=(*outlook.cards, card), grid=grid)
            for covered in dict.fromkeys(top for top in outlook.tops if height(top) == level - 1):
                slot = outlook.tops.index(covered)
                tops = (*outlook.tops[:slot], card, *outlook.tops[slot + 1 :])
                yield do.BuyCard(level, CARDS[card].colour, slot), bought._replace(tops=tops)


def _target(outlook: Outlook, stock: Counts) -> Counts:
    """The price of the card that is best to save for."""

    def appeal(offer: tuple[int, Counts]) -> float:
        return CARDS[offer[0]].points - 2.5 * shortfall(offer[1], stock)

    return max(prices(outlook), key=appeal, default=(0, NOTHING))[1]


def shortfall(price: Counts, stock: Counts) -> int:
    return sum([count for count in map(sub, price, stock) if count > 0])


def _most_wanted(outlook: Outlook, stock: Counts) -> Resource:
    gaps = list(map(sub, _target(outlook, stock), stock))
    return RESOURCES[gaps.index(max(gaps))]


def _base_power(
    outlook: Outlook, left: Counts, made: Counts
) -> tuple[tuple[Resource, Resource], Resource] | None:
    """Two resources that the next card does not need, for one that it does."""
    if sum(left) < 2:
        return None
    stock = plus(left, made)
    spare = list(map(sub, stock, _target(outlook, stock)))
    inputs = [
        resource
        for surplus, held, resource in sorted(
            zip(spare, left, RESOURCES, strict=True), reverse=True
        )
        for _ in range(min(surplus, held, 2))
    ]
    if len(inputs) < 2 or min(spare) >= 0:
        return None
    return (inputs[0], inputs[1]), RESOURCES[spare.index(min(spare))]


def _kinds(leaders: tuple[int, ...], ability: Ability) -> list[Resource]:
    return [LEADERS[leader].resource for leader in leaders if LEADERS[leader].ability == ability]


@lru_cache(maxsize=20_000)
def _storings(
    warehouse: Counts, marbles: tuple[Marble, ...], leaders: tuple[int, ...]
) -> list[tuple[Counts, int]]:
    """Each fullest warehouse that the marbles allow, with the number of resources thrown away."""
    whites = _kinds(leaders, "white")
    depots = counts(dict.fromkeys(_kinds(leaders, "depot"), DEPOT_SIZE))
    choices = [[MARBLE_GIVES[marble]] for marble in marbles if marble in MARBLE_GIVES]
    choices += [whites] * marbles.count("white") if whites else []
    found: dict[Counts, int] = {}
    for kept in product(*([*kinds, None] for kinds in choices)):
        held = tuple(
            count + kept.count(kind) for count, kind in zip(warehouse, RESOURCES, strict=True)
        )
        if all(map(ge, (*SHELF_SIZES, 0), sorted(map(sub, held, depots), reverse=True))):
            found[held] = kept.count(None)
    return [
        (held, wasted)
        for held, wasted in found.items()
        if not any(other != held and all(map(ge, other, held)) for other in found)
    ]
