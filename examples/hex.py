"""Join your two sides of the board: black from top to bottom, white from left to right."""

from typing import Literal

from tavola import Seat
from tavola.parts import Area, HexBoard, Layout, Space, Tabletop, move

Stone = Literal["black", "white"]
STONES: list[Stone] = ["black", "white"]


class Hex(Tabletop):
    board: HexBoard[Stone] = HexBoard(11)

    layout = Layout(colours=STONES, areas={"board": Area(edges=("black", "white"))})

    def begin(self) -> None:
        self.take_turns(self.place)

    def empty_cells(self) -> list[Space]:
        """Choose an empty cell."""
        return self.board.empty()

    @move(cell=empty_cells)
    def place(self, seat: Seat, cell: Space) -> None:
        """{seat} plays {cell}."""
        self.board[cell] = STONES[seat]
        chain = self.board.group(cell)
        lines = self.board.rows if STONES[seat] == "black" else self.board.columns
        if all(any(space in chain for space in side) for side in (lines[0], lines[-1])):
            self.end(seat)
