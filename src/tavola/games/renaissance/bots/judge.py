"""What an outlook is worth, in points."""

from tavola import Seat
from tavola.games.renaissance.bots.outlook import Outlook, lacking, plus, prices, shortfall
from tavola.games.renaissance.rules import View
from tavola.games.renaissance.rules.components import (
    CARDS,
    CARDS_TO_END,
    COLOURS,
    LEADERS,
    PILES,
    RESOURCES_PER_POINT,
    SECTIONS,
    TRACK_END,
    TRACK_POINTS,
)

_DECISIVE = 40.0
_SOLO_WIN = 200.0
_FULL_HORIZON = 10  # with this many turns left, what only pays later has its whole worth

# Worth in points while the game is young.
_RESOURCE, _SPACE, _CARD, _WASTE = 0.7, 0.9, 2.5, 0.7
_CARD_ALONE = 14.0  # against Lorenzo, the race to seven cards matters more than points
_ENGINE, _NEXT_CARD, _ACTIVE_LEADER = 1.2, 0.45, 2.0

# What one use of each card's power gains, in resources.
_YIELD = {0: 0.0} | {
    card.id: sum(card.output.values()) - sum(card.input.values()) + 1.2 * card.faith + 0.3
    for card in CARDS.values()
}


class Judge:
    def __init__(self, view: View, seat: Seat) -> None:
        self.view = view
        self.board = view.boards[seat]
        self.rivals = [other for other in view.order if other != seat]
        self.turns_left = self._turns_left()
        self.card_worth = _CARD_ALONE if view.lorenzo else _CARD
        stock = dict.fromkeys(COLOURS, 0)
        for (_, colour), size in zip(PILES, view.pile_sizes, strict=True):
            stock[colour] += size
        self.colour_stock = stock

    def is_over(self, outlook: Outlook) -> bool:
        return len(outlook.cards) >= CARDS_TO_END or outlook.faith >= TRACK_END

    def worth(self, outlook: Outlook, turns_ahead: int) -> float:
        stock = plus(outlook.warehouse, outlook.strongbox)
        points = self._points(outlook) + sum(stock) / RESOURCES_PER_POINT
        points -= _WASTE * outlook.wasted
        if self.view.ending:
            return points
        if self.is_over(outlook):
            if self.view.lorenzo:
                return points + _SOLO_WIN
            best_rival = max(self.view.scores[seat].total for seat in self.rivals)
            return points + (_DECISIVE if points > best_rival + 4 else 0)
        future = min(max(self.turns_left - turns_ahead, 1) / _FULL_HORIZON, 1.0)
        worth = (
            points + self.card_worth * len(outlook.cards) + future * self._promise(outlook, stock)
        )
        worth += _SPACE * outlook.faith - 0.7 * TRACK_POINTS[outlook.faith]
        return worth - self._danger(outlook)

    def _points(self, outlook: Outlook) -> int:
        points = TRACK_POINTS[outlook.faith]
        for card in outlook.cards:
            points += CARDS[card].points
        for leader in outlook.leaders:
            points += LEADERS[leader].points
        for index, section in enumerate(SECTIONS):
            held = index < len(self.board.tiles)
            if self.board.tiles[index] if held else outlook.faith >= section.start:
                points += section.points
        return points

    def _promise(self, outlook: Outlook, stock: tuple[int, ...]) -> float:
        """What is not points yet: resources, powers, the next card, and leaders in hand."""
        promise = (_RESOURCE - 1 / RESOURCES_PER_POINT) * min(sum(stock), 12)
        promise += _ACTIVE_LEADER * len(outlook.leaders)
        youth = 1 - len(outlook.cards) / (CARDS_TO_END + 2)
        promise += _ENGINE * youth * sum([_YIELD[top] for top in outlook.tops])
        promise += _NEXT_CARD * max(
            [
                (CARDS[card].points + self.card_worth) / (1 + 0.5 * shortfall(price, stock))
                for card, price in prices(outlook)
            ],
            default=0,
        )
        for leader in outlook.hand:
            missing = lacking(leader, outlook.cards, stock)
            promise += (LEADERS[leader].points + _ACTIVE_LEADER) / (1 + missing)
        return promise

    def _danger(self, outlook: Outlook) -> float:
        """Against Lorenzo, buying a colour down to nothing loses the game."""
        if self.view.lorenzo is None:
            return 0
        bought = [CARDS[card].colour for card in outlook.cards[len(self.board.cards()) :]]
        left = min(
            (self.colour_stock[colour] - bought.count(colour) for colour in bought), default=9
        )
        return {0: _SOLO_WIN, 1: 2.0, 2: 2.0}.get(max(left, 0), 0)

    def _turns_left(self) -> int:
        """A rough guess at when someone else will end the game."""
        view = self.view
        if view.ending:
            return 1
        if view.lorenzo:
            return int((TRACK_END - view.lorenzo.faith) * 1.3) + 1
        boards = [view.boards[seat] for seat in self.rivals]
        return min(
            min(3 * (CARDS_TO_END - len(board.cards())), TRACK_END - board.faith)
            for board in boards
        )
