import asyncio
import gc

import pytest
from aiohttp import WSMsgType

from tavola.cluster.messages import Heartbeat
from tests.cluster.tables import ENDLESS, SHORT_LEASE, draws, health, insist, spread, until_health
from tests.support.local import eventually
from tests.support.playing import LAY, news, notices, refusal
from tests.support.server import PATIENCE_S, Player
from tests.support.services import PASSWORD, Nats


def lose_next(node, sign):
    """NATS promises delivery at most once. This is one of the times that it is less."""
    client = node.runtime.router.bus.nats.client

    async def publish(subject, data):
        if sign in data:
            del client.publish
        else:
            await type(client).publish(client, subject, data)

    client.publish = publish


async def test_while_postgres_is_away_moves_are_refused_and_then_play_resumes(
    node, postgres, caplog
):
    owner, other = await node(SHORT_LEASE), await node(SHORT_LEASE)
    game = await spread(owner, owner, other, options=ENDLESS | {"at_once": True})
    await asyncio.to_thread(postgres.stop)
    for each, socket in zip((owner, other), game.sockets, strict=True):
        await until_health(each, "The database is away.")
        await eventually(lambda each=each: each.runtime.router.membership.expiries)
        assert (await socket.act(LAY, "patient"))["code"] == "retry"
        assert await refusal(each.get(game.path)) == (503, "retry")
        await news(socket)
    await asyncio.to_thread(postgres.start)
    assert [(await insist(socket, "patient"))["seq"] for socket in game.sockets] == [2, 3]
    await until_health(owner, "ok")
    assert PASSWORD not in caplog.text


async def test_clocks_stand_while_the_database_is_away(node, tcp_proxy, postgres, db):
    proxy = await tcp_proxy(postgres, db)
    alone = await node(SHORT_LEASE | {"db": proxy.url, "nats": None})
    game = await spread(alone, alone, alone, clock={"move_s": 100})
    proxy.cut()
    await eventually(lambda: alone.runtime.router.membership.node is None)
    alone.runtime.time.resume_from(alone.runtime.time.now() + 3600)
    proxy.restore()
    state = await insist(game.sockets[0], "in time")
    assert (state["seq"], notices(game.sockets[0])) == (2, [])


@pytest.mark.parametrize("was_stored", [True, False])
@pytest.mark.parametrize("is_relayed", [True, False])
async def test_a_commit_with_no_verdict_is_settled_from_the_journal(
    node, tcp_proxy, postgres, db, was_stored, is_relayed
):
    proxy = await tcp_proxy(postgres, db)
    owner = await node({"db": proxy.url})
    entry = await node() if is_relayed else owner
    game = await spread(owner, entry, entry)
    proxy.cut_at(b"in doubt", delivered=was_stored)
    answer = asyncio.create_task(game.sockets[0].act(LAY, "in doubt"))
    await proxy.was_cut.wait()
    await until_health(owner, "The database is away.")
    proxy.restore()
    assert (await answer)["seq"] == 2
    await game.move(1)
    await news(game.sockets[0])
    assert [draws(socket) for socket in game.sockets] == [[0, 1], [0, 1]]


async def test_a_commit_that_the_database_refuses_is_refused_at_once(pair):
    owner, other = pair
    game = await spread(owner, other, other)
    await owner.runtime.store.fetch("ALTER TABLE entries ADD CONSTRAINT no_room CHECK (seq < 2)")
    assert (await game.sockets[0].act(LAY, "again"))["code"] == "retry"
    await owner.runtime.store.fetch("ALTER TABLE entries DROP CONSTRAINT no_room")
    assert (await insist(game.sockets[0], "again"))["seq"] == 2


async def test_while_nats_is_away_only_relayed_moves_are_refused(pair, nats, caplog):
    owner, other = pair
    game = await spread(owner, owner, other, options=ENDLESS | {"at_once": True})
    await asyncio.to_thread(nats.stop)
    for each in pair:
        await until_health(each, "NATS is away.")
    assert (await game.sockets[1].act(LAY, "patient"))["code"] == "retry"
    await game.move(0, 0)
    assert len((await other.get("/api/tables"))["tables"]) == 1
    await asyncio.to_thread(nats.start)
    assert (await insist(game.sockets[1], "patient"))["seq"] == 4
    assert draws(game.sockets[1]) == [0, 0, 1]
    assert PASSWORD not in caplog.text


async def test_a_node_that_was_busy_sending_notices_the_loss_of_nats(node, nats, caplog):
    gc.collect()
    caplog.clear()
    busy = await node()

    async def chatter():
        while True:
            busy.runtime.router.bus.send("nobody.1", Heartbeat(True))
            await asyncio.sleep(0)

    chattering = asyncio.create_task(chatter())
    for _ in range(5):
        await until_health(busy, "ok")
        nats.stop()
        await until_health(busy, "NATS is away.")
        await asyncio.to_thread(nats.start)
    chattering.cancel()
    gc.collect()  # A half closed client shows only now, by the tasks that it has left.
    assert [record.message for record in caplog.records if record.name == "asyncio"] == []


@pytest.mark.parametrize("lost", ["the move", "its answer"])
async def test_after_a_lost_relay_message_the_client_is_resynced(pair, lost):
    owner, other = pair
    game = await spread(owner, other, owner)
    watcher = await other.connect(game.table)
    await news(game.sockets[1])
    lose_next(other if lost == "the move" else owner, b"unlucky")
    assert (await game.sockets[0].act(LAY, "unlucky"))["seq"] == 2
    heard = await news(game.sockets[1])
    await game.move(1)
    await watcher.until(lambda state: state["seq"] == 3)
    assert draws(watcher) == [0, 1]
    assert all(m["table"]["seats"][0]["connected"] for m in heard if "table" in m)
    assert owner.runtime.router.bus.losses + other.runtime.router.bus.losses == 1
    await eventually(lambda: len(owner.runtime.tables[game.table].links) == 3)


async def test_a_lost_request_for_a_sample_is_made_again(pair):
    owner, other = pair
    bot = Player(**await owner.post("/api/players", {"name": "Robby", "bot": True}))
    socket = await other.connect(await owner.table("cards", [bot]), bot)
    lose_next(other, b"sample")
    await socket.send(type="sample")
    assert (await socket.next("guess"))["seq"] == 1


async def test_a_lost_goodbye_does_not_leave_a_seat_connected(node):
    owner, other = await node({"cluster.lease_s": 2}), await node()
    game = await spread(owner, owner, other)
    await news(game.sockets[0])
    lose_next(other, b"Close")
    await game.sockets[1].close()
    await game.sockets[0].next(
        "table", lambda m: [seat["connected"] for seat in m["table"]["seats"]] == [True, False]
    )


async def test_a_node_that_alone_loses_nats_gives_up_its_tables_and_sockets(node, nats, tcp_proxy):
    proxy = await tcp_proxy(nats, nats.url)
    owner, other = await node(SHORT_LEASE | {"nats": proxy.url}), await node()
    game = await spread(owner, other, owner)
    proxy.cut()
    assert (await insist(game.sockets[0], "first"))["seq"] == 2
    assert (list(other.runtime.tables), await health(owner)) == ([game.table], "NATS is away.")
    assert (await game.sockets[1].next("error"))["code"] == "retry"
    assert (await game.sockets[1].ws.receive(PATIENCE_S)).type is WSMsgType.CLOSE
    proxy.restore()
    await until_health(owner, "ok")
    assert (await insist(await game.reconnect(1), "second"))["seq"] == 3


async def test_nodes_on_different_nats_servers_say_so(node):
    with Nats() as another:
        first, _ = await node({"cluster.lease_s": 2}), await node({"nats": another.url})
        await until_health(first, "NATS does not reach every node.")


@pytest.mark.parametrize("lost", ["the line", "its echo"])
async def test_a_line_of_chat_is_said_once_although_a_relay_message_is_lost(pair, lost):
    owner, other = pair
    near, far = (await spread(owner, owner, other)).sockets
    await far.send(type="chat", text="unlucky")
    await far.next("chat")
    lose_next(other if lost == "the line" else owner, b"unlucky")
    await far.send(type="chat", text="unlucky")
    await far.next("chat", lambda message: message["lines"][-1]["number"] == 2)
    await news(far)
    said = [line["text"] for message in await news(near) for line in message.get("lines", [])]
    assert said == ["unlucky", "unlucky"]


async def test_a_lost_choice_is_asked_again(pair):
    owner, other = pair
    [socket] = (await spread(owner, other)).sockets
    lose_next(other, b"unlucky")
    await socket.send(type="choose", id="unlucky", action="lay")
    assert (await socket.next("error"))["id"] == "unlucky"
