"""What a table does about people who are not there: standing in, pausing, and expiring."""

from tavola.rules import Absence, Seat, log
from tavola.table.info import no_shows
from tavola.table.policy import Gap
from tavola.table.records import Occupant
from tavola.table.table import Table


def policy_for(table: Table, occupant: Occupant) -> Absence:
    setup, rules = table.header.setup, table.version.rules
    if setup.rated and (setup.clock or rules.realtime):
        # Leaving a rated game must neither stop a clock, nor put the end off, nor call in a bot.
        return "wait" if setup.clock else "pause"
    return table.policy.absence(occupant, rules.absence)


def expect_everyone(table: Table, gap: Gap, now: float, later_s: float = 0) -> None:
    for seat, _ in table.header.people():
        if seat not in table.connected:
            expect(table, seat, gap, now, later_s)


def expect(table: Table, seat: Seat, gap: Gap, now: float, later_s: float = 0) -> None:
    """Give a seat that has no connection time to come, and at least `later_s`."""
    occupant = table.occupant(seat)
    if not table.policy.keeps_rematch_wish(occupant) and table.header.next is None:
        occupant.rematch = False
    grace_s = table.policy.grace_s(occupant, gap)
    if grace_s is not None and occupant.gone_at is None and not table.header.progress.set_aside:
        table.absent_at[occupant.person.id] = until = now + max(grace_s, later_s)
        if gap == "outage":
            excuse(table, seat, until)


def excuse(table: Table, seat: Seat, until: float) -> None:
    """A server's fault may keep this seat's player away. Until then, that costs them nothing."""
    if table.is_playing:
        timing, person_id = table.header.timing, table.occupant(seat).person.id
        table.excused[seat] = until
        if person_id in table.absent_at:
            table.absent_at[person_id] = max(table.absent_at[person_id], until)
        if timing.forfeit_at is not None:
            timing.forfeit_at = max(timing.forfeit_at, until + table.settings.tables.grace_s)


def go_away(table: Table, seat: Seat, now: float) -> None:
    """A seat at a playing table has had its time to come. Follow the policy."""
    occupant, setup, match = table.occupant(seat), table.header.setup, table.match
    policy = policy_for(table, occupant)
    if setup.quick_match and seat in no_shows(table.header):
        call_off(table, now)
    elif policy != "wait" and seat not in match.away:
        table.enter(log.Leave(table.time(now), seat), now)
        if policy == "stand_in":
            occupant.stand_in = True
        elif table.is_playing and is_needed(table, seat):
            underway = table.match.game.underway()
            if setup.rated and not underway:
                call_off(table, now)  # Otherwise the others could get out only by resigning.
            elif policy == "abort" and underway:
                losers = () if seat in table.excused else (seat,)
                table.enter(log.Stop(table.time(now), "aborted", losers), now)
    occupant.gone_at = now


def call_off(table: Table, now: float) -> None:
    table.enter(log.Stop(table.time(now), "aborted"), now)


def come_back(table: Table, seat: Seat, now: float) -> None:
    occupant = table.occupant(seat)
    table.absent_at.pop(occupant.person.id, None)
    if table.is_playing and (occupant.stand_in or seat in table.match.away):
        table.enter(log.Return(table.time(now), seat), now)
    occupant.stand_in, occupant.timed_out, occupant.gone_at = False, False, None
    if seat not in table.connected:
        expect(table, seat, "not_yet", now)


def arrive(table: Table, seat: Seat, now: float) -> None:
    """The seat's player has connected. That alone does not take back a seat lost by timeouts."""
    occupant = table.occupant(seat)
    table.excused.pop(seat, None)
    table.absent_at.pop(occupant.person.id, None)
    occupant.came, occupant.gone_at = table.header.setup.rated, None
    if occupant.offer is not None and not occupant.offer.by_owner:
        occupant.offer = None
    if not occupant.timed_out:
        come_back(table, seat, now)


def is_needed(table: Table, seat: Seat) -> bool:
    """Whether the game cannot go on without this seat's player."""
    match = table.match
    has_bot = table.occupant(seat).stand_in or seat in match.resigned
    return not has_bot and match.game.in_play(seat)


def away_under(table: Table, policy: Absence) -> list[Seat]:
    return [s for s in table.match.away if policy_for(table, table.occupant(s)) == policy]


def paused_for(table: Table) -> tuple[Seat, ...]:
    return tuple(seat for seat in away_under(table, "pause") if is_needed(table, seat))


def _has_dropped(table: Table) -> bool:
    """A real-time game is lost in less than the time that a player has to reconnect."""
    return table.version.rules.realtime and any(
        seat not in table.connected and policy_for(table, o) == "pause" and is_needed(table, seat)
        for seat, o in table.header.people()
        if table.policy.grace_s(o, "dropped")  # A seat with no such time is away at once.
    )


def review_pause(table: Table, now: float) -> None:
    """Stop or restart the moves and the log's time, as the table's people require."""
    header, timing = table.header, table.header.timing
    if header.progress.set_aside:
        return
    forfeits = paused = stopped = False
    if table.is_playing:
        match = table.match
        missing, dropped = bool(paused_for(table)), _has_dropped(table)
        if (missing or dropped) and not match.game.underway():
            missing = dropped = False
        forfeits = missing and len(header.people()) > 1  # Bots can wait for ever.
        deserted = table.policy.is_deserted(match.away, table.connected)
        paused = timing.held or missing or dropped or deserted
        is_timed = header.setup.clock is not None or bool(match.timers)
        stopped = paused or (is_timed and any(seat in table.excused for seat in table.awaited))
    if forfeits != (timing.forfeit_at is not None):
        timing.forfeit_at = now + table.policy.forfeit_s if forfeits else None
    if (paused, stopped) == (timing.paused, timing.stopped_at is not None):
        return
    if timing.stopped_at is not None:
        timing.origin += max(0, now - timing.stopped_at)
    timing.paused, timing.stopped_at = paused, now if stopped else None
    table.send_states(now)


def review_expiry(table: Table, now: float, at_least_s: float = 0) -> None:
    """Start or stop the countdown of a table that lasts only while somebody attends it."""
    timing, life_s = table.header.timing, table.policy.life_s()
    insiders = (viewer for viewer in table.viewers if table.policy.is_insider(viewer.person))
    if life_s is None or table.connected or any(insiders):
        timing.expires_at = None
    elif timing.expires_at is None:
        timing.expires_at = now + max(life_s, at_least_s)


def expire(table: Table, now: float) -> None:
    """A table that never started goes; one that did stays as a finished table."""
    if table.header.status == "waiting":
        table.is_deleted = True
    elif table.is_playing:
        call_off(table, now)
    table.policy.close()
    table.header.timing.expires_at = None
