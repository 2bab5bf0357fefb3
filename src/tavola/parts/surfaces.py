"""Where the spaces of a board or a track lie when it is drawn."""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import Any, TypeAlias

from tavola.parts.boards import GraphBoard, Grid, HexBoard, Track
from tavola.parts.layout import Area
from tavola.parts.mistake import Mistake
from tavola.parts.scene import Spot, Surface

Centres: TypeAlias = Mapping[Any, tuple[float, float]]

_HEX_ROW = math.sqrt(3) / 2
_NODE_GAP = 1.45  # from one centre to the nearest, in widths of a node
_POINT_LENGTH = 4.4
_ROUNDS = 80


def surface_of(board: Any, area: Area) -> Surface:
    if area.centres:
        surface = _on_a_picture(board, area)
    elif isinstance(board, Grid):
        surface = _grid(board)
    elif isinstance(board, Track):
        surface = _points(board.length) if area.style == "points" else _winding(board.length)
    else:
        surface = _around("nodes", _spread(board), 0.8, 0.8)
    if isinstance(board, GraphBoard) and not area.image:
        at = {spot.space: index for index, spot in enumerate(surface.spots)}
        pairs = [(at[one], at[other]) for one in board for other in board.neighbours(one)]
        surface.links = [(one, other) for one, other in pairs if one < other]
    return surface


def _around(form: Any, centres: Centres, beside: float, above: float) -> Surface:
    """With so much room beside and above the outermost centres."""
    xs, ys = [x for x, _ in centres.values()], [y for _, y in centres.values()]
    left, top = min(xs, default=0) - beside, min(ys, default=0) - above
    spots = [Spot(at, round(x - left, 3), round(y - top, 3)) for at, (x, y) in centres.items()]
    width, height = max(xs, default=0) - left + beside, max(ys, default=0) - top + above
    return Surface(form, round(width, 3), round(height, 3), spots)


def _grid(board: Grid[Any]) -> Surface:
    centres = {space: board.coordinates(space) for space in board}
    if not isinstance(board, HexBoard):
        return _around("squares", centres, 0.85, 0.85)
    sheared = {space: (x + y / 2, y * _HEX_ROW) for space, (x, y) in centres.items()}
    return _around("hexes", sheared, 1.0, 0.9)


def _winding(length: int) -> Surface:
    """Rows run to the right and to the left in turn."""
    columns = length if length <= 8 else math.ceil(math.sqrt(1.6 * length))
    centres = {}
    for index in range(length):
        row, column = divmod(index, columns)
        centres[index + 1] = (columns - 1 - column if row % 2 else column) * 1.15, row * 1.15
    surface = _around("cells", centres, 0.6, 0.6)
    surface.links = [(index, index + 1) for index in range(length - 1)]
    return surface


def _points(length: int) -> Surface:
    """Two rows of points that face each other, with a bar between their halves."""
    columns, centres = math.ceil(length / 2), {}
    for index in range(length):
        above = index >= columns
        column = index - columns if above else columns - 1 - index
        centres[index + 1] = column + 0.6 * (column >= columns / 2), -above * (_POINT_LENGTH + 0.7)
    return _around("points", centres, 0.75, _POINT_LENGTH / 2 + 0.5)


def _on_a_picture(board: Any, area: Area) -> Surface:
    if missing := [space for space in board if space not in area.centres]:
        raise Mistake(f"`centres` lacks the space {missing[0]!r} of {board.label}", area.place)
    width, height = area.size
    for space, (x, y) in area.centres.items():
        if not (0 <= x <= width and 0 <= y <= height):
            raise Mistake(f"the centre of {space!r} lies outside `size`, {area.size}", area.place)
    if len(set(map(tuple, area.centres.values()))) < len(area.centres):
        raise Mistake(f"two spaces of {board.label} have the same centre", area.place)
    unit = min(_shortest(area.centres) / _NODE_GAP, min(width, height) / 4)
    centres = {space: area.centres[space] for space in board}
    spots = [Spot(at, round(x / unit, 3), round(y / unit, 3)) for at, (x, y) in centres.items()]
    return Surface("nodes", round(width / unit, 3), round(height / unit, 3), spots)


def _shortest(centres: Centres) -> float:
    return min((math.dist(*pair) for pair in combinations(centres.values(), 2)), default=math.inf)


def _spread(board: GraphBoard[Any]) -> Centres:
    """Stress majorisation: each two spaces come to lie about as far apart as their path is long."""
    spaces = list(board)
    steps = {space: board.reach(space) for space in spaces}
    apart = 1 + max((max(each.values()) for each in steps.values()), default=0)
    # The first guess is by distance from two far spaces, turned a little so that none coincide.
    first = max(spaces, key=lambda space: max(steps[space].values()), default="")
    second = max(spaces, key=lambda space: -abs(2 * steps[first].get(space, 0) - apart), default="")
    at = {
        space: complex(steps[first].get(space, apart), steps[second].get(space, apart))
        + 0.3 * 1j ** (index * 1.53)
        for index, space in enumerate(spaces)
    }
    for _ in range(_ROUNDS if len(spaces) > 1 else 0):
        for space in spaces:
            total, weights = 0j, 0.0
            for other in spaces:
                if gap := at[space] - at[other]:
                    wanted = steps[space].get(other, apart)
                    total += (at[other] + wanted * gap / abs(gap)) / wanted**2
                    weights += 1 / wanted**2
            at[space] = total / weights
    # The longest axis is laid level.
    middle = sum(at.values()) / max(1, len(at))
    axis = sum((point - middle) ** 2 for point in at.values()) ** 0.5 or 1
    level = {space: ((point / axis).real, (point / axis).imag) for space, point in at.items()}
    scale = _NODE_GAP / _shortest(level)
    return {space: (x * scale, y * scale) for space, (x, y) in level.items()}
