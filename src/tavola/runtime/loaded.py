"""A table in memory: its connections, its alarm, and carrying out its effects."""

import asyncio
import logging
from collections.abc import Callable
from typing import Concatenate, ParamSpec, Protocol, TypeVar, cast

from tavola.protocol import Act, Choose, Ping, UserUi
from tavola.rules import Refusal, Seat
from tavola.runtime.clock import Alarm, RunningClock
from tavola.runtime.journal import Journal, not_stored
from tavola.store.tables import LIVE
from tavola.table import inputs, presence, schedule
from tavola.table.effects import Effects, Fault, Outbound, Stuck, Viewer, error
from tavola.table.inputs import Inbound
from tavola.table.policy import Gap
from tavola.table.records import Person
from tavola.table.table import RULES_FAULT, STUCK, Table

logger = logging.getLogger("tavola")

P = ParamSpec("P")
T = TypeVar("T")


class Target(Protocol):
    """Where a link's messages go: a table here, or a relay to the node that has it."""

    def receive(self, link: "Link", message: Inbound) -> None: ...

    def disconnect(self, link: "Link") -> None: ...


class Link(Viewer):
    """A connection's tie to a table. It outlasts the table's being reloaded or moved.

    `send` gets each message in order, and must neither block nor raise. `end` says it is over.
    """

    __slots__ = ("closed", "end", "table_id", "target")

    def __init__(
        self,
        table_id: str,
        person: Person | None,
        send: Callable[[Outbound], None],
        end: Callable[[Refusal], None],
        wants_legal: bool = True,
    ) -> None:
        super().__init__(person, send, wants_legal)
        self.table_id = table_id
        self.end = end
        self.target: Target | None = None
        self.closed = False

    def receive(self, message: Inbound) -> None:
        if self.target is not None:
            self.target.receive(self, message)
        elif not isinstance(message, Ping | UserUi):
            self.send(error(not_stored(), getattr(message, "id", None)))

    def close(self) -> None:
        target, self.target, self.closed = self.target, None, True
        if target is not None:
            target.disconnect(self)


class Owner(Protocol):
    """What a loaded table needs of the runtime."""

    time: RunningClock
    journal: Journal
    faults: int

    def start_bot(self, loaded: "LoadedTable", seat: Seat) -> asyncio.Task[None]: ...

    def follow(self, loaded: "LoadedTable", successor: Table) -> None: ...

    def retire(self, loaded: "LoadedTable") -> None: ...

    def recover(self, table_id: str, links: list[Link]) -> None: ...


class LoadedTable:
    def __init__(self, owner: Owner, table: Table, wake_at: float | None, code: int) -> None:
        self.table = table
        self.id = table.header.id
        self.wake_at = wake_at  # as stored
        self.code = code  # the fingerprint of the code that is known to rebuild its log
        self.in_flight = 0  # effects that wait in the journal
        self.abandoned = False
        self.thinking: dict[Seat, asyncio.Task[None]] = {}
        self._owner = owner
        self._only_moves = False  # nothing is due, and no bot sits here
        self._alarm: Alarm | None = None
        self._alarm_at: float | None = None
        self._evict_at: float | None = None

    @property
    def links(self) -> list[Link]:
        return cast(list[Link], list(self.table.viewers))

    def receive(self, link: Link, message: Inbound) -> None:
        table, time = self.table, self._owner.time
        if not (self._only_moves and type(message) in (Act, Choose)):
            self.handle(inputs.receive, link, message, time.moment())
            return
        try:
            if type(message) is Act:
                table.act(link, message, time.now())
            else:
                inputs.receive(table, link, message, time.moment())
        except Stuck as stuck:
            self.set_aside(stuck)
        ledger = table.ledger
        if ledger is None or ledger.match.timers or ledger.match.result:
            self.handle(inputs.after_move, time.moment())
        else:
            self._carry_out(table.take_effects(only_moved=True))

    def disconnect(self, link: Link, gap: Gap = "dropped") -> None:
        self.handle(inputs.disconnect, link, self._owner.time.moment(), gap)

    def handle(
        self, give: Callable[Concatenate[Table, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T | None:
        """Give the table an input, carry out its effects, and prepare for what comes next."""
        table = self.table
        try:
            return give(table, *args, **kwargs)
        except Stuck as stuck:
            self.set_aside(stuck)
            return None
        finally:
            effects = table.take_effects()
            if effects.deleted:
                self._owner.retire(self)
                self.detach()  # Any later input could save the table again.
            else:
                self._plan(effects)
            self._carry_out(effects)
            if table.successor is not None:
                successor, table.successor = table.successor, None
                self._owner.follow(self, successor)

    def set_aside(self, stuck: Stuck) -> None:
        """Until the game's code changes, not even a restart runs it for this table again."""
        table = self.table
        table.out.fault = Fault("it was stuck; the table is set aside", stuck)
        table.seq = table.ledger.kept if table.ledger else table.seq
        table.header.progress.stuck_with = table.version.fingerprint
        table.report(Refusal(STUCK, RULES_FAULT))
        table.set_aside(STUCK, self._owner.time.now())

    async def settled(self) -> None:
        """Wait until all that this table has done so far is on disk and delivered."""
        if self.abandoned:
            raise not_stored()
        if self.in_flight:
            done = asyncio.get_running_loop().create_future()
            self._owner.journal.add(self, Effects(), done)
            await done

    def after_deletion(self) -> None:
        for link in self.detach():
            link.end(Refusal("This table has closed.", "not_found"))

    def abandon(self) -> None:
        """What is in memory is not on disk. Forget it; the links find the table as it is stored."""
        if not self.abandoned:
            self.abandoned = True
            self._owner.retire(self)
            self._owner.recover(self.id, self.detach())

    def detach(self) -> list[Link]:
        """Let go of the links without the table hearing of it: their people have not left."""
        links = self.links
        for link in links:
            link.target = None
        return links

    def stop(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        for task in self.thinking.values():
            task.cancel()

    def _carry_out(self, effects: Effects) -> None:
        if effects.fault is not None:
            self._log_fault(effects.fault)
        must_store = effects.rows or effects.header_changed or effects.snapshot_changed
        if must_store or effects.deleted or self.in_flight:
            self._owner.journal.add(self, effects)
        else:
            self.in_flight += 1  # An input made from inside `send` must queue behind these.
            for viewer, message in effects.messages:
                viewer.send(message)
            self.in_flight -= 1

    def _plan(self, effects: Effects) -> None:
        table, time = self.table, self._owner.time
        due, bots = schedule.next_due(table), schedule.bots_to_move(table)
        for seat in bots:
            if seat not in self.thinking:
                self.thinking[seat] = self._owner.start_bot(self, seat)
        # These are loaded as soon as the server starts, since they may have work or must expire.
        # So is one whose players are here, since lists read whose move it is from its header.
        may_expire = table.policy.life_s() is not None
        may_move = table.is_playing and (table.connected or effects.rows)
        if due is not None or bots or may_expire or may_move:
            if self.wake_at != LIVE:
                self.wake_at, effects.header_changed = LIVE, True
        elif effects.header_changed and not table.is_playing:
            self.wake_at = None
        self._only_moves = due is None and self.wake_at == LIVE and schedule.is_plain(table)
        if table.viewers or bots:
            self._evict_at = None
        else:
            if self._evict_at is None:
                self._evict_at = time.now() + table.settings.tables.evict_s
            # These deadlines are not stored.
            self._evict_at = max(self._evict_at, table.retry_at, *table.absent_at.values())
            due = _earlier(due, self._evict_at)
        due = _earlier(due, presence.next_due(table))
        # An alarm that rings early does no harm, so one that is set is seldom set again.
        if due is not None and (self._alarm_at is None or due < self._alarm_at):
            if self._alarm is not None:
                self._alarm.cancel()
            self._alarm_at, self._alarm = due, time.call_later(due - time.now(), self._ring)

    def _ring(self) -> None:
        assert self._alarm_at is not None
        moment = self._owner.time.moment()
        moment = moment._replace(now=max(moment.now, self._alarm_at))  # against rounding
        self._alarm = self._alarm_at = None
        if self._evict_at is None or self._evict_at > moment.now or self.table.absent_at:
            self.handle(inputs.tick, moment)
        else:
            self._evict(moment.now)

    def _evict(self, now: float) -> None:
        due = schedule.next_due(self.table)
        wake_at = None if due is None else max(due, now)
        self._owner.retire(self)
        if wake_at != self.wake_at:
            self.wake_at = wake_at
            self._owner.journal.add(self, Effects(header_changed=True))

    def _log_fault(self, fault: Fault) -> None:
        setup = self.table.header.setup
        self._owner.faults += 1
        logger.error(
            "%s (rules version %d) failed at table %s after entry %d, while %s",
            *(setup.game, setup.version, self.id, self.table.seq, fault.doing),
            exc_info=fault.error,
        )


def _earlier(first: float | None, second: float | None) -> float | None:
    return second if first is None else first if second is None else min(first, second)
