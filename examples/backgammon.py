"""Race your fifteen checkers home and off the board. A lone checker can be hit and sent back."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tavola import Seat
from tavola.parts import Area, Dice, Layout, PerSeat, Tabletop, Track, TrackSpace, move, series

# Each player counts the points from their own home: checkers go from 24 down to 1, and then off.
Point = int
OFF, HOME, BAR = 0, 6, 25
START = {24: 2, 13: 5, 8: 3, 6: 5}
CHECKERS = 15


class Hop(NamedTuple):
    start: TrackSpace
    end: TrackSpace


class Prospect(NamedTuple):
    """All that decides where a player's checkers can go."""

    checkers: tuple[Point, ...]  # rising, without those that are off
    blocked: frozenset[Point]
    dice: tuple[int, ...]  # rising

    def hops(self) -> Iterator[tuple[Point, Point]]:
        last = max(self.checkers, default=OFF)
        for start in [BAR] if last == BAR else sorted(set(self.checkers)):
            for die in sorted(set(self.dice)):
                if start > die:
                    if start - die not in self.blocked:
                        yield start, start - die
                elif last <= HOME and start in (die, last):
                    yield start, OFF

    def after(self, start: Point, end: Point) -> "Prospect":
        checkers, dice = list(self.checkers), list(self.dice)
        checkers.remove(start)
        if end != OFF:
            checkers.append(end)
        dice.remove(next(die for die in dice if die >= start - end))
        return Prospect(tuple(sorted(checkers)), self.blocked, tuple(dice))


@lru_cache(maxsize=4096)
def waste(prospect: Prospect) -> int:
    """The pips that are left unplayed, at best."""
    least = sum(prospect.dice)
    for hop in prospect.hops():
        least = min(least, waste(prospect.after(*hop)))
        if least == 0:
            break
    return least


@lru_cache(maxsize=4096)
def best_hops(prospect: Prospect) -> list[tuple[Point, Point]]:
    if len(set(prospect.dice)) == 1:  # With equal dice, no hop can cost the player another.
        return list(prospect.hops())
    return [hop for hop in prospect.hops() if waste(prospect.after(*hop)) == waste(prospect)]


def space(seat: Seat, point: Point) -> TrackSpace:
    """The two players go round the track in opposite directions. This converts both ways."""
    return point if seat == 0 else BAR - point


class Backgammon(Tabletop):
    points: Track[Seat] = Track(24)
    bar: PerSeat[int]
    off: PerSeat[int]
    dice: Dice = Dice(2)

    layout = Layout(
        colours=["white", "black"],
        areas={
            "points": Area(style="points", facing=True),
            "bar": Area("On the bar", style="tokens"),
            "off": Area(style="tokens"),
        },
    )

    def begin(self) -> None:
        for seat in self.seats:
            for point, checkers in START.items():
                self.points.put(space(seat, point), *[seat] * checkers)
        while self.dice[0] == self.dice[1]:
            self.dice.roll()
        first = 0 if self.dice[0] > self.dice[1] else 1
        self.take_turns(self.have_turn, first=first)

    def have_turn(self, seat: Seat) -> None:
        if self.next_hops(seat, []):
            self.ask(seat, self.advance)
        else:
            self.say("{seat} cannot move.", seat=seat)
        self.then(self.roll)

    def roll(self) -> None:
        self.dice.roll()

    def prospect(self, seat: Seat) -> Prospect:
        checkers, blocked = [BAR] * self.bar[seat], set()
        for place, stack in self.points.items():
            if stack[0] == seat:
                checkers += [space(seat, place)] * len(stack)
            elif len(stack) > 1:
                blocked.add(space(seat, place))
        dice = sorted(self.dice) * (2 if self.dice[0] == self.dice[1] else 1)
        return Prospect(tuple(sorted(checkers)), frozenset(blocked), tuple(dice))

    def next_hops(self, seat: Seat, hops: list[Hop]) -> list[Hop]:
        """Play both dice if you can, or else the higher. A checker on the bar must enter first."""
        prospect = self.prospect(seat)
        for start, end in hops:
            prospect = prospect.after(space(seat, start), space(seat, end))
        return [Hop(space(seat, start), space(seat, end)) for start, end in best_hops(prospect)]

    @move(hops=series(next_hops), prompt="Move a checker for each die.")
    def advance(self, seat: Seat, hops: list[Hop]) -> None:
        """{seat} moves {hops}."""
        for start, end in hops:
            if end == space(seat, OFF):
                self.points.remove(start, seat)
                self.off[seat] += 1
                continue
            self.hit(self.next_seat(seat), end)
            if start == space(seat, BAR):
                self.bar[seat] -= 1
                self.points.put(end, seat)
            else:
                self.points.move(start, end, seat)
        if self.off[seat] == CHECKERS:
            self.end(seat)

    def hit(self, rival: Seat, place: TrackSpace) -> None:
        if rival in self.points[place]:
            self.say("{seat} is hit.", seat=rival)
            self.points.remove(place, rival)
            self.bar[rival] += 1
