"""The field's geometry: pointy-top hexes, with even rows half a hex to the right.

A set of hexes is an integer with bit `y * STRIDE + x` set for each, so that one step of a search
is a few shifts. The last column of each row is never used, and keeps rows from wrapping round.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Point: TypeAlias = tuple[int, int]
Hexes: TypeAlias = int
Terrain: TypeAlias = tuple[str, ...]  # a string for each row, of GROUND and WALL

GROUND, WALL = ".", "#"
LONGEST_SIDE = 15
STRIDE = LONGEST_SIDE + 1
POINTS: Sequence[Point] = [(x, y) for y in range(LONGEST_SIDE) for x in range(STRIDE)]

_EVEN_ROWS = sum(((1 << STRIDE) - 1) << y * STRIDE for y in range(0, LONGEST_SIDE, 2))
_ODD_ROWS = _EVEN_ROWS << STRIDE
_TERRAIN_DIGITS = bytes.maketrans((GROUND + WALL).encode(), b"10")
_DIGIT_FLAGS = bytes.maketrans(b"01", b"\0\1")


def hex_at(x: int, y: int) -> Hexes:
    return 1 << y * STRIDE + x


def point_of(hexes: Hexes) -> Point:
    """Where the last of these hexes is."""
    return POINTS[hexes.bit_length() - 1]


def one_of(hexes: Hexes) -> Hexes:
    return hexes & -hexes


def pick(items: Sequence[T], hexes: Hexes) -> Iterator[T]:
    """From one item for each of `POINTS`, those of these hexes."""
    return compress(items, bin(hexes)[:1:-1].encode().translate(_DIGIT_FLAGS))


def on_field(terrain: Terrain, x: int, y: int) -> bool:
    return 0 <= y < len(terrain) and 0 <= x < len(terrain[0])


@lru_cache(maxsize=4096)
def ground_of(terrain: Terrain) -> Hexes:
    """Every hex that is not a wall."""
    padded = (WALL * (STRIDE - len(terrain[0]))).join(terrain)
    return int(padded.encode().translate(_TERRAIN_DIGITS)[::-1], 2)


def around(hexes: Hexes) -> Hexes:
    """The neighbours of these hexes. Some may be off the field."""
    slanted = hexes | (hexes & _EVEN_ROWS) << 1 | (hexes & _ODD_ROWS) >> 1
    return hexes << 1 | hexes >> 1 | slanted << STRIDE | slanted >> STRIDE


def within(start: Hexes, free: Hexes, steps: int = len(POINTS)) -> Hexes:
    """The free hexes that a walk of at most so many steps over free hexes can end on."""
    unseen = free
    for _ in range(steps):
        start = around(start) & unseen
        if not start:
            break
        unseen ^= start
    return free ^ unseen


def rings(start: Hexes, free: Hexes) -> Iterator[Hexes]:
    """`start`, and then the free hexes that are one step from it, two steps, and so on."""
    while start:
        yield start
        free &= ~start
        start = around(start) & free


def route(start: Hexes, end: Hexes, free: Hexes) -> list[Point]:
    """A shortest walk over free hexes, with both its ends. There must be one."""
    nearer = []
    for ring in rings(end, free | start):
        if ring & start:
            break
        nearer.append(ring)
    path = [point_of(start)]
    for ring in reversed(nearer):
        start = one_of(around(start) & ring)
        path.append(point_of(start))
    return path
