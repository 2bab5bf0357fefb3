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
from tavola.rules import Game, Refusal, Seat
from tavola.runtime.bots import BotRunner
from tavola.runtime.clock import RunningClock
from tavola.runtime.journal import Journal
from tavola.runtime.link import Link
from tavola.runtime.loaded import LoadedTable
from tavola.runtime.settings import RuntimeSettings
from tavola.store import Conflict, Statement, Store, StoreError, tables, writes
from tavola.table import chat, frames, inputs
from tavola.table.commands import Command
from tavola.table.records import Header, Person, Row, Stored
from tavola.table.table import RULES_FAULT, Table

logger = logging.getLogger("tavola")

_BEAT_S = 1.0
_RECOVERY_PAUSE_S = 0.5
_CHAT_HISTORY = 100


def no_such_table() -> Refusal:
    return Refusal("There is no such table.", "not_found")


class Figure(NamedTuple):
    """A metric that only some hosts have."""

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
        self.journal = Journal(store, time)
        self.bots = BotRunner(settings.bots, time, game_files)
        self.tables: dict[str, LoadedTable] = {}
        self.on_finish: list[Callable[[Header], None]] = []  # called once the end is on disk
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
        self.spawn(self._keep_time())

    async def stop(self) -> None:
        """Store what is under way. The tables never hear of it, so nobody counts as having left."""
        self.stopping = True
        for room in self.tables.values():
            room.stop()
            room.detach()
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
        """Run something until it ends or the host stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    # The way to a table

    async def create(self, header: Header, *also: Statement) -> None:
        """Store a new table, in one transaction with whatever else depends on it."""
        now, unix_time = self.time.moment()
        header.origin = now
        row = writes.saved(header, None, tables.LIVE, unix_time)
        try:
            await self.store.transact(*also, *writes.save_table(row))
        except Conflict:
            raise Refusal("That join code is in use.", "conflict") from None
        await self.room(header.id)

    async def connect(self, link: Link, since: int | None = None) -> None:
        """Tie a link to its table. The greeting may reach `link.send` before this returns."""
        while True:
            room = await self.room(link.table_id)
            missed = await self._missed(room, since)
            if room.is_current and missed is not None and not self.stopping:
                break
        if link.closed:
            return
        room.connect(link, missed)
        if room.table.header.chat_lines:
            await room.settled()
            lines = await tables.chat(self.store, room.id, _CHAT_HISTORY)
            if link.target is room:
                chat.send_history(room.table, link, lines)
                room.flush()

    async def command(self, table_id: str, command: Command) -> Seat | None:
        room = await self.room(table_id)
        try:
            return inputs.command(room.table, command, self.time.moment())
        finally:
            room.flush()
            await room.settled()

    async def info(self, table_id: str, asker: Person | None) -> TableInfo:
        room = await self.room(table_id)
        info = frames.table_info(room.table, asker)
        await room.settled()
        return info

    async def describe(self, headers: Iterable[Header], asker: Person | None) -> list[TableInfo]:
        """Those in memory as they are now, and the rest as they were saved: none is loaded."""
        infos, live = [], []
        for header in headers:
            if (room := self.tables.get(header.id)) is None:
                infos.append(frames.header_info(header, asker))
            else:
                infos.append(frames.table_info(room.table, asker))
                live.append(room)
        await asyncio.gather(*(room.settled() for room in live if room.in_flight))
        return infos

    async def _missed(self, room: LoadedTable, since: int | None) -> list[Row] | None:
        """The rows after `since`, or None if the table outran the reading of them."""
        ledger = room.table.ledger
        if since is None or ledger is None:
            return []
        since = max(since, ledger.match.seq - self.settings.tables.history)
        rows = []
        if since < ledger.match.seq - len(ledger.tail):
            await room.settled()
            rows = await tables.rows(self.store, room.id, since)
            since = rows[-1].seq if rows else since
        if since < ledger.match.seq - len(ledger.tail):
            return None
        return rows + [row for row in ledger.tail if row.seq > since]

    # Rooms in memory

    async def room(self, table_id: str) -> LoadedTable:
        while not self.stopping:
            if (room := self.tables.get(table_id)) is not None:
                return room
            if table_id not in self._loading:
                self._loading[table_id] = self.spawn(self._load(table_id))
            await asyncio.shield(self._loading[table_id])
        raise Refusal("The server is stopping. Try again in a moment.", "retry")

    async def _load(self, table_id: str) -> LoadedTable:
        try:
            if (leaving := self._leaving.get(table_id)) is not None:
                with suppress(Refusal):
                    await leaving.settled()
            found = await self._read(table_id) if table_id.isalnum() else None
            if found is None:
                raise no_such_table()
            stored, wake_at = found
            return self.adopt(self._rebuild(stored), table_id in self._recovering, wake_at)
        except msgspec.DecodeError as error:
            logger.error("table %s is damaged in the database: %s", table_id, error)
            raise Refusal("This table is damaged in the database.", "internal") from None
        finally:
            del self._loading[table_id]

    async def _read(self, table_id: str) -> tuple[Stored, float | None] | None:
        return await tables.load(self.store, table_id)

    def is_in_use(self, table_id: str) -> bool:
        return table_id in self.tables or table_id in self._loading or table_id in self._leaving

    def rules_for(self, header: Header) -> type[Game]:
        box = self.boxes.get(header.game)
        box = box.versions().get(header.version) if box else None
        if box is None:
            missing = f"version {header.version} of the game {header.game}"
            raise Refusal(f"This table needs {missing}, which this server lacks.", "not_found")
        return box.rules

    def _rebuild(self, stored: Stored) -> Table:
        header = stored.header
        rules = self.rules_for(header)
        try:
            return Table(
                rules, stored, self.settings, next(iter(self.boxes[header.game].all_bots()))
            )
        except Exception:
            logger.exception("%s failed to load table %s", header.game, header.id)
            raise Refusal("The game's code cannot load this table.", RULES_FAULT) from None

    def adopt(self, table: Table, links_survive: bool, wake_at: float | None = None) -> LoadedTable:
        room = self.tables[table.header.id] = LoadedTable(self, table, wake_at)
        inputs.wake(table, self.time.moment(), links_survive, self.relink_s)
        room.flush()
        return room

    def follow(self, room: LoadedTable, successor: Table) -> None:
        """Take in a room's next table, which is not stored yet."""
        self.adopt(successor, links_survive=True)

    def retire(self, room: LoadedTable) -> None:
        """Take a room out of memory. Loading it again waits for whatever it still writes."""
        room.stop()
        if room.is_current:
            del self.tables[room.id]
            self._leaving[room.id] = room
            self.spawn(self._see_off(room))

    async def _see_off(self, room: LoadedTable) -> None:
        with suppress(Refusal):
            await room.settled()
        if self._leaving.get(room.id) is room:
            del self._leaving[room.id]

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
                            await self.room(table_id)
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
                for room in list(self.tables.values()):
                    room.reset_alarm()
            await self.time.sleep(_BEAT_S)
