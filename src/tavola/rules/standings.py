"""Who wins and who comes where, when seats resign, forfeit or are knocked out."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from tavola.rules import log
from tavola.rules.values import Result, Seat


class Ending(NamedTuple):
    result: Result
    places: list[int]  # by seat: 0 is first, and seats may share a place


class Standings(NamedTuple):
    teams: list[int]
    out_at: Mapping[Seat, int]  # the entry that put the seat out
    gave_up: Collection[Seat]  # resigned or forfeited, with their partners

    def ending(self, entry: log.Entry, given: Result | None) -> Ending | None:
        """None while the game goes on. `given` is what the rules say."""
        if given is not None and type(entry) is log.Act:
            return self._by_the_rules(given)
        left, is_last_side = self._left()
        if isinstance(entry, log.Stop):
            return self._by_survival(left if entry.losers and is_last_side else [], entry.reason)
        if isinstance(entry, log.Resign) and is_last_side:
            return self._by_survival(left, "timeout" if entry.on_time else "resigned")
        if given is not None:
            return self._by_the_rules(given)
        return self._by_survival(left, "resigned") if self.gave_up and is_last_side else None

    def format_1_ending(self, entry: log.Entry, given: Result | None) -> Ending | None:
        """Logs of format 1 keep the results that they had. Their places are not kept."""
        left, is_last_side = self._left()
        if isinstance(entry, log.Stop):
            given = Result(left if entry.losers and is_last_side else [], reason=entry.reason)
        elif isinstance(entry, log.Resign) and is_last_side:
            given = Result(left, reason="resigned")
        if given is None:
            return None
        winners = sorted(seat for seat in given.winners if seat not in self.gave_up)
        scores = list(given.scores) or [int(seat in winners) for seat in self._seats]
        return Ending(Result(winners, scores, given.reason), [])

    @property
    def _seats(self) -> range:
        return range(len(self.teams))

    def _left(self) -> tuple[list[Seat], bool]:
        left = [seat for seat in self._seats if seat not in self.out_at]
        return left, len({self.teams[seat] for seat in left}) <= 1

    def _lasted(self, seat: Seat) -> float:
        """A side lasts as long as any of its seats."""
        if seat not in self.out_at:
            return math.inf
        side = (other for other in self._seats if self.teams[other] == self.teams[seat])
        return max(self.out_at.get(other, math.inf) for other in side)

    def _by_survival(self, winners: list[Seat], reason: str) -> Ending:
        """Each side scores 1 for each step that it is above last place."""
        places = _ranked([-self._lasted(seat) for seat in self._seats])
        scores = [max(places) - place if winners else 0 for place in places]
        return Ending(
            Result(winners, scores, reason),
            places if self.gave_up or reason == "draw" else [0] * len(places),
        )

    def _by_the_rules(self, given: Result) -> Ending:
        seats, scores = self._seats, list(given.scores)
        merit = _merit(given) or [0] * len(seats)
        departures = {self._lasted(seat) for seat in self.gave_up}
        winners = sorted([seat for seat in given.winners if seat not in self.gave_up])
        orders: dict[int, tuple[Any, ...]] = {}  # a side has that of its best seat
        for seat, team in enumerate(self.teams):
            if seat in winners:
                orders[team] = (0,)
                continue
            lasted = self._lasted(seat)
            outlasted = sum([lasted > each for each in departures])
            by_score = -merit[seat] if given.winners else 0
            order = 1, -outlasted, seat not in self.gave_up, by_score, -lasted
            orders[team] = min(order, orders.get(team, order))
        places = _ranked([orders[team] for team in self.teams])
        if given.winners and not winners:  # The rules' winners had resigned.
            others = [seat for seat in seats if seat not in self.gave_up]
            winners = [seat for seat in others if places[seat] == min(places[s] for s in others)]
        if not scores:
            scores = [int(seat in winners) for seat in seats]
        for seat in sorted(self.gave_up, key=places.__getitem__):
            above = [other for other in seats if places[other] < places[seat]]
            worst = min(above, key=merit.__getitem__, default=seat)
            if merit[worst] < merit[seat]:
                merit[seat], scores[seat] = merit[worst], scores[worst]
        return Ending(Result(winners, scores, given.reason), places)


def _merit(given: Result) -> list[float]:
    """The scores with the best highest. In some games, the winner has the fewest points."""
    scores = given.scores
    if scores and given.winners and scores[given.winners[0]] == min(scores) < max(scores):
        return [-score for score in scores]
    return list(scores)


def _ranked(keys: Sequence[Any]) -> list[int]:
    distinct = sorted(set(keys))
    return [*map(distinct.index, keys)]
