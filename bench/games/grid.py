"""The benchmark's game: a 9 x 9 board, a secret hand of five cards each, and no end."""

from typing import Self

from msgspec import Struct

from tavola import Action, Game, Options, Play, Refusal, Seat

CELLS = 81
HAND = 5
VALUES = 100


class Place(Action):
    cell: int
    card: int


class View(Struct):
    board: list[int]
    hand: list[int] | None
    turn: int


class Grid(Game):
    players = range(1, 3)
    actions = (Place,)

    board: list[int]
    hands: list[list[int]]
    turn: int = 0

    @classmethod
    def setup(cls, players: int, options: Options, play: Play) -> Self:
        hands = [[play.chance.below(VALUES) for _ in range(HAND)] for _ in range(players)]
        return cls([0] * CELLS, hands)

    def awaits(self, seat: Seat) -> bool:
        return seat == self.turn % len(self.hands)

    def legal(self, seat: Seat) -> list[Place]:
        cells = range(CELLS) if self.awaits(seat) else ()
        return [Place(cell, card) for cell in cells for card in range(HAND)]

    def check(self, seat: Seat, action: Place) -> None:
        if seat != self.turn % len(self.hands):
            raise Refusal("It is not your move.")
        if not (0 <= action.cell < CELLS and 0 <= action.card < HAND):
            raise Refusal("There is no such cell or card.")

    def apply(self, seat: Seat, action: Place, play: Play) -> None:
        hand = self.hands[seat]
        self.board[action.cell] = hand[action.card]
        hand[action.card] = play.chance.below(VALUES)
        self.turn += 1

    def view(self, seat: Seat | None) -> View:
        return View(self.board, None if seat is None else self.hands[seat], self.turn)

    def result(self) -> None:
        return None
