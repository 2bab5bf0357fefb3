"""How SQLite takes log entries quickly.

Each table's entries have their own place in the index of `entries`, so a commit would write one
whole page for every table that moved. A table that keeps moving is therefore appended to
`recent_entries`, which has no index, and that is filed into `entries` now and then. An entry is
just as durable in either.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from tavola.store.base import Conflict, Statement
from tavola.table.records import Row

FILE_EVERY = 4096  # entries; reading any table's log scans up to so many

FOR_THE_WRITER = [
    """CREATE TABLE IF NOT EXISTS recent_entries (
        table_id TEXT NOT NULL, seq INTEGER NOT NULL, entry BYTEA NOT NULL, events BYTEA
    )""",
    """CREATE TEMP TRIGGER delete_recent AFTER DELETE ON main.tables
        BEGIN DELETE FROM recent_entries WHERE table_id = old.id; END""",
]
# A temporary name hides the stored one, so that queries need know nothing of this.
FOR_THE_READER = """CREATE TEMP VIEW entries AS
    SELECT * FROM main.entries UNION ALL SELECT * FROM recent_entries"""
# OR ROLLBACK spares SQLite a second journal, by which it could undo the one statement alone.
FILE = (
    Statement("INSERT OR ROLLBACK INTO entries SELECT * FROM recent_entries"),
    Statement("DELETE FROM recent_entries"),
)

_COLUMNS = 4
_ROWS_PER_INSERT = 128


class Recent:
    def __init__(self) -> None:
        self._last_seqs: dict[str, int] = {}  # of the tables that have moved since the last filing
        self._until_filing = FILE_EVERY

    def inserts(self, rows: Sequence[tuple[str, Row]]) -> Iterator[Statement]:
        if self._until_filing <= 0:
            yield from FILE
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
        yield from _insert("entries", first)
        yield from _insert("recent_entries", later)

    def not_stored(self) -> None:
        """The last `inserts` came to nothing. Start afresh from what is on disk."""
        self._until_filing = 0


def _insert(into: str, values: list[Any]) -> Iterator[Statement]:
    # Many rows to a statement: each statement makes this thread wait for the interpreter's lock.
    for start in range(0, len(values), _ROWS_PER_INSERT * _COLUMNS):
        some = values[start : start + _ROWS_PER_INSERT * _COLUMNS]
        yield Statement(_insert_sql(into, len(some) // _COLUMNS), some)


@cache
def _insert_sql(into: str, rows: int) -> str:
    return f"INSERT OR ROLLBACK INTO {into} VALUES " + ",".join(["(?,?,?,?)"] * rows)
