"""Hands, Schlag and trump drawn afresh from one seat's view, and from nothing else."""

from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from math import comb, prod
from typing import NamedTuple

from tavola.games.watten.rules.cards import WELI, Card
from tavola.games.watten.rules.deal import Secrets, Shown
from tavola.games.watten.rules.ranking import Ranking, naming_of, ranking
from tavola.games.watten.rules.view import View
from tavola.rules import Chance, Seat


class _Reading(NamedTuple):
    """One way in which the deal may have been named."""

    schlag: int | None
    trump: int | None
    shown: Shown
    lacks: dict[Seat, frozenset[Card]]  # what a seat would have had to play, had it held it


class Knowledge:
    """All that follows from a view. `bias` makes some namings likelier than the rules alone do."""

    def __init__(
        self, view: View, seat: Seat, bias: Callable[[Ranking], float] | None = None
    ) -> None:
        self.view, self.seat = view, seat
        self.plays = view.deal.plays()
        self.played = {card: player for _, player, _, card in self.plays}
        self.held = self._known_hands()
        placed = {*self.played, *(card for hand in self.held for card in hand)}
        self.unseen = [card for card in view.rules.pack if card not in placed]
        self.free = [size - len(h) for size, h in zip(view.hand_sizes, self.held, strict=True)]
        self.readings: list[_Reading] = []
        weights = [1.0]
        if not view.deal.named:
            self.readings.append(_Reading(view.schlag, view.trump, view.shown, {}))
        elif view.schlag is not None and view.trump is not None:
            lacks = self._lacks(ranking(view.rules, view.schlag, view.trump))
            self.readings.append(_Reading(view.schlag, view.trump, view.shown, lacks))
        else:
            weights = self._read_blind(bias)
        self.totals = list(accumulate(weights))

    def draw(self, chance: Chance) -> Secrets:
        deal = self.view.deal
        reading = self.readings[bisect(self.totals, chance.fraction() * self.totals[-1])]
        hands = self._fill(reading, chance)
        while self._hides_a_maschine(hands):
            hands = self._fill(reading, chance)
        shown = list(reading.shown)
        for role, namer in enumerate(deal.namers):
            if namer in deal.chosen and shown[role] is None:
                shown[role] = chance.choice([c for c in hands[namer] if self._may_show(role, c)])
        return Secrets(hands, reading.schlag, reading.trump, (shown[0], shown[1]))

    def _known_hands(self) -> list[list[Card]]:
        view = self.view
        hands: list[list[Card]] = [[] for _ in view.hand_sizes]
        hands[self.seat] = list(view.hand or ())
        seen = [*view.deal.licked, *zip(view.deal.namers, view.shown, strict=True)]
        if view.deal.maschine is not None:
            seen += [(view.deal.maschine, card) for card in view.rules.top_cards]
        for holder, card in seen:
            if card is not None and card not in self.played and card not in hands[holder]:
                hands[holder].append(card)
        return hands

    def _lacks(self, order: Ranking) -> dict[Seat, frozenset[Card]]:
        """For each seat that did not answer a trump lead, the cards that it cannot have held."""
        lacks: dict[Seat, frozenset[Card]] = {}
        for number, seat, before, card in self.plays:
            duty = self.view.deal.duty(self.view.rules, order, number, seat, before)
            if duty and card not in duty.answers:
                lacks[seat] = duty.forcing
        return lacks

    def _fits(self, order: Ranking) -> bool:
        """Whether the tricks would have gone to their winners, and no seer would have revoked."""
        deal = self.view.deal
        if any((t.leader + order.winner(t.cards)) % deal.players != t.winner for t in deal.tricks):
            return False
        for index, (number, seat, before, card) in enumerate(self.plays):
            duty = deal.duty(self.view.rules, order, number, seat, before)
            if duty and card not in duty.answers:
                later = [c for _, player, _, c in self.plays[index:] if player == seat]
                if not duty.forcing.isdisjoint([*later, *self.held[seat]]):
                    return False
        return True

    def _read_blind(self, bias: Callable[[Ranking], float] | None) -> list[float]:
        """List every pair of cards that the seers can have shown, and return how likely each is."""
        rules, namers = self.view.rules, self.view.deal.namers
        verdicts: dict[tuple[int, int], tuple[float, dict[Seat, frozenset[Card]]]] = {}
        weights = []
        trump_cards = self._showable(1)
        for schlag_card, schlag_odds in self._showable(0):
            for trump_card, trump_odds in trump_cards:
                naming = naming_of(rules, schlag_card, trump_card)
                if naming not in verdicts:
                    verdicts[naming] = self._weigh(ranking(rules, *naming), bias)
                odds, lacks = verdicts[naming]
                shown = schlag_card, trump_card
                revoked = lacks and any(
                    card not in self.played and card in lacks.get(namer, ())
                    for namer, card in zip(namers, shown, strict=True)
                )
                if odds and schlag_card != trump_card and not revoked:
                    self.readings.append(_Reading(*naming, shown, lacks))
                    weights.append(odds * schlag_odds * trump_odds)
        return weights

    def _weigh(
        self, order: Ranking, bias: Callable[[Ranking], float] | None
    ) -> tuple[float, dict[Seat, frozenset[Card]]]:
        if not self._fits(order):
            return 0, {}
        lacks, unseen = self._lacks(order), set(self.unseen)
        odds = prod(
            comb(len(unseen - cards), self.free[seat]) / comb(len(unseen), self.free[seat])
            for seat, cards in lacks.items()
        )
        return odds * (bias(order) if bias else 1), lacks

    def _showable(self, role: int) -> list[tuple[Card, float]]:
        """The cards that this namer may have been dealt, each with the chance that it was."""
        namer = self.view.deal.namers[role]
        known = [*self.held[namer], *(c for c, seat in self.played.items() if seat == namer)]
        cards = [(card, 1.0) for card in known]
        if self.free[namer]:
            cards += [(card, self.free[namer] / len(self.unseen)) for card in self.unseen]
        return [(card, odds) for card, odds in cards if self._may_show(role, card)]

    def _may_show(self, role: int, card: Card) -> bool:
        return role == 1 or card != WELI or self.view.rules.weli_can_be_schlag

    def _fill(self, reading: _Reading, chance: Chance) -> list[list[Card]]:
        hands, pool = [list(hand) for hand in self.held], list(self.unseen)
        for namer, shown in zip(self.view.deal.namers, reading.shown, strict=True):
            if shown is not None and shown in pool:
                pool.remove(shown)
                hands[namer].append(shown)
        # Restricted seats draw first, which keeps the deals equally likely. The stock always has
        # room for what they cannot hold.
        for seat in (*reading.lacks, *range(len(hands))):
            hand, lacks = hands[seat], reading.lacks.get(seat, ())
            while len(hand) < self.view.hand_sizes[seat]:
                index = chance.below(len(pool))
                if pool[index] not in lacks:
                    hand.append(pool.pop(index))
        return hands

    def _hides_a_maschine(self, hands: list[list[Card]]) -> bool:
        """A Maschine would have been shown at once."""
        rules = self.view.rules
        if not rules.maschine or self.view.deal.maschine is not None:
            return False
        holders = {card: seat for seat, hand in enumerate(hands) for card in hand} | self.played
        first, second, third = (holders.get(card) for card in rules.top_cards)
        return first is not None and first == second == third
