"""The table that follows a finished one."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tavola.protocol import RematchTerms
from tavola.rules import Game, Match, Options, Refusal, Seat
from tavola.rules.match import read_options, typed_options
from tavola.table import absence, seating
from tavola.table.records import Header, Occupant
from tavola.table.table import Table


def ask(table: Table, seat: Seat, terms: RematchTerms, now: float, unix_time: float) -> None:
    """A person agrees only to the terms that they name. A program asks once, and takes any."""
    header = table.header
    if header.status != "finished":
        raise Refusal("A rematch follows a finished game.", "conflict")
    if header.next is not None:
        return
    standing = header.rematch_terms or RematchTerms()
    if terms == RematchTerms() and table.occupant(seat).person.bot:
        terms = standing
    if is_new := terms != standing:
        if header.legacy is not None:
            raise Refusal("Old clients could not be asked about other terms.", "conflict")
        seating.require_order(header, terms.seats)
        read_options(_newest(table), len(header.seats), _options(table, terms))
    others = [occupant for other, occupant in header.people() if other != seat]
    asked_anew = [occupant for occupant in others if is_new and not occupant.person.bot]
    if not asked_anew and all(occupant.rematch for occupant in others):
        open_next_table(table, now, unix_time, terms)
    if is_new:
        header.rematch_terms = terms
        for occupant in asked_anew:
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
    chosen = read_options(rules, len(header.seats), _options(table, terms))
    setup = replace(
        header.setup,
        version=rules.version,
        options=_plain(chosen),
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


def _options(table: Table, terms: RematchTerms) -> dict[str, Any]:
    """What carries over. Any option that newer rules do not take goes back to its default."""
    options, rules = table.header.setup.options, _newest(table)
    if table.ledger is not None:
        try:
            options = _carried(table.match, terms.seats)
        except Exception as failure:
            raise table.as_refusal(failure, "carrying options over") from None
    if rules.version != table.header.setup.version or table.ledger is None:
        carried, options = options, {}
        for name, value in carried.items():
            with suppress(Refusal):
                read_options(rules, len(table.header.seats), options | {name: value})
                options[name] = value
    return options | (terms.options or {})


def _carried(match: Match[Any], order: list[Seat] | None) -> dict[str, Any]:
    """What the game sets may go by seat, so it starts afresh when players change seats."""
    carried = _plain(match.game.next_options(match.options))
    if order is None or order == sorted(order):
        return carried
    # The defaults reveal an option that the game has set to what it was.
    own, defaults = _plain(match.options), typed_options(type(match.game), None)
    before, after = _plain(defaults), _plain(match.game.next_options(defaults))
    return {k: v for k, v in carried.items() if (v, after.get(k)) == (own.get(k), before.get(k))}


def _plain(options: Options) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(options, str_keys=True)
    return plain
