"""A table's state, the one way in which its log grows, and what each viewer is then told."""

import math
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import filterfalse
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from tavola.protocol import Act, ChatLine, TableInfo, TableUpdate, UserUi
from tavola.rules import Emote, Game, Match, Play, Refusal, Seat, log
from tavola.rules.choice import Choice
from tavola.rules.game import Views
from tavola.table import info
from tavola.table.budget import Budgets
from tavola.table.effects import (
    Effects,
    Fault,
    Finished,
    FrozenState,
    Outbound,
    Started,
    Stuck,
    TurnBegan,
    Viewer,
    error,
)
from tavola.table.ledger import Ledger, encode
from tavola.table.policy import TablePolicy
from tavola.table.records import Header, Occupant, Outcome, Person
from tavola.table.settings import CoreSettings

RULES_FAULT = "rules_fault"
STUCK = "The game's code got stuck at this table."

_NOTHING, _NO_ITEMS = Raw(b"null"), Raw(b"[]")
_read_header = msgspec.msgpack.Decoder(Header).decode


class Version(NamedTuple):
    """What a table needs to know of one version of a game."""

    rules: type[Game]
    default_bot: str = "random"
    safe_to_sample: bool = False
    fingerprint: int = 0  # of its code


class Table:
    def __init__(
        self,
        policy: TablePolicy,
        versions: Mapping[int, Version],
        settings: CoreSettings,
        snapshot: bytes | None = None,
        is_stored: bool = True,
    ) -> None:
        """A started table goes on once it is given its ledger, with `resume`."""
        self.policy = policy
        self.header = header = policy.header
        self.versions = versions
        self.settings = settings
        self.ledger: Ledger | None = None
        self.snapshot = self._saved_snapshot = snapshot
        self._saved_header = _copy(header) if is_stored else None
        limits = settings.tables.entries, settings.tables.entries_without_players
        self._shortest_limit = min(filter(None, limits), default=math.inf)
        self.seq = header.progress.seq
        self.awaited: list[Seat] = []
        self.underway = True  # the game's word, kept up at rated tables only
        self.out = Effects()
        self.viewers: dict[Viewer, None] = {}  # a set that keeps its order
        self.connected: list[Seat] = []  # once for each seated viewer
        self.absent_at: dict[str, float] = {}  # when an unconnected person will count as gone
        self.excused: dict[Seat, float] = {}  # until then, a server's fault may keep the seat away
        self.retry_at = 0.0  # after a fault, the table's own entries wait until then
        self.revealed_at: tuple[int, Seat] | None = None  # the last undo refused for a secret
        self.warned: dict[Seat, float] = {}  # the deadline that each seat last had a TIMER for
        self.presence: Any = None  # `presence.Presence`, once somebody has pointed or emoted
        self.lines: dict[bool, deque[ChatLine]] = {}  # the latest, by whether a player wrote them
        self.chat_budgets: Budgets | None = None
        self.successor: Table | None = None  # for the runtime to take in
        self.is_deleted = False

    @property
    def version(self) -> Version:
        return self.versions[self.header.setup.version]

    @property
    def match(self) -> Match[Any]:
        if self.ledger is None:
            raise self._no_game()
        return self.ledger.match

    @property
    def is_playing(self) -> bool:
        return self.ledger is not None and self.header.status == "playing"

    def occupant(self, seat: Seat) -> Occupant:
        seats = self.header.seats
        if seat >= len(seats) or (occupant := seats[seat]) is None:
            raise Refusal(f"Nobody sits in seat {seat}.", "conflict")
        return occupant

    def place_viewers(self) -> None:
        """Work out again who sits where, after the seats have changed."""
        for viewer in self.viewers:
            viewer.seat = self.header.seat_of(viewer.person)
            if viewer.seat is not None:
                viewer.muted = self.occupant(viewer.seat).muted
        self.connected = [viewer.seat for viewer in self.viewers if viewer.seat is not None]

    def time(self, now: float) -> float:
        """The log's time, which stands during a pause and never runs backwards."""
        timing, latest = self.header.timing, self.match.time
        if timing.stopped_at is not None:
            now = timing.stopped_at
        elapsed = round(1000 * (now - timing.origin)) / 1000  # `round(x, 3)` goes by way of text
        return elapsed if elapsed > latest else latest

    # What must be stored

    def take_effects(self, only_moved: bool = False) -> Effects:
        """A move after which the game goes on leaves the header alone, so that is not compared."""
        effects, self.out = self.out, Effects()
        effects.deleted = self.is_deleted
        if not only_moved and self.header != self._saved_header:
            effects.header_changed, self._saved_header = True, _copy(self.header)
        if self.snapshot is not self._saved_snapshot:
            effects.snapshot_changed, self._saved_snapshot = True, self.snapshot
        return effects

    def header_to_save(self) -> Header:
        """A move alone does not change the header, so it is brought up to date here."""
        for header in filter(None, (self.header, self._saved_header)):
            if self.ledger is not None or header.outcome is not None:
                header.progress.seq, header.progress.awaited = self.seq, self.awaited
        return self.header

    # The log

    def begin(self, now: float) -> None:
        """Set the game up for the seats as they stand. A `Refusal` leaves the table waiting."""
        header, made_at = self.header, self.header.timing.origin
        try:
            self.ledger = ledger = Ledger(self.version.rules, header)
            header.timing.origin, header.status = now, "playing"
            self._publish(ledger, log.Start(0.0), ledger.match.last, now)
        except (Exception, Stuck) as failure:
            self.ledger, self.awaited, self.seq = None, [], 0
            header.timing.origin, header.status, header.outcome = made_at, "waiting", None
            if isinstance(failure, Stuck):
                raise
            raise self.as_refusal(failure, "setting up") from None
        for seat in range(len(header.seats)):
            self.emote(seat, Emote.START)

    def resume(self, ledger: Ledger | None, now: float) -> None:
        """Go on from a game that has been rebuilt. None stands for one that has not begun."""
        self.header.progress.set_aside = self.header.progress.stuck_with = None
        if ledger is not None:
            match = ledger.match
            self.awaited, self.underway = match.awaited(), match.game.underway()
            self.ledger, self.seq, self.snapshot = ledger, match.seq, ledger.base
            self._stop_if_endless(ledger, now)

    def set_aside(self, why: str, now: float) -> None:
        """Stop running the game's code for this table. What is stored of it stays as it is."""
        self.header.progress.set_aside = why
        self.ledger, self.awaited, self.presence = None, [], None
        self.absent_at.clear()
        if self.header.status == "playing":
            timing = self.header.timing
            timing.stopped_at, timing.forfeit_at = timing.stopped_at or now, None
        self.send_states(now)

    def act(self, viewer: Viewer, act: Act, now: float) -> bool:
        """A player's move. True if it entered the log; otherwise the viewer is told why not."""
        seat, ledger = viewer.seat, self.ledger
        try:
            if seat is None:
                raise Refusal("You are watching this table, and cannot act.", "unauthorized")
            if ledger is None:
                raise self._no_game()
            match = ledger.match
            if act.id in ledger.applied[seat]:
                if not _is_same_action(match, ledger.applied[seat][act.id], act.action):
                    raise Refusal("That id was used for another action.", "id_reused")
                self.send_state(viewer, now, ack=act.id)
                return False
            if act.seq is not None and act.seq != match.seq:
                raise Refusal("The table has moved on.", "stale")
            if self.header.timing.paused:
                raise Refusal("The game is paused.")
            if seat in match.resigned and match.result is None:
                raise Refusal("You have resigned.")
            self.enter(log.Act(self.time(now), seat, act.action, act.id), now, viewer)
        except Stuck:
            self.send(viewer, error(Refusal(STUCK, RULES_FAULT), act.id))
            raise
        except Refusal as refusal:
            self.send(viewer, error(refusal, act.id))
            if refusal.code == RULES_FAULT:
                self.report(refusal, but=viewer)
            if seat is not None and self.header.setup.presence:
                self.send(viewer, emote_message(seat, refusal.emote))
            return False
        return True

    def enter(self, entry: log.Entry, now: float, mover: Viewer | None = None) -> None:
        """Check an entry, apply it and tell everyone; or raise a `Refusal` and change nothing."""
        ledger = self.ledger
        if ledger is None:
            raise self._no_game()
        try:
            ledger.match.check(entry)
        except Exception as failure:
            raise self.as_refusal(failure, f"checking {entry!r}") from None
        before = self.awaited, self.underway, self.seq, self.header.status, self.header.outcome
        try:
            self._publish(ledger, entry, ledger.apply(entry), now, mover)
        except (Exception, Stuck) as failure:
            self.awaited, self.underway, self.seq, self.header.status, self.header.outcome = before
            if isinstance(failure, Stuck):
                raise
            ledger.roll_back()
            raise self.as_refusal(failure, f"applying {entry!r}") from None
        if self.seq >= self._shortest_limit:
            self._stop_if_endless(ledger, now)

    def _publish(
        self, ledger: Ledger, entry: log.Entry, play: Play, now: float, mover: Viewer | None = None
    ) -> None:
        # All that runs an author's code comes first, so that a fault leaves no effect behind.
        match, out, was_awaited = ledger.match, self.out, self.awaited
        self.seq, self.awaited = match.seq, match.awaited()
        is_first, is_last = self.seq == 1, match.result is not None
        with_info = is_first or is_last
        if is_last:
            self._conclude(ledger, entry)
        elif self.header.setup.rated and match.game.underway() != self.underway:
            self.underway, with_info = not self.underway, True
        states: list[tuple[Viewer, Outbound]] = []
        shared = None  # Spectators get one message, which is then encoded once.
        views = ledger.views(len(self.viewers) > len(self.connected)) if self.viewers else None
        events = _events_for_all(play) if play.told else _NO_ITEMS
        for viewer in self.viewers:
            seat = viewer.seat
            if seat is not None or (with_info and self.policy.is_insider(viewer.person)):
                state = self._state(viewer, now, events or _events(play, seat), with_info, views)
                if viewer is mover and type(entry) is log.Act:
                    state.ack = entry.id
            else:
                shared = shared or self._state(viewer, now, _events(play, None), with_info, views)
                state = shared
            states.append((viewer, state))
        out.rows.append(ledger.keep(entry, play))
        out.messages += states
        self.snapshot = ledger.base
        for seat, emote in play.emotes:
            self.emote(seat, emote)
        if is_first:
            out.events.append(Started())
        if is_last:
            out.events.append(Finished())
        elif began := [*filterfalse(was_awaited.__contains__, self.awaited)]:
            out.events.append(TurnBegan(began))

    def _conclude(self, ledger: Ledger, entry: log.Entry) -> None:
        match, header = ledger.match, self.header
        assert match.result is not None
        teams = [match.game.team(seat) for seat in range(match.players)]
        moved = [bool(actions) for actions in ledger.applied]
        is_called_off = isinstance(entry, log.Stop) and entry.reason == "aborted"
        absent = info.no_shows(header) if is_called_off else []
        places = [0] * match.players if absent else match.places
        quitters = [*match.resigned, *(entry.losers if isinstance(entry, log.Stop) else ())]
        header.status, header.outcome = (
            "finished",
            Outcome(match.result, teams, places, moved, quitters, absent),
        )

    def _stop_if_endless(self, ledger: Ledger, now: float) -> None:
        limits, seq = self.settings.tables, ledger.match.seq
        if seq >= limits.entries > 0:
            why = f"This game reached {limits.entries} log entries, which is the server's limit."
        elif seq - ledger.last_by_player >= limits.entries_without_players > 0:
            why = (
                f"This game made {limits.entries_without_players} log entries "
                "with no player's move, which is the server's limit."
            )
        else:
            return
        if ledger.match.result is None:
            self.out.fault = Fault("playing", RuntimeError(f"{why} It is set aside."))
            self.set_aside(why, now)

    def _no_game(self) -> Refusal:
        why = self.header.progress.set_aside
        return Refusal(why, RULES_FAULT) if why else Refusal("The game has not started.")

    def as_refusal(self, failure: Exception, doing: str) -> Refusal:
        """An author's exception, noted for the log. It may hold a secret, so nobody gets it."""
        if isinstance(failure, Refusal):
            return failure
        self.out.fault = Fault(doing, failure)
        return Refusal("The game's code failed. The table is as it was.", RULES_FAULT)

    # Telling viewers

    def describe(self, asker: Person | None) -> TableInfo:
        told = info.describe(self.policy, asker, self.connected, self.ledger)
        told.seq, told.awaited = self.seq, self.awaited
        told.resigning_calls_off = self.resigning_calls_off(told.your_seat)
        return told

    def resigning_calls_off(self, seat: Seat | None) -> bool:
        """Else a player who never comes, or never gets ready, would win by waiting."""
        if seat is None or not (self.is_playing and self.header.setup.rated):
            return False
        absent = info.no_shows(self.header)
        return not self.underway or (bool(absent) and seat not in absent)

    def send(self, viewer: Viewer, message: Outbound) -> None:
        self.out.messages.append((viewer, message))

    def report(self, refusal: Refusal, but: Viewer | None = None) -> None:
        self.out.messages += [(v, error(refusal)) for v in self.viewers if v is not but]

    def send_state(
        self, viewer: Viewer, now: float, events: list[Raw] | None = None, ack: str | None = None
    ) -> None:
        try:
            state = self._state(viewer, now, Raw(encode(events or [])), with_info=True)
            state.ack = ack
            self.send(viewer, state)
        except Exception as failure:
            self.send(viewer, error(self.as_refusal(failure, f"viewing seat {viewer.seat}"), ack))

    def send_states(self, now: float) -> None:
        for first, *rest in self._groups():
            self.send_state(first, now)
            message = self.out.messages[-1][1]
            self.out.messages += [(viewer, message) for viewer in rest]

    def send_info(self, but: Viewer | None = None) -> None:
        for group in self._groups(but):
            message = TableUpdate(self.describe(group[0].person))
            self.out.messages += [(viewer, message) for viewer in group]

    def emote(self, seat: Seat, emote: Emote) -> None:
        """A server emote. Muting covers only what players send."""
        if self.header.setup.presence:
            message = emote_message(seat, emote)
            hearers = (v for v in self.viewers if not emote.is_error or v.seat == seat)
            self.out.messages += [(viewer, message) for viewer in hearers]

    def _groups(self, but: Viewer | None = None) -> Iterator[list[Viewer]]:
        """The viewers who are told the same of the table, so that a crowd costs one message."""
        groups: dict[Viewer | None, list[Viewer]] = {}
        for viewer in self.viewers:
            if viewer is not but:
                alone = viewer.seat is not None or self.policy.is_insider(viewer.person)
                groups.setdefault(viewer if alone else None, []).append(viewer)
        yield from groups.values()

    def _state(
        self, viewer: Viewer, now: float, events: Raw, with_info: bool, views: Views | None = None
    ) -> FrozenState:
        """Built from what this viewer may see, never by taking things out."""
        header, ledger, seat = self.header, self.ledger, viewer.seat
        result = header.outcome.result if header.outcome else None
        if views:
            view = views[seat]
        else:
            view = _NOTHING if ledger is None else Raw(encode(ledger.match.game.view(seat)))
        state = FrozenState(
            self.seq, seat, header.status, view, _NO_ITEMS, events, result, self.awaited
        )
        if with_info:
            state.table = self.describe(viewer.person)
        if ledger is None:
            return state
        match = ledger.match
        if result is None and seat is not None:
            state.out = seat in match.out_at
            if (
                viewer.wants_legal
                and (seat in self.awaited or with_info or not match.game._awaits_every_mover)
                and not (header.timing.paused or seat in match.resigned)
            ):
                _offer_moves(state, match, seat)
        if ledger.clocks is not None:
            state.clocks = ledger.clocks.remaining(self.time(now))
        if match.timers:
            state.timers = _seconds_left(match.timers, self.time(now))
        return state


def _offer_moves(state: FrozenState, match: Match[Any], seat: Seat) -> None:
    game, legal = match.game, match.offer_actions(seat)
    if kinds := game.open_actions(seat):
        state.open = [str(kind.__struct_config__.tag) for kind in kinds]
        for tag, kind in zip(state.open, kinds, strict=True):
            first = game.next_choice(seat, kind, [])
            if isinstance(first, Choice):
                state.choices = {**(state.choices or {}), tag: frozen_choice(first)}
            elif first is not None and first not in legal:
                legal.append(first)
    if legal:
        state.legal = Raw(encode(legal))


def _seconds_left(timers: dict[str, float], at: float) -> dict[str, float]:
    return {name: max(0.0, round(due - at, 3)) for name, due in timers.items()}


def emote_message(seat: Seat, emote: Emote) -> UserUi:
    return UserUi({"playerID": seat, "emote": emote})


def frozen_choice(choice: Choice) -> Choice:
    return msgspec.structs.replace(choice, values=Raw(encode(list(choice.values))))


def _events_for_all(play: Play) -> Raw | None:
    """None if some viewers are told more than others."""
    events, audiences = zip(*play.told, strict=True)
    return Raw(encode(events)) if audiences.count(None) == len(audiences) else None


def _events(play: Play, seat: Seat | None) -> Raw:
    told = [event for event, audience in play.told if audience is None or seat in audience]
    return Raw(encode(told)) if told else _NO_ITEMS


def _is_same_action(match: Match[Any], stored: bytes, sent: object) -> bool:
    try:
        return bool(match.read_action(msgspec.json.decode(stored)) == match.read_action(sent))
    except Refusal:
        return False


def _copy(header: Header) -> Header:
    """The parts that never change are shared, so that comparing them costs nothing."""
    copy = _read_header(msgspec.msgpack.encode(header))
    copy.setup, copy.outcome = header.setup, header.outcome
    for mine, theirs in zip(header.seats, copy.seats, strict=True):
        if mine and theirs:
            theirs.person = mine.person
    return copy
