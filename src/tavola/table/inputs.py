"""The ways into a table. Each handles one input, and leaves its effects in `table.out`."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import msgspec

from tavola.protocol import (
    Act,
    Choose,
    Error,
    Guess,
    Mute,
    NextChoice,
    Ping,
    Pong,
    Sample,
    Say,
    UserUi,
)
from tavola.rules import Action, Chance, Refusal, Seat, log
from tavola.table import absence, chat, commands, presence, schedule
from tavola.table.effects import Finished, Viewer, error
from tavola.table.ledger import encode, events_for
from tavola.table.policy import Gap
from tavola.table.records import Row
from tavola.table.table import RULES_FAULT, Table, frozen_choice


class Invalid(msgspec.Struct, tag="invalid"):
    """A frame that could not be read. Its refusal takes its place among the table's answers."""

    code: str
    message: str
    id: str | None = None


Inbound: TypeAlias = Act | Choose | Say | Mute | Ping | Sample | UserUi | Invalid


class Moment(NamedTuple):
    now: float  # on the server's running clock
    unix_time: float


def wake(table: Table, moment: Moment, gap: Gap, later_s: float = 0) -> None:
    """The table is new in memory. Its people have at least `later_s` to find it again."""
    absence.expect_everyone(table, gap, moment.now, later_s)
    absence.review_expiry(table, moment.now, table.settings.tables.grace_s)
    settle(table, moment)


def connect(table: Table, viewer: Viewer, moment: Moment, missed: Iterable[Row] = ()) -> None:
    seat = viewer.seat = table.header.seat_of(viewer.person)
    if seat is not None:
        table.connected.append(seat)
        table.excused.pop(seat, None)
        viewer.muted = table.occupant(seat).muted
        _review_pause(table, moment.now)  # so that the greeting shows the game going on
    table.viewers[viewer] = None
    table.send_state(viewer, moment.now, events_for(seat, missed))
    presence.greet(table, viewer)
    chat.greet(table, viewer)
    if seat is None:
        settle(table, moment)
        return
    seq, before = table.seq, table.describe(viewer.person)
    with suppress(Refusal):
        absence.arrive(table, seat, moment.now)
    knows_all = seq == table.seq and before == table.describe(viewer.person)
    is_news = table.connected.count(seat) == 1 or not knows_all
    settle(table, moment, is_news, unless=viewer if knows_all else None)


def disconnect(
    table: Table, viewer: Viewer, moment: Moment, gap: Gap = "dropped", later_s: float = 0
) -> None:
    del table.viewers[viewer]
    if (seat := viewer.seat) is not None:
        table.connected.remove(seat)
    has_left = seat is not None and seat not in table.connected
    if seat is not None and has_left:
        presence.release(table, seat, moment.now)
        absence.expect(table, seat, gap, moment.now, later_s)
    settle(table, moment, has_left)


def excuse(table: Table, seats: Iterable[Seat], moment: Moment, seconds: float) -> None:
    """A server's fault may keep these seats' players away. So long, no time is charged to them."""
    for seat in seats:
        absence.excuse(table, seat, moment.now + seconds)
    settle(table, moment)


def receive(table: Table, viewer: Viewer, message: Inbound, moment: Moment) -> None:
    try:
        match message:
            case Act():
                if table.act(viewer, message, moment.now):
                    after_move(table, moment, viewer.seat)
            case UserUi(user_ui=body):
                presence.receive(table, viewer, body, moment.now)
            case Say(text=text):
                chat.say(table, viewer, text, *moment)
            case Mute():
                chat.mute(table, viewer, message)
                presence.show_again(table, viewer, message.seat)
            case Ping():
                table.send(viewer, Pong())
            case Sample():
                _send_guess(table, viewer, message)
            case Choose():
                _send_next_choice(table, viewer, message)
            case Invalid():
                table.send(viewer, Error(message.code, message.message, message.id))
    except Refusal as refusal:
        table.send(viewer, error(refusal, getattr(message, "id", None)))


def command(table: Table, request: commands.Command, moment: Moment) -> Seat | None:
    try:
        seat = commands.run(table, request, *moment)
    except Refusal as refusal:
        if refusal.code == RULES_FAULT:
            table.report(refusal)
        raise
    for viewer in table.viewers:  # Seats may have moved.
        chat.send_muted(table, viewer)
    settle(table, moment, tell=table.header.status != "waiting")
    return seat


def bot_acts(table: Table, seat: Seat, action: Action, moment: Moment) -> None:
    table.enter(log.Act(table.time(moment.now), seat, action), moment.now)
    after_move(table, moment)


def after_move(table: Table, moment: Moment, player: Seat | None = None) -> None:
    """`player` is the seat that moved, if its own player made the move."""
    if player is not None and table.occupant(player).stand_in:
        with suppress(Refusal):
            absence.come_back(table, player, moment.now)
        settle(table, moment, tell=True)
    elif not table.is_playing or table.match.away or table.absent_at or table.excused:
        settle(table, moment)
    else:
        presence.refresh(table, moment.now)


def tick(table: Table, moment: Moment) -> None:
    presence.flush(table, moment.now)
    settle(table, moment)


def settle(table: Table, moment: Moment, tell: bool = False, unless: Viewer | None = None) -> None:
    """Do all that follows from an input. News of the seats goes out last, after its entries."""
    now, header = moment.now, table.header
    before = table.seq, header.next
    _review_pause(table, now)
    absence.review_expiry(table, now)
    schedule.run_due(table, *moment)
    if table.out.rows:
        presence.refresh(table, now)
    if Finished() in table.out.events:
        chat.share_spectators_lines(table)
    if before != (table.seq, header.next):
        table.send_info()
    elif tell:
        table.send_info(but=unless)


def _review_pause(table: Table, now: float) -> None:
    try:
        absence.review_pause(table, now)
    except Exception as failure:
        table.report(table.as_refusal(failure, "reviewing a pause"))


def _send_next_choice(table: Table, viewer: Viewer, request: Choose) -> None:
    seat, match = viewer.seat, table.match
    if seat is None or not table.is_playing or table.header.timing.paused or seat in match.resigned:
        raise Refusal("You cannot move now.")
    answer = NextChoice(request.id, table.seq)
    try:
        kinds = {kind.__struct_config__.tag: kind for kind in match.game.open_actions(seat)}
        kind = kinds.get(request.action)
        following = match.game.next_choice(seat, kind, request.chosen) if kind else None
        if following is None:
            raise Refusal("You have no such move of several choices now.")
        if isinstance(following, Action):
            answer.action = msgspec.Raw(encode(following))
        else:
            answer.choice = frozen_choice(following)
    except Exception as failure:
        raise table.as_refusal(failure, f"choosing for seat {seat}") from None
    table.send(viewer, answer)


def _send_guess(table: Table, viewer: Viewer, request: Sample) -> None:
    if viewer.seat is None or not table.is_playing:
        raise Refusal("Only a seat in a game being played can sample it.")
    if not table.occupant(viewer.seat).person.bot:
        raise Refusal("Only a player that is marked as a bot can sample.", "forbidden")
    game, chance = table.match.game, Chance(secrets.token_bytes(32))
    wants_state = request.state is not False and game.can_resample()
    # Anyone can sign up as a bot, and a game's `resample` may overlook a secret.
    has_people = any(not occupant.person.bot for _, occupant in table.header.people())
    if wants_state and has_people and not table.version.safe_to_sample:
        if request.state or not game.open_actions(viewer.seat):
            why = "People sit here, and this game's box does not say `safe_to_sample`."
            raise Refusal(why, "forbidden")
        wants_state = False
    try:
        state = msgspec.msgpack.encode(game.resample(viewer.seat, chance)) if wants_state else None
        samples = [msgspec.Raw(encode(action)) for action in game.samples(viewer.seat, chance)]
    except Exception as failure:
        raise table.as_refusal(failure, f"resampling for seat {viewer.seat}") from None
    table.send(viewer, Guess(table.seq, state, samples))
