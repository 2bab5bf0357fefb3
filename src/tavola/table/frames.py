"""The frames that viewers get, each built from what that viewer may see."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from tavola.protocol import Error, SeatInfo, State, TableInfo, UserUi
from tavola.rules import Emote, Play, Refusal, Seat
from tavola.rules.chance import seed_hash
from tavola.table.effects import Viewer
from tavola.table.ledger import Ledger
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
    if table.ledger is None:
        return State(0, viewer.seat, table.header.status, None, [], [], table.header.result, [])
    message = _public_state(table, table.ledger, now)
    message.seat, message.events = viewer.seat, events
    message.view = table.ledger.match.game.view(viewer.seat)
    if viewer.wants_legal:
        _add_choices(table, message)
    return message


def states(
    table: "Table", ledger: Ledger, play: Play, now: float, mover: Viewer | None, ack: str | None
) -> list[tuple[Viewer, bytes]]:
    """A frame for each viewer after an entry. All spectators share one."""
    frames, for_spectators = [], None
    public, game = _public_state(table, ledger, now), ledger.match.game
    with_info = public.result is not None or public.seq == 1
    for viewer in table.viewers:
        seat = viewer.seat
        shares = seat is None and not (with_info and _is_insider(table.header, viewer.person))
        if shares and for_spectators is not None:
            frames.append((viewer, for_spectators))
            continue
        message = replace(public, seat=seat, view=game.view(seat))
        if play.told:
            message.events = play.events(seat)
        if viewer.wants_legal:
            _add_choices(table, message)
        if viewer is mover:
            message.ack = ack
        if with_info:
            message.table = table_info(table, viewer.person)
        frames.append((viewer, frame := encode(message)))
        if shares:
            for_spectators = frame
    return frames


def _public_state(table: "Table", ledger: Ledger, now: float) -> State[Any, Any, Any]:
    """The part that is the same for every viewer."""
    match = ledger.match
    status: Any = "playing" if match.result is None else "finished"
    message: State[Any, Any, Any] = State(
        match.seq, None, status, None, [], [], match.result, table.awaited
    )
    if ledger.clocks is not None:
        message.clocks = ledger.clocks.remaining(table.time(now))
    if match.timers:
        at = table.time(now)
        message.timers = {name: max(0.0, round(due - at, 3)) for name, due in match.timers.items()}
    return message


def _add_choices(table: "Table", message: State[Any, Any, Any]) -> None:
    seat, match = message.seat, table.match
    in_play = match.result is None and table.header.paused_at is None
    if seat is not None and in_play and seat not in match.resigned:
        message.legal = list(match.game.legal(seat))
        if kinds := match.game.open_actions(seat):
            message.open = [str(kind.__struct_config__.tag) for kind in kinds]


def by_standpoint(table: "Table", but: Viewer | None = None) -> list[list[Viewer]]:
    """The viewers, in groups that are told the same of the table, so a crowd costs one frame."""
    groups: dict[Viewer | None, list[Viewer]] = {}
    for viewer in table.viewers:
        if viewer is not but:
            alone = viewer.seat is not None or _is_insider(table.header, viewer.person)
            groups.setdefault(viewer if alone else None, []).append(viewer)
    return list(groups.values())


def _is_insider(header: Header, person: Person | None) -> bool:
    """Even without a seat, these are told more of the table than other spectators."""
    return person is not None and (person.old_client or person.id == header.creator)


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
