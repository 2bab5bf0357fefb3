"""Deleting an old table while somebody asks for it."""

import asyncio

import pytest

from tavola.community import housekeeping
from tavola.rules import Refusal
from tests.support.local import eventually
from tests.support.playing import CARDS, party, refusal

SETTINGS = {"cluster.lease_s": 6, "tables.retention_days": 1, "tables.evict_s": 1}


async def forgotten_game(server):
    """A finished table that has left memory, and is due to be deleted."""
    game = await party(server, options={"moves": 1})
    await game.move(0)
    for socket in game.sockets:
        await socket.close()

    async def has_left():
        await server.advance(0.1)
        return not server.runtime.tables

    await eventually(has_left)
    server.time.unix_time += 2 * 86400
    return game


def before_deleting(store, interlude):
    """The real deletion goes ahead once `interlude` has run."""
    transact = store.transact

    async def late(*statements):
        if any("DELETE FROM tables" in statement.sql for statement in statements):
            del store.transact
            await interlude()
        await transact(*statements)

    store.transact = late


async def test_a_table_that_is_asked_for_while_it_is_being_deleted_is_gone(either_db, local):
    server = await local(SETTINGS | {"db": either_db}, CARDS)
    game, asking = await forgotten_game(server), []

    async def ask():
        asking.append(asyncio.create_task(server.runtime.info(game.table, None)))
        await asyncio.wait(asking, timeout=0.3)  # enough to load it, if nothing holds that back

    before_deleting(server.runtime.store, ask)
    await housekeeping.tidy(server.runtime, server.services.settings)
    with pytest.raises(Refusal, match="no such table"):
        await asking[0]
    assert not server.runtime.tables
    assert not await server.runtime.store.fetch("SELECT 1 FROM tables")


async def test_a_table_that_another_node_loads_at_the_last_moment_is_kept(db, nats, local):
    shared = SETTINGS | {"db": db, "nats": nats.url}
    first = await local(shared, CARDS)
    game = await forgotten_game(first)
    second = await local(shared, CARDS)

    async def is_given_up():
        return not await first.runtime.store.fetch("SELECT FROM leases")

    await eventually(is_given_up)
    before_deleting(first.runtime.store, lambda: second.connect(game.table))
    await housekeeping.tidy(first.runtime, first.services.settings)
    assert list(second.runtime.tables) == [game.table]
    assert len((await first.get(f"{game.path}/record"))["log"]) == 2


@pytest.mark.parametrize("what", ["record", "replay"])
async def test_a_table_that_is_deleted_while_its_log_is_being_read_is_gone(local, what):
    server = await local(SETTINGS, CARDS)
    game, store = await forgotten_game(server), server.runtime.store
    fetch = store.fetch

    async def late(sql, *arguments):
        if "FROM entries" in sql:
            await housekeeping.tidy(server.runtime, server.services.settings)
        return await fetch(sql, *arguments)

    store.fetch = late
    assert await refusal(server.get(f"{game.path}/{what}")) == (404, "not_found")
