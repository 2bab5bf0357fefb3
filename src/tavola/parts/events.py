"""What players are told of a game that is made of parts.

`part`, `source` and `target` name a field, or an item of one as in "hands.2". A `text` is a
sentence with `{name}` for each of its `values`; `{seat}` and `{name:seat}` stand for players.
"""

from collections.abc import Sequence
from typing import Any

from tavola.rules import Event, Seat
from tavola.rules.choice import Witnessed


class Played(Event, frozen=True, tag="tavola:played"):
    """A move. Of its choices, `values` holds only those that its sentence names."""

    seat: Seat
    move: str
    text: str
    values: dict[str, Any]


class Sealed(Event, frozen=True, tag="tavola:sealed"):
    """The seat has chosen a move, which is played once everyone has."""

    seat: Seat


class Said(Witnessed, frozen=True, tag="tavola:said"):
    text: str
    values: dict[str, Any]


class Moved(Witnessed, frozen=True, omit_defaults=True, tag="tavola:moved"):
    """Pieces went from one pile to another. A pile of None is the box."""

    source: str | None
    target: str | None
    pieces: Sequence[Any]  # None for each that this viewer did not see
    positions: Sequence[int] = ()  # where they lay, if everyone saw that
    backs: Sequence[str | None] = ()


class Shown(Witnessed, frozen=True, omit_defaults=True, tag="tavola:shown"):
    """Pieces, dice or a secret were shown where they are."""

    part: str
    to: Sequence[Seat] | None  # None is everyone
    pieces: Sequence[Any]  # None for each, if this viewer was not among them
    positions: Sequence[int] = ()


class Shuffled(Witnessed, frozen=True, tag="tavola:shuffled"):
    part: str


class Rolled(Witnessed, frozen=True, tag="tavola:rolled"):
    part: str
    faces: Sequence[int | None]


class Counted(Event, frozen=True, tag="tavola:counted"):
    part: str
    change: int


class Placed(Event, frozen=True, tag="tavola:placed"):
    """A piece went from one space of a board to another. A space of None is off the board."""

    part: str
    piece: Any
    source: str | int | None
    target: str | int | None
