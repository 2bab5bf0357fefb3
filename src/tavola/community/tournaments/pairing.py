"""Who meets whom, and who sits where. It needs only plain data, and so can run in any process."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]  # of places in a list of entrants, the lower first
Pairings: TypeAlias = list[list[int]]

# Each cost outweighs the sum of all below it, over a thousand tables.
_REPEAT, _UNFAIR_SEAT, _POINTS_APART, _WRONG_SEAT = 10**18, 10**14, 10**4, 1
_STEPS = 1000  # from the fewest points to the most
_NEAREST = 130  # in the standings. Weighing opponents further off costs a large field many seconds.
_ROUNDS_AHEAD, _TRIES = 3, 20
_PATIENCE = 12  # searches with no gain, for each side of a table


@dataclass
class Entrant:
    id: int
    points: float = 0
    met: Counter[int] = field(default_factory=Counter)
    sides: list[int] = field(default_factory=list)  # that it had, round by round
    byes: int = 0

    @property
    def lead(self) -> int:
        """At tables of two sides: how much more often it sat first than second."""
        return len(self.sides) - 2 * sum(self.sides)


def swiss(entrants: Sequence[Entrant], sides: int, rounds_after: int) -> Pairings:
    """`entrants` are best first, and so are the tables. Byes come last."""
    if sides > 2:
        return _larger_tables(entrants, sides, by_points=True)
    costs = _swiss_costs(entrants, is_last=not rounds_after)
    pairs = _match(costs)
    # Until half of the field has been met, a round without a repeat always exists (Dirac).
    if rounds_after and max(len(e.met) for e in entrants) + rounds_after >= len(entrants) / 2 - 1:
        pairs = _with_a_way_on(costs, pairs, min(rounds_after, _ROUNDS_AHEAD))
    return _listed(entrants, pairs)


def circle(entrants: Sequence[Entrant], number: int) -> Pairings:
    """That round of a round robin of two sides, by Berger's tables: the sides alternate."""
    turning = len(entrants) - 1 + len(entrants) % 2
    tables, byes = [], []
    for one in range(turning):
        other = (number - one) % turning
        if other == one and turning == len(entrants):
            byes.append([entrants[one].id])
        elif other >= one:
            other = turning if other == one else other
            order = (one, other) if (one + other) % 2 else (other, one)
            tables.append([entrants[place].id for place in order])
    return tables + byes


def strangers(entrants: Sequence[Entrant], sides: int) -> Pairings:
    """A round that brings together as many as it can of those who have yet to meet."""
    if sides > 2:
        neediest_first = sorted(entrants, key=lambda entrant: len(entrant.met))
        return _larger_tables(neediest_first, sides, by_points=False)
    costs = {
        (a, b): len(one.met) + len(other.met)
        for (a, one), (b, other) in combinations(enumerate(entrants), 2)
        if other.id not in one.met
    }
    return _listed(entrants, _match(costs))


def seated(table: Sequence[Entrant]) -> list[int]:
    """Each gets the side that it has had least, and if it can, not the one that it had last."""
    count = len(table)
    costs = {
        (place, count + side): 2 * count * entrant.sides.count(side)
        + (entrant.sides[-1:] == [side])
        for place, entrant in enumerate(table)
        for side in range(count)
    }
    return [table[place].id for place, _ in sorted(_match(costs), key=lambda pair: pair[1])]


def _match(costs: dict[Pair, int]) -> list[Pair]:
    """As many pairs as there can be, and of those the cheapest."""
    import rustworkx  # A server with no tournament need not load it.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(max((b for _, b in costs), default=0) + 1))
    most = max(costs.values(), default=0) + 1
    graph.add_edges_from([(a, b, most - cost) for (a, b), cost in costs.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)


def _listed(entrants: Sequence[Entrant], pairs: Iterable[Pair]) -> Pairings:
    tables = [seated([entrants[a], entrants[b]]) for a, b in pairs if b < len(entrants)]
    return _with_byes(entrants, tables)


def _with_byes(entrants: Sequence[Entrant], tables: Pairings) -> Pairings:
    playing = {entry for table in tables for entry in table}
    return tables + [[entrant.id] for entrant in entrants if entrant.id not in playing]


def _levels(entrants: Sequence[Entrant]) -> list[int]:
    low, high = min(e.points for e in entrants), max(e.points for e in entrants)
    return [round(_STEPS * (e.points - low) / (high - low or 1)) for e in entrants]


def _swiss_costs(entrants: Sequence[Entrant], is_last: bool) -> dict[Pair, int]:
    """In an odd field, the place after the last entrant stands for the bye."""
    levels, leads, costs = _levels(entrants), [entrant.lead for entrant in entrants], {}
    reach = _NEAREST + 2 * max(len(entrant.met) for entrant in entrants)
    for (a, one), (b, other) in combinations(enumerate(entrants), 2):
        if b - a > reach:
            continue
        cost = _REPEAT * one.met.get(other.id, 0) + _POINTS_APART * (levels[a] - levels[b]) ** 2
        if leads[a] * leads[b] > 0:  # Both are due the same side.
            is_decisive = is_last and max(levels[a], levels[b]) == _STEPS  # The leaders must meet.
            is_unfair = min(abs(leads[a]), abs(leads[b])) > 1 and not is_decisive
            cost += _UNFAIR_SEAT if is_unfair else _WRONG_SEAT
        costs[a, b] = cost
    if len(entrants) % 2:
        fewest, most_played = min(e.byes for e in entrants), max(len(e.sides) for e in entrants)
        for a, one in enumerate(entrants):
            if one.byes == fewest:
                is_late = len(one.sides) < most_played
                costs[a, len(entrants)] = _UNFAIR_SEAT * is_late + _POINTS_APART * levels[a] ** 2
    return costs


def _with_a_way_on(costs: dict[Pair, int], best: list[Pair], rounds: int) -> list[Pair]:
    """The best round may leave only repeats for a later one. Look for one that does not."""
    if any(costs[pair] >= _REPEAT for pair in best):
        return best
    fresh = {pair for pair, cost in costs.items() if cost < _REPEAT}
    pairs = best
    for tried in range(_TRIES):
        if _can_go_on(fresh - set(pairs), len(best), rounds):
            return pairs
        # The first tries give up one table of the best round, and the later ones all of it.
        if tried < min(len(best), _TRIES // 2):
            other = _match({pair: costs[pair] for pair in fresh - {best[-1 - tried]}})
        else:
            other = _any_round(fresh)
        pairs = other if len(other) == len(best) else pairs
    return best


def _can_go_on(fresh: set[Pair], size: int, rounds: int) -> bool:
    for _ in range(_TRIES):
        left = set(fresh)
        for number in range(rounds):
            if len(pairs := _any_round(left)) < size:
                if number == 0:
                    return False
                break
            left -= set(pairs)
        else:
            return True
    return False


def _any_round(pairs: set[Pair]) -> list[Pair]:
    return _match({pair: random.randrange(_STEPS) for pair in pairs})


def _larger_tables(entrants: Sequence[Entrant], sides: int, by_points: bool) -> Pairings:
    """No quick way to the best is known. So one entrant is taken from each table, a matching puts
    them back as well as it can, and that is repeated while it helps."""
    last_first = sorted(entrants, key=lambda e: (-e.byes, len(e.sides)))[::-1]
    resting = {entrant.id for entrant in last_first[: len(entrants) % sides]}
    playing = [entrant for entrant in entrants if entrant.id not in resting]
    levels = _levels(playing) if by_points else [0] * len(playing)

    def repeats(a: int, b: int) -> int:
        times = playing[a].met.get(playing[b].id, 0)
        return times if by_points else min(times, 1)

    def cost(a: int, table: list[int]) -> int:
        apart = sum((levels[a] - levels[b]) ** 2 for b in table)
        return _REPEAT * sum(repeats(a, b) for b in table) + _POINTS_APART * apart

    tables = [list(range(first, first + sides)) for first in range(0, len(playing), sides)]
    count, fewest, stale = len(tables), None, 0
    while count > 1 and stale < _PATIENCE * sides:
        if not (total := sum(repeats(*pair) for t in tables for pair in combinations(t, 2))):
            break
        fewest, stale = (total, 0) if fewest is None or total < fewest else (fewest, stale + 1)
        taken = [table.pop(random.randrange(sides)) for table in tables]
        # Once the search is stuck, chance rather than the points picks among equal rounds.
        noise = _UNFAIR_SEAT if stale > sides else 2
        costs = {
            (place, count + number): cost(a, table) + random.randrange(noise)
            for place, a in enumerate(taken)
            for number, table in enumerate(tables)
        }
        for place, number in _match(costs):
            tables[number - count].append(taken[place])
    ordered = sorted(map(sorted, tables))
    return _with_byes(entrants, [seated([playing[a] for a in table]) for table in ordered])
