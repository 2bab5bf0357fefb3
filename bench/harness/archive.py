"""A database with many stored tables, made by copying two that were really played."""

from pathlib import Path

from msgspec.structs import replace

from harness import servers
from harness.native import signed_in
from tavola.store import Changes, writes
from tavola.store import tables as stored
from tavola.store.sqlite import SqliteStore
from tavola.table.records import new_id

_MOVES = 4
_UNFINISHED_ONE_IN = 10
_PER_COMMIT = 10_000


async def fill(db: Path, count: int) -> None:
    async with servers.tavola(db) as server, signed_in(server.url) as native:
        played = [await native.open_table() for _ in range(2)]
        await native.load.play(played, _MOVES)
        await native.request(f"/api/tables/{played[1].id}/resign", {}, native.tokens[0])
    store = SqliteStore(db)
    try:
        models = []
        for table in played:
            found = await stored.load(store, table.id)
            assert found is not None
            models.append(found)
        for first in range(len(models), count, _PER_COMMIT):
            changes = Changes()
            for number in range(first, min(first + _PER_COMMIT, count)):
                model = models[bool(number % _UNFINISHED_ONE_IN)]
                created = model.header.created - count + number
                header = replace(model.header, id=new_id(), created=created)
                changes.tables.append(
                    writes.saved(header, model.snapshot, None, created, model.code)
                )
                changes.rows += [(header.id, row) for row in model.rows]
            await store.commit(changes)
    finally:
        await store.close()
