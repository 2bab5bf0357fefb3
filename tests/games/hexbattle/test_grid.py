from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavola.games.hexbattle.rules import grid

WHOLE_FIELD = grid.ground_of(("." * 15,) * 15)
POINTS = list(product(range(15), repeat=2))


def points(hexes):
    return set(grid.pick(grid.POINTS, hexes))


def distance(first, second):
    """By cube coordinates, which the grid does not use."""
    (q1, r1), (q2, r2) = ((x - (y + 1) // 2, y) for x, y in (first, second))
    return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))


@pytest.mark.parametrize(
    ("hex", "neighbours"),
    [
        ((0, 0), {(1, 0), (0, 1), (1, 1)}),
        ((2, 1), {(1, 1), (3, 1), (1, 0), (2, 0), (1, 2), (2, 2)}),
    ],
)
def test_even_rows_sit_half_a_hex_to_the_right(hex, neighbours):
    assert points(grid.around(grid.hex_at(*hex)) & WHOLE_FIELD) == neighbours


def test_no_edge_of_the_largest_field_wraps_round():
    for here in POINTS:
        neighbours = points(grid.around(grid.hex_at(*here)) & WHOLE_FIELD)
        assert neighbours == {there for there in POINTS if distance(here, there) == 1}


@given(st.sets(st.sampled_from(POINTS), max_size=90), st.sampled_from(POINTS), st.integers(1, 8))
def test_reach_and_routes_agree_with_a_plain_search(walls, start, speed):
    free = set(POINTS) - walls - {start}
    steps = {start: 0}
    for step in range(1, speed + 1):
        edge = [place for place, count in steps.items() if count == step - 1]
        steps |= {p: step for p in free - steps.keys() if any(distance(p, e) == 1 for e in edge)}
    origin, ground = grid.hex_at(*start), sum(grid.hex_at(*place) for place in free)

    assert points(grid.within(origin, ground, speed)) == steps.keys() - {start}
    farthest = max(steps, key=steps.get)
    route = grid.route(origin, grid.hex_at(*farthest), ground)
    assert (route[0], route[-1], len(route)) == (start, farthest, steps[farthest] + 1)
    assert all(distance(a, b) == 1 and b in free for a, b in pairwise(route))
