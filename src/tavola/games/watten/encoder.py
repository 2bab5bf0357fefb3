"""Watten as numbers. Seats are counted from the viewer's own, in order of play."""

from typing import get_args

from tavola import Seat
from tavola.bots import Encoder
from tavola.games.watten.rules import actions
from tavola.games.watten.rules.cards import HAND_SIZE, RANKS, SUITS, WELI
from tavola.games.watten.rules.deal import Deal, Phase
from tavola.games.watten.rules.view import View

_PACK = WELI + 1
_PHASES = get_args(Phase)
_REQUESTS = get_args(actions.Request)
_HIGH_STAKE = 12

_ACTIONS = (
    *map(actions.PlayCard, range(_PACK)),
    *map(actions.ShowCard, range(_PACK)),
    *map(actions.NameSchlag, range(len(RANKS))),
    *map(actions.NameTrump, range(len(SUITS))),
    actions.Raise(),
    actions.Hold(),
    actions.Fold(),
    actions.Keep(),
    *map(actions.Ask, _REQUESTS),
    *(actions.Answer(request, agree) for request in _REQUESTS for agree in (True, False)),
)


class WattenEncoder(Encoder):
    all_actions = _ACTIONS

    def encode(self, seat: Seat, view: View) -> list[float]:
        deal = view.deal
        features = self.many_hot(view.hand or (), _PACK)
        features += self.one_hot(view.schlag, len(RANKS)) + self.one_hot(view.trump, len(SUITS))
        for card in view.shown:
            features += self.one_hot(card, _PACK)
        features += self.one_of(deal.phase, _PHASES)
        features += [self.scaled(stake, _HIGH_STAKE) for stake in (deal.stake, deal.offer or 0)]
        features.append(float(deal.stake_fixed))
        for step in range(deal.players):
            other = (seat + step) % deal.players
            features += self._standing(view, other) + self._cards(deal, other)
        return features

    def _standing(self, view: View, seat: Seat) -> list[float]:
        deal = view.deal
        flags = (
            *(seat == role for role in (deal.forehand, deal.dealer, *deal.namers, deal.raiser)),
            *((seat, request) in deal.requests for request in _REQUESTS),
            seat in deal.awaited,
            view.gestrichen[seat],
        )
        return [*map(float, flags), self.scaled(view.scores[seat], view.rules.target)]

    def _cards(self, deal: Deal, seat: Seat) -> list[float]:
        """What the seat took at the cut; then, for each trick, its card, and if it led and won."""
        features = self.many_hot((card for who, card in deal.licked if who == seat), _PACK)
        played = {n: (card, not before) for n, who, before, card in deal.plays() if who == seat}
        for number in range(HAND_SIZE):
            card, led = played.get(number, (None, False))
            won = number < len(deal.tricks) and deal.tricks[number].winner == seat
            features += [*self.one_hot(card, _PACK), float(led), float(won)]
        return features
