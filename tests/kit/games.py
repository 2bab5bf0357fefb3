"""Small games for the kit's tests, and the command line as a user meets it."""

from pathlib import Path
from textwrap import dedent
from typing import Self

from typer.testing import CliRunner

from tavola import Action, Event, Game, Result
from tavola.cli import app

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
TICTACTOE = EXAMPLES / "tictactoe.py"
FOUR = ["hexbattle", "watten", "brawl", "renaissance"]

NIM = """\
from tavola import Action, Bot, Game, Result


class Take(Action):
    stones: int


class Nim(Game):
    actions = (Take,)
    secrets = False

    stones: int = 10
    turn: int = 0

    def legal(self, seat):
        return [Take(n) for n in (1, 2, 3) if seat == self.turn and n <= self.stones]

    def apply(self, seat, action, play):
        self.stones -= action.stones
        self.turn = 1 - seat

    def view(self, seat):
        return {"stones": self.stones}

    def result(self):
        return None if self.stones else Result([1 - self.turn])
"""

MARKED_NIM = NIM.replace(
    "    turn: int = 0",
    "    turn: int = 0\n    marks: dict[tuple[int, int], set[str]] = {}",
).replace("self.turn = 1 - seat", "self.turn, self.marks[seat, 0] = 1 - seat, set('dcba')")

PERFECT = """

class Perfect(Bot):
    def choose(self, decision):
        return Take(decision.view["stones"] % 4 or 1)
"""


def tavola(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text))
    return path


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1


class Lay(Action):
    card: int


class Laid(Event):
    seat: int
    card: int | None = None


class Duel(Game):
    """Each seat lays its three secret cards in turn. The higher sum wins."""

    actions = (Lay,)

    hands: list[list[int]]
    laid: list[int] = []

    @classmethod
    def setup(cls, players, options, play) -> Self:
        deck = play.chance.shuffled(range(12))
        return cls([sorted(deck[:3]), sorted(deck[3:6])])

    def legal(self, seat):
        return [Lay(card) for card in self.hands[seat] if seat == len(self.laid) % 2]

    def apply(self, seat, action, play):
        self.hands[seat].remove(action.card)
        self.laid.append(action.card)
        play.emit(Laid(seat, action.card))

    def view(self, seat):
        return {"hand": [] if seat is None else self.hands[seat], "laid": self.laid}

    def result(self):
        if len(self.laid) < 6:
            return None
        return Result([int(sum(self.laid[1::2]) > sum(self.laid[::2]))])

    def resample(self, seat, chance):
        guess = self.copy()
        unseen = chance.shuffled(c for c in range(12) if c not in self.hands[seat] + self.laid)
        guess.hands[1 - seat] = sorted(unseen[: len(self.hands[1 - seat])])
        return guess

    def invariant(self):
        cards = [*self.hands[0], *self.hands[1], *self.laid]
        assert len(set(cards)) == len(cards) == 6, "a card is doubled or lost"
