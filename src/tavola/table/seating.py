"""Taking and leaving seats, starting the game, and the table that follows it."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tavola.rules import Game, Refusal, Seat
from tavola.rules.match import read_options
from tavola.table import absence
from tavola.table.policy import TablePolicy
from tavola.table.records import Header, Occupant, Person, new_id
from tavola.table.table import Table


def sit(table: Table, person: Person, wanted: Seat | None, now: float) -> Seat:
    header = table.header
    if (held := header.seat_of(person)) is not None:
        if wanted not in (None, held):
            raise Refusal("You have a seat at this table already.", "conflict")
        return held
    if header.status != "waiting" and wanted is not None and wanted < len(header.seats):
        if wanted in table.connected or not table.policy.may_take_over(
            person, table.occupant(wanted)
        ):
            raise Refusal("That seat is taken.", "conflict")
        return change_hands(table, wanted, person, now)
    return fill(table, Occupant(person), wanted, now)


def house_bot(bot: str, title: str) -> Occupant:
    return Occupant(Person(new_id(), title, bot=True), house_bot=bot)


def named(policy: TablePolicy, occupant: Occupant) -> Occupant:
    return replace(occupant, person=replace(occupant.person, name=policy.name_for(occupant.person)))


def fill(table: Table, occupant: Occupant, wanted: Seat | None, now: float) -> Seat:
    header = table.header
    free = [seat for seat, taken in enumerate(header.seats) if taken is None]
    if header.status != "waiting" or not free:
        raise Refusal("This table has no free seat.", "conflict")
    if wanted is not None and wanted >= len(header.seats):
        raise Refusal(f"This table has no seat {wanted}.", "bad_request")
    if wanted is not None and wanted not in free:
        raise Refusal("That seat is taken.", "conflict")
    if header.setup.rated and occupant.person.bot:
        raise Refusal("A bot cannot sit at a rated table.", "conflict")
    seat = free[0] if wanted is None else wanted
    header.seats[seat] = occupant = named(table.policy, occupant)
    table.place_viewers()
    occupant.came = header.setup.rated and seat in table.connected
    starts_at = start_time(table)
    if starts_at is not None and starts_at <= now:
        try:
            start(table, now)
        except Refusal:
            header.seats[seat] = None
            table.place_viewers()
            raise
    else:
        table.policy.seats_changed(occupant, now)
        _announce(table, now)
    return seat


def change_hands(table: Table, seat: Seat, person: Person, now: float) -> Seat:
    header, former = table.header, table.occupant(seat)
    if not table.policy.renames_seats:
        person = replace(person, name=former.person.name)
    header.seats[seat] = Occupant(person, stand_in=former.stand_in, muted=former.muted)
    table.absent_at.pop(former.person.id, None)
    for _, other in header.people():
        other.muted[:] = [person.id if each == former.person.id else each for each in other.muted]
    _announce(table, now)
    if seat in table.connected:
        absence.arrive(table, seat, now)
    else:
        absence.expect(table, seat, "not_yet", now)
    return seat


def _announce(table: Table, now: float) -> None:
    table.place_viewers()
    table.send_states(now)


def leave(table: Table, seat: Seat, now: float) -> None:
    if table.header.status != "waiting":
        raise Refusal("The game has started; resign instead.", "conflict")
    table.header.seats[seat] = None
    table.policy.seats_changed(None, now)
    _announce(table, now)


def resize(table: Table, players: int, now: float) -> None:
    if table.header.seats:
        raise Refusal("This table has its size already.", "conflict")
    read_options(table.version.rules, players, table.header.setup.options)
    table.header.seats = [None] * players
    _announce(table, now)


def start_time(table: Table) -> float | None:
    """When a waiting table starts by itself, if it is going to."""
    seats = table.header.seats
    return table.policy.starts_at() if seats and all(seats) else None


def start(table: Table, now: float) -> None:
    header = table.header
    if header.status != "waiting":
        raise Refusal("The game has started already.", "conflict")
    all_seats, seated = header.seats, [occupant for occupant in header.seats if occupant]
    try:
        read_options(table.version.rules, len(seated), header.setup.options)
    except Refusal as refusal:
        raise Refusal(refusal.message, "conflict") from None
    header.seats = [*seated]
    table.place_viewers()
    try:
        table.begin(now)
    except Refusal:
        header.seats = all_seats
        table.place_viewers()
        raise
    absence.expect_everyone(table, "not_yet", now)


def ask_for_rematch(table: Table, seat: Seat, now: float, unix_time: float) -> None:
    header = table.header
    if header.status != "finished":
        raise Refusal("A rematch follows a finished game.", "conflict")
    if header.next is None:
        if all(other == seat or occupant.rematch for other, occupant in header.people()):
            open_next_table(table, now, unix_time)
        table.occupant(seat).rematch = True
        table.send_info()


def open_next_table(table: Table, now: float, unix_time: float) -> None:
    """The same people play again, in the same seats."""
    seats = table.header.seats
    successor = next_table(
        table, [o and Occupant(o.person, o.house_bot, muted=[*o.muted]) for o in seats], unix_time
    )
    try:
        start(successor, now)
    except Refusal:
        table.out.fault = successor.out.fault
        raise
    for seat, _ in successor.header.people():
        if seat not in table.connected:
            absence.expect(successor, seat, "dropped", now)
    move_on(table, successor, now)


def next_table(table: Table, seats: list[Occupant | None], unix_time: float) -> Table:
    """A waiting table like this one, with a new seed and the newest rules."""
    header = table.header
    if not table.versions:
        raise Refusal("This server no longer has the game.", "conflict")
    newest = table.versions[max(table.versions)].rules
    options = _options_for(newest, table)
    following = Header(
        created=unix_time,
        creator=header.creator,
        setup=replace(header.setup, version=newest.version, options=options, quick_match=False),
        legacy=header.legacy and replace(header.legacy),
        seats=seats,
    )
    policy = type(table.policy)(following, table.settings.tables)
    return Table(policy, table.versions, table.settings, is_stored=False)


def move_on(table: Table, successor: Table, now: float) -> None:
    absence.review_expiry(successor, now, table.settings.tables.grace_s)
    table.policy.close()
    table.header.next, table.successor = successor.header.id, successor


def _options_for(rules: type[Game], table: Table) -> dict[str, Any]:
    """The next table's options. Any that newer rules do not take go back to their defaults."""
    options, players = table.header.setup.options, len(table.header.seats)
    if table.ledger is not None:
        try:
            match = table.match
            options = msgspec.to_builtins(match.game.next_options(match.options), str_keys=True)
        except Exception as failure:
            raise table.as_refusal(failure, "carrying options over") from None
    if rules.version != table.header.setup.version or table.ledger is None:
        carried, options = options, {}
        for name, value in carried.items():
            with suppress(Refusal):
                read_options(rules, players, options | {name: value})
                options[name] = value
        options = msgspec.to_builtins(read_options(rules, players, options), str_keys=True)
    return options
