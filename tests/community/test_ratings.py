import asyncio

import msgspec
import pytest

from tavola.store import ratings
from tests.community.test_matchmaking import rated
from tests.support.local import eventually
from tests.support.playing import LAY, party, refusal


async def leaders(server):
    """Everyone with a rating, however few they have met."""
    await server.events_heard()
    return msgspec.to_builtins(await ratings.best(server.runtime.store, "cards", 0, 100))


async def rating_of(server, player):
    await server.events_heard()
    return next(iter((await server.get("/api/me", player))["ratings"]), None)


async def win(server, *players):
    """Everyone moves once, and the first wins."""
    seated = players[::-1]
    await (await party(server, players=seated, options={"moves": len(seated)}, rated=True)).finish()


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
    game = await party(server, 3, {"moves": 4}, rated=True)
    await game.move(0, 1, 2)
    await game.do(1, "resign")
    await game.finish()
    assert [leader["name"][-1] for leader in await leaders(server)] == ["0", "2", "1"]


@pytest.mark.parametrize("size", [2, 3, 4])
async def test_those_in_last_place_lose_rating(server, size):
    players = [await server.player() for _ in range(size)]
    await win(server, *players)
    winner, *losers = [(await rating_of(server, player))["rating"] for player in players]
    assert winner > 1000 > max(losers)


async def test_sharing_last_place_with_champions_gains_nothing(server):
    newcomer = await server.player()
    await win(server, *[await rated(server, 2200) for _ in range(3)], newcomer)
    assert (await rating_of(server, newcomer))["rating"] <= 1000


async def test_nobody_gains_by_resigning_even_after_others_have(server):
    players = [await server.player() for _ in range(2)] + [await rated(server, 2200) for _ in "ab"]
    game = await party(server, 4, {"moves": 99, "at_once": True}, players, rated=True)
    await game.move(0, 1, 2, 3)
    for seat in (0, 1, 2):
        await game.do(seat, "resign")
    await game.finish()
    after = [(await rating_of(server, player))["rating"] for player in players]
    assert max(after[:2]) <= 1000
    assert after[2] <= 2200 < after[3]


async def test_a_win_over_someone_who_never_moved_gains_nothing(server):
    game = await party(server, rated=True)
    await game.move(0)
    await game.do(1, "resign")
    assert await rating_of(server, game.players[0]) is None
    assert (await rating_of(server, game.players[1]))["rating"] < 1000


async def test_a_third_player_who_never_moved_adds_nothing_to_a_win(server):
    game = await party(server, 3, {"moves": 2, "at_once": True}, rated=True)
    await game.move(1, 0)
    ada = await server.player()
    await win(server, ada, await server.player())
    assert await rating_of(server, game.players[0]) == await rating_of(server, ada)


async def test_a_game_that_ends_before_a_player_has_come_is_not_rated(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    table = await server.table("cards", [ada, ben], options={"moves": 1}, rated=True)
    assert (await (await server.connect(table, ada)).act(LAY))["result"]["winners"] == [0]
    assert await leaders(server) == []


async def test_the_leaderboard_takes_three_different_opponents(server):
    ada, ben, cleo, dora = [await server.player(name) for name in ("Ada", "Ben", "Cleo", "Dora")]
    seen = []
    for opponent in (ben, ben, cleo, dora):
        await win(server, ada, opponent)
        needed = (await rating_of(server, ada))["opponents_needed"]
        board = (await server.get("/api/leaderboard?game=cards"))["players"]
        seen.append((needed, [leader["name"] for leader in board]))
    assert seen == [(2, []), (2, []), (1, []), (0, ["Ada"])]


async def test_a_partner_is_no_opponent(server):
    game = await party(server, 4, {"teams": True}, rated=True)
    await game.finish()
    assert (await rating_of(server, game.players[0]))["opponents_needed"] == 1


async def test_racing_raters_and_later_saves_count_each_table_once(server):
    players = [await server.player(name) for name in ("Ada", "Ben")]
    games = [await party(server, players=players, rated=True) for _ in range(5)]
    for _ in range(3):
        server.runtime.spawn(server.runtime.listeners.run())
    await asyncio.gather(*(game.finish() for game in games))
    await games[0].do(0, "rematch")
    await server.events_heard()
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
    monkeypatch.setattr(type(server.runtime.router), "_keep_time", lambda _: asyncio.sleep(0))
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
