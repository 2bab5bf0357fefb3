"""Taking marbles, and turning them into resources and faith."""

from functools import lru_cache
from typing import Any

from msgspec.structs import astuple

from tavola.games.renaissance.rules import events, faith, warehouse
from tavola.games.renaissance.rules.actions import Line
from tavola.games.renaissance.rules.components import LEADERS, MARBLES, RESOURCES, Resource
from tavola.games.renaissance.rules.position import Market, Position
from tavola.rules import Chance, Play

ROWS, COLUMNS = 3, 4
LINES: dict[tuple[Line, int], list[tuple[int, int]]] = {
    **{("row", row): [(row, column) for column in range(COLUMNS)] for row in range(ROWS)},
    **{("column", column): [(row, column) for row in range(ROWS)] for column in range(COLUMNS)},
}


def fill(chance: Chance) -> Market:
    marbles = chance.shuffled(MARBLES)
    return Market(
        [marbles[row * COLUMNS : (row + 1) * COLUMNS] for row in range(ROWS)], marbles[-1]
    )


def take(game: Position, line: Line, index: int, play: Play) -> None:
    market, cells = game.market, LINES[line, index]
    game.marbles = [market.tray[row][column] for row, column in cells]
    market.slide, *shifted = *game.marbles, market.slide
    for (row, column), marble in zip(cells, shifted, strict=True):
        market.tray[row][column] = marble
    game.phase = "marbles"
    play.emit(events.MarblesTaken(game.turn, line, index, tuple(game.marbles)))


def place(game: Position, index: int, play: Play) -> None:
    marble = game.marbles.pop(index)
    gifts = game.board.gifts(marble)
    if len(gifts) > 1:
        game.phase = "white"
        return
    if gifts:
        store(game, gifts[0], play)
    elif marble == "red":
        faith.gain(game, game.turn, 1, play)
    _go_on(game)


def discard(game: Position, index: int, play: Play) -> None:
    _waste(game, game.board.gifts(game.marbles.pop(index))[0], play)
    _go_on(game)


def convert_white(game: Position, leader: int, play: Play) -> None:
    store(game, LEADERS[leader].resource, play)
    _go_on(game)


def place_all(game: Position, play: Play) -> None:
    """For a player who has gone: in order, and a white marble by the first leader activated."""
    while game.phase in ("marbles", "white"):
        if game.phase == "white":
            convert_white(game, game.board.leaders_with("white")[0].id, play)
        else:
            place(game, 0, play)


def store(game: Position, resource: Resource, play: Play) -> None:
    places = game.board.warehouse
    index = warehouse.add(places, resource)
    if index is None:
        _waste(game, resource, play)
    else:
        play.emit(events.WarehouseChanged(game.turn, index, resource, places[index].count))


def no_room(game: Position) -> list[Resource]:
    if game.phase not in ("marbles", "white"):
        return []
    return [*_no_room_in(tuple(map(astuple, game.board.warehouse)))]


@lru_cache(maxsize=4096)
def _no_room_in(contents: tuple[tuple[Any, ...], ...]) -> tuple[Resource, ...]:
    """Every view asks, and there are only so many ways to fill a warehouse."""
    places = [warehouse.Place(*place) for place in contents]
    return tuple(kind for kind in RESOURCES if warehouse.room_for(places, kind) is None)


def _waste(game: Position, resource: Resource, play: Play) -> None:
    play.emit(events.ResourceDiscarded(game.turn, resource))
    faith.reward_rivals(game, play)


def _go_on(game: Position) -> None:
    game.phase = "marbles" if game.marbles else "end"
