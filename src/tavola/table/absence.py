"""What a table does about people who are not there: its policy for absence, pauses and expiry."""

from tavola.rules import Absence, Seat, log
from tavola.table.records import Occupant
from tavola.table.table import Table


def policy_for(table: Table, occupant: Occupant) -> Absence:
    header = table.header
    if header.rated and (header.clock or table.rules.realtime):
        # Leaving a rated game must neither stop a clock, nor put the end off, nor call in a bot.
        return "wait" if header.clock else "pause"
    return header.policy.absence if occupant.person.old_client else table.rules.absence


def expect_everyone(table: Table, now: float) -> None:
    """Give those who are not connected time to come, as after a start or a restart."""
    for seat, occupant in table.header.people():
        if seat not in table.connected:
            expect(table, occupant, now + table.house.tables.grace_s)


def expect(table: Table, occupant: Occupant, until: float) -> None:
    if table.header.status == "waiting":
        counts = occupant.person.old_client
    else:
        counts = table.header.status == "playing" and policy_for(table, occupant) != "wait"
    if counts:
        table.absent_at[occupant.person.id] = until


def go_away(table: Table, seat: Seat, now: float) -> None:
    """Log that a seat at a playing table is absent, and follow the policy."""
    if table.match.result or seat in table.match.away:
        return
    occupant = table.occupant(seat)
    policy = policy_for(table, occupant)
    table.enter(log.Leave(table.time(now), seat), now)
    game = table.match.game
    if policy == "stand_in":
        occupant.stand_in = table.out.save = True
    elif table.match.result or not is_needed(table, seat):
        return
    elif table.header.rated and not game.underway():
        # Otherwise the others could get out only by resigning.
        table.enter(log.Stop(table.time(now), "aborted"), now)
    elif policy == "abort" and game.underway():
        table.enter(log.Stop(table.time(now), "aborted", (seat,)), now)


def is_needed(table: Table, seat: Seat) -> bool:
    """Whether the game cannot go on without this seat's player."""
    match = table.match
    has_bot = table.occupant(seat).stand_in or seat in match.resigned
    return not has_bot and match.game.in_play(seat)


def paused_for(table: Table) -> tuple[Seat, ...]:
    return tuple(seat for seat in away_under(table, "pause") if is_needed(table, seat))


def come_back(table: Table, seat: Seat, now: float) -> None:
    occupant = table.occupant(seat)
    table.absent_at.pop(occupant.person.id, None)
    if table.header.status == "playing" and (occupant.stand_in or seat in table.match.away):
        table.enter(log.Return(table.time(now), seat), now)
    if occupant.stand_in or occupant.handover:
        occupant.stand_in, occupant.handover = False, None
        table.out.save = True
    if seat not in table.connected:
        expect(table, occupant, now + table.house.tables.grace_s)


def is_deserted(table: Table) -> bool:
    """No person is playing. In a room that an old client made, a token holder must be connected."""
    people, away = table.header.people(), table.match.away
    if table.header.creator is None:
        return not any(
            seat not in away if occupant.person.old_client else seat in table.connected
            for seat, occupant in people
        )
    return bool(people) and all(seat in away for seat, _ in people)


def away_under(table: Table, policy: Absence) -> list[Seat]:
    match = table.match
    return [s for s in match.away if policy_for(table, table.occupant(s)) == policy]


def review_pause(table: Table, now: float) -> bool:
    """Stop or restart the log's time as the table's people require. True if that changed it."""
    header, missing, paused = table.header, False, False
    if header.status == "playing":
        missing = bool(paused_for(table)) and table.match.game.underway()
        paused = header.held or missing or is_deserted(table)
    if missing != (header.forfeit_at is not None):
        header.forfeit_at = now + header.policy.forfeit_s if missing else None
        table.out.save = True
    if paused == (header.paused_at is not None):
        return False
    if header.paused_at is None:
        header.paused_at = now
    else:
        header.origin += max(0, now - header.paused_at)
        header.paused_at = None
    table.out.save = True
    return True


def review_expiry(table: Table, now: float, at_least_s: float = 0) -> None:
    """Start or stop the countdown of a waiting table, or a room that an old client made."""
    header = table.header
    mortal = not header.closed and (header.status == "waiting" or header.creator is None)
    attended = mortal and (
        bool(table.connected)
        or any(
            viewer.person and (viewer.person.old_client or viewer.person.id == header.creator)
            for viewer in table.viewers
        )
    )
    if (mortal and not attended) == (header.expires_at is not None):
        return
    header.expires_at = None if header.expires_at is not None else now + _life_s(table, at_least_s)
    table.out.save = True


def _life_s(table: Table, at_least_s: float) -> float:
    header, policy = table.header, table.header.policy
    life_s = policy.expire_playing_s if header.status == "playing" else policy.expire_idle_s
    may_reconnect = any(not occupant.person.old_client for _, occupant in header.people())
    if header.creator is not None or (may_reconnect and header.status != "finished"):
        life_s = max(life_s, table.house.tables.waiting_expiry_s)
    return max(life_s, at_least_s)


def expire(table: Table, now: float) -> None:
    """A table that never started goes; one that did stays as a finished table."""
    header = table.header
    if header.status == "waiting":
        table.out.delete = True
    elif header.status == "playing":
        table.enter(log.Stop(table.time(now), "aborted"), now)
    header.closed, header.join_code, header.expires_at = True, None, None
    table.out.save = True
