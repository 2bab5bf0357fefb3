"""What outlasts a reload, what the page may ask for, and what it is shown."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from tavola.protocol import Count
from tavola.rules import Result, log
from tavola.rules.values import snake_case


class Session(Struct):
    """It holds plain data only, so it means something to the next version of the rules."""

    players: int | None = None
    options: dict[str, Any] = {}  # those that differ from the defaults
    seed: int = 0
    entries: list[log.Entry] = []
    cursor: int = 0  # how many entries lead to the position on show


class _Command(Struct, tag=snake_case):
    pass


class Look(_Command):
    pass


class Restart(_Command):
    players: Count
    options: dict[str, Any]
    seed: int


class Seek(_Command):
    cursor: Count


class Act(_Command):
    seat: Count
    action: Any


class BotMove(_Command):
    seat: Count
    bot: str


class FireTimer(_Command):
    pass


class Happen(_Command):
    seat: Count
    what: Literal["leave", "return", "skip", "timeout", "resign"]


class PlayOut(_Command):
    """Random moves to the end."""


Command: TypeAlias = Look | Restart | Seek | Act | BotMove | FireTimer | Happen | PlayOut


class Position(Struct):
    seq: int
    state: Any
    told: list[dict[str, Any]]  # the last entry's events, each with its audience
    timers: dict[str, float]
    away: list[int]
    result: Result | None
    awaited: list[int] = []
    viewers: list[dict[str, Any]] = []  # each seat and then a spectator; empty if `view` failed


class Picture(Struct):
    game: dict[str, Any]
    players: int
    options: Any
    seed: int
    log: list[str]
    playable: int  # the entries after so many no longer replay
    cursor: int
    position: Position


class Request(Struct):
    session: Session
    command: Command


class Answer(Struct):
    session: Session
    picture: Any = None  # a `Picture`, unless the game cannot be loaded or set up
    problem: str | None = None  # the author's to mend
    refusal: str | None = None  # of the command
    files: list[str] = []  # to watch
    ui: str | None = None
