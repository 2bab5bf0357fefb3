"""The whole state of a game."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tavola.games.renaissance.rules.actions import Phase
from tavola.games.renaissance.rules.board import Board, Score
from tavola.games.renaissance.rules.components import Marble, Token
from tavola.rules import Game, Seat

# What started the last round, or decided a solo game. The first to happen stands.
Ending: TypeAlias = Literal["seventh_card", "faith", "lorenzo_faith", "colour_gone"]


class Market(Struct):
    tray: list[list[Marble]]  # three rows of four
    slide: Marble


class Lorenzo(Struct):
    faith: int = 0
    revealed: list[Token] = []  # since the last shuffle
    latest: Token | None = None
    removed: list[int] = []  # the cards that his tokens took


class Used(Struct):
    """The production powers that this turn has used."""

    slots: list[int] = []
    leaders: list[int] = []
    base: bool = False


class Position(Game):
    order: list[Seat]
    turn: Seat
    boards: list[Board]
    market: Market
    piles: list[list[int]]  # secret below the top card, which is the last
    deal: list[list[int]] | None  # the piles as first dealt, where they are open
    hands: list[list[int]]  # secret
    discards: list[list[int]]  # secret: the leaders that each seat gave up
    lorenzo: Lorenzo | None
    tokens: list[Token]  # secret; the top one is the last
    used: Used
    phase: Phase = "setup_resources"
    turn_begun: bool = False  # the phase cannot tell: a leader action leaves it at "start"
    marbles: list[Marble] = []  # taken and still to be resolved
    round: int = 0  # 0 during the setup
    ending: Ending | None = None
    scores: list[Score] = []  # follows from the boards; kept because every view shows it
    resigned: list[Seat] = []

    @property
    def board(self) -> Board:
        """The board of the player whose turn it is."""
        return self.boards[self.turn]

    def tally(self) -> None:
        self.scores = [board.score() for board in self.boards]
