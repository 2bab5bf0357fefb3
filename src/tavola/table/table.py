"""A table's state, and the one way in which its log grows."""

from typing import TYPE_CHECKING, Any

import msgspec

from tavola.protocol import TableUpdate
from tavola.rules import Emote, Game, Match, Play, Refusal, Seat, log
from tavola.table import frames
from tavola.table.budget import Budget
from tavola.table.effects import Effects, Fault, Viewer
from tavola.table.ledger import Ledger
from tavola.table.records import Header, Occupant, Stored
from tavola.table.settings import HouseRules

if TYPE_CHECKING:
    from tavola.table.presence import Presence

RULES_FAULT = "rules_fault"


class Table:
    __slots__ = (
        "absent_at",
        "awaited",
        "chat_budgets",
        "connected",
        "default_bot",
        "fill_at",
        "header",
        "house",
        "ledger",
        "out",
        "presence",
        "retry_at",
        "rules",
        "successor",
        "viewers",
        "warned",
    )

    def __init__(
        self, rules: type[Game], stored: Stored, house: HouseRules, default_bot: str = "random"
    ) -> None:
        self.rules = rules
        self.header: Header = stored.header
        self.house = house
        self.default_bot = default_bot
        started = stored.snapshot is not None or bool(stored.rows)
        self.ledger = Ledger(rules, self.header, stored.snapshot, stored.rows) if started else None
        self.awaited: list[Seat] = self.ledger.match.awaited() if self.ledger else []
        self.out = Effects()
        self.viewers: dict[Viewer, None] = {}  # a set that keeps its order
        self.connected: list[Seat] = []  # once for each seated viewer
        self.absent_at: dict[str, float] = {}  # when an unconnected person will count as gone
        self.fill_at: float | None = None
        self.retry_at = 0.0  # after a fault, the table's own entries wait until then
        self.warned: dict[Seat, float] = {}  # the deadline that each seat last had a TIMER for
        self.presence: Presence | None = None
        self.chat_budgets: dict[str, Budget] = {}
        self.successor: Table | None = None  # for the host to take in

    @property
    def match(self) -> Match[Any]:
        if self.ledger is None:
            raise Refusal("The game has not started.")
        return self.ledger.match

    @property
    def seq(self) -> int:
        return self.ledger.match.seq if self.ledger else 0

    def occupant(self, seat: Seat) -> Occupant:
        seats = self.header.seats
        if seat >= len(seats) or (occupant := seats[seat]) is None:
            raise Refusal(f"Nobody sits in seat {seat}.", "conflict")
        return occupant

    def time(self, now: float) -> float:
        """The log's time, which stands during a pause and never runs backwards."""
        header, latest = self.header, self.match.time
        if header.paused_at is not None:
            now = header.paused_at
        elapsed = round(1000 * (now - header.origin)) / 1000  # `round(x, 3)` goes by way of text
        return elapsed if elapsed > latest else latest

    def take_effects(self) -> Effects:
        effects, self.out = self.out, Effects()
        return effects

    def summarise(self) -> Header:
        """The header, brought up to date for saving."""
        self.header.seq, self.header.awaited = self.seq, self.awaited
        return self.header

    # The log

    def begin(self, now: float) -> None:
        """Set the game up for the seats as they stand. A `Refusal` leaves the table waiting."""
        try:
            self.ledger = ledger = Ledger(self.rules, self.header)
            self.header.origin = now
            self._publish(ledger, log.Start(0.0), ledger.match.last, now)
        except Exception as error:
            self.ledger, self.awaited = None, []
            raise self.as_refusal(error, "setting up") from None
        if ledger.match.result is None:
            self.header.status = "playing"
        self.out.save = True
        for seat in range(len(self.header.seats)):
            self.emote(seat, Emote.START)

    def enter(self, entry: log.Entry, now: float, mover: Viewer | None = None) -> None:
        """Check an entry, apply it and tell everyone; or raise a `Refusal` and change nothing."""
        ledger = self.ledger
        if ledger is None:
            raise Refusal("The game has not started.")
        try:
            ledger.match.check(entry)
        except Refusal:
            raise
        except Exception as error:
            raise self.as_refusal(error, f"checking {entry!r}") from None
        awaited = self.awaited
        try:
            self._publish(ledger, entry, ledger.apply(entry), now, mover)
        except Exception as error:
            ledger.rebuild()
            self.awaited = awaited
            raise self.as_refusal(error, f"applying {entry!r}") from None

    def _publish(
        self, ledger: Ledger, entry: log.Entry, play: Play, now: float, mover: Viewer | None = None
    ) -> None:
        # All that runs an author's code comes first, so that a fault leaves no effect behind.
        match = ledger.match
        self.awaited = match.awaited()
        teams = match.result and [match.game.team(seat) for seat in range(match.players)]
        ack = entry.id if type(entry) is log.Act else None
        states = frames.states(self, ledger, play, now, mover, ack)
        row = ledger.keep(entry, play)
        out = self.out
        out.rows.append(row)
        out.frames += states
        if not ledger.tail:
            out.snapshot = True
        for seat, emote in play.emotes:
            self.emote(seat, emote)
        if teams and match.result:
            header = self.header
            header.status, header.result, header.teams = "finished", match.result, teams
            quitters = {*match.resigned, *(entry.losers if isinstance(entry, log.Stop) else ())}
            header.places = [
                0 if seat in match.result.winners else 2 if seat in quitters else 1
                for seat in range(match.players)
            ]
            out.save = True

    def as_refusal(self, error: Exception, doing: str) -> Refusal:
        """An author's exception, noted for the log. It may hold a secret, so nobody gets it."""
        if isinstance(error, Refusal):
            return error
        self.out.fault = Fault(doing, error)
        return Refusal("The game's code failed. The table is as it was.", RULES_FAULT)

    # Telling viewers

    def send(self, viewer: Viewer, message: msgspec.Struct) -> None:
        self.out.frames.append((viewer, frames.encode(message)))

    def refuse(self, viewer: Viewer, refusal: Refusal, act_id: str | None = None) -> None:
        self.out.frames.append((viewer, frames.error_frame(refusal, act_id)))

    def report(self, refusal: Refusal) -> None:
        for viewer in self.viewers:
            self.refuse(viewer, refusal)

    def send_state(
        self, viewer: Viewer, now: float, events: list[Any] | None = None, ack: str | None = None
    ) -> None:
        try:
            message = frames.state(self, viewer, events or [], now)
            message.ack, message.table = ack, frames.table_info(self, viewer.person)
            self.send(viewer, message)
        except Exception as error:
            self.refuse(viewer, self.as_refusal(error, f"viewing seat {viewer.seat}"), ack)

    def send_states(self, now: float) -> None:
        for first, *rest in frames.by_standpoint(self):
            self.send_state(first, now)
            frame = self.out.frames[-1][1]
            self.out.frames += [(viewer, frame) for viewer in rest]

    def send_info(self, but: Viewer | None = None) -> None:
        for alike in frames.by_standpoint(self, but):
            frame = frames.encode(TableUpdate(frames.table_info(self, alike[0].person)))
            self.out.frames += [(viewer, frame) for viewer in alike]

    def emote(self, seat: Seat, emote: Emote) -> None:
        """A server emote. Muting covers only what players send."""
        if self.header.presence:
            frame = frames.emote_frame(seat, emote)
            hearers = (v for v in self.viewers if not emote.is_error or v.seat == seat)
            self.out.frames += [(viewer, frame) for viewer in hearers]

    def place_viewers(self) -> None:
        """Work out again who sits where, after the seats have changed."""
        for viewer in self.viewers:
            viewer.seat = self.header.seat_of(viewer.person)
            if viewer.seat is not None:
                viewer.muted = self.occupant(viewer.seat).muted
        self.connected = [viewer.seat for viewer in self.viewers if viewer.seat is not None]
