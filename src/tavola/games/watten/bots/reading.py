"""What a blind player can tell of the trump from the way its partner plays."""

from tavola import Seat
from tavola.games.watten.rules.ranking import LINKER, TRUMP, Ranking
from tavola.games.watten.rules.view import View

# How likely a seer is to do each of these, beside a play that makes sense.
_WASTES_A_TOP_CARD = 0.05
_WASTES_A_TRUMP = 0.3
_THROWS_A_TRICK_AWAY = 0.35
_OVERTAKES_A_TRUMP_OF_OURS = 0.3


def plausibility(view: View, seat: Seat, order: Ranking) -> float:
    """How well this Schlag and trump would explain the cards that the seat's partner chose."""
    deal, odds = view.deal, 1.0
    partner = (seat + 2) % deal.players
    plays = [play for play in deal.plays() if play[1] == partner]
    for number, _, before, card in plays:
        if not before:
            continue
        place = order.winner(before)
        best, ours = before[place], len(before) - place == 2
        if order.beats(card, best):
            if ours and order.power[best] >= TRUMP:
                odds *= _OVERTAKES_A_TRUMP_OF_OURS
            continue
        if order.power[card] >= LINKER:
            odds *= _WASTES_A_TOP_CARD
        elif order.power[card] >= TRUMP and before[0] not in order.trumps:
            odds *= _WASTES_A_TRUMP
        if not ours and any(n > number and order.beats(later, best) for n, *_, later in plays):
            odds *= _THROWS_A_TRICK_AWAY
    return odds
