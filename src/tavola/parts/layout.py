"""How an author arranges the table, and says what pieces look like. None of it is a rule."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from tavola.parts.mistake import place_of_caller


@dataclass(frozen=True)
class _Placed:
    """Remembers where the author wrote it, for the message about a mistake in it."""

    place: str = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "place", place_of_caller())


@dataclass(frozen=True)
class Look(_Placed):
    """`text`, `colour`, `note` and `name` may hold a piece's attribute, as in "{number}"."""

    text: str | None = None
    _: KW_ONLY
    colour: str | None = None  # as CSS writes it
    emoji: str | None = None
    image: str | None = None  # a file, from the folder of the file that names it
    note: str | None = None  # small print
    name: str | None = None  # in the log and for screen readers, if `text` will not do
    shape: Literal["card", "tile", "disc", "die"] | None = None


@dataclass(frozen=True)
class Area(_Placed):
    """How one field of the game is drawn."""

    title: str | None = None
    _: KW_ONLY
    style: Literal["row", "stack", "tokens", "points"] | None = None
    emoji: str | None = None
    # The rest is for boards and tracks.
    image: str | None = None
    size: tuple[float, float] = (100, 100)  # of the picture, in the units of `centres`
    centres: Mapping[Any, tuple[float, float]] = field(default_factory=dict)
    spaces: Mapping[Any, Look] = field(default_factory=dict)
    edges: tuple[str, str] | None = None  # colours: of top and bottom, and of left and right
    facing: bool = False  # seat 1 sees it from the other side


@dataclass(frozen=True, kw_only=True)
class Layout(_Placed):
    """`wide` and `narrow` are the rows in the middle of the table, each as names of fields."""

    wide: Sequence[str] = ()
    narrow: Sequence[str] = ()
    hidden: Sequence[str] = ()
    areas: Mapping[str, Area] = field(default_factory=dict)
    looks: Mapping[Any, Look] = field(default_factory=dict)  # by a piece, or by a type of piece
    colours: Sequence[str] = ()  # of each seat's pieces
    rules: Mapping[str, str] = field(default_factory=dict)  # paragraphs, by their headings
