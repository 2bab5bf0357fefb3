"""Hang five strings of lanterns together, in order. You see every hand but your own."""

from typing import Literal, NamedTuple, get_args

from tavola import Seat
from tavola.parts import (
    Area,
    Counter,
    Deck,
    Discards,
    Layout,
    PerSeat,
    Position,
    Row,
    Tabletop,
    each,
    move,
)

Colour = Literal["red", "yellow", "green", "white", "blue"]
Number = Literal[1, 2, 3, 4, 5]
COLOURS: tuple[Colour, ...] = get_args(Colour)
NUMBERS: list[Number] = [1, 1, 1, 2, 2, 3, 3, 4, 4, 5]
HINTS, MATCHES, PERFECT = 8, 3, 25


class Lantern(NamedTuple):
    colour: Colour
    number: Number


class Lanterns(Tabletop):
    players = range(2, 6)

    deck: Deck[Lantern] = Deck([Lantern(c, number) for c in COLOURS for number in NUMBERS])
    hands: PerSeat[Row[Lantern]] = each(Row(seen_by="others"))
    strings: dict[Colour, Row[Lantern]] = {colour: Row() for colour in COLOURS}
    discards: Discards[Lantern]
    hints: Counter = Counter(HINTS, most=HINTS)
    matches: Counter = Counter(MATCHES)

    layout = Layout(
        wide=["strings", "deck discards hints matches"],
        rules={"A turn": "Hang a lantern, spend a hint, or discard to win a hint back."},
        areas={
            "strings": Area(style="stack"),
            "hints": Area(style="tokens", emoji="💡"),
            "matches": Area(style="tokens", emoji="🔥"),
        },
    )

    def begin(self) -> None:
        self.deck.deal(self.hands, 5 if len(self.seats) < 4 else 4)
        self.take_turns(self.hang, self.discard, self.hint)
        self.then(self.last_round)

    def own_hand(self, seat: Seat) -> list[Position]:
        return self.hands[seat].positions()

    @move(position=own_hand)
    def hang(self, seat: Seat, position: Position) -> None:
        """{seat} tries to hang a lantern."""
        lantern = self.hands[seat][position]
        string = self.strings[lantern.colour]
        fits = lantern.number == len(string) + 1
        self.hands[seat].move_at(position, to=string if fits else self.discards)
        if not fits:
            self.say("{lantern} does not fit, and a match burns out.", lantern=lantern)
            self.matches.pay(1)
        elif lantern.number == 5:
            self.hints.gain(1)
        if not self.matches or self.hung() == PERFECT:
            self.finish()
        else:
            self.draw(seat)

    def hint_is_spent(self) -> bool:
        """You may discard only to win back a hint."""
        return self.hints.value < HINTS

    @move(position=own_hand, when=hint_is_spent)
    def discard(self, seat: Seat, position: Position) -> None:
        """{seat} discards a lantern."""
        self.hands[seat].move_at(position, to=self.discards)
        self.hints.gain(1)
        self.draw(seat)

    def hint_is_left(self) -> bool:
        """No hint is left."""
        return self.hints.value > 0

    def traits(self, partner: Seat) -> list[Colour | Number]:
        """Name a colour or a number that is in that hand."""
        hand = self.hands[partner]
        return [*sorted(each.colour for each in hand), *sorted(each.number for each in hand)]

    @move(partner=Tabletop.others, trait=traits, when=hint_is_left)
    def hint(self, seat: Seat, partner: Seat, trait: Colour | Number) -> None:
        """{seat} shows {partner} every {trait}."""
        self.hints.pay(1)
        if trait in COLOURS:
            self.hands[partner].point_out(colour=trait)
        else:
            self.hands[partner].point_out(number=trait)

    def draw(self, seat: Seat) -> None:
        if self.deck:
            self.deck.deal(self.hands[seat])
            if not self.deck:
                self.turns.stop()

    def last_round(self) -> None:
        self.say("The deck is empty. Everyone has one more turn.")
        first = self.next_seat(self.turn)
        self.take_turns(self.hang, self.discard, self.hint, first=first, rounds=1)
        self.then(self.finish)

    def hung(self) -> int:
        return sum(map(len, self.strings.values()))

    def finish(self) -> None:
        """With a match left, all win as many points as they have hung lanterns."""
        if self.matches:
            self.end(*self.seats, scores=[self.hung()] * len(self.seats))
        else:
            self.end(reason="The last match burnt out.")

    def team(self, seat: Seat) -> int:
        return 0
