"""What a table does by itself: when its next duty falls due, and doing it."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from tavola.rules import Emote, Seat, log
from tavola.table import absence, handover, seating
from tavola.table.clocks import TIMEOUTS_TO_LOSE_SEAT, Clocks
from tavola.table.info import no_shows
from tavola.table.policy import Duty
from tavola.table.table import Table

AT_ONCE = 0.0
_WARNING_S = 10
_RETRY_AFTER_FAULT_S = 30
_MOST_DUTIES_IN_A_ROW = 5  # before other tables get a turn


def bot_for(table: Table, seat: Seat) -> str | None:
    """The bot that makes this seat's moves just now, if one does."""
    occupant, ledger = table.occupant(seat), table.ledger
    if occupant.server_bot or ledger is None:
        return occupant.server_bot
    out_of_time = ledger.clocks is not None and seat in ledger.clocks.expired
    if out_of_time and table.policy.skip_on_timeout:
        return None
    taken_over = out_of_time or occupant.stand_in or seat in ledger.match.resigned
    return table.version.default_bot if taken_over else None


def bots_to_move(table: Table) -> list[Seat]:
    if table.header.timing.paused:
        return []
    return [seat for seat in table.awaited if bot_for(table, seat)]


def is_plain(table: Table) -> bool:
    """Whether, unless it sets a timer or ends the game, a move here leads to nothing further."""
    ledger = table.ledger
    if ledger is None or ledger.clocks or ledger.match.away or table.presence is not None:
        return False
    seats = range(len(table.header.seats))
    return table.is_playing and not any(bot_for(table, seat) for seat in seats)


def next_due(table: Table) -> float | None:
    first = min(_duties(table), key=itemgetter(0), default=None)
    return None if first is None else max(first[0], table.retry_at)


def run_due(table: Table, now: float, unix_time: float) -> None:
    """Do the duties that are due, earliest first."""
    for _ in range(_MOST_DUTIES_IN_A_ROW):
        duty = min(_duties(table), key=itemgetter(0), default=None)
        if duty is None or max(duty[0], table.retry_at) > now or table.is_deleted:
            return
        try:
            duty[1](now, unix_time)
            absence.review_pause(table, now)
        except Exception as failure:
            table.retry_at = now + _RETRY_AFTER_FAULT_S
            table.report(table.as_refusal(failure, "keeping time"))
        absence.review_expiry(table, now)


def _duties(table: Table) -> Iterator[Duty]:
    header, timing = table.header, table.header.timing
    if timing.expires_at is not None:
        yield timing.expires_at, lambda now, _: absence.expire(table, now)
    if header.progress.set_aside:
        return
    for person_id, until in table.absent_at.items():
        yield until, partial(_find_absent, table, person_id)
    for seat, until in table.excused.items():
        yield until, partial(_end_excuse, table, seat)
    yield from table.policy.duties(table)
    if header.status == "waiting" and (starts_at := seating.start_time(table)) is not None:
        yield starts_at, lambda now, _: seating.start(table, now)
    for seat, occupant in enumerate(header.seats):
        if occupant is not None and occupant.offer is not None:
            yield occupant.offer.expires_at, partial(handover.expire, table, seat)
    if table.ledger is None or header.status != "playing":
        return
    if timing.forfeit_at is not None:
        yield timing.forfeit_at, partial(_forfeit, table)
    match = table.ledger.match
    if match.away and not timing.paused:
        for seat in absence.away_under(table, "skip"):
            if seat in table.awaited and not bot_for(table, seat):
                yield AT_ONCE, partial(_skip, table, seat)
    if timing.stopped_at is None:
        if match.timers and (timer := match.next_timer()):
            yield timing.origin + timer.at, partial(_fire, table, timer.name)
        if table.ledger.clocks is not None:
            yield from _clock_duties(table, table.ledger.clocks)


def _clock_duties(table: Table, clocks: Clocks) -> Iterator[Duty]:
    if table.policy.skip_on_timeout:
        for seat in clocks.expired:
            yield AT_ONCE, partial(_skip, table, seat)
    control = clocks.control
    warning_s = min(_WARNING_S, (control.move_s or control.initial_s) / 3)
    for deadline, seat in clocks.deadlines():
        if not bot_for(table, seat):
            due = table.header.timing.origin + deadline
            yield due, partial(_time_out, table, seat)
            # The steps of one turn move its deadline by no more than rounding.
            if abs(table.warned.get(seat, -1) - deadline) > 0.1:
                yield due - warning_s, partial(_warn, table, seat, deadline)


def _find_absent(table: Table, person_id: str, now: float, _: float) -> None:
    for seat, occupant in table.header.people():
        if occupant.person.id == person_id and seat not in table.connected:
            if table.header.status == "waiting":
                seating.leave(table, seat, now)
            elif table.is_playing:
                absence.go_away(table, seat, now)
    del table.absent_at[person_id]


def _end_excuse(table: Table, seat: Seat, *_: float) -> None:
    del table.excused[seat]


def _forfeit(table: Table, now: float, _: float) -> None:
    if no_shows(table.header):
        absence.call_off(table, now)
    else:
        table.enter(log.Stop(table.time(now), "forfeit", absence.paused_for(table)), now)


def _skip(table: Table, seat: Seat, now: float, _: float) -> None:
    table.enter(log.Skip(table.time(now), seat), now)


def _fire(table: Table, name: str, now: float, _: float) -> None:
    table.enter(log.Timer(table.time(now), name), now)


def _warn(table: Table, seat: Seat, deadline: float, *_: float) -> None:
    table.warned[seat] = deadline
    table.emote(seat, Emote.TIMER)


def _time_out(table: Table, seat: Seat, now: float, _: float) -> None:
    if seat in no_shows(table.header):
        absence.call_off(table, now)
        return
    table.enter(log.Timeout(table.time(now), seat), now)
    clocks, occupant = table.ledger and table.ledger.clocks, table.occupant(seat)
    if not table.is_playing or not clocks or clocks.timeouts[seat] < TIMEOUTS_TO_LOSE_SEAT:
        return
    if table.header.setup.rated:
        table.enter(log.Resign(table.time(now), seat, on_time=True), now)
    elif table.policy.loses_seat_on_time(occupant):
        occupant.stand_in = occupant.timed_out = True
