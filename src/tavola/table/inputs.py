"""The ways into a table. Each handles one input, and leaves its effects in `table.out`."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import msgspec

from tavola.protocol import Act, Guess, Mute, Muted, Ping, Pong, Sample, Say, UserUi
from tavola.rules import Action, Chance, Refusal, Seat, log
from tavola.table import absence, chat, commands, frames, presence, schedule
from tavola.table.effects import Viewer
from tavola.table.ledger import events_for
from tavola.table.records import Occupant, Row
from tavola.table.table import RULES_FAULT, Table


class Invalid(msgspec.Struct, tag="invalid"):
    """A frame that could not be read. Its refusal takes its place among the table's answers."""

    code: str
    message: str
    id: str | None = None


Inbound: TypeAlias = Act | Say | Mute | Ping | Sample | UserUi | Invalid


class Moment(NamedTuple):
    now: float  # on the server's running clock
    unix_time: float


def wake(table: Table, moment: Moment, links_survive: bool = False, relink_s: float = 0) -> None:
    """The table is new in memory. Old clients cannot have stayed, unless their `links_survive`."""
    now, header = moment.now, table.header
    absence.expect_everyone(table, now)
    if not links_survive:
        for _, occupant in header.people():
            if occupant.person.old_client and _is_absence_harmless(table):
                absence.expect(table, occupant, now + relink_s)
            if header.rated:
                _withdraw_rematch(table, occupant)
    absence.review_expiry(table, now, table.house.tables.grace_s)
    _settle(table, moment)


def _is_absence_harmless(table: Table) -> bool:
    """Neither freeing a waiting seat nor pausing takes anything from a player who comes back."""
    return table.header.status == "waiting" or table.header.policy.absence == "pause"


def connect(table: Table, viewer: Viewer, moment: Moment, missed: Iterable[Row] = ()) -> None:
    if viewer.person is not None and viewer.person.old_client and not table.header.legacy:
        raise Refusal("There is no such table.", "not_found")
    table.viewers[viewer] = None
    seat = viewer.seat = table.header.seat_of(viewer.person)
    if seat is not None:
        table.connected.append(seat)
        viewer.muted = table.occupant(seat).muted
    table.send_state(viewer, moment.now, events_for(seat, missed))
    presence.greet(table, viewer)
    if viewer.muted:
        table.send(viewer, Muted(viewer.muted))
    seq = table.seq
    if seat is not None:
        with suppress(Refusal):
            absence.come_back(table, seat, moment.now)
    is_news = seat is not None and (table.connected.count(seat) == 1 or table.out.save)
    _settle(table, moment, is_news, unless=viewer if seq == table.seq else None)


def disconnect(table: Table, viewer: Viewer, moment: Moment, by_server: bool = False) -> None:
    """`by_server`: the node that had the connection has gone, which counts as a restart does."""
    del table.viewers[viewer]
    seat, now = viewer.seat, moment.now
    if seat is not None:
        table.connected.remove(seat)
        if seat not in table.connected:
            presence.release(table, seat, now)
            occupant = table.occupant(seat)
            old_client = occupant.person.old_client
            at_once = old_client and (not by_server or _is_absence_harmless(table))
            absence.expect(table, occupant, now if at_once else now + table.house.tables.grace_s)
            if old_client or table.header.rated:
                _withdraw_rematch(table, occupant)
    _settle(table, moment, seat is not None and seat not in table.connected)


def _withdraw_rematch(table: Table, occupant: Occupant) -> None:
    """An old client cannot come back for it, and a rated game would be lost unseen."""
    if occupant.rematch and table.header.next is None:
        occupant.rematch, table.out.save = False, True


def receive(table: Table, viewer: Viewer, message: Inbound, moment: Moment) -> None:
    if type(message) is Act:
        _act(table, viewer, message, moment)
        return
    try:
        match message:
            case UserUi(user_ui=body):
                presence.receive(table, viewer, body, moment.now)
            case Say(text=text):
                chat.say(table, viewer, text, *moment)
            case Mute():
                chat.mute(table, viewer, message)
            case Ping():
                table.send(viewer, Pong())
            case Sample():
                _send_guess(table, viewer)
            case Invalid():
                table.refuse(viewer, Refusal(message.message, message.code), message.id)
    except Refusal as refusal:
        table.refuse(viewer, refusal)


def command(table: Table, request: commands.Command, moment: Moment) -> Seat | None:
    try:
        seat = commands.run(table, request, *moment)
    except Refusal as refusal:
        if refusal.code == RULES_FAULT:
            table.report(refusal)
        raise
    _settle(table, moment, tell=table.header.status != "waiting")
    return seat


def bot_acts(table: Table, seat: Seat, action: Action, moment: Moment) -> None:
    table.enter(log.Act(table.time(moment.now), seat, action), moment.now)
    _after_move(table, moment)


def tick(table: Table, moment: Moment) -> None:
    presence.flush(table, moment.now)
    _settle(table, moment)


def _act(table: Table, viewer: Viewer, act: Act, moment: Moment) -> None:
    seat, ledger, now = viewer.seat, table.ledger, moment.now
    try:
        if seat is None:
            raise Refusal("You are watching this table, and cannot act.", "unauthorized")
        if ledger is None:
            raise Refusal("The game has not started.")
        if act.id in ledger.applied[seat]:
            if not _same_action(table, ledger.applied[seat][act.id], act.action):
                raise Refusal("That id was used for another action.", "id_reused")
            table.send_state(viewer, now, ack=act.id)
            return
        if act.seq is not None and act.seq != ledger.match.seq:
            raise Refusal("The table has moved on.", "stale")
        if table.header.paused_at is not None:
            raise Refusal("The game is paused.")
        if seat in ledger.match.resigned and ledger.match.result is None:
            raise Refusal("You have resigned.")
        table.enter(log.Act(table.time(now), seat, act.action, act.id), now, viewer)
    except Refusal as refusal:
        table.refuse(viewer, refusal, act.id)
        if refusal.code == RULES_FAULT:
            table.out.frames += [
                (other, frames.error_frame(refusal))
                for other in table.viewers
                if other is not viewer
            ]
        if seat is not None and table.header.presence:
            table.out.frames.append((viewer, frames.emote_frame(seat, refusal.emote)))
        return
    if table.occupant(seat).stand_in:
        with suppress(Refusal):
            absence.come_back(table, seat, now)
        _settle(table, moment, tell=True)
    else:
        _after_move(table, moment)


def _same_action(table: Table, first: object, second: object) -> bool:
    try:
        return bool(table.match.read_action(first) == table.match.read_action(second))
    except Refusal:
        return False


def _after_move(table: Table, moment: Moment) -> None:
    match = table.match
    if match.away or match.result:
        _settle(table, moment)
    elif table.presence is not None:
        presence.refresh(table, moment.now)


def _settle(table: Table, moment: Moment, tell: bool = False, unless: Viewer | None = None) -> None:
    """Do all that follows from an input. News of the seats goes out last, after its entries."""
    now, header = moment.now, table.header
    before = table.seq, header.next
    try:
        if absence.review_pause(table, now):
            table.send_states(now)
    except Exception as error:
        table.report(table.as_refusal(error, "reviewing a pause"))
    absence.review_expiry(table, now)
    if schedule.run_due(table, now):
        absence.review_expiry(table, now)
    schedule.continue_endless(table, now, moment.unix_time)
    if table.out.rows:
        presence.refresh(table, now)
    if before != (table.seq, header.next):
        table.send_info()
    elif tell:
        table.send_info(but=unless)


def _send_guess(table: Table, viewer: Viewer) -> None:
    if viewer.seat is None or table.header.status != "playing":
        raise Refusal("Only a seat in a game being played can sample it.")
    # A game's `resample` may overlook a secret, so only those who sit openly as bots get one.
    if not table.occupant(viewer.seat).person.bot:
        raise Refusal("Only a player that is marked as a bot can sample.", "forbidden")
    game, chance = table.match.game, Chance(secrets.token_bytes(32))
    try:
        guess = game.resample(viewer.seat, chance) if game.can_resample() else None
        state = None if guess is None else msgspec.msgpack.encode(guess)
        table.send(viewer, Guess(table.seq, state, list(game.samples(viewer.seat, chance))))
    except Exception as error:
        raise table.as_refusal(error, f"resampling for seat {viewer.seat}") from None
