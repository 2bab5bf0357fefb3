import asyncio
import signal

import pytest

from tavola.server import server as server_module
from tavola.store import Statement
from tavola.table.effects import Finished
from tests.cluster.tables import ENDLESS, SHORT_LEASE, draws, insist, spread, until_health
from tests.support.local import eventually
from tests.support.playing import LAY, news, notices, refusal


async def test_a_dead_nodes_clocks_and_bots_go_on_with_nobody_asking(crashable, node):
    doomed = await crashable()
    survivor = await node(SHORT_LEASE | {"tables.grace_s": 0.2})
    ada = await doomed.player()
    await doomed.table("cards", [ada, "random"], options={"moves": 4}, clock={"move_s": 0.5})
    doomed.crash()
    await eventually(
        lambda: survivor.runtime.store.fetch("SELECT FROM tables WHERE status <> 'playing'")
    )


async def test_a_relayed_socket_outlives_its_tables_owner(crashable, node):
    doomed = await crashable()
    survivor = await node()
    game = await spread(doomed, doomed, survivor)
    await game.move(0)
    doomed.crash()
    assert (await insist(game.sockets[1], "second"))["seq"] == 3
    await game.reconnect(0, since=2)
    await game.move(0, 1)
    assert draws(game.sockets[1]) == [0, 1, 0, 1]


async def test_the_players_on_a_dead_node_show_as_gone(crashable, node):
    doomed = await crashable()
    owner = await node()
    game = await spread(owner, owner, doomed)
    await news(game.sockets[0])
    doomed.crash()
    await game.sockets[0].next("table", lambda m: not m["table"]["seats"][1]["connected"])


async def test_a_node_that_thaws_serves_the_table_as_it_has_become(process_node, node):
    frozen, survivor = await process_node(SHORT_LEASE), await node()
    game = await spread(frozen, frozen, survivor, options=ENDLESS | {"at_once": True})
    frozen.process.send_signal(signal.SIGSTOP)
    await game.sockets[0].send(type="act", id="frozen", action=LAY)
    assert (await insist(game.sockets[1], "meanwhile"))["seq"] == 2
    frozen.process.send_signal(signal.SIGCONT)
    assert (await insist(game.sockets[0], "frozen"))["seq"] == 3
    assert draws(game.sockets[0]) == [1, 0]
    assert list(survivor.runtime.tables) == [game.table]


async def test_a_node_that_is_stopped_hands_over_without_waiting_for_its_lease(node):
    owner, other = [await node({"cluster.lease_s": 600}) for _ in range(2)]
    game = await spread(owner, other, other)
    unattended = await owner.table("cards", [await owner.player(), None])

    async def play():
        for _ in range(20):
            await game.move(0, 1)

    await game.move(0, 1)
    await asyncio.gather(play(), owner.stop())
    await eventually(lambda: unattended in other.runtime.tables)
    assert draws(game.sockets[1]) == [0, 1] * 21
    assert not notices(game.sockets[1])


async def test_a_damaged_table_does_not_hold_the_takeover_of_others_up(pair):
    owner, other = pair
    games = [await spread(owner, owner) for _ in range(3)]
    for column, game in zip(("header", "snapshot"), games, strict=False):
        await owner.runtime.store.fetch(
            f"UPDATE tables SET {column} = 'x' WHERE id = $1", game.table
        )
    await owner.stop()
    # A damaged snapshot is made again from the log.
    await eventually(lambda: set(other.runtime.tables) == {games[1].table, games[2].table})
    assert await refusal(other.get(games[0].path)) == (500, "internal")


async def test_the_survivors_share_the_tables(node):
    owner, *others = [await node() for _ in range(3)]
    await eventually(
        lambda: all(len(each.runtime.router.membership.others) == 2 for each in others)
    )
    ada = await owner.player()
    for _ in range(30):
        await owner.table("cards", [None, None], ada)
    await owner.stop()
    await eventually(lambda: sum(len(each.runtime.tables) for each in others) == 30)
    assert all(each.runtime.tables for each in others)


@pytest.mark.parametrize("dies", ["before hearing it", "while hearing it"])
async def test_an_event_takes_effect_once_although_its_node_dies(
    crashable, node, monkeypatch, dies
):
    hearing, thawed, late = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def count(event, table):
        return [Statement("INSERT INTO heard VALUES ($1)", (table.id,))]

    async def count_late(event, table):
        hearing.set()
        await thawed.wait()
        late.set()
        return await count(event, table)

    def listen_with(hear):
        def listen(runtime):
            runtime.listeners.add("count", Finished, hear)

        monkeypatch.setattr(server_module.ratings, "listen", listen)

    listen_with(count_late)
    doomed = await crashable()
    await doomed.runtime.store.fetch("CREATE TABLE heard (id TEXT)")
    game = await spread(doomed, doomed, options={"moves": 1})
    if dies == "before hearing it":
        doomed.to_database.cut_at(b"tries = tries + 1", delivered=False)
    await game.sockets[0].send(type="act", id="last", action=LAY)
    await (doomed.to_database.was_cut if dies == "before hearing it" else hearing).wait()
    doomed.crash()
    listen_with(count)
    survivor = await node()
    store, time = survivor.runtime.store, survivor.runtime.time
    time.resume_from(time.now() + 10)  # By then, an event that was begun is tried again
    survivor.runtime.listeners.wake()
    await eventually(lambda: store.fetch("SELECT FROM heard"))
    doomed.to_database.restore()
    doomed.to_nats.restore()
    await until_health(doomed, "ok")
    thawed.set()
    if hearing.is_set():
        await late.wait()
    await doomed.get(game.path)
    assert [row[0] for row in await store.fetch("SELECT id FROM heard")] == [game.table]
    assert not await store.fetch("SELECT FROM events")
