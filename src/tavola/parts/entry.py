"""The log entry that is being applied. Parts find chance and their audience through it."""

from contextvars import ContextVar
from typing import TYPE_CHECKING

from tavola.parts.mistake import Mistake
from tavola.rules import Play, Seat

if TYPE_CHECKING:
    from tavola.parts.steps import Ask, Step
    from tavola.parts.tabletop import Tabletop


class Entry:
    __slots__ = ("answering", "game", "last_method", "play", "queued")

    def __init__(self, game: "Tabletop", play: Play) -> None:
        self.game = game
        self.play = play
        self.queued: list[Step] = []  # by the method that is running, in the order written
        self.last_method = "begin"  # the one to blame if the steps go wrong
        self.answering: tuple[Seat, Ask] | None = None  # while that method is a move


CURRENT: ContextVar[Entry | None] = ContextVar("entry", default=None)


def current() -> Entry:
    entry = CURRENT.get()
    if entry is None:
        raise Mistake(
            "the game may change only in `begin`, a move or a step, "
            "and not while choices are listed or a view is made"
        )
    return entry
