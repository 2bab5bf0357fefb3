"""Queries about tables."""

from collections.abc import Collection

import msgspec

from tavola.protocol import ChatLine
from tavola.store.base import NEWEST, Cursor, Store
from tavola.store.headers import read_header
from tavola.table.ledger import snapshot_seq
from tavola.table.records import Header, Row, Stored

LIVE = 0.0  # the `wake_at` of a table that a server keeps time for


async def load(store: Store, table_id: str) -> Stored | None:
    sql = "SELECT header, snapshot, wake_at, code FROM tables WHERE id = $1"
    if not (found := await store.fetch(sql, table_id)):
        return None
    encoded, snapshot, wake_at, code = found[0]
    tail = await rows(store, table_id, after=snapshot_seq(snapshot))
    return Stored(read_header(encoded), snapshot, tail, wake_at, code)


async def header(store: Store, table_id: str) -> Header | None:
    return await store.select_one(read_header, "SELECT header FROM tables WHERE id = $1", table_id)


async def rows(store: Store, table_id: str, after: int = 0, until: int = 2**31 - 1) -> list[Row]:
    sql = """SELECT seq, entry, events FROM entries
        WHERE table_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq"""
    return await store.select(Row, sql, table_id, after, until)


async def chat(store: Store, table_id: str) -> list[ChatLine]:
    found = await store.fetch("SELECT line FROM chat WHERE table_id = $1 ORDER BY number", table_id)
    return [msgspec.json.decode(line, type=ChatLine) for (line,) in found]


async def games(store: Store) -> list[str]:
    """Those that have tables. The index is followed from game to game, not read through."""
    names: list[str] = []
    sql = "SELECT min(game) FROM tables WHERE game > $1"
    while name := (await store.fetch(sql, names[-1] if names else ""))[0][0]:
        names.append(name)
    return names


async def stored_by_other_code(
    store: Store, game: str, codes: Collection[int], most_finished: int
) -> list[str]:
    """All such unfinished tables, and those among the latest that have finished."""
    sql = """SELECT id, code FROM tables WHERE game = $1 AND status = $2
        ORDER BY created DESC LIMIT $3"""
    limits = {"waiting": 2**31 - 1, "playing": 2**31 - 1, "finished": most_finished}
    found = [row for limit in limits.items() for row in await store.fetch(sql, game, *limit)]
    return [table_id for table_id, code in found if code not in codes]


async def mark_checked(store: Store, stored: Stored, code: int, snapshot: bytes | None) -> None:
    """This code rebuilds the table. Nothing is written if it has been loaded and saved since."""
    sql = "UPDATE tables SET code = $2, snapshot = $3 WHERE id = $1 AND code = $4"
    await store.execute(sql, stored.header.id, code, snapshot, stored.code)


async def listed(store: Store, game: str, status: str, after: Cursor, most: int) -> list[Header]:
    """Public tables, newest first. An empty game or status stands for any."""
    of_game = "game = $1" if game else "$1 = ''"
    of_status = "status = $2" if status else "$2 = ''"
    sql = f"""SELECT header FROM tables WHERE listed = 1 AND {of_game} AND {of_status}
        AND (created, id) < ($3, $4) ORDER BY created DESC, id DESC LIMIT $5"""
    return await store.select(read_header, sql, game, status, *after, most)


async def with_join_code(store: Store, game: str, code: str) -> str | None:
    sql = "SELECT id FROM tables WHERE game = $1 AND join_code = $2"
    return await store.select_one(str, sql, game, code)


async def vacant(store: Store, game: str, most: int) -> list[str]:
    """Waiting legacy tables that take any old client, oldest first."""
    sql = "SELECT id FROM tables WHERE vacant = 1 AND game = $1 ORDER BY created LIMIT $2"
    return await store.select(str, sql, game, most)


async def unfinished_count(store: Store, player: str, but: str = "") -> int:
    sql = "SELECT count(*) FROM members WHERE player = $1 AND finished = 0 AND table_id <> $2"
    return await store.select_one(int, sql, player, but) or 0


async def of_player(
    store: Store, player: str, finished: bool, after: Cursor = NEWEST, most: int = 1000
) -> list[Header]:
    """Those that the player made or sits at, newest first, after this creation time and id."""
    sql = """SELECT header FROM members JOIN tables ON id = table_id
        WHERE player = $1 AND finished = $2 AND (members.created, table_id) < ($3, $4)
        ORDER BY members.created DESC, table_id DESC LIMIT $5"""
    return await store.select(read_header, sql, player, int(finished), *after, most)


async def last_seqs(store: Store, player: str) -> dict[str, int]:
    """How far the log of each of the player's unfinished tables goes."""
    sql = """SELECT table_id, (SELECT max(seq) FROM entries WHERE table_id = members.table_id)
        FROM members WHERE player = $1 AND finished = 0"""
    return {table_id: seq or 0 for table_id, seq in await store.fetch(sql, player)}


async def finished_between(
    store: Store, after: Cursor, changed_before: float, most: int
) -> list[Cursor]:
    """The last change and the id of finished tables, oldest first."""
    sql = """SELECT changed, id FROM tables
        WHERE status = 'finished' AND (changed, id) > ($1, $2) AND changed < $3
        ORDER BY changed, id LIMIT $4"""
    return [(row[0], row[1]) for row in await store.fetch(sql, *after, changed_before, most)]


async def due(store: Store, after: float, until: float) -> list[str]:
    sql = "SELECT id FROM tables WHERE wake_at > $1 AND wake_at <= $2 ORDER BY wake_at"
    return await store.select(str, sql, after, until)
