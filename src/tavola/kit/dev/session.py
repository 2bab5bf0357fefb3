"""What outlasts a reload, what the page may ask for, and what it is shown."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from tavola.protocol import Count, GameInfo
from tavola.rules import Result, Seat, log
from tavola.rules.choice import Choice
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


class Choose(_Command):
    """Asks what follows the values chosen so far, in a move of several choices."""

    seat: Count
    action: str
    chosen: list[Any] = []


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


Command: TypeAlias = Look | Restart | Seek | Act | Choose | BotMove | FireTimer | Happen | PlayOut


class Told(Struct):
    event: Any
    to: list[Seat | None] | None  # None is everyone, and None among them the spectators


class Viewer(Struct):
    seat: Seat | None
    view: Any
    events: list[Any]
    legal: list[Any] = []
    open: list[str] = []
    choices: dict[str, Choice] = {}  # the first choice of each move that has several


class Position(Struct):
    seq: int
    state: Any
    told: list[Told]  # by the last entry
    timers: dict[str, float]
    away: list[Seat]
    result: Result | None
    awaited: list[Seat] = []
    viewers: list[Viewer] = []  # each seat and then a spectator; empty if `view` failed


class Picture(Struct):
    game: GameInfo
    sizes: list[int]  # the numbers of players that it allows
    players: int
    options: Any
    seed: int
    log: list[str]
    playable: int  # the entries after so many no longer replay
    cursor: int
    position: Position


class News(Struct, tag="picture"):
    version: int  # rises with each reload
    picture: Picture | None  # None if the game cannot be loaded or set up
    problem: str | None  # the author's to mend


class Done(Struct, tag="done"):
    """Answers each command, after the `News`. `Choose` gets a choice, or the finished action."""

    refusal: str | None
    choice: Choice | None = None
    action: Any = None


class Answer(Struct):
    """From the worker."""

    session: Session
    picture: Picture | None = None
    problem: str | None = None
    refusal: str | None = None
    choice: Choice | None = None
    action: Any = None
    folders: list[str] = []  # of the author's modules
    ui: str | None = None
    images: dict[str, str] = {}  # the files that the layout names, by the name they are served by
