"""Passing a seat to another device or another person, by a one-use code.

Whoever takes a seat sees its secrets. So only its own player can pass it on at will.
"""

import hashlib
from contextlib import suppress

from tavola.rules import Refusal, Seat, log
from tavola.table import seating
from tavola.table.records import Offer, Person
from tavola.table.table import Table

_OWN_CODE_LASTS_S = 15 * 60
_OTHER_CODE_LASTS_S = 86400


def offer(table: Table, by: Person, seat: Seat, code: str, now: float) -> None:
    header, occupant, asker = table.header, table.occupant(seat), table.header.seat_of(by)
    if asker is None and by.id != header.creator:
        raise Refusal("You have no seat at this table.", "forbidden")
    if header.setup.rated:
        raise Refusal(
            "A rated seat stays with its player; sign in on the other device.", "forbidden"
        )
    if header.is_set_by_server:
        raise Refusal("At this table, each seat stays with its player.", "forbidden")
    if occupant.server_bot or not table.policy.may_offer(occupant):
        raise Refusal("This seat cannot be passed on.", "conflict")
    if asker == seat:
        occupant.offer = Offer(_hashed(code), now + _OWN_CODE_LASTS_S, by_owner=True)
        return
    if not _is_long_gone(table, seat, now):
        hours = table.settings.tables.handover_after_s / 3600
        why = f"Someone else can have this seat once its player has been gone for {hours:g} hours."
        raise Refusal(why, "conflict")
    others = [s for s, _ in header.people() if s != asker and not _is_long_gone(table, s, now)]
    awaits = [other for other in others if other not in table.match.resigned]
    occupant.offer = Offer(_hashed(code), now + _OTHER_CODE_LASTS_S, False, awaits)


def consent(table: Table, voter: Seat, seat: Seat, agree: bool) -> None:
    occupant = table.occupant(seat)
    if occupant.offer is None or (occupant.offer.by_owner and voter != seat):
        raise Refusal("Nobody has asked to give that seat away.", "conflict")
    if not agree:
        occupant.offer = None
    elif voter in occupant.offer.awaits:
        occupant.offer.awaits.remove(voter)


def claim(table: Table, person: Person, code: str, now: float) -> Seat:
    header, hashed = table.header, _hashed(code)
    for seat, occupant in header.people():
        if (found := occupant.offer) is None or found.code_hash != hashed:
            continue
        if found.awaits:
            raise Refusal("The other players have yet to agree to this.", "conflict")
        if header.seat_of(person) not in (None, seat):
            raise Refusal("You have a seat at this table already.", "conflict")
        if found.by_owner and header.creator == occupant.person.id:
            header.creator = person.id
        seating.change_hands(table, seat, person, now)
        with suppress(Refusal):  # The game may be over, and all have been told of the seats.
            table.enter(log.Handover(table.time(now), seat), now)
        return seat
    raise Refusal("This link has been used or has run out, or the player is back.", "not_found")


def expire(table: Table, seat: Seat, *_: float) -> None:
    table.occupant(seat).offer = None
    table.send_info()


def _is_long_gone(table: Table, seat: Seat, now: float) -> bool:
    """With a slow clock, being away for the length of a turn is ordinary play."""
    gone_at, clock = table.occupant(seat).gone_at, table.header.setup.clock
    least_s = max(table.settings.tables.handover_after_s, clock.move_s if clock else 0)
    return gone_at is not None and now >= gone_at + least_s


def _hashed(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
