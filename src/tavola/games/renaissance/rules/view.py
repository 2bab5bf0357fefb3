"""What a seat or a spectator sees."""

from msgspec import Struct

from tavola.games.renaissance.rules.actions import Phase
from tavola.games.renaissance.rules.board import Board, Score
from tavola.games.renaissance.rules.components import Marble, Resource
from tavola.games.renaissance.rules.position import Ending, Lorenzo, Market, Used
from tavola.rules import Seat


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
