import asyncio
import signal

import pytest

from tests.cluster.tables import ENDLESS, draws, insist, spread
from tests.support.local import eventually
from tests.support.playing import CARDS, LAY, news, notices


@pytest.fixture
async def process_node(serve, db, nats):
    """A node in a process of its own."""
    return await serve({"db": db, "cluster.lease_s": 3}, "--nats", nats.url, "--game", CARDS)


async def test_a_dead_nodes_clocks_and_bots_go_on_with_nobody_asking(process_node, node):
    survivor = await node({"tables.grace_s": 0.2})
    ada = await process_node.player()
    await process_node.table("cards", [ada, "random"], options={"moves": 4}, clock={"move_s": 0.5})
    await process_node.kill()
    await eventually(
        lambda: survivor.runtime.store.fetch("SELECT FROM tables WHERE status <> 'playing'")
    )


async def test_a_relayed_socket_outlives_its_tables_owner(process_node, node):
    survivor = await node()
    game = await spread(process_node, process_node, survivor)
    await game.move(0)
    await process_node.kill()
    assert (await insist(game.sockets[1], "second"))["seq"] == 3
    await game.reconnect(0, since=2)
    await game.move(0, 1)
    assert draws(game.sockets[1]) == [0, 1, 0, 1]


async def test_a_dead_relay_clients_players_show_as_gone(process_node, node):
    owner = await node()
    game = await spread(owner, owner, process_node)
    await news(game.sockets[0])
    await process_node.kill()
    await game.sockets[0].next("table", lambda m: not m["table"]["seats"][1]["connected"])


async def test_a_node_that_thaws_serves_the_table_as_it_has_become(process_node, node):
    survivor = await node()
    game = await spread(process_node, process_node, survivor, options=ENDLESS | {"at_once": True})
    process_node.process.send_signal(signal.SIGSTOP)
    await game.sockets[0].send(type="act", id="frozen", action=LAY)
    assert (await insist(game.sockets[1], "meanwhile"))["seq"] == 2
    process_node.process.send_signal(signal.SIGCONT)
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
    await eventually(lambda: list(other.runtime.tables) == [games[2].table])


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
