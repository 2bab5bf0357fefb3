"""A busy table's entries reach the index late, which nobody who uses the store can tell."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tavola.store import Changes, Statement, StoreError, sqlite, tables, writes
from tavola.store.sqlite import SqliteStore
from tavola.table.records import Header, Row, Setup


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "FILE_EVERY", 5)
    opened = SqliteStore(tmp_path / "tavola.db")
    yield opened
    await opened.close()


def changes(*seqs, table="a", **more):
    return Changes(rows=[(table, Row(seq, b"{}", None)) for seq in seqs], **more)


async def seqs_of(store, table="a"):
    return [row.seq for row in await tables.rows(store, table)]


async def test_a_log_reads_whole_and_in_order_before_and_after_each_filing(store):
    for seq in range(1, 14):
        await store.commit(changes(seq))
        assert await seqs_of(store) == list(range(1, seq + 1))
    assert await store.fetch("SELECT seq FROM recent_entries") == [(12,), (13,)]


async def test_one_commit_takes_more_entries_than_one_statement(store):
    await store.commit(changes(*range(1, 1001)))
    assert await seqs_of(store) == list(range(1, 1001))


@pytest.mark.parametrize("length", [1, 3, 5, 7])
async def test_a_repeated_entry_is_refused_with_all_of_its_commit(store, length):
    for seq in range(1, length + 1):
        await store.commit(changes(seq))
    for seq in range(length, 0, -1):
        with pytest.raises(StoreError):
            await store.commit(Changes(rows=changes(1, table="b").rows + changes(seq).rows))
    await store.commit(changes(length + 1))
    assert await seqs_of(store) == list(range(1, length + 2))
    assert await seqs_of(store, "b") == []


async def test_the_entries_of_a_failed_commit_can_be_written_again(store):
    await store.commit(changes(1, 2))
    await store.transact(Statement("DROP TABLE chat"))
    with pytest.raises(StoreError):
        await store.commit(changes(3, deleted=["b"]))
    await store.commit(changes(3))
    assert await seqs_of(store) == [1, 2, 3]


async def test_deleting_a_table_deletes_its_recent_entries_too(store):
    header = Header(id="a", setup=Setup("nim", 1, {}), seats=[], created=0)
    await store.commit(changes(1, 2, tables=[writes.saved(header, None, None, 0)]))
    await store.commit(changes(1, 2, table="b"))
    await store.transact(*writes.delete_table("a"))
    assert (await seqs_of(store), await seqs_of(store, "b")) == ([], [1, 2])


async def test_opening_after_a_crash_files_what_was_recent(store, tmp_path):
    await store.commit(changes(1, 2, 3))
    for ending in ("", "-wal"):
        shutil.copy(f"{store.path}{ending}", tmp_path / f"crashed{ending}")
    reopened = SqliteStore(tmp_path / "crashed")
    with closing(sqlite3.connect(reopened.path)) as file:
        filed = file.execute("SELECT seq FROM entries ORDER BY seq").fetchall()
    await reopened.close()
    assert filed == [(1,), (2,), (3,)]
