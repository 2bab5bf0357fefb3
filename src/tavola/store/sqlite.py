"""The store in one SQLite file: WAL mode, fully synchronous, and never on the event loop."""

import asyncio
import re
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from tavola.store import recent, schema, writes
from tavola.store.base import Changes, Conflict, Statement, Store, StoreError

T = TypeVar("T")

APPLICATION_ID = 0x54564C41  # "TVLA"
_LARGEST_CHECKED_AT_START = 32 << 20  # a check reads the whole file, and starting must stay quick
_STATEMENTS_KEPT = 512  # prepared; there is one for each number of rows that a commit inserts


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with ExitStack() as opened:
                opened.enter_context(closing(_lock(path)))
                if not path.exists():
                    path.touch(0o600)  # It will hold live games' seeds and passwords' hashes.
                self._writer = opened.enter_context(closing(connect(path)))
                _prepare(self._writer, path)
                self._reader = opened.enter_context(closing(connect(path)))
                self._reader.execute(recent.FOR_THE_READER)
                self._opened = opened.pop_all()
        except sqlite3.Error as error:
            raise _explained(error, path) from None
        except OSError as error:
            raise StoreError(f"cannot use the database {path}: {error.strerror}") from None
        self._recent = recent.Recent()
        self._writing = ThreadPoolExecutor(1, "sqlite-writer")
        self._reading = ThreadPoolExecutor(1, "sqlite-reader")

    async def fetch(self, sql: str, *arguments: Any) -> Sequence[Sequence[Any]]:
        return await self._run(
            self._reading, lambda: self._reader.execute(_in_sqlite(sql), arguments).fetchall()
        )

    async def transact(self, *statements: Statement) -> None:
        await self._run(self._writing, lambda: _transact(self._writer, statements))

    async def commit(self, changes: Changes) -> Collection[str]:
        try:
            await self._run(self._writing, lambda: self._commit(changes))
        except Conflict as error:
            raise StoreError(f"the database {self.path} refused a commit: {error}") from None
        return ()

    async def close(self) -> None:
        self._reading.shutdown()
        self._writing.shutdown()
        with suppress(sqlite3.Error):
            _file_recent(self._writer)
        self._opened.close()

    def _commit(self, changes: Changes) -> None:
        try:
            inserts = self._recent.inserts(changes.rows)
            _transact(self._writer, [*inserts, *writes.all_but_rows(changes)])
        except BaseException:
            self._recent.not_stored()
            raise

    async def _run(self, thread: ThreadPoolExecutor, job: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, job)
        except sqlite3.IntegrityError as error:
            raise Conflict(str(error)) from None
        except sqlite3.Error as error:
            raise _explained(error, self.path) from None


def _file_recent(connection: sqlite3.Connection) -> None:
    """So that `entries` is whole for whoever reads the file with no server running."""
    if connection.execute("SELECT 1 FROM recent_entries LIMIT 1").fetchall():
        _transact(connection, recent.FILE)


def _transact(connection: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, arguments, changes in statements:
            changed = connection.execute(_in_sqlite(sql), arguments).rowcount
            if changes is not None and changed != changes:
                raise Conflict(f"{changed} rows changed, not {changes}")


@lru_cache(maxsize=_STATEMENTS_KEPT)
def _in_sqlite(sql: str) -> str:
    return re.sub(r"\$(?=\d)", "?", sql)


def connect(path: Path) -> sqlite3.Connection:
    file = path.absolute()  # To SQLite, the bare name ":memory:" would be no file.
    return sqlite3.connect(
        file, isolation_level=None, check_same_thread=False, cached_statements=_STATEMENTS_KEPT
    )


def _lock(path: Path) -> sqlite3.Connection:
    """An open transaction on a file beside the database: portable, and gone if the server dies."""
    lock = sqlite3.connect(f"{path.resolve()}-lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    """Nothing is written until the file is known to be ours, sound, and not too new."""
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (objects,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if owner != APPLICATION_ID and (owner or version or objects):
        raise StoreError(f"{path} is another program's database; name a different file with --db")
    if version > len(schema.MIGRATIONS):
        raise StoreError(
            f"the database {path} has format {version}, from a newer Tavola; "
            f"this one reads up to format {len(schema.MIGRATIONS)}"
        )
    is_small = path.stat().st_size <= _LARGEST_CHECKED_AT_START
    if is_small and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise StoreError(f"the database {path} is corrupt; restore a backup")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync may not reach the disk.
    for number, migration in enumerate(schema.MIGRATIONS[version:], version + 1):
        marks = f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {number}"
        _transact(connection, map(Statement, (*migration, *marks)))
    for sql in recent.FOR_THE_WRITER:
        connection.execute(sql)
    _file_recent(connection)


def _explained(error: sqlite3.Error, path: Path) -> StoreError:
    match getattr(error, "sqlite_errorname", None):
        case "SQLITE_BUSY":
            return StoreError(f"the database {path} is in use by another server")
        case "SQLITE_CORRUPT" | "SQLITE_NOTADB":
            return StoreError(f"the database {path} is corrupt, or is no database: {error}")
    return StoreError(f"cannot use the database {path}: {error}")
