"""The group commit: all tables' effects are written together, and only then does anyone hear."""

import asyncio
import logging
from collections.abc import Collection
from typing import Protocol

import msgspec

from tavola.rules import Refusal
from tavola.runtime.clock import RunningClock
from tavola.runtime.listeners import Listeners
from tavola.store import Changes, Store, StoreError, events, writes
from tavola.table.effects import Effects, TableEvent, TurnBegan, answered_id, error
from tavola.table.table import Table

logger = logging.getLogger("tavola")

_ENOUGH_FOR_A_COMMIT = 256


class Writer(Protocol):
    """What the journal needs of a loaded table."""

    id: str
    table: Table
    wake_at: float | None
    code: int
    in_flight: int
    abandoned: bool

    def abandon(self) -> None: ...

    def after_deletion(self) -> None: ...


Part = tuple[Writer, Effects, asyncio.Future[None] | None]


def not_stored() -> Refusal:
    return Refusal("The server could not store that. Try again in a moment.", "retry")


class Journal:
    def __init__(self, store: Store, time: RunningClock, listeners: Listeners) -> None:
        self._listeners = listeners
        self._store = store
        self._time = time
        self._parts: list[Part] = []
        self._writer: asyncio.Task[None] | None = None
        self.failure: str | None = None  # why the last commit failed, if it did
        self.commits = 0
        self.commit_seconds = 0.0
        self.entries = 0
        self.failures = 0

    def add(
        self, loaded: Writer, effects: Effects, done: asyncio.Future[None] | None = None
    ) -> None:
        loaded.in_flight += 1
        self._parts.append((loaded, effects, done))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all())

    async def drain(self) -> None:
        while self._writer is not None:
            await asyncio.shield(self._writer)

    async def _write_all(self) -> None:
        try:
            while self._parts:
                await self._let_more_arrive()
                parts, self._parts = self._parts, []
                await self._write(parts)
                self._deliver(parts)
        finally:
            self._writer = None

    async def _let_more_arrive(self) -> None:
        """Under load, inputs that are in the sockets already join this commit. No timer waits."""
        counted = 1
        while counted < len(self._parts) < _ENOUGH_FOR_A_COMMIT:
            counted = len(self._parts)
            await asyncio.sleep(0)

    async def _write(self, parts: list[Part]) -> None:
        try:
            changes = self._gather(parts)
            if not (changes.rows or changes.tables or changes.snapshots or changes.deleted):
                return
            began = self._time.now()
            lost = await self._store.commit(changes)
        except Exception as failure:
            if self.failure is None:
                logger.error(
                    "commit failed: %s", failure, exc_info=not isinstance(failure, StoreError)
                )
            self.failure = str(failure)
            self.failures += 1
            for loaded, _, _ in parts:
                loaded.abandon()
            return
        self.failure = None
        self.commits += 1
        self.commit_seconds += self._time.now() - began
        self.entries += len(changes.rows)
        if changes.events:
            self._listeners.wake()
        if lost:
            for loaded, _, _ in parts:
                if loaded.id in lost:
                    loaded.abandon()

    def _gather(self, parts: list[Part]) -> Changes:
        """No part waits beyond these, so each table as it stands now agrees with its rows."""
        changes, wanted = Changes(), self._listeners.by_kind
        to_save: dict[Writer, bool] = {}  # True for the whole row, False for its snapshot alone
        for loaded, effects, _ in parts:
            if loaded.abandoned:
                continue
            for row in effects.rows:
                changes.rows.append((loaded.id, row))
            for event in effects.events:
                for listener in wanted.get(type(event), ()):
                    who = listener.if_absent
                    if who is None or (who and _misses_any(loaded.table, event, who)):
                        header = loaded.table.header_to_save()
                        if listener.wants(header):
                            moment = self._time.moment()
                            changes.events.append(events.add(listener.name, event, header, moment))
            if effects.header_changed or effects.snapshot_changed:
                to_save[loaded] = effects.header_changed or to_save.get(loaded, False)
            if effects.line is not None:
                assert effects.speaker is not None and effects.speaker.person is not None
                changes.lines.append((loaded.id, effects.line, effects.speaker.person.id))
            if effects.deleted:
                changes.deleted.append(loaded.id)
        for loaded, whole in to_save.items():
            header, snapshot = loaded.table.header_to_save(), loaded.table.snapshot
            if whole:
                unix_time = self._time.moment().unix_time
                saved = writes.saved(header, snapshot, loaded.wake_at, unix_time, loaded.code)
                changes.tables.append(saved)
            else:
                encoded = msgspec.json.encode(header)
                changes.snapshots.append((loaded.id, encoded, snapshot, loaded.code))
        return changes

    def _deliver(self, parts: list[Part]) -> None:
        for loaded, effects, done in parts:
            if loaded.abandoned:
                _refuse(effects, done)
            else:
                for viewer, message in effects.messages:
                    viewer.send(message)
                if done is not None and not done.done():
                    done.set_result(None)
            # Counted down last, so that an input made from inside `send` queues behind this part.
            loaded.in_flight -= 1
            if effects.deleted and not loaded.abandoned:
                loaded.after_deletion()


def _misses_any(table: Table, event: TableEvent, players: Collection[str]) -> bool:
    return any(
        occupant.person.id in players and seat not in table.connected
        for seat, occupant in table.header.people()
        if type(event) is not TurnBegan or seat in event.seats
    )


def _refuse(effects: Effects, done: asyncio.Future[None] | None) -> None:
    for viewer, message in effects.messages:
        if act_id := answered_id(message):
            viewer.send(error(not_stored(), act_id))
    if effects.speaker is not None:
        effects.speaker.send(error(not_stored()))
    if done is not None and not done.done():
        done.set_exception(not_stored())
