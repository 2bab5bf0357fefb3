import asyncio

import pytest

from tests.support.local import eventually
from tests.support.playing import party, refusal


async def leaders(server):
    await server.events_heard()
    return (await server.get("/api/leaderboard?game=cards"))["players"]


async def test_the_end_of_a_rated_game_changes_ratings_by_itself(server):
    game = await party(server, rated=True)
    await game.finish()

    async def rating():
        return (await server.get("/api/me", game.players[1]))["ratings"]

    (own,) = await eventually(rating)
    assert (own["game"], own["games"]) == ("cards", 1)
    winner, loser = await leaders(server)
    assert (winner["name"], winner["rating"]) == ("Player 1", own["rating"])
    assert winner["rating"] > 1000 > loser["rating"]


async def test_partners_rise_and_fall_together(server):
    await (await party(server, 4, {"teams": True}, rated=True)).finish()
    rating = {leader["name"][-1]: leader["rating"] for leader in await leaders(server)}
    assert rating["1"] == rating["3"] > rating["0"] == rating["2"]


async def test_who_resigns_ranks_below_who_merely_loses(server):
    game = await party(server, 3, {"moves": 1}, rated=True)
    await game.do(1, "resign")
    await game.finish()
    assert [leader["name"][-1] for leader in await leaders(server)] == ["0", "2", "1"]


async def test_racing_raters_and_later_saves_count_each_table_once(server):
    players = [await server.player(name) for name in ("Ada", "Ben")]
    games = [await party(server, players=players, rated=True) for _ in range(5)]
    for _ in range(3):
        server.runtime.spawn(server.runtime.listeners.run())
    await asyncio.gather(*(game.do(0, "resign") for game in games))
    await server.events_heard()
    await games[0].do(0, "rematch")
    await server.restart()
    assert [leader["games"] for leader in await leaders(server)] == [5, 5]


async def test_unrated_tables_change_nothing(server):
    await (await party(server)).finish()
    assert await leaders(server) == []


async def test_no_bot_sits_at_a_rated_table_and_no_legacy_table_is_rated(server):
    assert await refusal(server.table("cards", ["random", None], rated=True)) == (409, "conflict")
    games = (await server.get("/api/games"))["games"]
    legacy = next(game["name"] for game in games if game["legacy"])
    request = server.table(legacy, [None, None], rated=True, legacy=True)
    assert await refusal(request) == (400, "bad_request")


async def test_my_tables_lead_with_those_that_await_me_even_out_of_memory(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    mine, done, theirs = [await party(server, players=[ben, ada]) for _ in range(3)]
    await mine.move(0)
    await done.finish()
    for restart in (False, True):
        if restart:
            await server.restart()
        tables = (await server.get("/api/me/tables", ada))["tables"]
        assert [table["id"] for table in tables] == [mine.table, theirs.table, done.table]


async def test_my_tables_know_whose_move_it_is_before_a_restart_has_loaded_any(server, monkeypatch):
    game = await party(server)
    await game.move(0)
    monkeypatch.setattr(type(server.runtime), "_keep_time", lambda host: asyncio.sleep(0))
    await server.restart()
    assert not server.runtime.tables
    (table,) = (await server.get("/api/me/tables", game.players[1]))["tables"]
    assert table["awaited"] == [1]


async def test_a_rated_game_cannot_be_left_unfinished_for_ever(server):
    game = await party(server, rated=True)
    assert (await game.info())["clock"] == {"move_s": 3 * 86400}


@pytest.mark.parametrize("clock", [{"move_s": 0.01}, {"initial_s": 2, "increment_s": 1}])
async def test_a_rated_clock_that_nobody_could_keep_is_refused(server, clock):
    assert await refusal(party(server, rated=True, clock=clock)) == (400, "bad_request")


async def both_leave(game):
    for socket in game.sockets:
        await socket.close()
    await eventually(lambda: not game.server.services.sockets.open)


@pytest.mark.parametrize("policy", ["tell", "skip", "pause", "stand_in"])
async def test_leaving_does_not_stop_a_rated_clock(server, monkeypatch, policy):
    monkeypatch.setattr(server.runtime.boxes["cards"].rules, "absence", policy)
    game = await party(server, rated=True, clock={"move_s": 100})
    await both_leave(game)
    await server.advance(50)
    state = (await game.reconnect(0)).state
    assert (state["seq"], state["clocks"]) == (1, [50, 100])


@pytest.mark.parametrize("underway", [False, True])
async def test_a_rated_real_time_game_that_all_leave_ends_unrated(server, monkeypatch, underway):
    rules = server.runtime.boxes["cards"].rules
    monkeypatch.setattr(rules, "realtime", True)
    monkeypatch.setattr(rules, "underway", lambda game: underway)
    game = await party(server, rated=True)
    await both_leave(game)
    await server.advance(151)
    assert (await game.info())["result"]["reason"] == ("forfeit" if underway else "aborted")
    assert await leaders(server) == []


async def test_resigning_while_players_still_prepare_costs_no_rating(server, monkeypatch):
    monkeypatch.setattr(server.runtime.boxes["cards"].rules, "underway", lambda game: False)
    game = await party(server, rated=True)
    await game.do(0, "resign")
    assert (await game.info())["result"]["reason"] == "aborted"
    assert await leaders(server) == []


@pytest.mark.parametrize("restart", [False, True])
async def test_a_wish_for_a_rated_rematch_goes_with_its_player(server, restart):
    game = await party(server, rated=True)
    await game.finish()
    await game.do(0, "rematch")
    await (server.restart() if restart else both_leave(game))
    assert (await game.do(1, "rematch"))["next"] is None
