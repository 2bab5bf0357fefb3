"""What a table does by itself: when its next duty falls due, and doing it."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

from tavola.rules import Emote, Refusal, Seat, log
from tavola.table import absence, seating
from tavola.table.clocks import TIMEOUTS_TO_LOSE_SEAT, Clocks
from tavola.table.table import Table

Duty = tuple[float, Callable[[float], None]]

AT_ONCE = 0.0
_WARNING_S = 10
_RETRY_AFTER_FAULT_S = 30
_MOST_DUTIES_IN_A_ROW = 100


def bot_for(table: Table, seat: Seat) -> str | None:
    """The bot that makes this seat's moves just now, if one does."""
    occupant, ledger = table.occupant(seat), table.ledger
    if occupant.house_bot or ledger is None:
        return occupant.house_bot
    out_of_time = ledger.clocks is not None and seat in ledger.clocks.expired
    if out_of_time and table.header.policy.skip_on_timeout:
        return None
    taken_over = out_of_time or occupant.stand_in or seat in ledger.match.resigned
    return table.default_bot if taken_over else None


def bots_to_move(table: Table) -> list[Seat]:
    seats = []
    if table.header.paused_at is None:
        for seat in table.awaited:
            if bot_for(table, seat):
                seats.append(seat)
    return seats


def next_due(table: Table) -> float | None:
    first = None
    for due, _ in _duties(table):
        if first is None or due < first:
            first = due
    return None if first is None else max(first, table.retry_at)


def run_due(table: Table, now: float) -> bool:
    """Do the duties that are due, earliest first. True if there were any."""
    done = 0
    while done < _MOST_DUTIES_IN_A_ROW and table.retry_at <= now and not table.out.delete:
        duty = min(_duties(table), key=itemgetter(0), default=None)
        if duty is None or duty[0] > now:
            break
        done += 1
        try:
            duty[1](now)
            if absence.review_pause(table, now):
                table.send_states(now)
        except Exception as error:
            table.retry_at = now + _RETRY_AFTER_FAULT_S
            table.report(table.as_refusal(error, "keeping time"))
    return done > 0


def _duties(table: Table) -> Iterator[Duty]:
    header = table.header
    if header.expires_at is not None:
        yield header.expires_at, partial(absence.expire, table)
    for person_id in table.absent_at:
        yield table.absent_at[person_id], partial(_find_absent, table, person_id)
    if header.status == "waiting":
        if table.fill_at is not None:
            yield table.fill_at, partial(seating.fill_with_bots, table)
        if (starts_at := seating.start_time(table)) is not None:
            yield starts_at, partial(seating.start, table)
    elif header.forfeit_at is not None:
        yield header.forfeit_at, partial(_forfeit, table)
    elif header.status == "playing" and header.paused_at is None and table.ledger is not None:
        match = table.ledger.match
        if match.away:
            for seat in absence.away_under(table, "skip"):
                if seat in table.awaited and not bot_for(table, seat):
                    yield AT_ONCE, partial(_skip, table, seat)
        if match.timers and (timer := match.next_timer()):
            yield header.origin + timer.at, partial(_fire, table, timer.name)
        if table.ledger.clocks is not None:
            yield from _clock_duties(table, table.ledger.clocks)


def _clock_duties(table: Table, clocks: Clocks) -> Iterator[Duty]:
    if table.header.policy.skip_on_timeout:
        for seat in clocks.expired:
            yield AT_ONCE, partial(_skip, table, seat)
    control = clocks.control
    warning_s = min(_WARNING_S, (control.move_s or control.initial_s) / 3)
    for deadline, seat in clocks.deadlines():
        if not bot_for(table, seat):
            due = table.header.origin + deadline
            yield due, partial(_time_out, table, seat)
            # The steps of one turn move its deadline by no more than rounding.
            if abs(table.warned.get(seat, -1) - deadline) > 0.1:
                yield due - warning_s, partial(_warn, table, seat, deadline)


def _find_absent(table: Table, person_id: str, now: float) -> None:
    for seat, occupant in table.header.people():
        if occupant.person.id == person_id and seat not in table.connected:
            if table.header.status == "waiting":
                seating.leave(table, seat, now)
            elif table.header.status == "playing":
                absence.go_away(table, seat, now)
    del table.absent_at[person_id]


def _forfeit(table: Table, now: float) -> None:
    table.enter(log.Stop(table.time(now), "forfeit", absence.paused_for(table)), now)


def _skip(table: Table, seat: Seat, now: float) -> None:
    table.enter(log.Skip(table.time(now), seat), now)


def _fire(table: Table, name: str, now: float) -> None:
    table.enter(log.Timer(table.time(now), name), now)


def _warn(table: Table, seat: Seat, deadline: float, now: float) -> None:
    table.warned[seat] = deadline
    table.emote(seat, Emote.TIMER)


def _time_out(table: Table, seat: Seat, now: float) -> None:
    table.enter(log.Timeout(table.time(now), seat), now)
    assert table.ledger is not None and table.ledger.clocks is not None
    if table.ledger.clocks.timeouts[seat] < TIMEOUTS_TO_LOSE_SEAT or table.match.result:
        return
    occupant = table.occupant(seat)
    if table.header.rated:
        table.enter(log.Resign(table.time(now), seat), now)
    elif not (occupant.person.old_client and table.header.policy.skip_on_timeout):
        occupant.stand_in = table.out.save = True


def continue_endless(table: Table, now: float, unix_time: float) -> None:
    header, result = table.header, table.header.result
    goes_on = header.policy.endless and not header.closed and table.connected
    if goes_on and result is not None and result.reason != "aborted":
        try:
            seating.open_next_table(table, now, unix_time)
        except Refusal as refusal:
            header.closed = table.out.save = True
            table.report(refusal)
