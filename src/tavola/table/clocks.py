"""The players' clocks. They follow from the log and its times alone."""

from typing import Any, NamedTuple, Self

from msgspec import Struct

from tavola.protocol import Clock
from tavola.rules import Action, Match, Seat, log

TIMEOUTS_TO_LOSE_SEAT = 3
_LEAST_BANK_S = 10  # after a bank has run out; with nothing, the next turn would be lost unseen


class Before(NamedTuple):
    """The position before an entry, for seats whose clocks run and that did not make it."""

    legal: dict[Seat, list[Action | type[Action]]]
    timers: set[str]


class Clocks(Struct):
    control: Clock
    left: list[float]  # as of `since`
    timeouts: list[int]
    running: list[Seat]
    expired: list[Seat] = []  # ran out in the turn that is still going on
    since: float = 0
    last_left: dict[Seat, float] = {}  # when the seat last moved, before any increment

    @classmethod
    def start(cls, control: Clock, match: Match[Any]) -> Self:
        left = [control.move_s or control.initial_s] * match.players
        return cls(control, left, [0] * match.players, match.awaited())

    def remaining(self, at: float) -> list[float]:
        return [
            max(0.0, round(left - (at - self.since), 3)) if seat in self.running else left
            for seat, left in enumerate(self.left)
        ]

    def deadlines(self) -> list[tuple[float, Seat]]:
        return [(self.since + self.left[s], s) for s in self.running if s not in self.expired]

    def before(self, entry: log.Entry, match: Match[Any]) -> Before | None:
        mover = entry.seat if isinstance(entry, log.Act | log.Skip) else None
        legal = {seat: _offers(seat, match) for seat in self.running if seat != mover}
        return Before(legal, {*match.timers}) if legal else None

    def note(self, entry: log.Entry, match: Match[Any], before: Before | None) -> None:
        """Catch up with an entry that the match has just applied."""
        self.left, self.since = self.remaining(entry.at), entry.at
        awaited = match.awaited()
        if isinstance(entry, log.Undo):
            self._take_back(entry.seat, awaited)
            return
        turn_over = {seat for seat in self.running if seat not in awaited}
        if before is not None:
            turn_over.update(seat for seat in before.legal if _is_asked_anew(seat, before, match))
        match entry:
            case log.Timeout(seat=seat):
                self.timeouts[seat] += 1
                self.expired.append(seat)
            case log.Return(seat=seat):
                self.timeouts[seat] = 0
            case log.Skip(seat=seat):
                turn_over.add(seat)
            case log.Act(seat=seat):
                self.last_left[seat] = self.left[seat]
                if seat in self.running and not match.game.mid_turn(seat):
                    turn_over.add(seat)
                # Only a whole turn in time breaks a run of timeouts. A bot's action has no id.
                if entry.id and seat in turn_over and seat not in self.expired:
                    self.timeouts[seat] = 0
        for seat in turn_over:
            self._end_turn(seat)
        self.running = awaited

    def _take_back(self, mover: Seat, awaited: list[Seat]) -> None:
        """No time is won back, and nobody gets an increment for a turn that was not played."""
        self.left[mover] = min(self.left[mover], self.last_left.get(mover, 0))
        for seat in set(self.running) - set(awaited):
            self.left[seat] = self.control.move_s or self.left[seat]
        self.running = awaited

    def _end_turn(self, seat: Seat) -> None:
        control = self.control
        self.left[seat] = control.move_s or self.left[seat] + control.increment_s
        if seat in self.expired:
            self.expired.remove(seat)
            self.left[seat] = max(self.left[seat], min(control.initial_s, _LEAST_BANK_S))


def _offers(seat: Seat, match: Match[Any]) -> list[Action | type[Action]]:
    """With open actions too, or a clock would tell whether a hand allows a listed one."""
    return [] if match.result else [*match.legal(seat), *match.game.open_actions(seat)]


def _is_asked_anew(seat: Seat, before: Before, match: Match[Any]) -> bool:
    """A seat can stay awaited while its response window closes and its own turn opens."""
    if before.timers - match.timers.keys():
        return True
    was, now = before.legal[seat], _offers(seat, match)
    return bool(was and now) and not any(action in now for action in was)
