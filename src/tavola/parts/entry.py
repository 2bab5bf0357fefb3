"""The log entry that is being applied. Parts find chance and their audience through it."""

from contextvars import ContextVar
from typing import TYPE_CHECKING

from msgspec import Struct

from tavola.parts.mistake import Mistake
from tavola.rules import Play, Seat

if TYPE_CHECKING:
    from tavola.parts.steps import Ask, Step
    from tavola.parts.tabletop import Tabletop


class Entry(Struct):
    game: "Tabletop"
    play: Play
    heard: bool = True  # a search has no use for events
    queued: "list[Step]" = []  # by the method that is running, in the order written
    answering: "tuple[Seat, Ask] | None" = None  # while that method is a move
    last_method: str = "begin"  # the one to blame if the steps go wrong


CURRENT: ContextVar[Entry | None] = ContextVar("entry", default=None)


def current() -> Entry:
    entry = CURRENT.get()
    if entry is None:
        raise Mistake(
            "the game may change only in `begin`, a move or a step, "
            "and not while choices are listed or a view is made"
        )
    return entry
