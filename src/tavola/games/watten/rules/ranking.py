"""What Schlag and trump make of the cards: which one wins, and which must be played."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tavola.games.watten.rules.cards import RANK_OF, SUIT_OF, WELI, WELI_RANK, Card
from tavola.games.watten.rules.presets import HouseRules

# The classes of card. Within plain cards, trumps and Kritische, the card's own place is added.
PLAIN, TRUMP, LINKER, RECHTER, GUATER, KRITISCH = 0, 10, 20, 21, 22, 23


class Duty(NamedTuple):
    """Whoever holds one of `forcing` must play one of `answers`."""

    forcing: frozenset[Card]
    answers: frozenset[Card]

    def allows(self, hand: Sequence[Card]) -> Sequence[Card]:
        if self.forcing.isdisjoint(hand):
            return hand
        return [card for card in hand if card in self.answers]


@dataclass(frozen=True, slots=True)
class Ranking:
    power: tuple[int, ...]  # by card
    rechter: Card
    trumps: frozenset[Card]  # with Rechter and Guater; a Kritischer belongs to no suit
    kritische: frozenset[Card]
    follow: Duty
    zugeben: Duty
    trumpf_oder_kritisch: Duty
    trumpf_oder_kritisch_partner: Duty

    def beats(self, card: Card, best: Card) -> bool:
        power = self.power[card]
        return power > self.power[best] and (power >= TRUMP or SUIT_OF[card] == SUIT_OF[best])

    def winner(self, trick: Sequence[Card]) -> int:
        """The best card's position, from 0."""
        best = 0
        for position in range(1, len(trick)):
            if self.beats(trick[position], trick[best]):
                best = position
        return best

    def duty(
        self, obligation: str, trick: Sequence[Card], *, seer: bool, first: bool, partner: bool
    ) -> Duty | None:
        """What binds the next player: perhaps a seer, in the first trick, the leader's partner."""
        if not trick or trick[0] not in self.trumps:
            return None
        if obligation == "zugeben" or (obligation == "zugeben-seers" and seer):
            return self.zugeben
        if obligation == "follow-seers" and seer:
            return self.follow
        if (
            obligation == "trumpf-oder-kritisch"
            and first
            and trick[0] == self.rechter
            and self.kritische.isdisjoint(trick)
        ):
            return self.trumpf_oder_kritisch_partner if partner else self.trumpf_oder_kritisch
        return None


def naming_of(rules: HouseRules, schlag_card: Card, trump_card: Card) -> tuple[int, int]:
    """The Schlag and trump that the seers' two cards give."""
    if rules.naming == "dealt" and schlag_card == WELI:
        trump_card = WELI
    return RANK_OF[schlag_card], SUIT_OF[trump_card]


@lru_cache(maxsize=2048)
def ranking(rules: HouseRules, schlag: int, trump: int) -> Ranking:
    top_cards, guater, weli_trump = rules.top_cards, rules.guater, rules.weli_trump
    rechter = WELI if schlag == WELI_RANK else 8 * trump + schlag

    def power_of(card: Card) -> int:
        if card in top_cards:
            return KRITISCH + top_cards[::-1].index(card)
        if guater and rechter != WELI and card == 8 * trump + (schlag + 1) % 8:
            return GUATER
        if card == rechter:
            return RECHTER
        if RANK_OF[card] == schlag:
            return LINKER
        is_trump = SUIT_OF[card] == trump or (weli_trump and card == WELI)
        return (TRUMP if is_trump else PLAIN) + (0 if card == WELI else RANK_OF[card] + 1)

    power = tuple(map(power_of, range(WELI + 1)))

    def between(low: int, high: int) -> frozenset[Card]:
        return frozenset(card for card, value in enumerate(power) if low <= value < high)

    ordinary, kritische = between(TRUMP, LINKER), frozenset(top_cards)
    trumps = ordinary | between(RECHTER, KRITISCH)
    return Ranking(
        power,
        rechter,
        trumps,
        kritische,
        follow=Duty(trumps, trumps),
        zugeben=Duty(ordinary, between(TRUMP, KRITISCH) | kritische),
        trumpf_oder_kritisch=Duty(trumps | kritische, trumps | kritische),
        trumpf_oder_kritisch_partner=Duty(ordinary, trumps | kritische),
    )
