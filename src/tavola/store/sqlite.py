"""The store in one SQLite file: WAL mode, fully synchronous, and never on the event loop.

Each table's entries have their own place in the index of `entries`, so a commit would write one
whole page for every table that moved. A table that keeps moving is therefore appended to
`recent_entries`, which has no index, and that is filed into `entries` now and then. An entry is
just as durable in either.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from tavola.store import schema, writes
from tavola.store.base import Changes, Conflict, Statement, Store, StoreError
from tavola.table.records import Row

T = TypeVar("T")

APPLICATION_ID = 0x54564C41  # "TVLA"
_LARGEST_CHECKED_AT_START = 32 << 20  # a check reads the whole file, and starting must stay quick
_STATEMENTS_KEPT = 512  # prepared; there is one for each number of rows that a commit inserts
FILE_EVERY = 4096  # entries; reading any table's log scans up to so many
_COLUMNS, _ROWS_PER_INSERT = 4, 128

_FOR_THE_WRITER = [
    """CREATE TABLE IF NOT EXISTS recent_entries (
        table_id TEXT NOT NULL, seq INTEGER NOT NULL, entry BYTEA NOT NULL, events BYTEA
    )""",
    """CREATE TEMP TRIGGER delete_recent AFTER DELETE ON main.tables
        BEGIN DELETE FROM recent_entries WHERE table_id = old.id; END""",
]
# A temporary name hides the stored one, so that queries need know nothing of this.
_FOR_THE_READER = """CREATE TEMP VIEW entries AS
    SELECT * FROM main.entries UNION ALL SELECT * FROM recent_entries"""
# OR ROLLBACK spares SQLite a second journal, by which it could undo the one statement alone.
_FILE = (
    Statement("INSERT OR ROLLBACK INTO entries SELECT * FROM recent_entries"),
    Statement("DELETE FROM recent_entries"),
)


class _Thread(Thread):
    """Runs jobs in turn, without the locks and second futures of an executor."""

    def __init__(self, name: str) -> None:
        super().__init__(target=self._work, name=name, daemon=True)
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = (
            SimpleQueue()
        )
        self.start()

    def submit(self, job: Callable[[], T]) -> asyncio.Future[T]:
        if not self.is_alive():
            raise StoreError("the database is closed")
        self._jobs.put((job, done := asyncio.get_running_loop().create_future()))
        return done

    def shutdown(self) -> None:
        self._jobs.put(None)
        self.join()

    def _work(self) -> None:
        for job, done in iter(self._jobs.get, None):
            try:
                outcome = done.set_result, job()
            except Exception as error:
                outcome = done.set_exception, error
            done.get_loop().call_soon_threadsafe(_settle, done, *outcome)


def _settle(done: asyncio.Future[Any], how: Callable[[Any], None], value: Any) -> None:
    if not done.cancelled():
        how(value)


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
                self._reader.execute(_FOR_THE_READER)
                self._opened = opened.pop_all()
        except sqlite3.Error as error:
            raise _explained(error, path) from None
        except OSError as error:
            raise StoreError(f"cannot use the database {path}: {error.strerror}") from None
        self._last_seqs: dict[str, int] = {}  # of the tables that have moved since the last filing
        self._until_filing = FILE_EVERY
        self._writing = _Thread("sqlite-writer")
        self._reading = _Thread("sqlite-reader")

    async def fetch(self, sql: str, *arguments: Any) -> Sequence[Sequence[Any]]:
        return await self._run(
            self._reading, lambda: self._reader.execute(sql, _by_number(arguments)).fetchall()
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
        only_rows = changes == Changes(rows=changes.rows)
        try:
            inserts = list(self._inserts(changes.rows))
            if only_rows and len(inserts) == 1:  # One statement is a transaction by itself.
                self._writer.execute(inserts[0].sql, inserts[0].arguments)
            else:
                _transact(self._writer, () if only_rows else writes.all_but_rows(changes), inserts)
        except BaseException:
            self._until_filing = 0  # Start afresh from what is on disk.
            raise

    def _inserts(self, rows: Sequence[tuple[str, Row]]) -> Iterator[Statement]:
        if self._until_filing <= 0:
            yield from _FILE
            self._last_seqs, self._until_filing = {}, FILE_EVERY
        self._until_filing -= len(rows)
        last_seqs = self._last_seqs
        first: list[Any] = []
        later: list[Any] = []
        for table_id, row in rows:
            seq = row.seq
            # The index refuses a repeat of a table's first entry, and this refuses the others.
            if table_id not in last_seqs:
                first += table_id, seq, row.entry, row.events
            elif seq > last_seqs[table_id]:
                later += table_id, seq, row.entry, row.events
            else:
                raise Conflict(f"table {table_id} has an entry {seq} already")
            last_seqs[table_id] = seq
        # Many rows to a statement: each one makes this thread wait for the interpreter's lock.
        for into, values in (("entries", first), ("recent_entries", later)):
            for start in range(0, len(values), _ROWS_PER_INSERT * _COLUMNS):
                some = values[start : start + _ROWS_PER_INSERT * _COLUMNS]
                yield Statement(_insert_sql(into, len(some) // _COLUMNS), some)

    async def _run(self, thread: _Thread, job: Callable[[], T]) -> T:
        try:
            return await thread.submit(job)
        except sqlite3.IntegrityError as error:
            raise Conflict(str(error)) from None
        except sqlite3.Error as error:
            raise _explained(error, self.path) from None


def _file_recent(connection: sqlite3.Connection) -> None:
    """So that `entries` is whole for whoever reads the file with no server running."""
    if connection.execute("SELECT 1 FROM recent_entries LIMIT 1").fetchall():
        _transact(connection, _FILE)


def _transact(
    connection: sqlite3.Connection,
    statements: Iterable[Statement],
    inserts: Iterable[Statement] = (),
) -> None:
    """`inserts` have SQLite's own `?` for their arguments, which binds faster."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, arguments, _ in inserts:
            connection.execute(sql, arguments)
        for sql, arguments, changes in statements:
            changed = connection.execute(sql, _by_number(arguments)).rowcount
            if changes is not None and changed != changes:
                raise Conflict(f"{changed} rows changed, not {changes}")


def _by_number(arguments: Sequence[Any]) -> dict[str, Any]:
    """To SQLite, `$1` is a parameter with the name 1."""
    return {str(number): value for number, value in enumerate(arguments, 1)}


@cache
def _insert_sql(into: str, rows: int) -> str:
    return f"INSERT OR ROLLBACK INTO {into} VALUES " + ",".join(["(?,?,?,?)"] * rows)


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
    for sql in _FOR_THE_WRITER:
        connection.execute(sql)
    _file_recent(connection)


def _explained(error: sqlite3.Error, path: Path) -> StoreError:
    match getattr(error, "sqlite_errorname", None):
        case "SQLITE_BUSY":
            return StoreError(f"the database {path} is in use by another server")
        case "SQLITE_CORRUPT" | "SQLITE_NOTADB":
            return StoreError(f"the database {path} is corrupt, or is no database: {error}")
    return StoreError(f"cannot use the database {path}: {error}")
