"""A game of sealed picks, and bots that a test can hold back."""

import asyncio
import os
import time
from pathlib import Path

from tavola import Action, Bot, Game, Options, Result


class RoundsOptions(Options):
    round_s: float = 0.0
    shows: bool = True  # the round, and who has picked
    may_change: bool = False  # a pick


class Pick(Action):
    number: int


class Hurry(Action):
    """Ends the round."""

    sit_out: bool = False  # in the next


class Rounds(Game):
    players = range(1, 5)
    actions = (Pick, Hurry)
    options_type = RoundsOptions

    options: RoundsOptions
    picks: list[int | None]
    past: list[list[int | None]] = []

    @classmethod
    def setup(cls, players, options, play):
        game = cls(options, [None] * players)
        game.set_timer(play)
        return game

    def set_timer(self, play):
        if self.options.round_s:
            play.set_timer("round", self.options.round_s)

    def legal(self, seat):
        if self.picks[seat] is not None and not (self.options.may_change and seat == 0):
            return []
        return [*map(Pick, range(5)), Hurry(), Hurry(True)]

    def apply(self, seat, action, play):
        if isinstance(action, Hurry):
            self.on_timer("round", play)
            self.picks[seat] = -1 if action.sit_out else None
            return
        self.picks[seat] = action.number
        if None not in self.picks:
            self.on_timer("round", play)

    def on_timer(self, name, play):
        self.past.append(self.picks)
        self.picks = [None] * len(self.picks)
        self.set_timer(play)

    def view(self, seat):
        if not self.options.shows:
            return {}
        return {"past": self.past, "picked": [pick is not None for pick in self.picks]}

    def result(self):
        return Result([0]) if len(self.past) == 4 else None


class SlowBot(Bot):
    """Its first answer is 1, its second 2, and so on. Each waits for a file with that number."""

    def choose(self, decision):
        folder = Path(os.environ["SLOW_BOT"])
        number = 1 + len(list(folder.glob("asked *")))
        (folder / f"asked {number}").touch()
        while not (folder / f"answer {number}").exists():
            time.sleep(0.005)
        assert not (folder / "fail").exists(), "planted"
        return Pick(number)


class QuickBot(Bot):
    def choose(self, decision):
        return Pick(0)


class GreedyBot(Bot):
    hoard = []

    def choose(self, decision):
        while decision.players == 1 and len(self.hoard) < 100:
            self.hoard.append(bytes(10 << 20))
        self.hoard.append(bytes(20 << 20))
        return Pick(4)


class NumericBot(Bot):
    def choose(self, decision):
        import numpy as np

        async def in_threads():
            square = np.ones((300, 300))
            return await asyncio.gather(*(asyncio.to_thread(np.dot, square, square) for _ in "abc"))

        return Pick(len(asyncio.run(in_threads())))
