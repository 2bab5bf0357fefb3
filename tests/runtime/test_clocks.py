import sqlite3
from contextlib import closing

import pytest

from tavola import Emote
from tavola.store import StoreError
from tests.support.local import eventually
from tests.support.playing import CARDS, LAY, emotes, news, notices, party, refusal

LONG = {"moves": 100}


async def moves_reach(socket, count):
    return await socket.until(lambda state: state["view"]["moves"] == count)


async def test_only_the_awaited_clock_runs_and_a_bank_gains_its_increment(server):
    game = await party(server, clock={"initial_s": 60, "increment_s": 5})
    await server.advance(20)
    assert (await game.move(0))["clocks"] == [45, 60]
    await server.advance(7)
    assert (await game.move(1))["clocks"] == [45, 58]


async def test_a_clock_counts_whole_turns_and_not_steps(server):
    game = await party(server, options={"steps": 2}, clock={"move_s": 30})
    await server.advance(20)
    assert (await game.move(0))["clocks"] == [10, 30]
    assert (await game.move(0))["clocks"] == [30, 30]


async def test_on_expiry_a_warning_has_come_and_a_bot_finishes_the_turn(server):
    game = await party(server, options={"steps": 3}, clock={"move_s": 30})
    await server.advance(29)
    assert emotes(await news(game.sockets[1])) == [(0, Emote.TIMER)]
    await server.advance(1)
    assert (await moves_reach(game.sockets[1], 3))["awaited"] == [1]
    assert notices(game.sockets[1]) == [("timed_out", 0)]


async def time_out(game, times):
    for _ in range(times):
        await game.server.advance(30)
        await game.sockets[1].until(lambda state: state["legal"] or state["result"])
        if not game.sockets[1].state["result"]:
            await game.move(1)


async def test_after_three_timeouts_a_bot_keeps_the_seat_until_its_owner_returns(server):
    game = await party(server, options=LONG, clock={"move_s": 30})
    await time_out(game, 3)
    await moves_reach(game.sockets[1], 7)
    assert (await game.info())["seats"][0]["stand_in"]
    assert not (await game.do(0, "return"))["seats"][0]["stand_in"]
    await game.move(1)
    await server.advance(29)
    assert (await game.info())["awaited"] == [0]


async def test_a_move_between_timeouts_starts_the_count_again(server):
    game = await party(server, options=LONG, clock={"move_s": 30})
    await time_out(game, 2)
    await game.move(0, 1)
    await time_out(game, 2)
    seat = (await game.info())["seats"][0]
    assert (seat["timeouts"], seat["stand_in"]) == (2, False)


async def test_three_timeouts_lose_a_rated_game(server):
    game = await party(server, options=LONG, clock={"move_s": 30}, rated=True)
    await time_out(game, 3)
    assert (await game.info())["result"]["winners"] == [1]


async def test_time_that_the_server_was_down_is_not_charged(server):
    game = await party(server, clock={"move_s": 30})
    await server.advance(10)
    await server.restart(down_s=3600)
    assert (await game.reconnect(0)).state["clocks"] == [20, 30]


async def test_a_clock_fires_for_a_table_that_has_left_memory(local):
    server = await local({"tables.evict_s": 5, "tables.grace_s": 5}, CARDS)
    game = await party(server, clock={"move_s": 100})
    for socket in game.sockets:
        await socket.close()
    await eventually(lambda: not server.services.sockets.open)
    await server.advance(10)
    assert not server.runtime.tables
    await server.advance(95)
    stored = server.runtime.journal.entries

    async def the_bot_has_moved():
        await server.advance(0.1)
        return server.runtime.journal.entries > stored or server.runtime.journal.entries >= 3

    await eventually(the_bot_has_moved)
    assert (await game.info())["seats"][0]["timeouts"] == 1


async def test_a_pause_stops_play_clocks_and_timers_and_all_are_told(server):
    game = await party(server, options={"timer_s": 20}, clock={"move_s": 30})
    await server.advance(10)
    await game.do(0, "pause")
    await game.sockets[1].next("state", lambda state: state["table"]["paused"])
    await server.advance(500)
    assert (await game.sockets[0].act(LAY))["message"] == "The game is paused."
    await game.do(0, "resume")
    state = await game.sockets[1].next("state", lambda state: not state["table"]["paused"])
    assert (state["clocks"], state["timers"]) == ([20, 30], {"bell": 10})


@pytest.mark.parametrize(
    "clock", [{}, {"move_s": -1}, {"move_s": 5, "initial_s": 5}, {"increment_s": 5}, {"move": 5}]
)
async def test_a_clock_that_makes_no_sense_is_refused(server, clock):
    assert await refusal(party(server, clock=clock)) == (400, "bad_request")


async def test_a_real_time_game_takes_no_clock(server):
    games = (await server.get("/api/games"))["games"]
    realtime = next(game["name"] for game in games if game["realtime"])
    request = server.table(realtime, [None, None], clock={"move_s": 5})
    assert await refusal(request) == (400, "bad_request")


async def test_a_step_before_each_timeout_does_not_start_the_count_again(server):
    game = await party(server, options=LONG | {"steps": 2}, clock={"move_s": 30})
    for turn in range(2):
        await game.move(0)
        await server.advance(30)
        await moves_reach(game.sockets[1], 4 * turn + 2)
        await game.move(1, 1)
    assert (await game.info())["seats"][0]["timeouts"] == 2


async def test_a_damaged_table_stops_no_other_tables_clock(server, caplog):
    damaged, sound = [await party(server, clock={"move_s": 30}) for _ in range(2)]
    await server.stop()
    with closing(sqlite3.connect(server.settings["db"])) as database, database:
        sql = "UPDATE tables SET header = x'7b', wake_at = -0.5 WHERE id = ?"
        database.execute(sql, (damaged.table,))
    await server.start()
    await eventually(lambda: sound.table in server.runtime.tables)
    assert damaged.table in caplog.text


async def test_time_in_which_no_move_could_be_stored_is_not_charged(server, monkeypatch):
    game = await party(server, clock={"move_s": 10})

    async def full_disk(*anything):
        raise StoreError("the disk is full")

    async def fail_to_save_the_time(*anything):
        beats.append(server.time.now())
        await full_disk()

    async def twelve_beats_have_failed():
        await server.advance(1)
        return len(beats) >= 12

    beats = []
    monkeypatch.setattr(server.runtime.store, "transact", fail_to_save_the_time)
    monkeypatch.setattr(server.runtime.store, "commit", full_disk)
    await eventually(twelve_beats_have_failed)
    monkeypatch.undo()
    assert (await game.reconnect(0)).state["clocks"][0] > 0
    assert (await game.info())["seats"][0]["timeouts"] == 0


async def test_a_clock_of_days_runs_while_nobody_is_there_and_across_a_restart(local):
    server, day = await local({"limits.ping_s": 0}, CARDS), 86400
    game = await party(server, options=LONG, clock={"move_s": 3 * day}, rated=True)
    await game.move(0)

    async def stay_away(seconds):
        for socket in game.sockets:
            await socket.close()
        await server.advance(200)
        assert not server.runtime.tables
        server.time.leap(seconds - 210)
        await server.advance(10)

    await stay_away(2 * day)
    await server.restart(down_s=5 * day)
    await game.reconnect(0)
    assert (await game.reconnect(1)).state["clocks"][1] == pytest.approx(day, abs=5)
    await stay_away(day - 60)
    assert (await game.info())["awaited"] == [1]
    await server.advance(61)

    async def a_bot_has_moved():
        await server.advance(0.1)
        return len(await server.runtime.store.fetch("SELECT 1 FROM entries")) == 4

    await eventually(a_bot_has_moved)
    assert notices(await game.reconnect(1, since=0)) == [("timed_out", 1)]
