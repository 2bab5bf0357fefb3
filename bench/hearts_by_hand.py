"""The rules of examples/hearts.py written with the hooks, as the measure of what parts cost."""

from typing import Self

from msgspec import Struct

from tavola import Action, Chance, Event, Game, Options, Play, Result, Seat
from tavola.parts.cards import PACK_52, QUEEN, Card

TWO_OF_CLUBS = Card("clubs", 2)
PENALTY = {card: 1 for card in PACK_52 if card.suit == "hearts"} | {Card("spades", QUEEN): 13}


class Pass(Action):
    card: Card


class PlayCard(Action):
    card: Card


class Received(Event):
    cards: list[Card]


class Played(Event):
    seat: Seat
    card: Card


class TookTrick(Event):
    seat: Seat


class View(Struct):
    hand: list[Card]
    passed: list[Card]
    trick: list[Card]
    taken: list[list[Card]]
    points: list[int]
    turn: Seat | None


class HeartsByHand(Game):
    players = range(4, 5)
    actions = (Pass, PlayCard)

    hands: list[list[Card]]
    passed: list[list[Card]]
    taken: list[list[Card]]
    points: list[int]
    trick: list[Card] = []
    turn: Seat | None = None  # None while cards are passed
    hearts_broken: bool = False

    @classmethod
    def setup(cls, players: int, options: Options, play: Play) -> Self:
        deck = play.chance.shuffled(PACK_52)
        hands = [sorted(deck[seat::4]) for seat in range(4)]
        return cls(hands, [[] for _ in hands], [[] for _ in hands], [0] * 4)

    def awaits(self, seat: Seat) -> bool:
        return len(self.passed[seat]) < 3 if self.turn is None else seat == self.turn

    def legal(self, seat: Seat) -> list[Action]:
        if not self.awaits(seat):
            return []
        if self.turn is None:
            return [Pass(card) for card in self.hands[seat]]
        return [PlayCard(card) for card in self._playable(self.hands[seat])]

    def _playable(self, hand: list[Card]) -> list[Card]:
        first_trick = len(hand) == 13
        if self.trick:
            led = self.trick[0].suit
            if following := [card for card in hand if card.suit == led]:
                return following
            return [card for card in hand if not (first_trick and card in PENALTY)] or hand
        if first_trick:
            return [TWO_OF_CLUBS]
        return [card for card in hand if self.hearts_broken or card.suit != "hearts"] or hand

    def apply(self, seat: Seat, action: Pass | PlayCard, play: Play) -> None:
        self.hands[seat].remove(action.card)
        if isinstance(action, Pass):
            self.passed[seat].append(action.card)
            if all(len(cards) == 3 for cards in self.passed):
                self._pick_up(play)
            return
        self.trick.append(action.card)
        play.emit(Played(seat, action.card))
        self.hearts_broken |= action.card in PENALTY
        self.turn = (seat + 1) % 4
        if len(self.trick) == 4:
            best = max(card for card in self.trick if card.suit == self.trick[0].suit)
            self.turn = (self.turn + self.trick.index(best)) % 4
            play.emit(TookTrick(self.turn))
            self.points[self.turn] += sum(PENALTY.get(card, 0) for card in self.trick)
            self.taken[self.turn] += self.trick
            self.trick = []

    def _pick_up(self, play: Play) -> None:
        for seat in range(4):
            self.hands[seat] = sorted(self.hands[seat] + self.passed[seat - 1])
            play.emit(Received(self.passed[seat - 1]), to=seat)
        self.turn = next(seat for seat in range(4) if TWO_OF_CLUBS in self.hands[seat])

    def view(self, seat: Seat | None) -> View:
        hand, passed = ([], []) if seat is None else (self.hands[seat], self.passed[seat])
        return View(hand, passed, self.trick, self.taken, self.points, self.turn)

    def result(self) -> Result | None:
        if any(self.hands):
            return None
        points = [26 - each for each in self.points] if 26 in self.points else self.points
        return Result([seat for seat in range(4) if points[seat] == min(points)], points)

    def resample(self, seat: Seat, chance: Chance) -> Self:
        """Simpler than the derived one: it forgets passed cards, and suits not followed."""
        guess, others = self.copy(), [other for other in range(4) if other != seat]
        unseen = chance.shuffled(sorted(card for other in others for card in self.hands[other]))
        for other in others:
            guess.hands[other] = sorted(unseen.pop() for _ in self.hands[other])
        return guess
