"""Old clients who wait for a seat. They watch meanwhile, and go on from table to table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from tavola.table import absence, rematch, seating
from tavola.table.policy import Duty
from tavola.table.records import Occupant, Person
from tavola.table.schedule import AT_ONCE
from tavola.table.table import Table


class Queue:
    """It is not stored, since a place lasts only as long as its client's connection."""

    def __init__(self, seats: int, pause_s: float) -> None:
        self.people: list[Person] = []  # those with no seat, first in line first
        self.pause_ends_at = 0.0  # The table does not start by itself before that.
        self._seats = seats
        self._pause_s = pause_s
        self._following: set[str] = set()  # ids of those still on their way from the last table
        self._following_until = 0.0

    def duties(self, table: Table) -> Iterator[Duty]:
        header, here = table.header, _old_clients_at(table)
        line = self._line(table, here)
        can_sit = line and None in header.seats
        if line != self.people or can_sit or not self._following.isdisjoint(here):
            yield AT_ONCE, partial(self._move_up, table)
        elif header.status == "finished" and header.next is None and here:
            yield AT_ONCE, partial(self._open_next_table, table)
        if self._following:
            yield self._following_until, lambda *_: self._following.clear()

    def _line(self, table: Table, here: dict[str, Person]) -> list[Person]:
        """The queue without those who have gone, and with newcomers at the back."""
        kept = {p.id: p for p in self.people if p.id in here or p.id in self._following}
        return [person for person in (kept | here).values() if table.header.seat_of(person) is None]

    def _move_up(self, table: Table, now: float, _: float) -> None:
        here = _old_clients_at(table)
        line = self._line(table, here)
        if not set(line) <= set(self.people):
            self.pause_ends_at = 0  # A newcomer has no result to look at.
        self.people = line
        self._following.difference_update(here)
        while self.people and None in table.header.seats:
            person = replace(self.people.pop(0), name="")  # The table gives it a free one.
            seat = seating.fill(table, Occupant(person), None, now)
            if seat not in table.connected:
                absence.expect(table, seat, "not_yet", now)
        table.send_info()

    def _open_next_table(self, table: Table, now: float, unix_time: float) -> None:
        """The players go to the back, so that those who watched get to play."""
        here = _old_clients_at(table)
        players = [here[o.person.id] for _, o in table.header.people() if o.person.id in here]
        successor = rematch.next_table(table, [None] * self._seats, unix_time)
        policy: Any = successor.policy
        queue: Queue = policy.queue
        queue.people, queue.pause_ends_at = self.people + players, now + self._pause_s
        queue._following = {person.id for person in queue.people}
        queue._following_until = now + table.settings.tables.grace_s
        rematch.move_on(table, successor, now)


def _old_clients_at(table: Table) -> dict[str, Person]:
    people = (viewer.person for viewer in table.viewers)
    welcome = (person for person in people if person and person.id not in table.header.removed)
    return {person.id: person for person in welcome if person.old_client}
