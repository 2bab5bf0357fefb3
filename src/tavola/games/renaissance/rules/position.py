"""The whole state of a game, and the part of it that one seat sees."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tavola.games.renaissance.rules.actions import Phase
from tavola.games.renaissance.rules.board import Board, Score
from tavola.games.renaissance.rules.components import Marble, Resource, Token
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


class View(Struct):
    order: list[Seat]
    turn: Seat
    phase: Phase
    round: int
    ending: Ending | None
    market: Market
    marbles: list[Marble]
    no_room: list[Resource]  # while marbles are resolved: the kinds that would be discarded
    used: Used
    grid: list[int | None]  # each pile's top card
    pile_sizes: list[int]
    deal: list[list[int]] | None
    boards: list[Board]
    scores: list[Score]
    hand_sizes: list[int]
    hand: list[int]  # the viewer's own leaders, and those it gave up
    discards: list[int]
    lorenzo: Lorenzo | None
