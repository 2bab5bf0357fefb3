"""A game that never returns from the hook that its options name."""

import itertools
import os
import time
from pathlib import Path

from tavola import Action, Bot, Game, Options, Result


def hang(how="spin"):
    Path(os.environ.get("HANGING", os.devnull)).write_text(how)
    while how == "spin":  # the endless line
        pass
    while how == "nap":
        time.sleep(0.001)
    while how == "catch":
        try:
            time.sleep(1000)
        except:  # noqa: E722
            continue
    if how == "sleep":
        time.sleep(1000)
    if how == "read":
        os.read(os.pipe()[0], 1)
    if how == "native":
        sum(itertools.repeat(0))


class LoopingOptions(Options):
    where: str = ""
    how: str = "spin"


class Step(Action):
    pass


class Looping(Game):
    players = range(1, 3)
    actions = (Step,)
    options_type = LoopingOptions

    options: LoopingOptions
    steps: int = 0

    @classmethod
    def check_options(cls, players, options):
        if options.where == "check_options":
            hang()

    @classmethod
    def setup(cls, players, options, play):
        game = cls(options)
        game.hang_in("setup", 0)
        return game

    def hang_in(self, where, steps=1):
        if (self.options.where, self.steps) == (where, steps):
            hang(self.options.how)

    def legal(self, seat):
        self.hang_in("legal")
        return [Step()]

    def samples(self, seat, chance):
        self.hang_in("samples", 0)
        return []

    def apply(self, seat, action, play):
        self.steps += 1
        self.hang_in("apply")
        if self.options.where == "on_timer":
            play.set_timer("bell", 0)

    def on_timer(self, name, play):
        self.hang_in("on_timer")

    def view(self, seat):
        self.hang_in("first view", 0)
        self.hang_in("view")
        self.hang_in("last view", 2)
        if seat is None:
            self.hang_in("spectator's view")
        return self.steps

    def result(self):
        return Result([0]) if self.steps == 2 else None


class HastyBot(Bot):
    instant = True

    def choose(self, decision):
        hang()
