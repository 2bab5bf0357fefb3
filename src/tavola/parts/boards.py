"""Boards of squares, hexes or linked spaces, and tracks. Everything on them is public."""

from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import filterfalse
from string import ascii_lowercase
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Meta

from tavola.parts.audience import Audience
from tavola.parts.entry import current
from tavola.parts.events import Placed
from tavola.parts.mistake import Mistake
from tavola.parts.part import Part
from tavola.rules import Seat

T = TypeVar("T")

Space: TypeAlias = Annotated[str, Meta(extra_json_schema={"format": "space"})]
TrackSpace: TypeAlias = Annotated[int, Meta(extra_json_schema={"format": "space"})]
Direction: TypeAlias = tuple[int, int]  # columns to the right, and rows down

STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONAL = ((1, 1), (-1, 1), (-1, -1), (1, -1))
HEXAGONAL = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Board(Part, Generic[T], kw_only=True):
    """Each space holds one piece, or None."""

    held: dict[Space, T] = {}

    def __getitem__(self, space: Space) -> T | None:
        piece = self.held.get(space)
        if piece is None and space not in self._links():
            raise Mistake(f"{self.label} has no space {space!r}")
        return piece

    def __setitem__(self, space: Space, piece: T | None) -> None:
        entry = current()
        if (old := self[space]) is not None:
            self.held = {other: each for other, each in self.held.items() if other != space}
            entry.play.emit(Placed(self.name, old, space, None))
        if piece is not None:
            self._check_piece(piece)
            self.held = {**self.held, space: piece}
            if entry.heard:
                entry.play.emit(Placed(self.name, piece, None, space))

    def __iter__(self) -> Iterator[Space]:
        return iter(self._links())

    def __contains__(self, space: object) -> bool:
        return space in self._links()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.held!r})"

    def items(self) -> ItemsView[Space, T]:
        """The spaces that hold a piece, with their pieces."""
        return self.held.items()

    def empty(self) -> list[Space]:
        return [*filterfalse(self.held.__contains__, self._links())]

    def holding(self, piece: T) -> list[Space]:
        return [space for space, each in self.held.items() if each == piece]

    def move(self, start: Space, end: Space) -> T | None:
        """Gives the piece that stood at `end`, which leaves the board."""
        if (piece := self[start]) is None:
            raise Mistake(f"{self.label} has no piece at {start!r} to move")
        if start == end:
            return None
        taken, self[end] = self[end], None
        self.held = {end if space == start else space: each for space, each in self.held.items()}
        current().play.emit(Placed(self.name, piece, start, end))
        return taken

    def neighbours(self, space: Space) -> Sequence[Space]:
        try:
            return self._links()[space]
        except KeyError:
            raise Mistake(f"{self.label} has no space {space!r}") from None

    def reach(
        self, start: Space, steps: int | None = None, through: Callable[[Space], bool] | None = None
    ) -> dict[Space, int]:
        """The spaces within so many steps, `start` included, each with its distance.

        A path enters only the spaces that `through` allows.
        """
        self.neighbours(start)
        links, distances, frontier = self._links(), {start: 0}, [start]
        for space in frontier:
            if (distance := distances[space]) == steps:
                break
            for neighbour in links[space]:
                if neighbour not in distances and (through is None or through(neighbour)):
                    distances[neighbour] = distance + 1
                    frontier.append(neighbour)
        return distances

    def distance(self, start: Space, end: Space) -> int:
        """The fewest steps, whatever stands in the way."""
        self.neighbours(end)
        if (distance := self.reach(start).get(end)) is None:
            raise Mistake(f"{self.label} has no path from {start!r} to {end!r}")
        return distance

    def group(self, space: Space) -> list[Space]:
        """This space, and all that are joined to it by spaces with an equal piece."""
        piece, held, links = self[space], self.held, self._links()
        group, seen = [space], {space}
        for member in group:
            for other in links[member]:
                if held.get(other) == piece and other not in seen:
                    seen.add(other)
                    group.append(other)
        return group

    def _links(self) -> Mapping[Space, Sequence[Space]]:
        raise NotImplementedError

    def _pointable(self, viewer: Audience) -> Iterable[bool]:
        return [False for _ in self]

    def _view(self, viewer: Audience) -> dict[Space, T]:
        return self.held

    @classmethod
    def _type_of_view(cls, content: Any) -> Any:
        return dict[Space, content]


class _Geometry(NamedTuple):
    spaces: dict[tuple[int, int], Space]  # by column and row, from 0
    coordinates: dict[Space, tuple[int, int]]
    links: dict[Space, tuple[Space, ...]]
    rows: tuple[tuple[Space, ...], ...]
    columns: tuple[tuple[Space, ...], ...]
    axes: list[tuple[dict[Space, Space], dict[Space, Space]]]  # the space before each, and after


@cache
def _geometry(width: int, height: int, neighbours: int, cut: int = 0) -> _Geometry:
    """`cut` takes a triangle of that side off the first and the last corner."""
    directions = HEXAGONAL if neighbours == len(HEXAGONAL) else STRAIGHT + DIAGONAL
    steps = directions[:neighbours]
    if not (0 < width <= len(ascii_lowercase) and height > 0):
        raise Mistake(f"a board has 1 to 26 columns and at least a row, not {width} by {height}")
    spaces = {
        (x, y): f"{ascii_lowercase[x]}{y + 1}"
        for y in range(height)
        for x in range(width)
        if cut <= x + y <= width + height - 2 - cut
    }

    def present(points: Iterable[tuple[int, int]]) -> tuple[Space, ...]:
        return tuple(spaces[point] for point in points if point in spaces)

    def beside(dx: int, dy: int) -> dict[Space, Space]:
        return {at: each for (x, y), at in spaces.items() for each in present([(x + dx, y + dy)])}

    return _Geometry(
        spaces,
        {space: point for point, space in spaces.items()},
        {space: present((x + dx, y + dy) for dx, dy in steps) for (x, y), space in spaces.items()},
        tuple(present((x, y) for x in range(width)) for y in range(height)),
        tuple(present((x, y) for y in range(height)) for x in range(width)),
        [(beside(-dx, -dy), beside(dx, dy)) for dx, dy in directions if (dx, dy) > (0, 0)],
    )


class Grid(Board[T]):
    """Spaces are named by column and row. "a1" is at the top left."""

    directions: ClassVar[tuple[Direction, ...]]

    @property
    def rows(self) -> Sequence[Sequence[Space]]:
        return self._geometry().rows

    @property
    def columns(self) -> Sequence[Sequence[Space]]:
        return self._geometry().columns

    def coordinates(self, space: Space) -> tuple[int, int]:
        """The column and the row, from 0."""
        self.neighbours(space)
        return self._geometry().coordinates[space]

    def ray(self, space: Space, direction: Direction) -> list[Space]:
        """The spaces beyond this one, up to the edge."""
        if direction == (0, 0):
            raise Mistake("(0, 0) is no direction")
        (x, y), spaces, ray = self.coordinates(space), self._geometry().spaces, []
        while (point := (x := x + direction[0], y := y + direction[1])) in spaces:
            ray.append(spaces[point])
        return ray

    def lines(self, space: Space) -> list[list[Space]]:
        """For each axis, the unbroken line of equal pieces that runs through this space."""
        piece, held, lines = self[space], self.held, []
        for before, after in self._geometry().axes:
            line = [space]
            while (other := before.get(line[0])) and held.get(other) == piece:
                line.insert(0, other)
            while (other := after.get(line[-1])) and held.get(other) == piece:
                line.append(other)
            lines.append(line)
        return lines

    def _links(self) -> Mapping[Space, Sequence[Space]]:
        return self._geometry().links

    def _geometry(self) -> _Geometry:
        raise NotImplementedError


class SquareBoard(Grid[T]):
    """Lines run in all eight directions. Neighbours share a side, or with `diagonal` a corner."""

    directions = STRAIGHT + DIAGONAL

    width: int
    height: int = 0  # as the width
    diagonal: bool = False

    def _geometry(self) -> _Geometry:
        return _geometry(self.width, self.height or self.width, 8 if self.diagonal else 4)


class HexBoard(Grid[T]):
    """Each row lies half a space to the right of the row above. A hexagon's side is `width`."""

    directions = HEXAGONAL

    width: int
    height: int = 0  # as the width
    shape: Literal["rhombus", "hexagon"] = "rhombus"

    def _geometry(self) -> _Geometry:
        if self.shape == "hexagon":
            return _geometry(2 * self.width - 1, 2 * self.width - 1, 6, self.width - 1)
        return _geometry(self.width, self.height or self.width, 6)


class GraphBoard(Board[T]):
    """`links` names the neighbours of each space. A link goes both ways, so list it only once."""

    links: Mapping[Space, Sequence[Space]]

    def _set_up(self, owner: Seat | None) -> None:
        links: dict[Space, dict[Space, None]] = {space: {} for space in self.links}
        for space, neighbours in self.links.items():
            if isinstance(neighbours, str):
                raise Mistake(f"{self.label} needs a list of neighbours for {space!r}")
            for neighbour in neighbours:
                links[space][neighbour] = links.setdefault(neighbour, {})[space] = None
        self.links = {space: list(neighbours) for space, neighbours in links.items()}

    def _links(self) -> Mapping[Space, Sequence[Space]]:
        return self.links


class Track(Part, Generic[T]):
    """Spaces from 1 to `length`, each with a stack of any number of pieces."""

    length: int
    held: dict[int, tuple[T, ...]] = {}

    def __getitem__(self, space: int) -> tuple[T, ...]:
        if not 1 <= space <= self.length:
            raise Mistake(f"{self.label} has the spaces 1 to {self.length}, and no {space}")
        return self.held.get(space, ())

    def __iter__(self) -> Iterator[int]:
        return iter(range(1, self.length + 1))

    def __repr__(self) -> str:
        return f"Track({self.held!r})"

    def items(self) -> ItemsView[int, tuple[T, ...]]:
        """The spaces that hold pieces, with their stacks."""
        return self.held.items()

    def where(self, piece: T) -> int:
        """The lowest space that holds this piece."""
        if not (spaces := [space for space, stack in self.held.items() if piece in stack]):
            raise Mistake(f"{self.label} does not hold {piece!r}")
        return min(spaces)

    def put(self, space: int, *pieces: T) -> None:
        for piece in pieces:
            self._check_piece(piece)
            self._move(piece, None, space)

    def remove(self, space: int, piece: T) -> None:
        self._move(piece, space, None)

    def move(self, start: int, end: int, piece: T) -> None:
        self._move(piece, start, end)

    def _move(self, piece: T, start: int | None, end: int | None) -> None:
        play = current().play
        if start is not None:
            if piece not in (stack := self[start]):
                raise Mistake(f"{self.label} has no {piece!r} at {start}")
            at = stack.index(piece)
            self.held = {**self.held, start: stack[:at] + stack[at + 1 :]}
            if not self.held[start]:
                del self.held[start]
        if end is not None:
            self.held = {**self.held, end: (*self[end], piece)}
        play.emit(Placed(self.name, piece, start, end))

    def _pointable(self, viewer: Audience) -> Iterable[bool]:
        return [False] * self.length

    def _view(self, viewer: Audience) -> dict[int, tuple[T, ...]]:
        return self.held

    @classmethod
    def _type_of_view(cls, content: Any) -> Any:
        return dict[int, tuple[content, ...]]
