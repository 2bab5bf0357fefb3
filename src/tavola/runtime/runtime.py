"""The tables of one server: loading them on demand, and passing people's inputs to them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tavola.catalog.box import Box
from tavola.protocol import TableInfo
from tavola.rules import Refusal, Seat
from tavola.runtime import rebuilding
from tavola.runtime.bots import BotRunner
from tavola.runtime.clock import RunningClock
from tavola.runtime.journal import Journal
from tavola.runtime.listeners import Listeners
from tavola.runtime.loaded import Link, LoadedTable
from tavola.runtime.settings import RuntimeSettings
from tavola.store import Conflict, Statement, Store, StoreError, tables, writes
from tavola.table import chat, info, inputs
from tavola.table.commands import Command
from tavola.table.ledger import snapshot_seq
from tavola.table.policy import Gap, PolicyMaker, TablePolicy
from tavola.table.records import Header, Person, Row, Stored
from tavola.table.table import RULES_FAULT, STUCK, Table

logger = logging.getLogger("tavola")

_BEAT_S = 1.0
_RECOVERY_PAUSE_S = 0.5


def no_such_table() -> Refusal:
    return Refusal("There is no such table.", "not_found")


class Figure(NamedTuple):
    """A metric that only some servers have."""

    name: str
    meaning: str
    value: float
    is_count: bool = False


class Runtime:
    """`create`, `connect`, `command` and `info` are the whole way to a table, wherever it is."""

    def __init__(
        self,
        store: Store,
        boxes: Mapping[str, Box],
        settings: RuntimeSettings,
        time: RunningClock,
        game_files: Sequence[Path] = (),
    ) -> None:
        self.store = store
        self.boxes = boxes
        self.settings = settings
        self.time = time
        self.versions = {name: rebuilding.versions_of(box) for name, box in boxes.items()}
        self.policy_for: PolicyMaker = TablePolicy
        self.listeners = Listeners(store, time)
        self.journal = Journal(store, time, self.listeners)
        self.bots = BotRunner(settings.bots, time, game_files)
        self.tables: dict[str, LoadedTable] = {}
        self.on_revoke: list[Callable[[str], None]] = []  # called with a token's hash
        self.relink_s = 0.0  # for old clients to find a table again after it is loaded
        self.stopping = False
        self.faults = 0
        self._leaving: dict[str, LoadedTable] = {}  # out of memory, but with a last write under way
        self._loading: dict[str, asyncio.Task[Any]] = {}  # or being deleted
        self._recovering: set[str] = set()
        self._tasks: set[asyncio.Task[Any]] = set()

    async def start(self) -> None:
        self.time.resume_from(await tables.running_time(self.store))
        self.time.on_freeze = self._after_freeze
        self.spawn(self.time.watch_for_freezes())
        self.spawn(self._keep_time())
        self._start_duties()

    def _start_duties(self) -> None:
        self.spawn(self.listeners.run())
        self.spawn(self._survey())

    async def _survey(self) -> None:
        with suppress(StoreError):
            for table_id in await rebuilding.survey(self.store, self.versions):
                with suppress(Refusal):
                    await self.info(table_id, None)  # Loading it saves what lists say of it.

    def _after_freeze(self, frozen_s: float) -> None:
        """Pages have gone on counting down."""
        logger.warning("the server was frozen for %.1f s; no clock is charged for that", frozen_s)
        for loaded in list(self.tables.values()):
            table = loaded.table
            if table.is_playing and (table.header.setup.clock or table.match.timers):
                loaded.handle(Table.send_states, self.time.now())

    def start_bot(self, loaded: LoadedTable, seat: Seat) -> asyncio.Task[None]:
        setup = loaded.table.header.setup
        bots = self.boxes[setup.game].versions()[setup.version].all_bots()
        return asyncio.create_task(self.bots.play(loaded, seat, bots))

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
        with suppress(StoreError):
            await self._sign_off()

    async def _sign_off(self) -> None:
        await tables.save_running_time(self.store, self.time.now())

    def figures(self) -> Iterable[Figure]:
        return ()

    def trouble(self) -> str | None:
        """Why moves cannot be stored just now, if they cannot."""
        return None if self.journal.failure is None else "The database is not taking writes."

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run something until it ends or the runtime stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    # The way to a table

    async def create(self, header: Header, *also: Statement) -> None:
        """Store a new table, in one transaction with whatever else depends on it."""
        now, unix_time = self.time.moment()
        header.timing.origin = now
        code = self.versions[header.setup.game][header.setup.version].fingerprint
        row = writes.saved(header, None, tables.LIVE, unix_time, code)
        try:
            await self.store.transact(*also, *writes.save_table(row))
        except Conflict:
            raise Refusal("That join code is in use.", "conflict") from None
        await self.load(header.id)

    async def connect(self, link: Link, since: int | None = None) -> None:
        """Tie a link to its table. The greeting may reach `link.send` before this returns."""
        while True:
            loaded = await self.load(link.table_id)
            missed = await self._missed(loaded, since)
            if self.tables.get(loaded.id) is loaded and missed is not None and not self.stopping:
                break
        if not link.closed:
            link.target = loaded
            loaded.handle(inputs.connect, link, self.time.moment(), missed)

    async def command(self, table_id: str, command: Command) -> Seat | None:
        loaded = await self.load(table_id)
        was_set_aside = loaded.table.header.progress.set_aside
        try:
            seat = loaded.handle(inputs.command, command, self.time.moment())
        finally:
            await loaded.settled()
        if loaded.table.header.progress.set_aside == STUCK != was_set_aside:
            raise Refusal(STUCK, RULES_FAULT)
        return seat

    async def info(self, table_id: str, asker: Person | None) -> TableInfo:
        loaded = await self.load(table_id)
        told = loaded.table.describe(asker)
        await loaded.settled()
        return told

    async def describe(self, headers: Iterable[Header], asker: Person | None) -> list[TableInfo]:
        """Those in memory as they are now, and the rest as they were saved: none is loaded."""
        infos, live = [], []
        for header in headers:
            if (loaded := self.tables.get(header.id)) is None:
                infos.append(self._describe_stored(header, asker))
            else:
                infos.append(loaded.table.describe(asker))
                live.append(loaded)
        await asyncio.gather(*(loaded.settled() for loaded in live if loaded.in_flight))
        return infos

    def _describe_stored(self, header: Header, asker: Person | None) -> TableInfo:
        return info.describe(self.policy_for(header, self.settings.tables), asker)

    async def _missed(self, loaded: LoadedTable, since: int | None) -> list[Row] | None:
        """The rows after `since`, or None if the table outran the reading of them."""
        ledger = loaded.table.ledger
        if since is None or ledger is None:
            return []
        since = max(since, ledger.match.seq - self.settings.tables.history)
        rows = []
        if since < ledger.match.seq - len(ledger.tail):
            await loaded.settled()
            rows = await tables.rows(self.store, loaded.id, since)
            since = rows[-1].seq if rows else since
        if since < ledger.match.seq - len(ledger.tail):
            return None
        return rows + [row for row in ledger.tail if row.seq > since]

    # Tables in memory

    async def load(self, table_id: str) -> LoadedTable:
        while not self.stopping:
            if (loaded := self.tables.get(table_id)) is not None:
                return loaded
            if table_id not in self._loading:
                self._loading[table_id] = self.spawn(self._load(table_id))
            await asyncio.shield(self._loading[table_id])
        raise Refusal("The server is stopping. Try again in a moment.", "retry")

    async def _load(self, table_id: str) -> LoadedTable:
        try:
            if (leaving := self._leaving.get(table_id)) is not None:
                with suppress(Refusal):
                    await leaving.settled()
            stored = await self._read(table_id) if table_id.isalnum() else None
            if stored is None:
                raise no_such_table()
            loaded = await self._rebuild(stored)
            self.tables[table_id] = loaded
            # A table that was in memory a moment ago lost its players by no fault of theirs.
            gap: Gap = "outage" if stored.wake_at == tables.LIVE else "not_yet"
            later_s = self.relink_s
            if table_id in self._recovering:
                later_s = self.settings.tables.grace_s
            loaded.handle(inputs.wake, self.time.moment(), gap, later_s)
            return loaded
        except msgspec.DecodeError as error:
            logger.error("table %s is damaged in the database: %s", table_id, error)
            raise Refusal("This table is damaged in the database.", "internal") from None
        finally:
            del self._loading[table_id]

    async def _read(self, table_id: str) -> Stored | None:
        return await tables.load(self.store, table_id)

    def is_in_use(self, table_id: str) -> bool:
        return table_id in self.tables or table_id in self._loading or table_id in self._leaving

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

    def follow(self, loaded: LoadedTable, successor: Table) -> None:
        """Take in a table's successor, which is not stored yet."""
        following = LoadedTable(self, successor, None, successor.version.fingerprint)
        self.tables[following.id] = following
        following.handle(inputs.settle, self.time.moment())

    def retire(self, loaded: LoadedTable) -> None:
        """Take a table out of memory. Loading it again waits for whatever it still writes."""
        loaded.stop()
        if self.tables.get(loaded.id) is loaded:
            del self.tables[loaded.id]
            self._leaving[loaded.id] = loaded
            self.spawn(self._see_off(loaded))

    async def _see_off(self, loaded: LoadedTable) -> None:
        with suppress(Refusal):
            await loaded.settled()
        if self._leaving.get(loaded.id) is loaded:
            del self._leaving[loaded.id]

    def recover(self, table_id: str, links: list[Link]) -> None:
        if not self.stopping:
            self.spawn(self._recover(table_id, links))

    async def _recover(self, table_id: str, links: list[Link]) -> None:
        """Load an abandoned table again, as soon as that can be done, and greet its links anew."""
        self._recovering.add(table_id)
        try:
            while True:
                # Real time: a fake clock must not hold a recovery back.
                await asyncio.sleep(_RECOVERY_PAUSE_S)
                try:
                    await self.info(table_id, None)
                    while links:
                        if not links[0].closed and links[0].target is None:
                            await self.connect(links[0])
                        del links[0]
                    return
                except StoreError:
                    pass
                except Refusal as refusal:
                    if refusal.code != "retry":
                        for link in links:
                            link.end(refusal)
                        return
        finally:
            self._recovering.discard(table_id)

    # Tables that are out of memory

    async def delete_unused(self, table_ids: Iterable[str]) -> int:
        """Gives how many went. Loading waits for it, or a table could come back with no log."""
        unused = [table_id for table_id in table_ids if not self.is_in_use(table_id)]
        deleting = self.spawn(self._delete(unused))
        self._loading.update(dict.fromkeys(unused, deleting))

        def let_load(_: object) -> None:
            for table_id in unused:
                del self._loading[table_id]

        deleting.add_done_callback(let_load)
        deleted: int = await asyncio.shield(deleting)
        return deleted

    async def _delete(self, table_ids: list[str]) -> int:
        await self.store.transact(*(s for each in table_ids for s in writes.delete_table(each)))
        return len(table_ids)

    async def _keep_time(self) -> None:
        """Store the running time, and load the tables whose deadlines come before the next beat."""
        after = tables.LIVE - 1  # The first round takes in those that the last run kept time for.
        hopeless: set[str] = set()  # Each would be read, and logged, again at every beat.
        stored_time = self.time.now()
        while True:
            with suppress(StoreError):
                for table_id in await tables.due(self.store, after, self.time.now() + _BEAT_S):
                    try:
                        if table_id not in hopeless:
                            await self.load(table_id)
                    except Refusal as refusal:
                        if refusal.code != "retry":
                            hopeless.add(table_id)
                after = tables.LIVE
            try:
                await tables.save_running_time(self.store, now := self.time.now())
                stored_time, self.journal.failure = now, None
            except StoreError:
                # Nobody can move while nothing can be stored, so that time is not charged.
                self.time.resume_from(stored_time)
            await self.time.sleep(_BEAT_S)
