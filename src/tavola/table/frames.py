"""The frames that viewers get, each built from what that viewer may see."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from tavola.protocol import Error, SeatInfo, State, TableInfo, UserUi
from tavola.rules import Emote, Play, Refusal, Seat
from tavola.rules.chance import seed_hash
from tavola.rules.values import snake_case
from tavola.table.effects import Viewer
from tavola.table.records import Header, Person

if TYPE_CHECKING:
    from tavola.table.table import Table

encode = msgspec.json.Encoder().encode

PRESENCE_PREFIX = b'{"type":"kettle:types/user_ui"'


def error_frame(refusal: Refusal, act_id: str | None = None) -> bytes:
    return encode(Error(refusal.code, refusal.message, act_id))


def emote_frame(seat: Seat, emote: Emote) -> bytes:
    return encode(UserUi({"playerID": seat, "emote": emote}))


def state(table: "Table", viewer: Viewer, events: list[Any], now: float) -> State[Any, Any, Any]:
    seat, ledger = viewer.seat, table.ledger
    if ledger is None:
        return State(0, seat, table.header.status, None, [], [], table.header.result, [])
    match = ledger.match
    game, result = match.game, match.result
    status: Any = "playing" if result is None else "finished"
    message: State[Any, Any, Any] = State(
        match.seq, seat, status, game.view(seat), [], events, result, table.awaited
    )
    may_act = seat is not None and result is None and table.header.paused_at is None
    if may_act and viewer.wants_legal and seat not in match.resigned:
        message.legal = list(game.legal(seat))
        if kinds := game.open_actions(seat):
            message.open = [snake_case(kind.__name__) for kind in kinds]
    if ledger.clocks is not None:
        message.clocks = ledger.clocks.remaining(table.time(now))
    if match.timers:
        at = table.time(now)
        message.timers = {name: max(0.0, round(due - at, 3)) for name, due in match.timers.items()}
    return message


def states(
    table: "Table", play: Play, now: float, mover: Viewer | None = None, ack: str | None = None
) -> list[tuple[Viewer, bytes]]:
    """A frame for each viewer after an entry. All spectators share one."""
    frames, for_spectators = [], None
    for viewer in table.viewers:
        seat = viewer.seat
        if seat is None and for_spectators is not None:
            frames.append((viewer, for_spectators))
            continue
        message = state(table, viewer, play.events(seat) if play.told else [], now)
        if viewer is mover:
            message.ack = ack
        if message.result is not None or message.seq == 1:
            message.table = table_info(table, viewer.person)
        frames.append((viewer, frame := encode(message)))
        if seat is None and message.table is None:
            for_spectators = frame
    return frames


def header_info(header: Header, asker: Person | None, connected: Sequence[Seat] = ()) -> TableInfo:
    """A table as far as its header tells."""
    your_seat = header.seat_of(asker)
    yours = asker is not None and asker.id == header.creator
    knows_code = yours or your_seat is not None or (asker is not None and asker.old_client)
    seats = [
        None
        if occupant is None
        else SeatInfo(
            name=occupant.person.name,
            bot=occupant.person.bot,
            connected=seat in connected or occupant.house_bot is not None,
            old_client=occupant.person.old_client,
            stand_in=occupant.stand_in,
            offered=occupant.handover is not None,
            rematch=occupant.rematch,
        )
        for seat, occupant in enumerate(header.seats)
    ]
    return TableInfo(
        id=header.id,
        game=header.game,
        status=header.status,
        seq=header.seq,
        seats=seats,
        result=header.result,
        options=header.options,
        seed_hash=seed_hash(header.seed),
        created=header.created,
        public=header.public,
        legacy=header.legacy,
        rated=header.rated,
        presence=header.presence,
        clock=header.clock,
        paused=header.paused_at is not None,
        awaited=header.awaited,
        next=header.next,
        notice=header.policy.notice,
        your_seat=your_seat,
        yours=yours,
        join_code=header.join_code if knows_code else None,
    )


def table_info(table: "Table", asker: Person | None) -> TableInfo:
    info = header_info(table.header, asker, table.connected)
    if (ledger := table.ledger) is not None:
        match = ledger.match
        info.seq, info.awaited, info.result = match.seq, table.awaited, match.result
        info.status = "playing" if match.result is None else "finished"
        for seat, plate in enumerate(info.seats):
            assert plate is not None
            plate.away, plate.resigned = seat in match.away, seat in match.resigned
            plate.timeouts = ledger.clocks.timeouts[seat] if ledger.clocks else 0
    return info
