"""A deal played to its end by rules of thumb, fast enough to do it a thousand times a move."""

from collections.abc import Sequence

from tavola import Chance, Seat
from tavola.games.watten.rules.cards import HAND_SIZE, Card
from tavola.games.watten.rules.deal import Secrets
from tavola.games.watten.rules.presets import TRICKS_TO_WIN
from tavola.games.watten.rules.ranking import TRUMP, Ranking, ranking
from tavola.games.watten.rules.view import View

# How often a card is played at random: by trick, for a player who was not told the trump; and how
# much more often by an opponent, of whose habits nothing is known.
_BLIND_SLIPS = (0.6, 0.35, 0.2, 0.1, 0.0)
_OPPONENT_SLIPS = 0.35
_LUCK_BITS = 8


class Playout:
    """One guess at the hidden cards. Every card that is tried in it meets the same luck."""

    def __init__(self, view: View, seat: Seat, guess: Secrets, chance: Chance) -> None:
        assert guess.schlag is not None and guess.trump is not None
        deal = self.deal = view.deal
        self.rules = view.rules
        self.order = ranking(view.rules, guess.schlag, guess.trump)
        self.hands = [sorted(hand, key=self.order.power.__getitem__) for hand in guess.hands]
        self.ours = [deal.side(other) == deal.side(seat) for other in range(deal.players)]
        self.told = [view.rules.naming == "aloud" or deal.is_seer(s) for s in range(deal.players)]
        self.won = [sum(self.ours[t.winner] == side for t in deal.tricks) for side in (False, True)]
        self.luck = [chance.below(1 << (_LUCK_BITS * HAND_SIZE)) for _ in self.hands]

    def wins(self, first: Card | None = None) -> bool:
        """Whether our side takes the deal, if the player on turn begins with this card."""
        deal, order, ours, players = self.deal, self.order, self.ours, self.deal.players
        hands, won, luck = [hand[:] for hand in self.hands], self.won[:], self.luck[:]
        trick, seat = list(deal.trick), deal.turn
        place = order.winner(trick)
        best, holder = trick[place] if trick else None, (deal.leader + place) % players
        while max(won) < TRICKS_TO_WIN:
            number, side = won[0] + won[1], ours[seat]
            if first is None:
                duty = deal.duty(self.rules, order, number, seat, trick)
                cards = duty.allows(hands[seat]) if duty else hands[seat]
                luck[seat], draw = divmod(luck[seat], 1 << _LUCK_BITS)
                slips = 0 if self.told[seat] else _BLIND_SLIPS[number]
                slips += 0 if side else _OPPONENT_SLIPS
                if draw < slips * (1 << _LUCK_BITS):
                    card = cards[draw % len(cards)]
                else:
                    last = len(trick) == players - 1
                    must_win = won[not side] == TRICKS_TO_WIN - 1
                    card = usual_card(order, cards, best, ours[holder] == side, last, must_win)
            else:
                card, first = first, None
            hands[seat].remove(card)
            trick.append(card)
            if best is None or order.beats(card, best):
                best, holder = card, seat
            if len(trick) < players:
                seat = (seat + 1) % players
            else:
                won[ours[holder]] += 1
                trick, seat, best = [], holder, None
        return won[True] >= TRICKS_TO_WIN


def usual_card(
    order: Ranking, cards: Sequence[Card], best: Card | None, ours: bool, last: bool, must_win: bool
) -> Card:
    """What most people would play of `cards`, weakest first, when `best` holds the trick."""
    power = order.power
    if best is None:
        plain = [card for card in cards if power[card] < TRUMP]
        return cards[-1] if must_win else plain[-1] if plain else cards[0]
    if ours and (last or not must_win or power[best] >= TRUMP):
        return cards[0]
    return next((card for card in cards if order.beats(card, best)), cards[0])
