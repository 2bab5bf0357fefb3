"""Taking and leaving seats, and starting the game."""

from collections.abc import Iterable

from msgspec.structs import replace

from tavola.rules import Refusal, Seat
from tavola.rules.match import read_options
from tavola.table import absence
from tavola.table.effects import error
from tavola.table.policy import TablePolicy
from tavola.table.records import Header, Occupant, Person, new_id
from tavola.table.table import Table

_REMOVED = "This table's creator has removed you from it."


def sit(table: Table, person: Person, wanted: Seat | None, now: float) -> Seat:
    header = table.header
    if (held := header.seat_of(person)) is not None:
        if wanted not in (None, held):
            raise Refusal("You have a seat at this table already.", "conflict")
        return held
    if person.id in header.removed:
        raise Refusal(_REMOVED, "forbidden")
    if header.status != "waiting" and wanted is not None and wanted < len(header.seats):
        if wanted in table.connected or not table.policy.may_take_over(
            person, table.occupant(wanted)
        ):
            raise Refusal("That seat is taken.", "conflict")
        return change_hands(table, wanted, person, now)
    return fill(table, Occupant(person), wanted, now)


def server_bot(bot: str, title: str) -> Occupant:
    return Occupant(Person(new_id(), title, bot=True), server_bot=bot)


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
    if header.progress.is_deserted and not occupant.server_bot:
        header.progress.is_deserted = False
        pass_role(table, [seat])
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
    if table.policy.keeps_seats:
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
    header, leaver = table.header, table.occupant(seat).person
    header.seats[seat] = None
    if leaver.id == header.creator:
        header.progress.is_deserted = not pass_role(table, range(len(header.seats)))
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


def remove(table: Table, seat: Seat, now: float) -> None:
    """Take someone off a waiting table, and keep them off it."""
    occupant = table.occupant(seat)
    if table.header.status != "waiting" or occupant.person.id == table.header.creator:
        raise Refusal("Only someone else can be removed, and only before the start.", "conflict")
    if not occupant.server_bot:
        table.header.removed.append(occupant.person.id)
    for viewer in table.viewers:
        if viewer.seat == seat:
            table.send(viewer, error(Refusal(_REMOVED, "forbidden")))
    leave(table, seat, now)


def arrange(table: Table, order: list[Seat], now: float) -> None:
    header = table.header
    if header.status != "waiting":
        raise Refusal("The game has started already.", "conflict")
    require_order(header, order)
    if any(order[seat] != seat and not table.policy.may_move(o) for seat, o in header.people()):
        raise Refusal("An old client could not be told of another seat.", "conflict")
    header.seats = [header.seats[seat] for seat in order]
    _announce(table, now)


def require_order(header: Header, order: list[Seat] | None) -> None:
    if order is not None and sorted(order) != list(range(len(header.seats))):
        raise Refusal("An order names each seat once.", "bad_request")


def pass_role(table: Table, seats: Iterable[Seat]) -> bool:
    """The creator's role goes to the first of these seats that has a person with a token."""
    people = dict(table.header.people())
    for person in (people[seat].person for seat in seats if seat in people):
        if not (person.bot or person.old_client):
            table.header.creator = person.id
            return True
    return False


def rename(table: Table, person: Person) -> bool:
    """Show the name that a person has now. True if that changes a seat."""
    for viewer in table.viewers:
        if viewer.person is not None and viewer.person.id == person.id:
            viewer.person = replace(viewer.person, name=person.name)
    seat = table.header.seat_of(person)
    if seat is None or person.bot or table.policy.keeps_seats:
        return False
    occupant = table.occupant(seat)
    was, occupant.person = occupant.person, replace(occupant.person, name=person.name)
    return was != occupant.person
