"""The tables in this server's memory: loading them on demand, and letting them go."""

import asyncio
import logging
import math
from collections.abc import Collection, Coroutine, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import msgspec

from tavola.catalog.box import Box
from tavola.rules import Refusal, Seat
from tavola.runtime import rebuilding
from tavola.runtime.bots import BotRunner
from tavola.runtime.clock import RunningClock
from tavola.runtime.journal import Journal
from tavola.runtime.listeners import Listeners
from tavola.runtime.loaded import Link, LoadedTable
from tavola.runtime.settings import RuntimeSettings
from tavola.store import Store, StoreError, tables
from tavola.table import chat, inputs
from tavola.table.ledger import snapshot_seq
from tavola.table.policy import Gap, PolicyMaker
from tavola.table.records import Stored
from tavola.table.table import Table

logger = logging.getLogger("tavola")


def no_such_table() -> Refusal:
    return Refusal("There is no such table.", "not_found")


class Claim(NamedTuple):
    stored: Stored
    reconnect_s: float = 0  # its people have at least this long to find it again
    stopped_at: float = math.inf  # when its last owner failed, on the running clock


class Ownership(Protocol):
    """The right to have a table in memory. One server at a time may have it."""

    async def claim(self, table_id: str) -> Claim | None:
        """None if there is no such table, and a `Refusal` if another server has it."""

    def inherit(self, table_id: str, successor_id: str) -> None:
        """The successor is not stored yet, and will be in one commit with this table."""

    def release(self, table_id: str) -> None: ...

    def recover(self, table_id: str, links: list[Link]) -> None:
        """A commit failed, and the table has left memory. These links were tied to it."""

    async def delete(self, table_ids: list[str]) -> int:
        """Delete those that no server has, and give their number."""


class TableCache:
    ownership: Ownership

    def __init__(
        self,
        store: Store,
        boxes: Mapping[str, Box],
        settings: RuntimeSettings,
        time: RunningClock,
        game_files: Sequence[Path],
        policy_for: PolicyMaker,
    ) -> None:
        self.store = store
        self.settings = settings
        self.time = time
        self.policy_for = policy_for
        self.versions = {name: rebuilding.versions_of(box) for name, box in boxes.items()}
        self.listeners = Listeners(store, time)
        self.journal = Journal(store, time, self.listeners)
        self.bots = BotRunner(settings.bots, time, game_files)
        self.tables: dict[str, LoadedTable] = {}
        self.stopping = False
        self.faults = 0
        self._boxes = boxes
        self._leaving: dict[str, LoadedTable] = {}  # out of memory, but with a last write under way
        self._loading: dict[str, asyncio.Task[Any]] = {}  # or being deleted
        self._damaged: set[str] = set()
        self._tasks: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run something until it ends or the server stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self) -> None:
        """Store what is under way. The tables never hear of it, so nobody counts as having left."""
        self.stopping = True
        for loaded in self.tables.values():
            loaded.stop()
            loaded.detach()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.journal.drain()
        self.bots.close()

    def after_freeze(self, frozen_s: float) -> None:
        """Pages have gone on counting down."""
        logger.warning("the server was frozen for %.1f s; no clock is charged for that", frozen_s)
        for loaded in list(self.tables.values()):
            if _is_timed(loaded.table):
                loaded.handle(Table.send_states, self.time.now())

    # Loading

    async def load(self, table_id: str) -> LoadedTable:
        while not self.stopping:
            if (loaded := self.tables.get(table_id)) is not None:
                return loaded
            if table_id not in self._loading:
                self._loading[table_id] = self.spawn(self._load(table_id))
            await asyncio.shield(self._loading[table_id])
        raise Refusal("The server is stopping. Try again in a moment.", "retry")

    async def load_all(self, table_ids: Collection[str], at_once: int = 1) -> None:
        """For tables that nobody has asked for. One that is damaged is tried only once."""
        waiting = (table_id for table_id in table_ids if table_id not in self._damaged)

        async def load_some() -> None:
            for table_id in waiting:
                try:
                    await self.load(table_id)
                except Refusal as refusal:
                    if refusal.code == "internal":
                        self._damaged.add(table_id)
                except StoreError:
                    pass
                except Exception:
                    logger.exception("table %s failed to load", table_id)
                    self._damaged.add(table_id)

        await asyncio.gather(*(load_some() for _ in range(min(len(table_ids), at_once))))

    async def _load(self, table_id: str) -> None:
        try:
            if (leaving := self._leaving.get(table_id)) is not None:
                with suppress(Refusal):
                    await leaving.settled()
            claim = await self.ownership.claim(table_id) if table_id.isalnum() else None
            if claim is None:
                raise no_such_table()
            loaded = self.tables[table_id] = await self._rebuild(claim.stored)
            self._wake(loaded, claim)
        except msgspec.DecodeError as error:
            self.ownership.release(table_id)
            logger.error("table %s is damaged in the database: %s", table_id, error)
            raise Refusal("This table is damaged in the database.", "internal") from None
        finally:
            del self._loading[table_id]

    def _wake(self, loaded: LoadedTable, claim: Claim) -> None:
        """A table that was in memory a moment ago lost its players by no fault of theirs."""
        table, timing, moment = loaded.table, loaded.table.header.timing, self.time.moment()
        gap: Gap = "outage" if claim.stored.wake_at == tables.LIVE else "not_yet"
        is_running = _is_timed(table) and timing.stopped_at is None
        if gap == "outage" and is_running and claim.stopped_at < moment.now:
            last_entry_at = timing.origin + table.match.time
            timing.stopped_at = min(moment.now, max(claim.stopped_at, last_entry_at))
        loaded.handle(inputs.wake, moment, gap, claim.reconnect_s)

    async def _rebuild(self, stored: Stored) -> LoadedTable:
        header, code = stored.header, stored.code
        versions = self.versions.get(header.setup.game, {})
        policy = self.policy_for(header, self.settings.tables)
        table = Table(policy, versions, self.settings, stored.snapshot)
        if header.progress.chat_lines:
            chat.remember(table, await tables.chat(self.store, header.id))
        try:
            ledger = await rebuilding.rebuild(
                self.store, stored, versions.get(header.setup.version)
            )
        except rebuilding.Unfit as unfit:
            if header.progress.set_aside != str(unfit):
                why = unfit.__cause__ or unfit
                logger.error("%s table %s is set aside: %r", header.setup.game, header.id, why)
            table.seq = stored.rows[-1].seq if stored.rows else snapshot_seq(stored.snapshot)
            table.set_aside(str(unfit), self.time.now())
            code = 0
        else:
            table.resume(ledger, self.time.now())
            code = table.version.fingerprint
        return LoadedTable(self, table, stored.wake_at, code)

    # What a loaded table asks for

    def start_bot(self, loaded: LoadedTable, seat: Seat) -> asyncio.Task[None]:
        setup = loaded.table.header.setup
        bots = self._boxes[setup.game].versions()[setup.version].all_bots()
        return asyncio.create_task(self.bots.play(loaded, seat, bots))

    def follow(self, loaded: LoadedTable, successor: Table) -> None:
        """Take in a table's successor, which is not stored yet."""
        following = LoadedTable(self, successor, None, successor.version.fingerprint)
        self.ownership.inherit(loaded.id, following.id)
        self.tables[following.id] = following
        following.handle(inputs.settle, self.time.moment())

    def retire(self, loaded: LoadedTable) -> None:
        """Take a table out of memory. Loading it again waits for whatever it still writes."""
        loaded.stop()
        if self.tables.get(loaded.id) is loaded:
            del self.tables[loaded.id]
            self._leaving[loaded.id] = loaded
            self.spawn(self._release_once_stored(loaded))

    def recover(self, table_id: str, links: list[Link]) -> None:
        if not self.stopping:
            self.ownership.recover(table_id, links)

    async def _release_once_stored(self, loaded: LoadedTable) -> None:
        with suppress(Refusal):
            await loaded.settled()
        if self._leaving.get(loaded.id) is loaded:
            del self._leaving[loaded.id]
        if not (loaded.abandoned or self._is_in_use(loaded.id)):
            self.ownership.release(loaded.id)

    # Deleting

    async def delete_unused(self, table_ids: Iterable[str]) -> int:
        """Gives how many went. Loading waits for it, or a table could come back with no log."""
        unused = [table_id for table_id in table_ids if not self._is_in_use(table_id)]
        deleting = self.spawn(self.ownership.delete(unused))
        self._loading.update(dict.fromkeys(unused, deleting))

        def let_load(_: object) -> None:
            for table_id in unused:
                del self._loading[table_id]

        deleting.add_done_callback(let_load)
        deleted: int = await asyncio.shield(deleting)
        return deleted

    def _is_in_use(self, table_id: str) -> bool:
        return table_id in self.tables or table_id in self._loading or table_id in self._leaving


def _is_timed(table: Table) -> bool:
    return table.is_playing and bool(table.header.setup.clock or table.match.timers)
