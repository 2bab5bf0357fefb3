"""Each body is verified by the `standardwebhooks` library, in `Receiver`."""

import json
from datetime import datetime

import pytest

from tavola.community import webhooks
from tests.support.local import eventually
from tests.support.playing import CARDS, party
from tests.support.site import SITE, Receiver, user

A_GAME = ["started", "turn", "turn", "finished"]


@pytest.fixture
async def receiver():
    async with Receiver() as receiver:
        yield receiver


async def play(server, **more):
    game = await party(server, options={"moves": 2}, **more)
    await game.finish()
    return game


async def until(server, check):
    async def step():
        await server.advance(2)
        return check()

    await eventually(step)


async def test_the_site_hears_of_the_start_each_turn_and_the_result(local, receiver):
    server = await local(SITE | receiver.settings, CARDS)
    players = [await user(server), await server.player("Gus")]
    game = await play(server, players=players)
    await eventually(lambda: "finished" in receiver.types)
    assert receiver.types == A_GAME
    assert len(set(receiver.tried)) == 4
    assert [body["data"]["seats"] for body in receiver.heard] == [[], [0], [1], []]
    last = receiver.heard[-1]
    assert datetime.fromisoformat(last["timestamp"]).timestamp() == server.time.unix_time
    assert last["data"]["table"]["result"] == (await game.info())["result"]
    assert [each["sub"] for each in last["data"]["players"]] == ["7", None]
    assert last["data"]["table"].keys() == (await game.info()).keys()
    seed = (await server.get(f"{game.path}/record"))["seed"]
    assert not [s for s in (seed, "view", players[0].token) if s in json.dumps(receiver.heard)]


async def test_a_legacy_tables_join_code_is_not_sent(local, receiver):
    server = await local(receiver.settings)
    ada = await server.player()
    table = await server.table("brawl", [ada, await server.player("Ben")], legacy=True)
    if (info := await server.get(f"/api/tables/{table}", ada))["status"] == "waiting":
        await server.post(f"/api/tables/{table}/start", None, ada)
    await eventually(lambda: receiver.heard)
    assert info["join_code"]
    assert receiver.heard[0]["data"]["table"]["join_code"] is None


async def test_a_receiver_that_was_down_through_a_restart_gets_every_event(local, receiver):
    server = await local(receiver.settings, CARDS)
    await receiver.stop()
    games = [await play(server), await play(server)]
    for _ in range(10):
        await server.advance(100)
    await server.restart(down_s=3600)
    await receiver.start()
    await until(server, lambda: len(receiver.heard) == 8)
    for game in games:
        own = [b["type"] for b in receiver.heard if b["data"]["table"]["id"] == game.table]
        assert own == [f"table.{kind}" for kind in A_GAME]
    await server.events_heard()
    assert len(receiver.tried) == 8


@pytest.mark.parametrize("status", [500, 307])
async def test_a_failed_one_comes_again_under_its_id_and_ever_later(
    local, receiver, status, monkeypatch
):
    monkeypatch.setattr(webhooks, "_PAUSE_AFTER_FAILURE_S", 0)
    server = await local(receiver.settings, CARDS)
    receiver.answer = lambda body: status
    await party(server)
    store, waits = server.runtime.store, []
    for tries in range(1, 11):

        async def next_try(tries=tries):
            found = await store.fetch("SELECT not_before FROM events WHERE tries = $1", tries)
            wait_s = found[0][0] - server.time.now() if found else 20
            return wait_s != 20 and wait_s  # It is 20 while the answer is awaited.

        waits.append(await eventually(next_try))
        server.time.resume_from(server.time.now() + waits[-1])
        server.runtime.listeners.wake()
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    assert len(set(receiver.tried)) == 1


async def test_an_event_that_is_always_refused_holds_up_only_its_table(local, receiver):
    server = await local(receiver.settings, CARDS)
    receiver.answer = lambda body: 400 if body["data"]["table"]["rated"] else 200
    await play(server, rated=True)
    await play(server)
    await until(server, lambda: "finished" in receiver.types)
    assert receiver.types == A_GAME


async def test_play_goes_on_while_the_receiver_hangs(local, receiver):
    server = await local(receiver.settings, CARDS)
    receiver.is_answering.clear()
    game = await party(server, options={"moves": 2})
    await eventually(lambda: receiver.tried)
    await game.finish()
    assert (receiver.heard, len(receiver.tried)) == ([], 1)
    receiver.is_answering.set()
    await eventually(lambda: receiver.types == A_GAME)


async def test_a_full_backlog_drops_turns_before_results(local, receiver, caplog):
    server = await local(receiver.settings | {"webhooks.backlog": 4}, CARDS)
    await receiver.stop()
    await play(server)
    await play(server)
    await until(server, lambda: "dropped 4 webhooks" in caplog.text)
    await receiver.start()
    await until(server, lambda: len(receiver.heard) == 4)
    assert sorted(receiver.types) == ["finished", "finished", "started", "started"]
