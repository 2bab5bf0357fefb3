"""Moving all of a SQLite file into an empty PostgreSQL database."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import Any

import msgspec

from tavola.store.base import Conflict, StoreError
from tavola.store.connections import Connection, Connections
from tavola.store.postgres import PostgresStore
from tavola.store.postgres_schema import JOINING
from tavola.store.sqlite import SqliteStore

Progress = Callable[[str, int, int], None]  # what is being done, the rows so far, and all the rows

_ROWS_AT_ONCE = 5000
_NO_TIMEOUTS = {"statement_timeout": "0", "idle_in_transaction_session_timeout": "0"}


async def transfer(path: Path, url: str, progress: Progress) -> dict[str, int]:
    """Gives the rows of each SQL table. It is one transaction, committed only once it reads back
    the same, so a failure leaves the database empty."""
    async with AsyncExitStack() as opened:
        opened.push_async_callback(_held(path).close)
        target = await PostgresStore.open(url)
        await target.close()
        connections = Connections(url, 1, **_NO_TIMEOUTS)
        opened.push_async_callback(connections.close)
        try:
            file = opened.enter_context(closing(sqlite3.connect(path)))
            return await connections.use(_Transfer(file, target.name, progress).run, None)
        except (sqlite3.Error, Conflict) as error:
            raise StoreError(f"the database {path} is corrupt: {error}") from None


def _held(path: Path) -> SqliteStore:
    """The store's lock keeps servers off the file."""
    if not path.is_file():
        raise StoreError(f"there is no database {path}")
    return SqliteStore(path)


class _Transfer:
    def __init__(self, file: sqlite3.Connection, name: str, progress: Progress) -> None:
        self._file = file
        self._name = name
        self._progress = progress
        # Opening the store has emptied `recent_entries`, which only SQLite has.
        listed = """SELECT name FROM sqlite_master
            WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'recent_entries'"""
        self._counts: dict[str, int] = {
            table: file.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0]
            for (table,) in file.execute(listed).fetchall()
        }
        self._done = {"Copying": 0, "Verifying": 0}

    async def run(self, target: Connection) -> dict[str, int]:
        async with target.transaction():
            await target.execute("SELECT pg_advisory_xact_lock($1)", JOINING)
            await self._require_unused(target)
            await target.execute("DELETE FROM counters")
            sums = {table: await self._copy(target, table) for table in self._counts}
            for table, expected in sums.items():
                if await self._read_back(target, table) != expected:
                    raise StoreError(f"{table} reads back differently; nothing was kept")
            await target.execute("ANALYZE " + ", ".join(f'"{table}"' for table in self._counts))
        return self._counts

    async def _require_unused(self, target: Connection) -> None:
        if await target.fetchval("SELECT EXISTS (SELECT FROM nodes WHERE expires > now())"):
            raise StoreError(f"the database {self._name} is in use by a server; stop that first")
        for table in self._counts.keys() - {"counters"}:
            if await target.fetchval(f'SELECT EXISTS (SELECT FROM "{table}")'):
                raise StoreError(f"the database {self._name} is not empty; nothing was changed")

    async def _copy(self, target: Connection, table: str) -> int:
        cursor, total = self._file.execute(f'SELECT * FROM "{table}"'), 0
        columns = [column[0] for column in cursor.description]
        while rows := cursor.fetchmany(_ROWS_AT_ONCE):
            await target.copy_records_to_table(table, records=rows, columns=columns)
            total += self._sum("Copying", rows)
        return total

    async def _read_back(self, target: Connection, table: str) -> int:
        cursor, total = await target.cursor(f'SELECT * FROM "{table}"'), 0
        while rows := await cursor.fetch(_ROWS_AT_ONCE):
            total += self._sum("Verifying", [tuple(row) for row in rows])
        return total

    def _sum(self, doing: str, rows: Sequence[tuple[Any, ...]]) -> int:
        """Of the rows' hashes, so that their order does not matter."""
        self._done[doing] += len(rows)
        self._progress(doing, self._done[doing], sum(self._counts.values()))
        hashes = (hashlib.sha256(msgspec.msgpack.encode(row)).digest() for row in rows)
        return sum(map(int.from_bytes, hashes))
