"""The rules of examples/tictactoe.py written with parts, as the measure of what they cost."""

from typing import Literal

from tavola import Seat
from tavola.parts import Space, SquareBoard, Tabletop, move

Mark = Literal["X", "O"]
MARKS: list[Mark] = ["X", "O"]


class TicTacToeOfParts(Tabletop):
    board: SquareBoard[Mark] = SquareBoard(3)

    def begin(self) -> None:
        self.take_turns(self.mark)

    def empty_squares(self) -> list[Space]:
        return self.board.empty()

    @move(square=empty_squares)
    def mark(self, seat: Seat, square: Space) -> None:
        self.board[square] = MARKS[seat]
        if any(len(line) == 3 for line in self.board.lines(square)):
            self.end(seat)
        elif not self.board.empty():
            self.end()
