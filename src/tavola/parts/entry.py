"""The log entry that is being applied. Parts find chance and their audience through it."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any, Protocol

from msgspec import Struct

from tavola.parts.mistake import Mistake
from tavola.rules import Play, Seat


class Owner(Protocol):
    """What a part or a step needs of its game."""

    flow: Any

    @property
    def seats(self) -> Iterable[Seat]: ...
    def team(self, seat: Seat) -> object: ...
    def _check_seats(self, seats: Iterable[Seat]) -> None: ...
    def _take_from_box(self, piece: object) -> None: ...
    def _merge_pools(self, kept: int, dropped: int) -> None: ...


class Entry(Struct):
    game: Owner
    play: Play
    heard: bool = True  # a search has no use for events, nor for who has seen what
    queued: list[Any] = []  # the steps that the running method added, in the order written
    answering: tuple[Seat, Any] | None = None  # the seat and its question, during a move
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
