"""Faults that other game servers have shipped."""

import asyncio
import base64
import gc
import json
import sys

import aiohttp
import pytest

from tavola.protocol import NewTable
from tavola.runtime.loaded import Link
from tavola.table.commands import Sit
from tavola.table.records import Person
from tests.support.local import eventually
from tests.support.playing import LAY, LAY_SECOND, news, party, refusal
from tests.support.raw import raw_socket

HOSTILE = [
    b"{u}",
    b'{"type":"act","id":"1","act',
    b"[" * 10_000 + b"]" * 10_000,
    b'{"type":"act","id":"1","action":' + b"[" * 10_000 + b"]" * 10_000 + b"}",
    b'{"type":"chat","name":"\\ud800","text":"\\ud800"}',
    b'{"type":"chat","name":"\xff\xfe","text":"\xff\xfe"}',
    b'{"type":"act","id":"1","action":{"type":"lay","slot":1e999}}',
    b'{"type":"act","id":"1","action":{"type":"lay","slot":' + b"9" * 5000 + b"}}",
    b'{"type":"act","id":"1","action":{"type":["lay"]}}',
    b"null",
]


async def test_nothing_sent_in_a_live_game_shows_another_hand_or_the_seed(server):
    game = await party(server)
    await game.move(0, 1)
    sockets = [game.sockets[1], await game.reconnect(1, since=0)]
    sockets.append(await server.connect(game.table, since=0))
    await sockets[1].act({"type": "lay", "slot": 5})
    await sockets[1].send(type="sample")
    for socket in sockets:
        await news(socket)
    paths = [game.path, "/api/tables", "/api/me/tables"]
    bodies = [await server.get(path, game.players[1]) for path in paths]
    everything = json.dumps([bodies, [socket.received for socket in sockets]])
    table = server.runtime.tables[game.table].table
    assert table.match.game.hands[1][0] in everything
    seed = table.header.seed
    for secret in (*table.match.game.hands[0], seed.hex(), base64.b64encode(seed).decode()[:40]):
        assert secret not in everything


async def test_tables_made_at_one_moment_are_shuffled_apart(server):
    games = await asyncio.gather(party(server), party(server))
    assert len({tuple(game.sockets[0].state["view"]["hand"]) for game in games}) == 2


async def test_the_token_of_someone_who_left_only_watches(server):
    ada, ben, cem = [await server.player(name) for name in ("Ada", "Ben", "Cem")]
    table = await server.table("cards", [ada, None])
    stale = await server.connect(table, ada)
    await server.request("DELETE", f"/api/tables/{table}/seats", None, ada)
    for player in (ben, cem):
        await server.post(f"/api/tables/{table}/seats", {}, player)
    for socket in (stale, await server.connect(table, ada)):
        state = await socket.until(lambda state: state["status"] == "playing")
        assert (state["seat"], state["view"]["hand"]) == (None, None)
        assert (await socket.act(LAY))["type"] == "error"


async def test_two_who_may_both_act_both_apply(server):
    game = await party(server, options={"at_once": True})
    states = await asyncio.gather(*(socket.act(LAY) for socket in game.sockets))
    assert sorted(state["seq"] for state in states) == [2, 3]


async def test_of_two_ending_moves_one_counts_and_is_announced_once(server):
    game = await party(server, options={"at_once": True, "moves": 1})
    watcher = await server.connect(game.table)
    replies = await asyncio.gather(*(socket.act(LAY) for socket in game.sockets))
    assert sorted(reply["type"] for reply in replies) == ["error", "state"]
    assert len([message for message in await news(watcher) if message.get("result")]) == 1


async def test_hostile_input_troubles_only_its_sender(server, caplog):
    game = await party(server, options={"at_once": True, "moves": 100})
    frames = [(data, aiohttp.WSMsgType.TEXT) for data in HOSTILE]
    for data, kind in [*frames, (b'{"type":"ping"}', aiohttp.WSMsgType.BINARY)]:
        for socket in (await game.reconnect(0), await server.socket()):
            await socket.ws.send_frame(data, kind)
            await socket.next("error")
        reply = await server.http.post(server.url + "/api/players", data=data)
        assert reply.status in (400, 413), data[:50]
        await game.move(1)
    assert (await game.info())["seq"] == len(HOSTILE) + 2
    assert not caplog.records


async def test_half_a_websocket_frame_troubles_nobody(server, caplog):
    game = await party(server)
    _, writer = await raw_socket(server)
    writer.write(b"\x81\xfe\x01\x00abcd{")
    await game.move(0)
    writer.close()
    await eventually(lambda: len(server.services.sockets.open) == 2)
    await game.move(1)
    assert not caplog.records


@pytest.mark.parametrize("place", ["apply", "view", "legal"])
async def test_an_authors_exception_leaves_the_last_good_state(server, place, caplog):
    game = await party(server, options={"fault": place})
    before = (await game.move(0, 1))["view"]
    error = await game.sockets[0].act(LAY_SECOND)
    assert (error["code"], "planted" in error["message"]) == ("rules_fault", False)
    assert (await game.sockets[1].next("error"))["code"] == "rules_fault"
    assert (await game.reconnect(1)).state["view"] == before
    assert (await game.move(0))["seq"] == 4
    assert f"table {game.table} after entry 3" in caplog.text
    assert "Lay(slot=1)" in caplog.text


async def test_a_setup_that_raises_leaves_its_table_waiting_and_new_tables_start(server):
    assert await refusal(party(server, options={"fault": "setup"})) == (500, "rules_fault")
    assert [table["status"] for table in (await server.get("/api/tables"))["tables"]] == ["waiting"]
    await (await party(server)).finish()


async def test_a_bot_that_raises_is_reported_and_strands_nobody(server, caplog):
    ada = await server.player()
    socket = await server.connect(await server.table("cards", [ada, "broken"]), ada)
    await socket.act(LAY)
    assert (await socket.next("error"))["code"] == "rules_fault"
    assert (await socket.next())["awaited"] == [0]
    assert "BrokenBot" in caplog.text


async def test_pings_free_a_dead_link_and_the_hand_is_as_it_was(server):
    game = await party(server)
    hand, reader = game.sockets[0].state["view"]["hand"], game.sockets[1]
    mouse = {"arrow_origin": -1, "held_card": 40, "hover_card": -1}
    await game.sockets[0].send(
        type="kettle:types/user_ui", user_ui={"playerID": 0, "mouse_info": mouse}
    )
    # A client that reads answers pings. The first never reads again.
    gone = asyncio.ensure_future(
        reader.next("table", lambda m: not m["table"]["seats"][0]["connected"])
    )
    for _ in range(4):
        await server.advance(1)
        await server.services.sockets.ping_the_silent()
    await gone
    assert reader.received[-2]["user_ui"]["mouse_info"]["held_card"] == -1
    assert (await game.reconnect(0)).state["view"]["hand"] == hand
    await game.move(0, 1)


async def test_memory_returns_after_ten_thousand_tables_are_left(server):
    runtime, lobby, ada = server.runtime, server.services.lobby, Person("ada", "Ada")

    async def come_and_go():
        table = await lobby.create(NewTable("cards", 1), ada)
        await runtime.command(table, Sit(ada))
        await runtime.connect(link := Link(table, ada, lambda frame: None, lambda why: None))
        link.close()

    async def blocks_after(tables):
        for _ in range(tables // 500):
            await asyncio.gather(*(come_and_go() for _ in range(500)))
            await server.advance(61)
        assert not runtime.tables
        gc.collect()
        return sys.getallocatedblocks()

    before = await blocks_after(500)
    assert await blocks_after(10_000) - before < 5000


@pytest.mark.parametrize(
    "text", ["<img src=x onerror=alert(1)>", "'); DROP TABLE players", "Zoë 李"]
)
async def test_a_name_or_a_line_is_kept_as_typed(server, text):
    game = await party(server, players=[await server.player(text), await server.player()])
    await game.sockets[0].send(type="chat", text=text)
    await game.sockets[0].next("chat")
    await server.restart()
    (line,) = (await (await game.reconnect(1)).next("chat"))["lines"]
    assert line["text"] == line["name"] == (await game.info())["seats"][0]["name"] == text


@pytest.mark.parametrize("text", ["one\ntwo", "one\u2028two", "nul\0", " ", "\u200b\u200d"])
async def test_a_line_break_or_a_blank_is_refused_with_the_reason(server, text):
    assert await refusal(server.player(text)) == (400, "bad_request")
    socket = (await party(server)).sockets[0]
    await socket.send(type="chat", text=text)
    assert "cannot" in (await socket.next("error"))["message"]
