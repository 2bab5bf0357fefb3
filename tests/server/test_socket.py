import asyncio
import json
import sys
from pathlib import Path

import pytest

from tests.support.playing import CARDS, LAY, LAY_SECOND, news, party
from tests.support.raw import raw_socket, short_frame


def answers(messages):
    return [m.get("ack") or (m["id"], m["code"]) for m in messages if "ack" in m or "id" in m]


async def test_everyone_gets_each_entry_and_only_the_mover_the_ack(server):
    game = await party(server)
    watcher = await server.connect(game.table)
    assert (await game.sockets[0].act(LAY, "mine"))["ack"] == "mine"
    other, watched = await game.sockets[1].next(), await watcher.next()
    assert (other["seq"], other["legal"], "ack" in other) == (2, [LAY, LAY_SECOND], False)
    assert (watched["seq"], watched["seat"], watched["legal"]) == (2, None, [])


async def test_legal_can_be_left_out(server):
    game = await party(server)
    assert (await game.reconnect(0, legal=False)).state["legal"] == []


async def test_a_wrong_token_gets_an_error_and_nothing_else(server):
    game = await party(server)
    socket = await server.socket()
    await socket.send(type="hello", table=game.table, token="guess")
    await game.move(0)
    await socket.send(type="act", id="1", action=LAY)
    heard = [await socket.receive(), await socket.receive()]
    assert [message["code"] for message in heard] == ["unauthorized", "bad_request"]


async def test_an_unknown_table_is_not_found(server):
    socket = await server.socket()
    await socket.send(type="hello", table="none")
    assert (await socket.receive())["code"] == "not_found"


async def test_an_id_applies_once_and_a_refused_one_stays_unused(server):
    game = await party(server, options={"moves": 100})
    first, second = game.sockets
    assert (await second.act(LAY, "x"))["code"] == "illegal"
    await first.act(LAY, "x")
    assert (await second.act(LAY, "x"))["seq"] == 3
    await game.move(*[0, 1] * 15)
    assert (await first.act(LAY, "x", seq=1))["seq"] == 33
    assert (await first.act(LAY_SECOND, "x"))["code"] == "id_reused"


async def test_an_action_for_an_earlier_seq_is_stale(server):
    game = await party(server, options={"at_once": True})
    await game.move(0)
    assert (await game.sockets[1].act(LAY, seq=1))["code"] == "stale"
    assert (await game.sockets[1].act(LAY, seq=2))["seq"] == 3


async def test_requests_are_answered_in_order_behind_their_commits(server):
    game = await party(server, options={"at_once": True})
    socket = game.sockets[0]
    await socket.send(type="act", id="1", action=LAY)
    await socket.send(type="act", id="2", action={"type": "lay", "slot": 7})
    await socket.send(type="act", id="3", action=LAY, seq="one")
    await socket.send(type="act", id="4", action=LAY)
    assert answers(await news(socket)) == ["1", ("2", "illegal"), ("3", "bad_request"), "4"]


async def test_nobody_sees_a_move_until_it_is_on_disk(server, monkeypatch):
    game = await party(server)
    await news(game.sockets[1])
    store, reached, release = server.runtime.store, asyncio.Event(), asyncio.Event()
    commit = store.commit

    async def slow_commit(changes):
        reached.set()
        await release.wait()
        return await commit(changes)

    monkeypatch.setattr(store, "commit", slow_commit)
    await game.sockets[0].send(type="act", id="1", action=LAY)
    await reached.wait()
    waiting = [game.sockets[1].next(), server.connect(game.table), game.info()]
    waiting = [asyncio.ensure_future(each) for each in waiting]
    done, _ = await asyncio.wait(waiting, timeout=0.2)
    assert not done
    release.set()
    state, watcher, info = await asyncio.gather(*waiting)
    assert state["seq"] == watcher.state["seq"] == info["seq"] == 2


@pytest.mark.parametrize("since", [0, 3, 70, 81, 999])
async def test_since_gives_exactly_this_viewers_missed_events(server, since):
    game = await party(server, options={"moves": 100})
    await game.move(*[0, 1] * 40)
    live = [message for message in game.sockets[1].received if message["type"] == "state"]
    expected = [event for state in live if state["seq"] > since for event in state["events"]]
    await server.restart()
    events = (await game.reconnect(1, since=since)).state["events"]
    assert events[4 if since == 0 else 0 :] == expected


@pytest.mark.parametrize("id", ["", "x" * 65, 7, None])
async def test_an_id_has_1_to_64_characters(server, id):
    game = await party(server)
    await game.sockets[0].send(type="act", id=id, action=LAY)
    assert (await game.sockets[0].next("error"))["code"] == "bad_request"
    assert (await game.move(0))["seq"] == 2


async def test_the_connection_decides_who_acts_and_unknown_keys_are_skipped(server):
    game = await party(server)
    assert (await game.sockets[1].act(LAY, seat=0))["code"] == "illegal"
    assert (await (await server.connect(game.table)).act(LAY, seat=0))["code"] == "unauthorized"


async def test_spectators_share_one_encoding_of_each_state_from_first_to_last(server, monkeypatch):
    ada = await server.player()
    table = await server.table("cards", [None], ada, options={"moves": 2})
    watchers = [await server.connect(table) for _ in range(20)]
    rules, viewers = server.runtime.boxes["cards"].rules, []
    view = rules.view
    monkeypatch.setattr(rules, "view", lambda game, seat: viewers.append(seat) or view(game, seat))
    await server.post(f"/api/tables/{table}/seats", {"bot": "random"}, ada)
    for watcher in watchers:
        await watcher.until(lambda state: state["result"])
    assert viewers.count(None) == 3


async def test_a_seats_second_connection_is_no_news(server):
    game = await party(server)
    await news(game.sockets[0])
    await (await server.connect(game.table, game.players[1])).close()
    await server.settle()
    assert await news(game.sockets[0]) == []


async def test_a_person_cannot_sample_the_state(server):
    game = await party(server)
    await game.sockets[0].send(type="sample")
    assert (await game.sockets[0].next("error"))["code"] == "forbidden"


async def test_on_the_servers_side_a_move_passes_through_two_modules(local):
    limits = {"limits.messages_per_s": 100, "limits.requests_per_s": 500}
    game, files = await party(await local(limits, CARDS)), set()
    sys.setprofile(lambda frame, event, _: files.add(Path(frame.f_code.co_filename)))
    try:
        await game.move(0)
    finally:
        sys.setprofile(None)
    ours = {file.name for file in files if file.parent.parts[-2:] == ("tavola", "server")}
    assert ours == {"sockets.py", "native.py"}


@pytest.mark.parametrize("ending", [b"\x88\x80\0\0\0\0", b""], ids=["close frame", "hanging up"])
async def test_moves_that_arrive_together_with_the_end_of_their_connection_count(server, ending):
    game = await party(server, 1)
    reader, writer = await raw_socket(server)
    hello = {"type": "hello", "table": game.table, "token": game.players[0].token}
    writer.write(short_frame(json.dumps(hello, separators=(",", ":"))))
    await reader.readuntil(b'"state"')
    act = {"type": "act", "id": "last", "action": game.sockets[0].state["legal"][0]}
    writer.write(short_frame('{"type": "ping"}') + short_frame(json.dumps(act)) + ending)
    writer.close()
    assert (await game.sockets[0].until(lambda state: state["seq"] > 1))["seq"] == 2
