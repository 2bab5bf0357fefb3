"""Take no hearts, and above all not the queen of spades. Or take every one of them."""

from typing import Literal

from tavola import Options, Seat
from tavola.parts import Deck, Discards, Hand, Layout, PerSeat, Row, Tabletop, move, several
from tavola.parts.cards import PACK_52, QUEEN, Card

Direction = Literal["left", "right", "across", "none"]
SEATS_ALONG: dict[Direction, int] = {"left": 1, "right": 3, "across": 2, "none": 0}
TWO_OF_CLUBS = Card("clubs", 2)
PENALTY = {card: 1 for card in PACK_52 if card.suit == "hearts"} | {Card("spades", QUEEN): 13}
ALL_POINTS = 26


class Passing(Options):
    direction: Direction = "left"


class Hearts(Tabletop):
    players = range(4, 5)

    options: Passing
    deck: Deck[Card] = Deck(PACK_52)
    hands: PerSeat[Hand[Card]]
    passed: PerSeat[Hand[Card]]
    trick: Row[Card]
    taken: PerSeat[Discards[Card]]
    points: PerSeat[int]
    hearts_broken: bool = False

    layout = Layout(
        wide=["trick", "hearts_broken"],
        narrow=["trick hearts_broken"],
        hidden=["deck", "passed"],
        rules={
            "Tricks": "Follow suit if you can. The highest card of the suit led takes the trick.",
            "Points": "Each heart is a point, and the queen of spades is 13. Fewest points wins.",
            "The moon": "Take all 26 points, and everyone else gets them instead.",
        },
    )

    def begin(self) -> None:
        self.deck.deal(self.hands, 13)
        if self.options.direction != "none":
            self.together(self.seats, self.pass_cards)
            self.then(self.pick_up)
        self.then(self.find_leader)

    def hand(self, seat: Seat) -> Hand[Card]:
        return self.hands[seat]

    @move(cards=several(hand, 3), prompt="Choose three cards to pass.")
    def pass_cards(self, seat: Seat, cards: list[Card]) -> None:
        """{seat} passes three cards."""
        self.hands[seat].move(*cards, to=self.passed[seat])

    def pick_up(self) -> None:
        for seat in self.seats:
            receiver = self.next_seat(seat, SEATS_ALONG[self.options.direction])
            self.passed[seat].move_all(to=self.hands[receiver])

    def find_leader(self) -> None:
        leader = next(seat for seat in self.seats if TWO_OF_CLUBS in self.hands[seat])
        self.hands[leader].show(TWO_OF_CLUBS)
        self.take_turns(self.play, first=leader)

    def playable(self, seat: Seat) -> list[Card]:
        """Follow suit if you can. Lead no heart until hearts are broken."""
        hand = list(self.hands[seat])
        first_trick = len(hand) == 13
        if self.trick:
            led = self.trick[0].suit
            if following := [card for card in hand if card.suit == led]:
                return following
            return [card for card in hand if not (first_trick and card in PENALTY)] or hand
        if first_trick:
            return [TWO_OF_CLUBS]
        return [card for card in hand if self.hearts_broken or card.suit != "hearts"] or hand

    @move(card=playable)
    def play(self, seat: Seat, card: Card) -> None:
        """{seat} plays {card}."""
        self.hands[seat].move(card, to=self.trick)
        led = self.trick[0].suit
        if card.suit != led:
            self.hands[seat].lacks(suit=led)
        if card in PENALTY:
            self.hearts_broken = True
        if len(self.trick) == 4:
            best = max(card for card in self.trick if card.suit == led)
            self.take_trick(self.next_seat(seat, 1 + self.trick.index(best)))

    def take_trick(self, seat: Seat) -> None:
        self.say("{seat} takes the trick.", seat=seat)
        self.points[seat] += sum(PENALTY.get(card, 0) for card in self.trick)
        self.trick.move_all(to=self.taken[seat])
        self.turns.go_to(seat)
        if not self.hands[seat]:
            if ALL_POINTS in self.points:
                self.say("{seat} shoots the moon!", seat=self.points.index(ALL_POINTS))
                self.points = [ALL_POINTS - points for points in self.points]
            self.end_by_score(self.points, lowest_wins=True)

    def next_options(self, options: Passing) -> Passing:
        order = list(SEATS_ALONG)
        return Passing(order[(order.index(options.direction) + 1) % len(order)])
