"""Which tournaments need a step now. One that is only waiting costs next to nothing."""

import heapq
import math
from collections.abc import Mapping
from typing import NamedTuple

from tavola.community.tournaments.records import State

_WATCH_EVERY_S = 5
_WATCHED_IN_A_TICK = 50  # However many tournaments wait for players, they take no more time.


class _Note(NamedTuple):
    news: int | None  # at the last step; None if news is to be ignored
    deadline: float  # these two are on the running clock
    watch_at: float


class Agenda:
    def __init__(self) -> None:
        self._notes: dict[str, _Note] = {}

    def due(self, busy: Mapping[str, int], now: float) -> list[str]:
        """`busy` has each tournament's count of news."""
        self._notes = {each: note for each, note in self._notes.items() if each in busy}
        urgent, unwatched = [], []
        for each, news in busy.items():
            note = self._notes.get(each)
            if note is None or note.news not in (None, news) or now >= note.deadline:
                urgent.append(each)
            elif now >= note.watch_at:
                unwatched.append((note.watch_at, each))
        return urgent + [each for _, each in heapq.nsmallest(_WATCHED_IN_A_TICK, unwatched)]

    def settle(self, state: State, watched_at: float) -> None:
        """There is nothing more to do for it as it is."""
        tournament, terms = state.tournament, state.tournament.terms
        deadline = watch_at = math.inf
        for latest in tournament.rounds[-1:]:
            if latest.ended is not None:
                deadline = latest.ended + terms.pause_s
                continue
            watch_at = watched_at + watch_interval_s(terms.no_show_s)
            if terms.round_s and not latest.closed:
                deadline = latest.started + terms.round_s
        self._notes[tournament.id] = _Note(state.news, deadline, watch_at)

    def put_off(self, tournament_id: str, until: float) -> None:
        self._notes[tournament_id] = _Note(None, until, math.inf)


def watch_interval_s(no_show_s: float) -> float:
    return min(_WATCH_EVERY_S, no_show_s / 4)
