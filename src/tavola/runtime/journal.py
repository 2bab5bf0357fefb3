"""The group commit: all tables' effects are written together, and only then does anyone hear."""

import asyncio
import logging
from typing import TYPE_CHECKING

import msgspec

from tavola.rules import Refusal
from tavola.runtime.clock import RunningClock
from tavola.store import Changes, Store, StoreError, writes
from tavola.table.effects import Effects
from tavola.table.frames import error_frame

if TYPE_CHECKING:
    from tavola.runtime.loaded import LoadedTable

logger = logging.getLogger("tavola")

_ENOUGH_FOR_A_COMMIT = 256

Part = tuple["LoadedTable", Effects, asyncio.Future[None] | None]


def not_stored() -> Refusal:
    return Refusal("The server could not store that. Try again in a moment.", "retry")


class _Answer(msgspec.Struct):
    """Whichever of these a frame has names the action that it answers."""

    ack: str | None = None
    id: str | None = None


class Journal:
    def __init__(self, store: Store, time: RunningClock) -> None:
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
        self, room: "LoadedTable", effects: Effects, done: asyncio.Future[None] | None = None
    ) -> None:
        room.in_flight += 1
        self._parts.append((room, effects, done))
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
            await asyncio.sleep(0)  # One turn of the loop reads them,
            await asyncio.sleep(0)  # and the next handles them.

    async def _write(self, parts: list[Part]) -> None:
        try:
            changes = self._gather(parts)
            if not changes:
                return
            began = self._time.now()
            lost = await self._store.commit(changes)
        except Exception as error:
            if self.failure is None:
                logger.error("commit failed: %s", error, exc_info=not isinstance(error, StoreError))
            self.failure = str(error)
            self.failures += 1
            for room, _, _ in parts:
                room.abandon()
            return
        self.failure = None
        self.commits += 1
        self.commit_seconds += self._time.now() - began
        self.entries += len(changes.rows)
        if lost:
            for room, _, _ in parts:
                if room.id in lost:
                    room.abandon()

    def _gather(self, parts: list[Part]) -> Changes:
        """No part waits beyond these, so each table as it stands now agrees with its rows."""
        changes = Changes()
        to_save: dict[
            LoadedTable, bool
        ] = {}  # True for the whole row, False for its snapshot alone
        for room, effects, _ in parts:
            if room.abandoned:
                continue
            for row in effects.rows:
                changes.rows.append((room.id, row))
            if effects.save or effects.snapshot:
                to_save[room] = effects.save or to_save.get(room, False)
            if effects.line is not None:
                changes.lines.append((room.id, effects.line))
            if effects.delete:
                changes.deleted.append(room.id)
        for room, whole in to_save.items():
            header, ledger = room.table.summarise(), room.table.ledger
            snapshot = ledger.base if ledger else None
            if whole:
                unix_time = self._time.moment().unix_time
                changes.tables.append(writes.saved(header, snapshot, room.wake_at, unix_time))
            else:
                changes.snapshots.append((room.id, msgspec.json.encode(header), snapshot))
        return changes

    def _deliver(self, parts: list[Part]) -> None:
        for room, effects, done in parts:
            if room.abandoned:
                _refuse(effects, done)
            else:
                for viewer, frame in effects.frames:
                    viewer.send(frame)
                if done is not None and not done.done():
                    done.set_result(None)
            # Counted down last, so that an input made from inside `send` queues behind this part.
            room.in_flight -= 1
            if effects.save and not room.abandoned:
                room.after_save(effects)


def _refuse(effects: Effects, done: asyncio.Future[None] | None) -> None:
    for viewer, frame in effects.frames:
        answer = msgspec.json.decode(frame, type=_Answer)
        if act_id := answer.ack or answer.id:
            viewer.send(error_frame(not_stored(), act_id))
    if effects.speaker is not None:
        effects.speaker.send(error_frame(not_stored()))
    if done is not None and not done.done():
        done.set_exception(not_stored())
