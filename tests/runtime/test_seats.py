import asyncio

import pytest

from tests.support.local import eventually
from tests.support.playing import CARDS, LAY, news, notices, party, refusal


async def gone(game, seat):
    await game.sockets[seat].close()
    await game.sockets[1 - seat].next("table", lambda m: not m["table"]["seats"][seat]["connected"])


async def test_a_creator_is_not_seated_and_play_starts_when_the_last_seat_fills(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    table = await server.post("/api/tables", {"game": "cards", "players": 2}, ada)
    assert (table["status"], table["seats"], table["seq"]) == ("waiting", [None, None], 0)
    socket = await server.connect(table["id"], ada)
    assert (socket.state["view"], socket.state["legal"], socket.state["seat"]) == (None, [], None)
    seats = f"/api/tables/{table['id']}/seats"
    assert await server.post(seats, {"seat": 1}, ada) == {"seat": 1}
    assert await refusal(server.post(seats, {"seat": 1}, ben)) == (409, "conflict")
    assert await server.post(seats, {}, ben) == {"seat": 0}
    assert (await socket.until(lambda state: state["status"] == "playing"))["seat"] == 1
    assert await refusal(server.post(seats, {}, await server.player())) == (409, "conflict")


async def test_of_many_who_race_for_two_seats_two_get_one(server):
    table = await server.table("cards", [None, None])
    players = [await server.player() for _ in range(10)]
    tries = [server.post(f"/api/tables/{table}/seats", {}, player) for player in players]
    answers = await asyncio.gather(*tries, return_exceptions=True)
    assert sorted(a["seat"] for a in answers if isinstance(a, dict)) == [0, 1]


async def test_only_the_creator_adds_bots_or_starts_and_empty_seats_are_dropped(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    path = "/api/tables/" + await server.table("cards", [None, ada, None, ben])
    assert await refusal(server.post(f"{path}/seats", {"bot": "random"}, ben)) == (403, "forbidden")
    assert await refusal(server.post(f"{path}/seats", {"bot": "x"}, ada)) == (400, "bad_request")
    assert await refusal(server.post(f"{path}/start", {}, ben)) == (403, "forbidden")
    table = await server.post(f"{path}/start", {}, ada)
    assert [seat["name"] for seat in table["seats"]] == ["Ada", "Ben"]
    assert (table["status"], table["your_seat"]) == ("playing", 0)


async def test_bots_alone_play_a_table_to_its_end(server):
    watcher = await server.connect(await server.table("cards", ["random", "first"]))
    assert (await watcher.until(lambda state: state["result"]))["result"]["winners"] == [1]


async def test_a_bot_waits_its_pause(local):
    server = await local({"bots.pause_s": 2}, CARDS)
    watcher = await server.connect(await server.table("cards", ["random", "random"]))
    await server.advance(1.9)
    assert await news(watcher) == []
    await server.advance(0.1)
    assert (await watcher.next())["seq"] == 2


async def test_resigning_ends_the_game_for_the_other(server):
    game = await party(server)
    result = (await game.do(0, "resign"))["result"]
    assert result == {"winners": [1], "scores": [0, 1], "reason": "resigned"}


async def test_a_rematch_needs_everyone_and_has_a_new_seed(server):
    game = await party(server)
    assert await refusal(game.do(0, "rematch")) == (409, "conflict")
    await game.finish()
    assert (await game.do(0, "rematch"))["next"] is None
    await server.restart()
    first = await game.do(1, "rematch")
    second = await server.get(f"/api/tables/{first['next']}", game.players[1])
    assert (second["status"], second["your_seat"]) == ("playing", 0)
    assert second["seed_hash"] != first["seed_hash"]


async def test_aborting_ends_the_game_with_no_winner_and_all_are_told(server):
    game = await party(server)
    await game.do(0, "abort")
    assert (await game.sockets[1].until(lambda state: state["result"]))["result"]["winners"] == []
    assert notices(game.sockets[1]) == [("aborted", None)]


@pytest.mark.parametrize("what", ["pause", "abort", "stand-in"])
async def test_only_the_creator_of_an_unrated_table_runs_it(server, what):
    assert await refusal((await party(server)).do(1, what, {"seat": 0})) == (403, "forbidden")
    rated = await party(server, rated=True)
    assert await refusal(rated.do(0, what, {"seat": 1})) == (403, "forbidden")


async def test_a_bot_stands_in_for_an_absent_seat_until_it_is_back(server):
    game = await party(server)
    assert await refusal(game.do(0, "stand-in", {"seat": 1})) == (409, "conflict")
    await gone(game, 1)
    await game.do(0, "stand-in", {"seat": 1})
    await server.restart()
    await game.reconnect(0, since=1)
    await game.move(0)
    await game.sockets[0].until(lambda state: state["view"]["moves"] == 2)
    await game.reconnect(1)
    await game.move(0)
    await server.advance(60)
    assert (await game.info())["awaited"] == [1]
    assert notices(game.sockets[0]) == [("left", 1), ("returned", 1)]


async def test_a_one_use_link_gives_a_seat_to_a_new_device(server):
    game = await party(server)
    hand = game.sockets[1].state["view"]["hand"]
    await gone(game, 1)
    code = await game.do(1, "handover", {"seat": 1})
    await server.restart()
    watcher = await game.reconnect(0)
    phone, thief = await server.player("Phone"), await server.player("Other")
    assert await server.post(f"{game.path}/claim", code, phone) == {"seat": 1}
    assert (await server.connect(game.table, phone)).state["view"]["hand"] == hand
    assert await refusal(server.post(f"{game.path}/claim", code, thief)) == (404, "not_found")
    assert (await game.reconnect(1)).state["seat"] is None
    await news(watcher)
    assert ("handed_over", 1) in notices(watcher)


async def test_a_restart_is_not_the_players_leaving(server):
    game = await party(server)
    await game.move(0)
    await server.restart()
    assert (await game.sockets[0].next("error"))["code"] == "retry"
    assert (await (await game.reconnect(1)).act(LAY))["seq"] == 3


async def test_an_idle_table_leaves_memory_and_returns_as_it_was(server):
    game = await party(server, options={"moves": 200})
    last = await game.move(*[0, 1] * 40)
    for socket in game.sockets:
        await socket.close()
    await eventually(lambda: not server.services.sockets.open)
    await server.advance(61)
    assert not server.runtime.tables
    state = (await game.reconnect(1)).state
    assert (state["seq"], state["view"]) == (81, last["view"])


async def test_a_table_that_is_being_deleted_is_not_saved_again(server, monkeypatch):
    ada = await server.player()
    table = await server.table("cards", [ada, None])
    socket = await server.connect(table, ada)
    await server.settle()
    store, reached, release = server.runtime.store, asyncio.Event(), asyncio.Event()
    commit = store.commit

    async def slow_commit(changes):
        reached.set()
        await release.wait()
        return await commit(changes)

    monkeypatch.setattr(store, "commit", slow_commit)
    abort = asyncio.ensure_future(server.post(f"/api/tables/{table}/abort", {}, ada))
    await reached.wait()
    await socket.close()
    await eventually(lambda: not server.services.sockets.open)
    release.set()
    await abort
    await server.settle()
    assert await refusal(server.get(f"/api/tables/{table}")) == (404, "not_found")


async def test_a_game_that_is_over_at_its_setup_is_finished(server):
    game = await party(server, options={"moves": 0})
    assert (await server.get(f"{game.path}/record"))["result"]["winners"] == [0]


async def test_a_seat_that_a_bot_stands_in_for_pauses_nobody(server, monkeypatch):
    monkeypatch.setattr(server.runtime.boxes["cards"].rules, "absence", "pause")
    game = await party(server)
    await gone(game, 1)
    await server.advance(30)
    assert (await game.info())["paused"]
    assert not (await game.do(0, "stand-in", {"seat": 1}))["paused"]
    await server.advance(200)
    assert (await game.info())["status"] == "playing"


@pytest.mark.parametrize("policy", ["pause", "abort"])
async def test_who_has_resigned_may_go_without_disturbing_the_rest(server, monkeypatch, policy):
    monkeypatch.setattr(server.runtime.boxes["cards"].rules, "absence", policy)
    game = await party(server, 3)
    await game.do(1, "resign")
    await gone(game, 1)
    await server.advance(200)
    table = await game.info()
    assert (table["status"], table["paused"]) == ("playing", False)


@pytest.mark.parametrize("how", ["return", "claim"])
async def test_who_takes_a_seat_back_and_never_connects_is_absent(server, monkeypatch, how):
    monkeypatch.setattr(server.runtime.boxes["cards"].rules, "absence", "pause")
    game = await party(server)
    await gone(game, 1)
    code = await game.do(1, "handover", {"seat": 1})
    await server.post(
        f"{game.path}/{how}", code, game.players[1] if how == "return" else await server.player()
    )
    await server.advance(30)
    assert (await game.info())["seats"][1]["away"]
