"""One of each kind of part and of choice, and no layout."""

from typing import NamedTuple

from tavola import Seat
from tavola.parts import (
    Dice,
    Discards,
    GraphBoard,
    PerSeat,
    Position,
    Row,
    Secret,
    Space,
    SquareBoard,
    Tabletop,
    Track,
    anything,
    each,
    move,
    several,
)


class Prize(NamedTuple):
    colour: str
    toy: str


PRIZES = [Prize("red", "kite"), Prize("blue", "drum"), Prize("green", "top")]


class Fair(Tabletop):
    field: SquareBoard[Seat] = SquareBoard(3)
    stalls: GraphBoard[str] = GraphBoard({"Gate": ["Tent", "Well"], "Tent": ["Well", "Stage"]})
    race: Track[Seat] = Track(10)
    prizes: PerSeat[Row[Prize]] = each(Row(PRIZES, seen_by="owner"))
    heap: Discards[Prize] = Discards(PRIZES)
    wishes: PerSeat[Secret[int]]
    dice: Dice = Dice(2, sides=20)
    last: str = ""

    def begin(self) -> None:
        self.field["a1"], self.field["c3"] = 0, 1
        self.stalls["Tent"] = "juggler"
        self.race.put(1, 0, 1)
        for wish in self.wishes:
            wish.draw(range(10))
        self.ask(0, self.walk, self.steal, self.shout, self.reroll, self.bet)

    def own_spaces(self, seat: Seat) -> list[Space]:
        return self.field.holding(seat)

    def steps(self, start: Space) -> list[Space]:
        return list(self.field.neighbours(start))

    @move(start=own_spaces, end=steps)
    def walk(self, seat: Seat, start: Space, end: Space) -> None:
        """{seat} walks from {start} to {end}."""
        self.field.move(start, end)
        self.ask_again()

    def rivals_prizes(self, seat: Seat) -> list[Position]:
        return self.prizes[self.next_seat(seat)].positions()

    @move(position=rivals_prizes)
    def steal(self, seat: Seat, position: Position) -> None:
        """{seat} steals prize {position}."""
        self.prizes[self.next_seat(seat)].move_at(position, to=self.prizes[seat])
        self.ask_again()

    @move(words=anything(["hello"]))
    def shout(self, seat: Seat, words: str) -> None:
        """{seat} shouts {words}."""
        self.last = words
        self.ask_again()

    @move(dice=several(range(2), 0, 2))
    def reroll(self, seat: Seat, dice: list[Position]) -> None:
        """{seat} rolls again: {dice}."""
        self.dice.roll(dice)
        self.ask_again()

    @move(coins=range(1, 51))
    def bet(self, seat: Seat, coins: int) -> None:
        """{seat} bets {coins}."""
        self.end(seat)
