"""A moderator acts on one node, and the player is on the other. This also runs the SQL on
PostgreSQL."""

import asyncio

import pytest

from tavola.community.housekeeping import tidy
from tests.support.local import eventually
from tests.support.playing import party, refusal
from tests.support.site import SITE, Receiver, admin, chat_at, listed, say, user
from tests.tournaments.cups import cup, hold_bots


@pytest.fixture
async def receiver():
    async with Receiver() as receiver:
        yield receiver


@pytest.fixture
async def nodes(node, receiver):
    both = [await node(SITE | receiver.settings) for _ in range(2)]
    await eventually(lambda: all(each.runtime.router.membership.others for each in both))
    return both


async def test_each_act_holds_on_the_other_node(nodes):
    here, there = nodes
    game = await party(there, players=[ada := await user(here), await there.player("Ben")])
    await say(game.sockets[0], "one")
    await there.post("/api/reports", {"table": game.table, "line": 1}, game.players[1])
    (report,) = await listed(here, "reports")
    await admin(here, f"reports/{report['id']}/close")
    await admin(here, f"players/{ada.id}/mute", hours=1)
    assert (await say(game.sockets[0], "two"))["code"] == "forbidden"
    deleted = await admin(here, f"tables/{game.table}/lines/1", "DELETE")
    assert await chat_at(there, game.table) == []
    await admin(here, f"log/{deleted['id']}/undo")
    await admin(here, f"players/{ada.id}/rename", name="Polite")
    assert (await game.sockets[0].next("error"))["code"] == "retry"
    assert await chat_at(there, game.table) == [("Polite", "one")]
    await game.reconnect(0)
    await admin(here, f"players/{ada.id}/ban")
    assert await refusal(there.get("/api/me", ada)) == (401, "banned")
    assert (await game.sockets[0].next("error"))["code"] == "banned"
    await admin(here, f"tables/{game.table}/close")
    await game.sockets[1].until(lambda state: state["result"])
    assert len(await listed(there, f"log?player={ada.id}")) == 5
    assert [p["id"] for p in await listed(there, "players?search=pol")] == [ada.id]
    for query in "", f"?player={ada.id}&status=finished":
        assert len(await listed(there, f"tables{query}")) == 1


async def test_one_node_sends_each_webhook_and_a_player_is_deleted_from_the_other(nodes, receiver):
    here, there = nodes
    game = await party(there, options={"moves": 2}, rated=True)
    ada, login = game.players[0], {"name": "Ada", "password": "long enough"}
    await say(game.sockets[0], "hello")
    for seat in 0, 1:
        await game.move(seat)
        here.runtime.listeners.wake()
    await eventually(lambda: "finished" in receiver.types)
    assert receiver.types == ["started", "turn", "turn", "finished"]

    async def is_rated():
        return (await here.get("/api/me/data", ada))["player"]["ratings"]

    await eventually(lambda: here.runtime.store.fetch("SELECT 1 FROM ratings"))
    voided = await admin(here, f"tables/{game.table}/void")
    assert not await is_rated()
    await admin(here, f"log/{voided['id']}/undo")
    assert await is_rated()
    code = (await here.post("/api/accounts", login, ada))["recovery_code"]
    ada.token = (await here.post("/api/recovery", login | {"code": code}))["token"]
    await game.reconnect(0)
    await here.request("DELETE", "/api/me", login, ada)
    assert (await game.sockets[0].next("error"))["code"] == "unauthorized"
    assert (await game.info())["seats"][0]["name"] == "Deleted player"
    assert await chat_at(there, game.table) == []
    await tidy(here.runtime, here.services.settings)
    assert len(await here.runtime.store.fetch("SELECT 1 FROM ratings")) == 1


async def test_nodes_share_a_tournaments_tables_of_bots_and_either_can_close_it(nodes, monkeypatch):
    here, there = nodes
    hold_bots(monkeypatch)
    made = await cup(there, bots=20)
    starting = asyncio.create_task(made.do("start"))
    while not starting.done():
        await here.services.tournaments.director.advance(made.id)
    assert [each["live_tables"] for each in await listed(here, "tournaments")] == [8]
    await admin(here, f"tournaments/{made.id}/close")
    info = await made.until(lambda info: info["rounds"][0]["over"])
    assert (info["name"], len(info["rounds"][0]["tables"])) == ("Closed tournament", 8)
