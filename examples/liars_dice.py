"""Bid on the dice under all the cups, or call the last bid a lie. Sixes are wild."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from tavola import Options, Seat
from tavola.parts import Area, Cup, Layout, Look, PerSeat, Tabletop, move

WILD = 6
Face = Annotated[int, Meta(ge=1, le=6)]


class Bid(NamedTuple):
    number: int
    face: Face


class Cups(Options):
    dice: Annotated[int, Meta(ge=1, le=5, title="Dice in each cup")] = 3


class LiarsDice(Tabletop):
    title = "Liar's dice"
    players = range(2, 7)

    options: Cups
    cups: PerSeat[Cup]
    highest: Bid = Bid(0, 6)

    layout = Layout(
        areas={"highest": Area("Highest bid")},
        looks={Face: Look(shape="die"), Bid: Look("{number} of {face}"), Bid(0, 6): Look("none")},
    )

    def begin(self) -> None:
        for cup in self.cups:
            cup.add(self.options.dice)
        self.new_round()
        self.take_turns(self.bid, self.call)

    def new_round(self) -> None:
        self.highest = Bid(0, 6)
        for cup in self.cups:
            cup.roll()

    def numbers(self) -> range:
        """How many dice do you bid?"""
        return range(1, sum(map(len, self.cups)) + 1)

    def faces(self, number: int) -> list[Face]:
        """Bid more dice, or as many of a higher face."""
        return [face for face in range(1, 7) if Bid(number, face) > self.highest]

    @move(number=numbers, face=faces)
    def bid(self, seat: Seat, number: int, face: Face) -> None:
        """{seat} bids {number} showing {face}."""
        self.highest = Bid(number, face)

    @move(when=lambda self: self.highest.number > 0)
    def call(self, seat: Seat) -> None:
        """{seat} calls it a lie."""
        for cup in self.cups:
            cup.show()
        found = sum(die in (self.highest.face, WILD) for cup in self.cups for die in cup)
        loser = seat if found >= self.highest.number else self.next_seat(seat, -1)
        self.say("The cups hold {found}, so {seat} loses a die.", found=found, seat=loser)
        self.cups[loser].remove()
        if not self.cups[loser]:
            self.knock_out(loser)
        self.turns.go_to(loser)
        self.then(self.new_round)
