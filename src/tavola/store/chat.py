"""Lines of chat with their authors, for moderators and for the authors themselves."""

from collections.abc import AsyncIterator
from typing import Any

import msgspec

from tavola.protocol import ChatLine
from tavola.protocol.moderation import WrittenLine
from tavola.store.base import Statement, Store

_read_line = msgspec.json.Decoder(ChatLine).decode


async def _lines(store: Store, which: str, *arguments: Any) -> list[WrittenLine]:
    found = await store.fetch(f"SELECT table_id, player, line FROM chat WHERE {which}", *arguments)
    return [WrittenLine(table, player or None, _read_line(line)) for table, player, line in found]


async def one(store: Store, table_id: str, number: int) -> WrittenLine | None:
    found = await _lines(store, "table_id = $1 AND number = $2", table_id, number)
    return found[0] if found else None


async def at_table(store: Store, table_id: str) -> list[WrittenLine]:
    return await _lines(store, "table_id = $1 ORDER BY number", table_id)


async def by_player(store: Store, player: str) -> AsyncIterator[tuple[str, list[WrittenLine]]]:
    """Each table that the player has written at, with their lines there."""
    written_at = "SELECT DISTINCT table_id FROM chat WHERE player = $1"
    which = "player = $1 AND table_id = $2 ORDER BY number"
    for table_id in await store.select(str, written_at, player):
        yield table_id, await _lines(store, which, player, table_id)


def delete(written: WrittenLine) -> Statement:
    sql = "DELETE FROM chat WHERE table_id = $1 AND number = $2"
    return Statement(sql, (written.table, written.line.number))


def restore(written: WrittenLine) -> Statement:
    """Fails the transaction if the table has gone."""
    sql = "INSERT INTO chat SELECT id, $2, $3, $4 FROM tables WHERE id = $1"
    row = written.line.number, msgspec.json.encode(written.line), written.player or ""
    return Statement(sql, (written.table, *row), changes=1)


def rewrite(table_id: str, line: ChatLine) -> Statement:
    sql = "UPDATE chat SET line = $3 WHERE table_id = $1 AND number = $2"
    return Statement(sql, (table_id, line.number, msgspec.json.encode(line)))


async def tables_without_authors(store: Store, most: int) -> list[str]:
    """Those whose chat was stored in format 1."""
    sql = "SELECT DISTINCT table_id FROM chat WHERE player IS NULL LIMIT $1"
    return await store.select(str, sql, most)


def set_author(table_id: str, number: int, player: str) -> Statement:
    sql = "UPDATE chat SET player = $3 WHERE table_id = $1 AND number = $2"
    return Statement(sql, (table_id, number, player))


def set_other_authors_unknown(table_id: str) -> Statement:
    sql = "UPDATE chat SET player = '' WHERE table_id = $1 AND player IS NULL"
    return Statement(sql, (table_id,))
