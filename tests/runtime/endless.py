"""A game that goes on for as long as anything moves it."""

from tavola import Action, Game, Options


class EndlessOptions(Options):
    ticks: bool = False


class Step(Action):
    pass


class Endless(Game):
    players = range(1, 3)
    actions = (Step,)
    options_type = EndlessOptions

    seats: int
    steps: int = 0

    @classmethod
    def setup(cls, players, options, play):
        if options.ticks:
            play.set_timer("tick", 0)
        return cls(players)

    def on_timer(self, name, play):
        play.set_timer("tick", 0)

    def legal(self, seat):
        return [Step()] if seat == self.steps % self.seats else []

    def apply(self, seat, action, play):
        self.steps += 1

    def view(self, seat):
        return self.steps

    def result(self):
        return None
