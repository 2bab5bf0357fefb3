"""A game whose one move takes two choices."""

from tavola import Action, Game
from tavola.rules.choice import Choice


class Pick(Action):
    numbers: list[int]


class Pairs(Game):
    players = range(1, 2)
    actions = (Pick,)
    secrets = False

    picked: list[int] = []

    def legal(self, seat):
        return []

    def open_actions(self, seat):
        return [Pick]

    def check(self, seat, action):
        pass

    def next_choice(self, seat, kind, chosen):
        left = [number for number in (1, 2, 3) if number not in chosen]
        return Pick(list(chosen)) if len(chosen) == 2 else Choice("numbers", left)

    def apply(self, seat, action, play):
        self.picked = action.numbers

    def view(self, seat):
        return self.picked

    def result(self):
        return None
