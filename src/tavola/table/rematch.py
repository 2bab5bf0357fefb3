"""The table that follows a finished one."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tavola.protocol import RematchTerms
from tavola.rules import Game, Refusal, Seat
from tavola.rules.match import read_options
from tavola.table import absence, seating
from tavola.table.records import Header, Occupant
from tavola.table.table import Table


def ask(table: Table, seat: Seat, terms: RematchTerms, now: float, unix_time: float) -> None:
    """With no terms, agree to those that stand. New terms need everyone's agreement anew."""
    header = table.header
    if header.status != "finished":
        raise Refusal("A rematch follows a finished game.", "conflict")
    if header.next is not None:
        return
    is_new = terms not in (RematchTerms(), header.rematch_terms)
    if is_new:
        if header.legacy is not None:
            raise Refusal("Old clients could not be asked about other terms.", "conflict")
        seating.require_order(header, terms.seats)
        read_options(_newest(table), len(header.seats), _options(table) | (terms.options or {}))
    others = [occupant for other, occupant in header.people() if other != seat]
    terms = terms if is_new else header.rematch_terms or terms
    if all(occupant.rematch and not is_new for occupant in others):
        open_next_table(table, now, unix_time, terms)
    if is_new:
        header.rematch_terms = terms
        for occupant in others:
            occupant.rematch = False
    table.occupant(seat).rematch = True
    table.send_info()


def open_next_table(
    table: Table, now: float, unix_time: float, terms: RematchTerms | None = None
) -> None:
    """The same people play again."""
    terms = terms or RematchTerms()
    order = terms.seats or _rotated(table)
    seated = (table.occupant(seat) for seat in order)
    seats = [Occupant(each.person, each.server_bot, muted=[*each.muted]) for each in seated]
    successor = next_table(table, [*seats], unix_time, terms)
    try:
        seating.start(successor, now)
    except Refusal:
        table.out.fault = successor.out.fault
        raise
    for seat, _ in successor.header.people():
        if order[seat] not in table.connected:
            absence.expect(successor, seat, "dropped", now)
    move_on(table, successor, now)


def next_table(
    table: Table, seats: list[Occupant | None], unix_time: float, terms: RematchTerms | None = None
) -> Table:
    """A waiting table like this one, with a new seed and the newest rules."""
    header, rules, terms = table.header, _newest(table), terms or RematchTerms()
    chosen = read_options(rules, len(header.seats), _options(table) | (terms.options or {}))
    setup = replace(
        header.setup,
        version=rules.version,
        options=msgspec.to_builtins(chosen, str_keys=True),
        clock=header.setup.clock if terms.clock is msgspec.UNSET else terms.clock,
        quick_match=False,
    )
    legacy = replace(header.legacy) if header.legacy else None
    following = Header(
        created=unix_time, creator=header.creator, setup=setup, legacy=legacy, seats=seats
    )
    policy = type(table.policy)(following, table.settings.tables)
    return Table(policy, table.versions, table.settings, is_stored=False)


def move_on(table: Table, successor: Table, now: float) -> None:
    absence.review_expiry(successor, now, table.settings.tables.grace_s)
    table.policy.close()
    table.header.next, table.successor = successor.header.id, successor


def _newest(table: Table) -> type[Game]:
    if not table.versions:
        raise Refusal("This server no longer has the game.", "conflict")
    return table.versions[max(table.versions)].rules


def _rotated(table: Table) -> list[Seat]:
    """The seats move round so that another player starts, and partners stay partners."""
    header, seats = table.header, list(range(len(table.header.seats)))
    # A game that carries options over says itself who starts, and may keep scores by seat.
    if table.policy.keeps_seats or _newest(table).next_options is not Game.next_options:
        return seats
    assert header.outcome is not None
    teams = header.outcome.teams
    orders = (seats[shift:] + seats[:shift] for shift in range(1, len(seats) + 1))
    return next(
        o for o in orders if len({(teams[new], teams[o[new]]) for new in seats}) == len({*teams})
    )


def _options(table: Table) -> dict[str, Any]:
    """What carries over. Any option that newer rules do not take goes back to its default."""
    options, rules = table.header.setup.options, _newest(table)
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
                read_options(rules, len(table.header.seats), options | {name: value})
                options[name] = value
    return options
