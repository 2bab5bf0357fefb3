"""One deal: the part that the whole table sees, and the part that it does not."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from tavola.games.watten.rules.actions import Request
from tavola.games.watten.rules.cards import Card, Cards
from tavola.games.watten.rules.presets import BASE_STAKE, HouseRules
from tavola.games.watten.rules.ranking import Duty, Ranking
from tavola.rules import Seat

Phase: TypeAlias = Literal["keeping", "naming", "request", "playing", "offer", "over"]
# The card for the Schlag, and the card for the trump.
Shown: TypeAlias = tuple[Card | None, Card | None]


class Trick(Struct, frozen=True):
    leader: Seat
    cards: Cards
    winner: Seat


class Deal(Struct):
    """Public facts only. Every value is immutable, so a shallow copy is safe to hand out."""

    players: int
    number: int
    forehand: Seat
    dealer: Seat
    namers: tuple[Seat, Seat]  # who gives the Schlag, and who the trump
    leader: Seat
    phase: Phase = "naming"
    awaited: tuple[Seat, ...] = ()
    named: bool = False
    kept: bool = False
    licked: tuple[tuple[Seat, Card], ...] = ()
    maschine: Seat | None = None  # who showed one
    requests: tuple[tuple[Seat, Request], ...] = ()  # in the phase "request", the last is open
    chosen: tuple[Seat, ...] = ()  # the seers who have picked a card to show
    stake: int = BASE_STAKE
    offer: int | None = None  # the stake that awaits a hold or a fold
    raiser: Seat | None = None  # who raised last
    stake_fixed: bool = False  # by a side's being gestrichen
    tricks: tuple[Trick, ...] = ()
    trick: Cards = ()

    @property
    def turn(self) -> Seat:
        """Who plays the next card."""
        return (self.leader + len(self.trick)) % self.players

    def is_seer(self, seat: Seat | None) -> bool:
        return seat == self.forehand or seat == self.dealer

    def sees_hand(self, seat: Seat) -> bool:
        return self.named or self.is_seer(seat)

    def side(self, seat: Seat) -> int:
        """0 for forehand's side and 1 for the dealer's."""
        if self.players == 4:
            return (seat - self.forehand) % 2
        return int(seat != self.forehand)

    def members(self, side: int) -> tuple[Seat, ...]:
        return tuple([seat for seat in range(self.players) if self.side(seat) == side])

    def next_opponent(self, seat: Seat) -> Seat:
        later = ((seat + step) % self.players for step in range(1, self.players))
        return next(other for other in later if self.side(other) != self.side(seat))

    def tricks_won(self) -> list[int]:
        """By side."""
        won = [0, 0]
        for trick in self.tricks:
            won[self.side(trick.winner)] += 1
        return won

    def plays(self) -> list[tuple[int, Seat, Cards, Card]]:
        """Each card played so far, after its trick's number, its player and the cards before it."""
        tricks = [*((t.leader, t.cards) for t in self.tricks), (self.leader, self.trick)]
        return [
            (number, (leader + position) % self.players, cards[:position], card)
            for number, (leader, cards) in enumerate(tricks)
            for position, card in enumerate(cards)
        ]

    def duty(
        self, rules: HouseRules, ranking: Ranking, number: int, seat: Seat, trick: Sequence[Card]
    ) -> Duty | None:
        """What binds the seat that plays to these cards, in the trick of this number."""
        partner = self.players == 4 and len(trick) == 2
        return ranking.duty(
            rules.obligation, trick, seer=self.is_seer(seat), first=number == 0, partner=partner
        )


class Secrets(Struct):
    """What a deal hides from somebody. The cards in no hand and no trick are the stock."""

    hands: list[list[Card]]
    schlag: int | None = None
    trump: int | None = None
    shown: Shown = (None, None)
