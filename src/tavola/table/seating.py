"""Taking and leaving seats, starting the game, and the table that follows it."""

import hashlib
import itertools
import re
import unicodedata

import msgspec

from tavola.rules import Refusal, Seat, log
from tavola.rules.match import read_options
from tavola.table import absence
from tavola.table.records import Header, Occupant, Person, Stored, new_id
from tavola.table.table import Table


def sit(table: Table, person: Person, wanted: Seat | None, now: float) -> Seat:
    header = table.header
    if (held := header.seat_of(person)) is not None:
        if wanted not in (None, held):
            raise Refusal("You have a seat at this table already.", "conflict")
        return held
    if header.status != "waiting" and person.old_client and wanted is not None:
        occupant = table.occupant(wanted)
        if not occupant.person.old_client or wanted in table.connected:
            raise Refusal("That seat is taken.", "conflict")
        return _replace(table, wanted, person, now)
    return _fill(table, Occupant(person), wanted, now)


def add_bot(table: Table, bot: str, title: str, wanted: Seat | None, now: float) -> Seat:
    return _fill(table, house_bot(table.header, bot, title), wanted, now)


def house_bot(header: Header, bot: str, title: str) -> Occupant:
    return Occupant(_named_for(header, Person(new_id(), title, bot=True)), house_bot=bot)


def _fill(table: Table, occupant: Occupant, wanted: Seat | None, now: float) -> Seat:
    header = table.header
    free = [seat for seat, taken in enumerate(header.seats) if taken is None]
    if header.status != "waiting" or not free:
        raise Refusal("This table has no free seat.", "conflict")
    if wanted is not None and wanted >= len(header.seats):
        raise Refusal(f"This table has no seat {wanted}.", "bad_request")
    if wanted is not None and wanted not in free:
        raise Refusal("That seat is taken.", "conflict")
    if header.rated and occupant.person.bot:
        raise Refusal("A bot cannot sit at a rated table.", "conflict")
    seat = free[0] if wanted is None else wanted
    occupant.person = _named_for(header, occupant.person)
    header.seats[seat] = occupant
    table.place_viewers()
    starts_at = start_time(table)
    if starts_at is not None and starts_at <= now:
        try:
            start(table, now)
        except Refusal:
            header.seats[seat] = None
            table.place_viewers()
            raise
    else:
        if header.policy.fill_with_bots_s and not occupant.house_bot:
            table.fill_at = now + header.policy.fill_with_bots_s
        _announce(table, now)
    return seat


def _replace(table: Table, seat: Seat, person: Person, now: float) -> Seat:
    """The seat keeps its name, by which the others and their old clients know it."""
    former = table.occupant(seat)
    table.header.seats[seat] = Occupant(
        msgspec.structs.replace(person, name=former.person.name), stand_in=former.stand_in
    )
    _announce(table, now)
    if seat in table.connected:
        absence.come_back(table, seat, now)
    else:
        absence.expect(table, table.occupant(seat), now + table.house.tables.grace_s)
    return seat


def _named_for(header: Header, person: Person) -> Person:
    """A legacy table's names are unique and safe for its dialect; bots' are unique anywhere."""
    taken = {occupant.person.name for occupant in header.seats if occupant}
    if person.old_client and person.name:
        if person.name in taken:
            raise Refusal("Someone at this table has that name.", "name_taken")
        return person
    if not header.legacy and not person.bot:
        return person
    policy, stem = header.policy, person.name
    if policy.unsafe_in_names and re.search(policy.unsafe_in_names, stem):
        # Decomposing first keeps the letter under an accent.
        stem = re.sub(policy.unsafe_in_names, "", unicodedata.normalize("NFKD", stem))
    stem = stem or "Player"
    gap = "" if policy.unsafe_in_names and re.search(policy.unsafe_in_names, " ") else " "
    endings = itertools.chain([""], (f"{gap}{number}" for number in itertools.count(2)))
    names = (stem[: policy.longest_name - len(ending)] + ending for ending in endings)
    return msgspec.structs.replace(person, name=next(n for n in names if n not in taken))


def _announce(table: Table, now: float) -> None:
    table.out.save = True
    table.place_viewers()
    table.send_states(now)


def leave(table: Table, seat: Seat, now: float) -> None:
    header = table.header
    if header.status != "waiting":
        raise Refusal("The game has started; resign instead.", "conflict")
    header.seats[seat] = None
    if header.policy.close_ranks:
        header.seats.sort(key=lambda occupant: occupant is None)
    _announce(table, now)


def resize(table: Table, players: int, now: float) -> None:
    if table.header.seats:
        raise Refusal("This table has its size already.", "conflict")
    read_options(table.rules, players, table.header.options)
    table.header.seats = [None] * players
    _announce(table, now)


def start_time(table: Table) -> float | None:
    """When a waiting table starts by itself, if it is going to."""
    header = table.header
    if header.policy.auto_start and header.seats and all(header.seats):
        return header.origin + header.policy.start_delay_s
    return None


def start(table: Table, now: float) -> None:
    header = table.header
    if header.status != "waiting":
        raise Refusal("The game has started already.", "conflict")
    all_seats, seated = header.seats, [occupant for occupant in header.seats if occupant]
    try:
        read_options(table.rules, len(seated), header.options)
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
    table.fill_at = None
    absence.expect_everyone(table, now)


def fill_with_bots(table: Table, now: float) -> None:
    table.fill_at = None
    if table.header.people():
        for _ in range(table.header.seats.count(None)):
            add_bot(table, table.default_bot, "Bot", None, now)


def offer_seat(table: Table, seat: Seat, code: str) -> None:
    table.occupant(seat).handover = _hashed(code)
    table.out.save = True


def claim_seat(table: Table, person: Person, code: str, now: float) -> Seat:
    header, hashed = table.header, _hashed(code)
    seat = next((s for s, occupant in header.people() if occupant.handover == hashed), None)
    if seat is None:
        raise Refusal("This link has been used, or its seat's player is back.", "not_found")
    if header.seat_of(person) not in (None, seat):
        raise Refusal("You have a seat at this table already.", "conflict")
    if header.status == "playing":
        table.enter(log.Handover(table.time(now), seat), now)
    return _replace(table, seat, person, now)


def _hashed(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def ask_for_rematch(table: Table, seat: Seat, now: float, unix_time: float) -> None:
    header = table.header
    if header.status != "finished" or table.ledger is None:
        raise Refusal("A rematch follows a finished game.", "conflict")
    if header.next is None:
        if all(other == seat or occupant.rematch for other, occupant in header.people()):
            open_next_table(table, now, unix_time)
        table.occupant(seat).rematch = True
        table.out.save = True
        table.send_info()


def open_next_table(table: Table, now: float, unix_time: float) -> None:
    """The room moves on: the same people, seats and habits, with a new seed."""
    header, match = table.header, table.match
    try:
        options = msgspec.to_builtins(match.game.next_options(match.options))
    except Exception as error:
        raise table.as_refusal(error, "carrying options over") from None
    following = Header(
        game=header.game,
        version=header.version,
        options=options,
        seats=[
            Occupant(o.person, o.house_bot, o.stand_in and not o.rematch, muted=[*o.muted])
            for o in header.seats
            if o
        ],
        created=unix_time,
        creator=header.creator,
        public=header.public,
        legacy=header.legacy,
        rated=header.rated,
        presence=header.presence,
        clock=header.clock,
        policy=header.policy,
        join_code=header.join_code,
    )
    successor = Table(table.rules, Stored(following, None, []), table.house, table.default_bot)
    try:
        start(successor, now)
    except Refusal:
        table.out.fault = successor.out.fault
        raise
    for seat, occupant in following.people():
        if occupant.person.old_client and seat not in table.connected:
            successor.absent_at[occupant.person.id] = now
    header.next, header.join_code, header.closed = following.id, None, True
    table.successor, table.out.save = successor, True
