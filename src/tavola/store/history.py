"""What was played at stored tables, read without their games' code."""

from collections.abc import AsyncIterator

import msgspec

from tavola.store import tables
from tavola.store.base import NEWEST, Cursor, Store
from tavola.store.headers import read_header
from tavola.store.players import IS_GUEST
from tavola.table.records import Header

_ROWS_AT_ONCE = 50


class Entry(msgspec.Struct):
    """The outline of a log entry."""

    kind: str
    seat: int = 0
    id: str = ""

    @property
    def is_players_move(self) -> bool:
        """The moves of the server's bots have no id."""
        return self.kind == "act" and bool(self.id)


async def entries(store: Store, table_id: str) -> AsyncIterator[Entry]:
    after = 0
    while rows := await tables.rows(store, table_id, after, after + _ROWS_AT_ONCE):
        for row in rows:
            yield msgspec.json.decode(row.entry, type=Entry)
        after = rows[-1].seq


async def tables_of(store: Store, player: str) -> AsyncIterator[Header]:
    """The unfinished and then the finished, each newest first."""
    for finished in (False, True):
        after = NEWEST
        while found := await tables.of_player(store, player, finished, after, _ROWS_AT_ONCE):
            for header in found:
                yield header
            after = found[-1].created, found[-1].id


async def newest(store: Store, status: str, player: str, after: Cursor, most: int) -> list[Header]:
    """Private tables too. An empty status or player stands for any."""
    of_player = "id IN (SELECT table_id FROM members WHERE player = $2)" if player else "$2 = ''"
    sql = f"""SELECT header FROM tables WHERE id IN (
        SELECT id FROM tables WHERE $1 IN ('', status) AND {of_player} AND (created, id) < ($3, $4)
        ORDER BY created DESC, id DESC LIMIT $5
    ) ORDER BY created DESC, id DESC"""
    return await store.select(read_header, sql, status, player, *after, most)


async def of_guests(
    store: Store, after: Cursor, changed_before: float, most: int
) -> list[tuple[float, str, bytes]]:
    """The last change, id and header of started tables with no account at them, oldest first."""
    sql = f"""SELECT changed, id, header FROM tables
        WHERE (changed, id) > ($1, $2) AND changed < $3 AND status <> 'waiting' AND NOT EXISTS (
            SELECT 1 FROM members JOIN players ON players.id = player
            WHERE table_id = tables.id AND NOT {IS_GUEST}
        ) ORDER BY changed, id LIMIT $4"""
    return [tuple(row) for row in await store.fetch(sql, *after, changed_before, most)]
