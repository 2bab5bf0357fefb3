"""Each player has a board of their own, and slides one piece twice."""

from typing import NamedTuple

from tavola import Seat
from tavola.parts import PerSeat, Space, SquareBoard, Tabletop, each, move, series


class Slide(NamedTuple):
    start: Space
    end: Space


class Puzzles(Tabletop):
    boards: PerSeat[SquareBoard[Seat]] = each(SquareBoard(2))

    def begin(self) -> None:
        for seat, board in enumerate(self.boards):
            board["a1"] = seat
        self.ask(1, self.solve)

    def next_slides(self, seat: Seat, slides: list[Slide]) -> list[Slide]:
        start = slides[-1].end if slides else "a1"
        ends = self.boards[seat].neighbours(start) if len(slides) < 2 else []
        return [Slide(start, end) for end in ends]

    @move(slides=series(next_slides))
    def solve(self, seat: Seat, slides: list[Slide]) -> None:
        """{seat} slides {slides}."""
        self.end(seat)
