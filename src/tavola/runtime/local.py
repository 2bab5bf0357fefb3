"""Requests to the tables that this server owns."""

import asyncio
from collections.abc import Iterable

from tavola.protocol import TableInfo
from tavola.rules import Refusal, Seat
from tavola.runtime.cache import TableCache
from tavola.runtime.loaded import Link, LoadedTable
from tavola.store import Conflict, Statement, tables, writes
from tavola.table import info, inputs
from tavola.table.commands import Command
from tavola.table.records import Header, Person, Row
from tavola.table.table import RULES_FAULT, STUCK


class LocalTables:
    def __init__(self, cache: TableCache) -> None:
        self.cache = cache

    async def create(self, header: Header, *also: Statement) -> None:
        """Store a new table, in one transaction with whatever else depends on it."""
        cache = self.cache
        now, unix_time = cache.time.moment()
        header.timing.origin = now
        code = cache.versions[header.setup.game][header.setup.version].fingerprint
        row = writes.saved(header, None, tables.LIVE, unix_time, code)
        try:
            await cache.store.transact(*also, *writes.save_table(row))
        except Conflict:
            raise Refusal("That join code is in use.", "conflict") from None
        await cache.load(header.id)

    async def connect(self, link: Link, since: int | None = None) -> None:
        """Tie a link to its table. The greeting may reach `link.send` before this returns."""
        cache = self.cache
        while True:
            loaded = await cache.load(link.table_id)
            missed = await self._missed(loaded, since)
            if cache.tables.get(loaded.id) is loaded and missed is not None and not cache.stopping:
                break
        if not link.closed:
            link.target = loaded
            loaded.handle(inputs.connect, link, cache.time.moment(), missed)

    async def command(self, table_id: str, command: Command) -> Seat | None:
        loaded = await self.cache.load(table_id)
        was_set_aside = loaded.table.header.progress.set_aside
        try:
            seat = loaded.handle(inputs.command, command, self.cache.time.moment())
        finally:
            await loaded.settled()
        if loaded.table.header.progress.set_aside == STUCK != was_set_aside:
            raise Refusal(STUCK, RULES_FAULT)
        return seat

    async def info(self, table_id: str, asker: Person | None) -> TableInfo:
        loaded = await self.cache.load(table_id)
        told = loaded.table.describe(asker)
        await loaded.settled()
        return told

    async def describe(self, headers: Iterable[Header], asker: Person | None) -> list[TableInfo]:
        """Those in memory as they are now, and the rest as they were saved: none is loaded."""
        cache, infos, live = self.cache, [], []
        for header in headers:
            if (loaded := cache.tables.get(header.id)) is None:
                infos.append(info.describe(cache.policy_for(header, cache.settings.tables), asker))
            else:
                infos.append(loaded.table.describe(asker))
                live.append(loaded)
        await asyncio.gather(*(loaded.settled() for loaded in live if loaded.in_flight))
        return infos

    def trouble(self) -> str | None:
        return None if self.cache.journal.failure is None else "The database is not taking writes."

    async def _missed(self, loaded: LoadedTable, since: int | None) -> list[Row] | None:
        """The rows after `since`, or None if the table outran the reading of them."""
        ledger = loaded.table.ledger
        if since is None or ledger is None:
            return []
        since = max(since, ledger.match.seq - self.cache.settings.tables.history)
        rows = []
        if since < ledger.match.seq - len(ledger.tail):
            await loaded.settled()
            rows = await tables.rows(self.cache.store, loaded.id, since)
            since = rows[-1].seq if rows else since
        if since < ledger.match.seq - len(ledger.tail):
            return None
        return rows + [row for row in ledger.tail if row.seq > since]
