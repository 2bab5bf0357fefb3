"""The benchmark's game, with a serial number on each view that is made for spectators."""

import itertools

import grid
from tavola import Seat

_serials = itertools.count()


class NumberedView(grid.View):
    serial: int


class Watched(grid.Grid):
    name = "watched"

    def view(self, seat: Seat | None) -> grid.View:
        if seat is None:
            return NumberedView(self.board, None, self.turn, next(_serials))
        return super().view(seat)
