"""The entries of a game's log. With the options and the seed they rebuild any position."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from tavola.rules.values import Seat, snake_case

__all__ = [
    "Act",
    "Handover",
    "Leave",
    "Resign",
    "Return",
    "Skip",
    "Stop",
    "Timeout",
    "Timer",
    "Undo",
]


class _Hashed(Struct, kw_only=True, gc=False):
    state_hash: int | None = None  # of the game after this entry; a table stores it, a record not


class _Entry(_Hashed, tag_field="kind", tag=snake_case, omit_defaults=True):
    at: float  # seconds of play since the start, pauses left out


class Start(_Entry):
    pass


class Act(_Entry):
    seat: Seat
    action: Any
    id: str = ""


class Timer(_Entry):
    name: str


class Leave(_Entry):
    seat: Seat


class Return(_Entry):
    seat: Seat


class Handover(_Entry):
    """The seat has passed to another device. The rules do not hear of it, but every player does."""

    seat: Seat


class Skip(_Entry):
    seat: Seat


class Timeout(_Entry):
    seat: Seat


class Resign(_Entry):
    seat: Seat
    on_time: bool = False  # the table resigned the seat, for running out of time


class Undo(_Entry):
    """The last `steps` moves that still stand are taken back, at this seat's wish."""

    seat: Seat
    steps: int = 1


class Stop(_Entry):
    """An end that the rules did not decide. If one side is left without `losers`, it wins."""

    reason: Literal["aborted", "forfeit", "draw"]
    losers: tuple[Seat, ...] = ()


Entry: TypeAlias = (
    Start | Act | Timer | Leave | Return | Handover | Skip | Timeout | Resign | Undo | Stop
)
