"""What old clients send, and the game's views and events in the form that they read."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import msgspec

from tavola import Refusal, Result, Seat
from tavola.dialect import TableInfo
from tavola.games.hexbattle.rules.events import Attacked
from tavola.games.hexbattle.rules.grid import WALL, Point
from tavola.games.hexbattle.rules.units import Unit
from tavola.games.hexbattle.rules.view import View

Message: TypeAlias = dict[str, Any]

# The browser client needs these commands and keys, which the published protocol lacks.
_UNPUBLISHED_COMMANDS = ("update", "hurt", "die")
_UNPUBLISHED_KEYS = {"queue": "game_started", "end": "state"}


class Target(msgspec.Struct):
    x: int
    y: int


class Click(msgspec.Struct, tag_field="cmd", tag="click"):
    target: Target


class SkipTurn(msgspec.Struct, tag_field="cmd", tag="skip_turn"):
    pass


class StartGame(msgspec.Struct, tag_field="cmd", tag="start_game"):
    pass


Request: TypeAlias = Click | SkipTurn | StartGame

_decoder = msgspec.json.Decoder(Request)
encode = msgspec.json.encode


def read(frame: bytes) -> Request:
    try:
        request: Request = _decoder.decode(frame)
    except msgspec.ValidationError as error:
        raise Refusal(f"That is no command of this game: {error}.", "bad_request") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("A command is one JSON object in a text frame.", "bad_request") from None
    return request


def published(message: Message) -> Message | None:
    """As much of a message as the published protocol has."""
    if message["cmd"] in _UNPUBLISHED_COMMANDS:
        return None
    unpublished = _UNPUBLISHED_KEYS.get(message["cmd"])
    return {key: value for key, value in message.items() if key != unpublished}


def error(refusal: Refusal) -> Message:
    return {"cmd": "error", "message": refusal.message}


def queue_numbers(table: TableInfo) -> tuple[int, int] | None:
    """How many are at the table, and this client's place. Browsers and bots count too."""
    seats = [
        s for s, info in enumerate(table.seats) if info and not (info.old_client and info.away)
    ]
    length = len(seats) + (table.queue_length or 0)
    if table.your_seat in seats:
        return length, seats.index(table.your_seat) + 1
    return None if table.queue_place is None else (length, len(seats) + table.queue_place + 1)


def queue(length: int, place: int, started: bool) -> Message:
    return {"cmd": "queue", "players_number": length, "your_number": place, "game_started": started}


def end(result: Result, seat: Seat | None, for_page: bool) -> Message:
    """The browser client shows `state` and ignores `you_win`, so there it must fit the receiver."""
    won = seat in result.winners
    if result.reason == "aborted":
        state = "win" if won and for_page else "disconnected"
    else:
        state = "win" if won else "watch" if seat is None and for_page else "lose"
    return {"cmd": "end", "you_win": won, "state": state}


def point(x: int, y: int) -> Message:
    return {"x": x, "y": y}


def points(places: Iterable[Point]) -> list[Message]:
    return [point(x, y) for x, y in places]


def place_of(unit: Unit) -> Message:
    return point(unit.x, unit.y)


def hex_of(unit: Unit) -> Message:
    stats = {"player": unit.seat, "hp": unit.hp, "damage": unit.damage, "speed": unit.speed}
    return place_of(unit) | {"unit": stats}


def board(view: View) -> Iterator[Message]:
    columns, rows = len(view.terrain[0]), len(view.terrain)
    hexes = {(x, y): point(x, y) for x in range(columns) for y in range(rows)}
    hexes |= {(unit.x, unit.y): hex_of(unit) for unit in view.units}
    walls = [place for (x, y), place in hexes.items() if view.terrain[y][x] == WALL]
    for wall in walls:
        wall["content"] = "wall"
    yield {"cmd": "field", "num_x": columns, "num_y": rows, "field": {"hexes": [*hexes.values()]}}
    if walls:
        # In `field` the browser client draws only walls of a form that the protocol does not have.
        yield {"cmd": "update", "hexes": walls}


def strike(attack: Attacked) -> Iterator[Message]:
    target = attack.target
    outcome, hexes = ("hurt", [hex_of(target)]) if target.hp else ("die", [place_of(target)])
    changes = {"hurt": [], "die": [], outcome: hexes}
    ends = {"from": place_of(attack.unit), "to": place_of(target)}
    yield {"cmd": "attacking", **ends, "changes": changes}
    yield {"cmd": outcome, "hexes": hexes}
