"""Take stones from a pile. Whoever takes the last wins, and each seat has a secret word."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from tavola import Action, Event, Game, Options, Play, Result, Seat


class Take(Action):
    stones: int


class Took(Event):
    seat: Seat
    stones: int


class Setup(Options):
    stones: Annotated[int, Meta(ge=1, le=50)] = 7
    greed: Literal["modest", "greedy"] = "modest"


class Pile(Game):
    players = range(2, 5)
    actions = (Take,)
    options_type = Setup

    seats: int
    stones: int
    most: int
    turn: Seat = 0

    @classmethod
    def setup(cls, players: int, options: Setup, play: Play) -> Self:
        return cls(players, options.stones, 2 if options.greed == "modest" else 3)

    def legal(self, seat):
        most = min(self.most, self.stones) if seat == self.turn else 0
        return [Take(stones) for stones in range(1, most + 1)]

    def apply(self, seat, action, play):
        self.stones -= action.stones
        play.emit(Took(seat, action.stones))
        if self.stones:
            self.turn = (seat + 1) % self.seats

    def view(self, seat):
        word = None if seat is None else f"secret{seat}"
        return {"stones": self.stones, "turn": self.turn, "word": word}

    def result(self):
        return None if self.stones else Result([self.turn])
