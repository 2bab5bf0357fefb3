"""Emotes and pointing: never stored, never in the log, and translated for each viewer."""

from collections.abc import Hashable, Mapping
from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from tavola.protocol import MouseInfo, UserUi
from tavola.rules import Emote, Piece, Refusal, Seat
from tavola.table.budget import Budget
from tavola.table.chat import muted_seats
from tavola.table.effects import Viewer
from tavola.table.table import Table, emote_message

NOTHING = MouseInfo(-1, -1, -1)

Pieces = Mapping[Hashable, Piece]
Keys = tuple[Hashable, Hashable, Hashable]  # the game's own keys for arrow, held and hover
_NO_KEY = object()
_NO_KEYS: Keys = (_NO_KEY, _NO_KEY, _NO_KEY)


class _Body(msgspec.Struct, forbid_unknown_fields=True, rename={"seat": "playerID"}):
    seat: Seat
    emote: Emote | UnsetType = UNSET
    mouse_info: MouseInfo | UnsetType = UNSET


class Presence:
    """Made on a table's first presence message, so that a quiet table pays nothing for it."""

    def __init__(self) -> None:
        self.emote_budgets: dict[Seat, Budget] = {}
        self.pointing: dict[Seat, Keys] = {}
        self.unsent: set[Seat] = set()
        self.sent_at: dict[Seat, float] = {}
        self.shown: dict[tuple[Seat, Seat | None], MouseInfo] = {}  # by sender and recipient


def receive(table: Table, viewer: Viewer, body: Any, now: float) -> None:
    try:
        message = msgspec.convert(body, _Body)
    except msgspec.ValidationError as error:
        raise Refusal(f"Bad user_ui: {error}.", "bad_request") from None
    if (message.emote is UNSET) == (message.mouse_info is UNSET):
        raise Refusal("user_ui holds exactly one of emote and mouse_info.", "bad_request")
    if message.seat != viewer.seat:
        raise Refusal("playerID must be your own seat; spectators send none.", "bad_request")
    if message.emote is not UNSET and not message.emote.from_player:
        raise Refusal(f"A player cannot send the emote {message.emote.name}.", "bad_request")
    if not table.header.setup.presence:
        raise Refusal("Emotes and pointing are off at this table.")
    presence = table.presence = table.presence or Presence()
    if message.emote is not UNSET:
        _relay_emote(table, presence, message.seat, message.emote, now)
    elif message.mouse_info is not UNSET and table.ledger is not None:
        keys = {piece.id: key for key, piece in _pieces(table, message.seat).items()}
        arrow, held, hover = (
            keys.get(i, _NO_KEY) for i in msgspec.structs.astuple(message.mouse_info)
        )
        presence.pointing[message.seat] = arrow, held, hover
        presence.unsent.add(message.seat)
        flush(table, now)


def _relay_emote(table: Table, presence: Presence, seat: Seat, emote: Emote, now: float) -> None:
    limits = table.settings.presence
    budget = presence.emote_budgets.setdefault(
        seat, Budget(limits.emotes_per_s, limits.emote_burst)
    )
    if budget.spend(now):
        message = emote_message(seat, emote)
        hearers = (v for v in table.viewers if v.seat != seat and _hears(table, v, seat))
        table.out.messages += [(viewer, message) for viewer in hearers]


def _hears(table: Table, viewer: Viewer, seat: Seat) -> bool:
    return not viewer.muted or seat not in muted_seats(table, viewer)


def refresh(table: Table, now: float) -> None:
    """After an entry, what is pointed at may have moved, turned over or gone."""
    if (presence := table.presence) is not None:
        presence.unsent.update(s for s, keys in presence.pointing.items() if keys != _NO_KEYS)
        flush(table, now)


def release(table: Table, seat: Seat, now: float) -> None:
    if (presence := table.presence) is not None and seat in presence.pointing:
        presence.pointing[seat] = _NO_KEYS
        presence.unsent.add(seat)
        flush(table, now)


def greet(table: Table, viewer: Viewer) -> None:
    if table.presence is not None:
        for (sender, recipient), mouse in table.presence.shown.items():
            if recipient == viewer.seat and mouse != NOTHING and _hears(table, viewer, sender):
                table.send(viewer, _mouse_message(sender, mouse))


def show_again(table: Table, viewer: Viewer, sender: Seat) -> None:
    """The viewer has just muted this seat, or has stopped doing so."""
    mouse = table.presence and table.presence.shown.get((sender, viewer.seat))
    if mouse and mouse != NOTHING:
        for each in table.viewers:
            if each.muted is viewer.muted:
                shown = mouse if _hears(table, each, sender) else NOTHING
                table.send(each, _mouse_message(sender, shown))


def next_due(table: Table) -> float | None:
    presence = table.presence
    if presence is None or not presence.unsent:
        return None
    return min(_may_send_at(table, presence, seat) for seat in presence.unsent)


def flush(table: Table, now: float) -> None:
    presence = table.presence
    if presence is None:
        return
    ready = [seat for seat in presence.unsent if _may_send_at(table, presence, seat) <= now]
    if not ready:
        return
    pieces = {seat: _pieces(table, seat) for seat in (*range(table.match.players), None)}
    for sender in ready:
        presence.unsent.remove(sender)
        keys = _NO_KEYS if _in_secret(table, sender) else presence.pointing[sender]
        changed = {}
        for recipient in pieces.keys() - {sender}:
            mouse = _translate(keys, pieces[sender], pieces[recipient])
            # An unchanged update would still show that the sender is busy with something hidden.
            if mouse != presence.shown.get((sender, recipient), NOTHING):
                presence.shown[sender, recipient] = mouse
                changed[recipient] = _mouse_message(sender, mouse)
        presence.sent_at[sender] = now
        hearers = (v for v in table.viewers if v.seat in changed and _hears(table, v, sender))
        table.out.messages += [(viewer, changed[viewer.seat]) for viewer in hearers]


def _may_send_at(table: Table, presence: Presence, seat: Seat) -> float:
    per_s = table.settings.presence.mouse_per_s
    return presence.sent_at[seat] + 1 / per_s if per_s and seat in presence.sent_at else 0.0


def _translate(keys: Keys, senders: Pieces, recipients: Pieces) -> MouseInfo:
    arrow, held, hover = (recipients.get(key) if key in senders else None for key in keys)
    return MouseInfo(
        arrow.id if arrow and not arrow.hidden else -1,
        held.id if held else -1,
        hover.id if hover else -1,
    )


def _mouse_message(seat: Seat, mouse: MouseInfo) -> UserUi:
    return UserUi({"playerID": seat, "mouse_info": mouse})


def _pieces(table: Table, viewer: Seat | None) -> Pieces:
    try:
        pieces: Pieces = table.match.game.pieces(viewer)
    except Exception as error:
        table.as_refusal(error, f"listing the pieces of seat {viewer}")
        return {}
    return pieces


def _in_secret(table: Table, seat: Seat) -> bool:
    try:
        return bool(table.match.game.choosing_in_secret(seat))
    except Exception as error:
        table.as_refusal(error, f"asking whether seat {seat} chooses in secret")
        return True
