"""A listener hears what a table did, after it is stored, and whatever fails in between."""

import asyncio

import pytest

from tavola.server import server as server_module
from tavola.store import Statement, StoreError
from tavola.table.effects import Finished, Started, TurnBegan
from tests.support.local import eventually
from tests.support.playing import CARDS, LAY, party


@pytest.fixture
def listening(local, monkeypatch):
    """`await listening(name=(kind, hear))` is a server with those listeners, restarts too."""

    async def start(**listeners):
        def listen(runtime):
            for name, (kind, hear) in listeners.items():
                runtime.listeners.add(name, kind, hear)

        monkeypatch.setattr(server_module.ratings, "listen", listen)
        return await local({}, CARDS)

    return start


async def test_a_listener_hears_the_start_each_turn_and_the_end(listening):
    heard = []

    async def hear(event, table):
        heard.append((event, table.status))

    server = await listening(a=(Started, hear), b=(TurnBegan, hear), c=(Finished, hear))
    game = await party(server, options={"moves": 2})
    for seat in (0, 1):
        await server.events_heard()
        await game.move(seat)
    await server.events_heard()
    assert (Started(), "playing") in heard[:2]
    assert [item for item in heard if item[0] != Started()] == [
        (TurnBegan([0]), "playing"),
        (TurnBegan([1]), "playing"),
        (Finished(), "finished"),
    ]


async def test_an_ending_that_is_not_on_disk_is_not_heard(listening, monkeypatch):
    """An earlier commit of the same table comes back while the ending still waits behind it."""
    heard = []

    async def hear(event, table):
        heard.append(table.id)

    server = await listening(ends=(Finished, hear))
    game, store = await party(server, options={"moves": 2}), server.runtime.store
    commit, release = store.commit, asyncio.Event()

    async def slow_and_then_failing(changes):
        if any(row.seq == 3 for _, row in changes.rows):
            raise StoreError("the disk is full")
        await release.wait()
        return await commit(changes)

    await server.settle()
    with monkeypatch.context() as patch:
        patch.setattr(store, "commit", slow_and_then_failing)
        moves = []
        for seat in (0, 1):
            moves.append(asyncio.ensure_future(game.sockets[seat].act(LAY)))
            await eventually(
                lambda seq=seat + 2: server.runtime.tables[game.table].table.seq == seq
            )
        release.set()
        assert [answer["type"] for answer in await asyncio.gather(*moves)] == ["state", "error"]
    await server.events_heard()
    assert heard == []


async def test_a_failing_listener_hears_again_after_a_restart_and_its_statements_count_once(
    listening,
):
    tries = []

    async def hear(event, table):
        tries.append(table.outcome.result.winners)
        if len(tries) < 3:
            raise RuntimeError("planted")
        return [Statement("INSERT INTO counters VALUES ($1, 1)", (table.id,))]

    server = await listening(ends=(Finished, hear))
    game = await party(server)
    await game.finish()
    await eventually(lambda: tries)
    await server.restart()
    await server.events_heard()
    assert tries == [[1]] * 3
    assert await server.runtime.store.fetch(
        "SELECT value FROM counters WHERE name = $1", game.table
    )


async def test_one_listener_that_hangs_holds_up_neither_another_nor_the_table(listening):
    heard = []

    async def hear(event, table):
        heard.append(table.id)

    server = await listening(
        slow=(Finished, lambda event, table: asyncio.Event().wait()), quick=(Finished, hear)
    )
    games = [await party(server) for _ in range(2)]
    for game in games:
        await game.finish()
    await eventually(lambda: len(heard) == 2)
