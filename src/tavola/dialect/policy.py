"""All that is peculiar to a table where old clients sit."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial

import msgspec

from tavola.dialect.queue import Queue
from tavola.protocol import TableInfo
from tavola.rules import Absence, Refusal, Seat
from tavola.table import rematch, seating
from tavola.table.policy import Duty, Gap, TablePolicy
from tavola.table.records import Header, Legacy, Occupant, Person
from tavola.table.schedule import AT_ONCE
from tavola.table.settings import TableSettings
from tavola.table.table import Table


class Policy(msgspec.Struct, frozen=True, omit_defaults=True):
    """How a table treats old clients. Dialects differ by these values, and hold no rule."""

    absence: Absence = "wait"  # for old clients' seats; the game's own policy covers the others
    forfeit_s: float = 120  # how long a pause for an absent seat may last
    rejoin_from_same_address: bool = False  # where opponents may know all that a client sends
    skip_on_timeout: bool = False  # in place of a bot finishing the turn
    auto_start: bool = True  # when the last seat fills
    start_delay_s: float = 0  # no automatic start until the table is this old
    close_ranks: bool = False  # when someone leaves a waiting table, the later seats move up
    fill_with_bots_s: float = 0  # after the last arrival; 0 is never
    endless: bool = False  # a new table follows each finished one unasked
    queue_seats: int = 0  # if not 0, old clients queue for seats, and each next table has so many
    queue_pause_s: float = 0  # before that next table starts
    # A table that an old client made closes this long after the last person has left it.
    expire_playing_s: float = 0
    expire_idle_s: float = 0  # while it is waiting or finished
    unsafe_in_names: str = ""  # a regular expression for what the dialect cannot carry
    longest_name: int = 32
    notice: str = ""


def legacy_part(policy: Policy, join_code: str | None) -> Legacy:
    return Legacy(msgspec.to_builtins(policy), join_code)


def policy_for(header: Header, settings: TableSettings) -> TablePolicy:
    return (OldClientPolicy if header.legacy else TablePolicy)(header, settings)


class OldClientPolicy(TablePolicy):
    keeps_seats = True  # Old clients know each other by name and seat.

    def __init__(self, header: Header, settings: TableSettings) -> None:
        super().__init__(header, settings)
        assert header.legacy is not None
        self.legacy = header.legacy
        self.values = values = msgspec.convert(header.legacy.policy, Policy)
        self.forfeit_s, self.skip_on_timeout = values.forfeit_s, values.skip_on_timeout
        self.queue = Queue(values.queue_seats, values.queue_pause_s)
        self._fill_at: float | None = None

    # Seats

    def name_for(self, person: Person) -> str:
        """Names are unique, and safe for the dialect. An old client's own is never altered."""
        if person.old_client and person.name:
            if any(
                occupant.person.name == person.name for occupant in filter(None, self.header.seats)
            ):
                raise Refusal("Someone at this table has that name.", "name_taken")
            return person.name
        unsafe, stem = self.values.unsafe_in_names, person.name
        if unsafe and re.search(unsafe, stem):
            # Decomposing first keeps the letter under an accent.
            stem = re.sub(unsafe, "", unicodedata.normalize("NFKD", stem))
        gap = "" if unsafe and re.search(unsafe, " ") else " "
        return self.unique_name(stem or "Player", gap, self.values.longest_name)

    def may_start(self, person: Person) -> bool:
        return self.is_insider(person) or self.header.seat_of(person) is not None

    def may_add_bots(self, person: Person) -> bool:
        """Where an old client waits, anyone could take the seat, so anyone may send a bot."""
        return self.header.creator is None or self.may_start(person)

    def may_move(self, occupant: Occupant) -> bool:
        """Only where seats move up must a dialect expect its client's seat to change."""
        return self.values.close_ranks or not occupant.person.old_client

    def may_offer(self, occupant: Occupant) -> bool:
        return not occupant.person.old_client

    def may_take_over(self, person: Person, occupant: Occupant) -> bool:
        former = occupant.person
        if self.values.rejoin_from_same_address and person.address != former.address:
            return False
        return person.old_client and former.old_client

    def starts_at(self) -> float | None:
        old_enough_at = self.header.timing.origin + self.values.start_delay_s
        return max(old_enough_at, self.queue.pause_ends_at) if self.values.auto_start else None

    def seats_changed(self, newcomer: Occupant | None, now: float) -> None:
        if newcomer is None and self.values.close_ranks:
            self.header.seats.sort(key=lambda occupant: occupant is None)
        if newcomer is not None and not newcomer.server_bot and self.values.fill_with_bots_s:
            self._fill_at = now + self.values.fill_with_bots_s

    # Absence

    def absence(self, occupant: Occupant, usual: Absence) -> Absence:
        return self.values.absence if occupant.person.old_client else usual

    def grace_s(self, occupant: Occupant, gap: Gap) -> float | None:
        status = self.header.status
        if not occupant.person.old_client or status == "finished":
            return super().grace_s(occupant, gap)
        # Neither freeing a waiting seat nor pausing takes anything from a player who comes back,
        # and "abort" is for clients that cannot come back.
        no_need_to_wait = status == "waiting" or self.values.absence in ("pause", "abort")
        at_once = gap == "dropped" or (gap == "outage" and no_need_to_wait)
        return 0 if at_once else self.settings.grace_s

    def loses_seat_on_time(self, occupant: Occupant) -> bool:
        return not (occupant.person.old_client and self.skip_on_timeout)

    def keeps_rematch_wish(self, occupant: Occupant) -> bool:
        return not occupant.person.old_client

    def is_deserted(self, away: list[Seat], connected: list[Seat]) -> bool:
        """At a table that an old client made, a token's holder counts only while connected."""
        if self.header.creator is not None:
            return super().is_deserted(away, connected)
        return not any(
            seat not in away if occupant.person.old_client else seat in connected
            for seat, occupant in self.header.people()
        )

    # Ending

    def life_s(self) -> float | None:
        header, values = self.header, self.values
        if self.legacy.closed or (header.creator is not None and header.status != "waiting"):
            return None
        life_s = values.expire_playing_s if header.status == "playing" else values.expire_idle_s
        may_reconnect = any(not occupant.person.old_client for _, occupant in header.people())
        if header.creator is not None or (may_reconnect and header.status != "finished"):
            return max(life_s, self.settings.waiting_expiry_s)
        return life_s

    def close(self) -> None:
        self.legacy.closed, self.legacy.join_code = True, None

    def duties(self, table: Table) -> Iterator[Duty]:
        header = self.header
        if header.status == "waiting" and self._fill_at is not None:
            yield self._fill_at, partial(self._fill_with_bots, table)
        if self.values.queue_seats and not self.legacy.closed:
            yield from self.queue.duties(table)
        goes_on = self.values.endless and not self.legacy.closed and table.connected
        if goes_on and header.outcome is not None and header.outcome.result.reason != "aborted":
            yield AT_ONCE, partial(self._go_on, table)

    def _fill_with_bots(self, table: Table, now: float, unix_time: float) -> None:
        self._fill_at = None
        if self.header.people():
            for _ in range(self.header.seats.count(None)):
                seating.fill(table, seating.server_bot(table.version.default_bot, "Bot"), None, now)

    def _go_on(self, table: Table, now: float, unix_time: float) -> None:
        try:
            rematch.open_next_table(table, now, unix_time)
        except Refusal as refusal:
            self.legacy.closed = True
            table.report(refusal)

    # Telling

    def is_insider(self, person: Person | None) -> bool:
        return super().is_insider(person) or (person is not None and person.old_client)

    def describe(self, info: TableInfo, asker: Person | None) -> None:
        """A join code can take an absent old client's seat, so a token's holder is not told it."""
        info.legacy, info.notice = True, self.values.notice
        info.join_code = self.legacy.join_code if self.is_insider(asker) else None
        if self.values.queue_seats and (self.header.next or not self.legacy.closed):
            ids = [person.id for person in self.queue.people]
            info.queue_length = len(ids)
            info.queue_place = ids.index(asker.id) if asker and asker.id in ids else None
