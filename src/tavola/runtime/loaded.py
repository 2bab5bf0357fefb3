"""A table in memory, with its links, its alarm and its bots."""

import asyncio
import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from tavola.rules import Refusal, Seat
from tavola.runtime.clock import Alarm
from tavola.runtime.journal import not_stored
from tavola.runtime.link import Link
from tavola.store.tables import LIVE
from tavola.table import inputs, presence, schedule
from tavola.table.effects import Effects, Fault
from tavola.table.records import Row
from tavola.table.table import Table

if TYPE_CHECKING:
    from tavola.runtime.runtime import Runtime

logger = logging.getLogger("tavola")


class LoadedTable:
    __slots__ = (
        "_alarm",
        "_alarm_at",
        "_evict_at",
        "abandoned",
        "id",
        "in_flight",
        "runtime",
        "table",
        "thinking",
        "wake_at",
    )

    def __init__(self, runtime: "Runtime", table: Table, wake_at: float | None) -> None:
        self.runtime = runtime
        self.table = table
        self.id = table.header.id
        self.wake_at = wake_at  # as stored
        self.in_flight = 0  # effects that wait in the journal
        self.abandoned = False
        self.thinking: dict[Seat, asyncio.Task[None]] = {}
        self._alarm: Alarm | None = None
        self._alarm_at: float | None = None
        self._evict_at: float | None = None

    @property
    def links(self) -> list[Link]:
        return cast(list[Link], list(self.table.viewers))

    @property
    def is_current(self) -> bool:
        return self.runtime.tables.get(self.id) is self

    def connect(self, link: Link, missed: Iterable[Row]) -> None:
        inputs.connect(self.table, link, self.runtime.time.moment(), missed)
        link.target = self
        self.flush()

    def receive(self, link: Link, message: inputs.Inbound) -> None:
        inputs.receive(self.table, link, message, self.runtime.time.moment())
        self.flush()

    def disconnect(self, link: Link, by_server: bool = False) -> None:
        inputs.disconnect(self.table, link, self.runtime.time.moment(), by_server)
        self.flush()

    async def settled(self) -> None:
        """Wait until all that this table has done so far is on disk and delivered."""
        if self.abandoned:
            raise not_stored()
        if self.in_flight:
            done = asyncio.get_running_loop().create_future()
            self.runtime.journal.add(self, Effects(), done)
            await done

    def flush(self) -> None:
        """Carry out the effects of the input just handled, and prepare for what comes next."""
        table = self.table
        effects = table.take_effects()
        if effects.fault is not None:
            self._log_fault(effects.fault)
        if effects.delete:
            effects.save = True
            self.runtime.retire(self)
            self.detach()  # Any later input could save the table again.
        else:
            self._plan(effects)
        if effects.rows or effects.save or self.in_flight:
            self.runtime.journal.add(self, effects)
        else:
            self.in_flight += 1  # An input made from inside `send` must queue behind these.
            for viewer, frame in effects.frames:
                viewer.send(frame)
            self.in_flight -= 1
        if table.successor is not None:
            successor, table.successor = table.successor, None
            self.runtime.follow(self, successor)

    def after_save(self, effects: Effects) -> None:
        if effects.delete:
            for link in self.detach():
                link.end(Refusal("This table has closed.", "not_found"))
        elif effects.rows and self.table.header.status == "finished":
            for listener in self.runtime.on_finish:
                listener(self.table.header)

    def abandon(self) -> None:
        """What is in memory is not on disk. Forget it; the links find the table as it is stored."""
        if not self.abandoned:
            self.abandoned = True
            self.runtime.retire(self)
            self.runtime.recover(self.id, self.detach())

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

    def reset_alarm(self) -> None:
        """After the running clock has been set back."""
        if self._alarm is not None and self._alarm_at is not None:
            self._alarm.cancel()
            time = self.runtime.time
            self._alarm = time.call_later(self._alarm_at - time.now(), self._ring)

    def _plan(self, effects: Effects) -> None:
        table, runtime = self.table, self.runtime
        due = schedule.next_due(table)
        bots = schedule.bots_to_move(table)
        for seat in bots:
            if seat not in self.thinking:
                self.thinking[seat] = asyncio.create_task(runtime.bots.play(self, seat))
        header = table.header
        # These are loaded as soon as the server starts, since they may have work or must expire.
        may_expire = header.status == "waiting" or (header.creator is None and not header.closed)
        # So is one that has moved, since lists of tables read whose move it is from its header.
        if due is not None or bots or may_expire or (effects.rows and header.status == "playing"):
            if self.wake_at != LIVE:
                self.wake_at, effects.save = LIVE, True
        elif effects.save:
            self.wake_at = None
        if table.viewers or bots or table.absent_at:
            self._evict_at = None
        else:
            if self._evict_at is None:
                self._evict_at = runtime.time.now() + runtime.settings.tables.evict_s
            due = _earlier(due, self._evict_at)
        if table.presence is not None:
            due = _earlier(due, presence.next_due(table))
        # An alarm that rings early does no harm, so one that is set is seldom set again.
        if due is not None and (self._alarm_at is None or due < self._alarm_at):
            if self._alarm is not None:
                self._alarm.cancel()
            self._alarm_at = due
            self._alarm = runtime.time.call_later(due - runtime.time.now(), self._ring)

    def _ring(self) -> None:
        assert self._alarm_at is not None
        moment = self.runtime.time.moment()
        moment = moment._replace(now=max(moment.now, self._alarm_at))
        self._alarm = self._alarm_at = None
        if self._evict_at is not None and self._evict_at <= moment.now:
            self._evict()
        else:
            inputs.tick(self.table, moment)
            self.flush()

    def _evict(self) -> None:
        due = schedule.next_due(self.table)
        wake_at = None if due is None else max(due, self.runtime.time.now())
        self.runtime.retire(self)
        if wake_at != self.wake_at or self.table.header.seq != self.table.seq:
            self.wake_at = wake_at
            self.runtime.journal.add(self, Effects(save=True))

    def _log_fault(self, fault: Fault) -> None:
        header = self.table.header
        self.runtime.faults += 1
        logger.error(
            "%s (rules version %d) failed at table %s after entry %d, while %s",
            *(header.game, header.version, self.id, self.table.seq, fault.doing),
            exc_info=fault.error,
        )


def _earlier(first: float | None, second: float | None) -> float | None:
    return second if first is None else first if second is None else min(first, second)
