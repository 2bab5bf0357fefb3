"""A table as one asker may know it."""

from collections.abc import Sequence

from tavola.protocol import SeatInfo, TableInfo, Wish
from tavola.rules import Seat
from tavola.rules.chance import seed_hash
from tavola.table.ledger import Ledger
from tavola.table.policy import TablePolicy
from tavola.table.records import Header, Occupant, Person


def describe(
    policy: TablePolicy,
    asker: Person | None,
    connected: Sequence[Seat] = (),
    ledger: Ledger | None = None,
) -> TableInfo:
    """Without a ledger, it is the table as it was last saved."""
    header = policy.header
    setup, timing, progress, outcome = header.setup, header.timing, header.progress, header.outcome
    info = TableInfo(
        id=header.id,
        game=setup.game,
        version=setup.version,
        status=header.status,
        seq=progress.seq,
        seats=[
            _seat_info(o, seat in connected) if o else None for seat, o in enumerate(header.seats)
        ],
        result=outcome.result if outcome else None,
        no_shows=outcome.no_shows if outcome else [],
        options=setup.options,
        seed_hash=seed_hash(header.seed),
        created=header.created,
        public=setup.public,
        legacy=False,
        rated=setup.rated,
        presence=setup.presence,
        clock=setup.clock,
        paused=timing.paused,
        clocks_stand=timing.stopped_at is not None and not timing.paused,
        awaited=[] if progress.set_aside else progress.awaited,
        set_aside=progress.set_aside,
        next=header.next,
        notice="",
        your_seat=header.seat_of(asker),
        yours=asker is not None and asker.id == header.creator,
        can_call_off=can_call_off(header, asker),
        join_code=None,
        rematch_terms=header.rematch_terms,
        creator_seat=next((s for s, o in header.people() if o.person.id == header.creator), None),
    )
    if ledger is not None:
        match = ledger.match
        info.wish = present_wish(header, match.seq)
        can_undo = match.steps is not None and match.game.can_resample()
        info.undo = can_undo and not any(seat.old_client for seat in filter(None, info.seats))
        for seat, shown in enumerate(filter(None, info.seats)):
            shown.away, shown.resigned = seat in match.away, seat in match.resigned
            shown.timeouts = ledger.clocks.timeouts[seat] if ledger.clocks else 0
    policy.describe(info, asker)
    return info


def can_call_off(header: Header, person: Person | None) -> bool:
    if person is None or header.status == "finished":
        return False
    if header.progress.set_aside:
        return person.id == header.creator or header.seat_of(person) is not None
    return person.id == header.creator and (header.status == "waiting" or not header.setup.rated)


def present_wish(header: Header, seq: int) -> Wish | None:
    return header.wish if header.wish is not None and header.wish.seq == seq else None


def no_shows(header: Header) -> list[Seat]:
    """The players who have never come to a rated table."""
    return [seat for seat, o in header.people() if not o.came] if header.setup.rated else []


def _seat_info(occupant: Occupant, is_connected: bool) -> SeatInfo:
    return SeatInfo(
        name=occupant.person.name,
        bot=occupant.person.bot,
        connected=is_connected or occupant.server_bot is not None,
        old_client=occupant.person.old_client,
        stand_in=occupant.stand_in,
        timed_out=occupant.timed_out,
        offered=occupant.offer is not None,
        offer_awaits=[*occupant.offer.awaits] if occupant.offer else [],
        rematch=occupant.rematch,
        server_bot=occupant.server_bot,
    )
