"""Rounds at real tables: results, absence, time limits, corrections and repeated deals."""

import asyncio
import inspect
import os
import re

from tavola.community.tournaments import agenda, director
from tavola.store import StoreError
from tests.kit.games import NIM, PERFECT, tavola, write
from tests.support import cards
from tests.support.local import eventually
from tests.support.playing import CARDS, LAY, party, refusal
from tests.tournaments.cups import (
    cup,
    games_of,
    points,
    prize_standings,
    prize_standings_from_records,
)

LONG = {"moves": 100}
PRIZE = {"game": "watten", "preset": "prize"}


def results(info, number=1):
    return [game["result"] for game in games_of(info["rounds"][number - 1])]


async def test_prize_watten_scores_as_the_records_say(server):
    made = await cup(server, bots=4, **PRIZE, rounds=3, options={"target": 5})
    await made.do("start")
    info = await made.finished()
    assert [len(each["tables"]) for each in info["rounds"]] == [2, 2, 2]
    assert prize_standings(info) == await prize_standings_from_records(server, info)


async def test_a_table_knows_its_tournament_and_is_in_nobodys_hands(server):
    made = await cup(server, people=2, options=LONG)
    (table,) = (await made.do("start"))["rounds"][0]["tables"]
    path, ada, ben = f"/api/tables/{table}", *made.players.values()
    assert (await server.get(f"{made.path}/progress", ada))["your_tables"] == [table]
    info = await server.get(path, ada)
    assert (info["tournament"], info["undo"], info["rated"]) == (made.id, False, False)
    for what, who in (("abort", made.organiser), ("abort", ada), ("pause", ada)):
        assert await refusal(server.post(f"{path}/{what}", {}, who)) == (403, "forbidden")
    own_seat = {"seat": info["your_seat"]}
    assert await refusal(server.post(f"{path}/handover", own_seat, ada)) == (403, "forbidden")
    await server.post(f"{path}/resign", {}, ada)
    over = await made.finished()
    assert (points(over), results(over)[0]["how"]) == ({1: 0, 2: 1}, "resigned")
    await server.post(f"{path}/rematch", {}, ada)
    rematch = f"/api/tables/{(await server.post(f'{path}/rematch', {}, ben))['next']}"
    assert (await server.post(f"{rematch}/resign", {}, ben))["tournament"] is None
    await server.events_heard()
    assert await made.info() == over


async def test_those_who_do_not_come_forfeit_at_the_stated_time(server):
    made = await cup(server, people=4, rounds=1, options=LONG, no_show_s=120)
    await made.do("start")
    half_empty, empty = await made.round(1)
    absent, present = half_empty["entries"]
    socket = await server.connect(half_empty["table"], made.players[present])
    for _ in range(11):
        await server.advance(10)
    assert results(await made.info()) == [None, None]
    info = await made.finished(step_s=1)
    assert [(each["how"], each["winners"], each["forfeited"]) for each in results(info)] == [
        ("absent", [present], [absent]),
        ("absent", [], empty["entries"]),
    ]
    assert sum(points(info).values()) == 1
    assert (await socket.until(lambda state: state["result"]))["result"]["winners"] == [1]


async def test_a_short_round_does_not_give_a_draw_to_one_who_never_came(server):
    made = await cup(server, people=2, options=LONG, round_s=120)
    await made.do("start")
    (game,) = await made.round(1)
    absent, present = game["entries"]
    _socket = await server.connect(game["table"], made.players[present])
    assert points(await made.finished(step_s=5)) == {absent: 0, present: 1}


async def test_tournaments_that_only_wait_take_few_steps(server, monkeypatch):
    monkeypatch.setattr(agenda, "_WATCHED_IN_A_TICK", 1)
    pausing = await cup(server, bots=4, pause_s=3600)
    waiting = [await cup(server, people=2, no_show_s=3600) for _ in range(8)]
    for made in (pausing, *waiting):
        await made.do("start")
    await pausing.until(lambda info: info["rounds"][0]["over"])
    await server.advance(1)
    steps, step = [], director.Director._step

    def counted(self, state):
        steps.append(state.tournament.id)
        return step(self, state)

    monkeypatch.setattr(director.Director, "_step", counted)
    seconds = 0
    while len({*steps}) < len(waiting):
        await server.advance(1)
        seconds += 1
    assert pausing.id not in steps and len(steps) <= seconds


async def test_later_rounds_do_without_an_option_that_new_rules_have_dropped(local, tmp_path):
    server = await local({}, CARDS)
    made = await cup(server, bots=4, rounds=2, by_hand=True)
    unbegun = await cup(server, bots=4, players=4)
    await made.do("start")
    await made.until(lambda info: info["rounds"][0]["over"])
    newer = inspect.getsource(cards).replace("padding", "filler")
    newer = newer.replace("players = range(1, 5)", "players = range(1, 4)\n    version = 2")
    server.settings["games"] = [str(write(tmp_path / "newer.py", newer))]
    await server.restart()
    assert await refusal(unbegun.do("start")) == (400, "bad_request")
    await made.do("start")
    table = await server.get(f"/api/tables/{(await made.finished())['rounds'][1]['tables'][0]}")
    assert (table["version"], table["options"]["moves"]) == (2, 1)


async def test_one_who_came_and_went_forfeits_only_once_the_game_has_waited_for_them(server):
    made = await cup(server, people=2, options=LONG, no_show_s=60)
    await made.do("start")
    (game,) = await made.round(1)
    first, second = await made.connect(game)
    await first.act(LAY)
    await first.close()
    for _ in range(10):
        await server.advance(20)
    assert results(await made.info()) == [None]
    await second.act(LAY)
    assert results(await made.finished(step_s=10))[0]["forfeited"] == game["entries"][:1]


async def test_a_restart_charges_nobody_and_leaves_time_to_come_back(local):
    server = await local({"limits.ping_s": 0}, CARDS)
    made = await cup(server, people=2, options=LONG, no_show_s=60)
    await made.do("start")
    for _ in range(11):
        await server.advance(5)
    await server.restart(down_s=3600)
    for _ in range(5):
        await server.advance(5)
    first, _ = _sockets = await made.connect(*await made.round(1))
    for _ in range(5):
        await server.advance(30)
    assert (await first.act(LAY))["status"] == "playing"


async def test_a_win_by_the_bot_that_the_clock_called_in_does_not_count(server):
    made = await cup(server, people=1, bots=1, options={"moves": 1}, clock={"move_s": 5}, deals=2)
    await made.do("start")
    info = await made.finished(step_s=2)
    assert points(info) == {1: 0, 2: 2}
    assert "absent" in [each["how"] for each in results(info)]


async def test_two_rounds_missed_in_a_row_withdraw_an_entry_until_it_comes_back(server):
    made = await cup(server, people=1, bots=5, rounds=4, options={"moves": 2}, by_hand=True)
    for number in (1, 2, 3):
        await made.do("start")
        info = await made.until(lambda info: info["rounds"][-1]["over"], step_s=100)
        assert info["entries"][0]["state"] == ("in" if number == 1 else "withdrawn")
    assert all(1 not in each["entries"] for each in info["rounds"][2]["pairings"])
    await made.do("entries", {}, made.players[1])
    await made.do("start")
    assert any(1 in game["entries"] for game in await made.round(4))


async def test_a_withdrawal_in_mid_round_forfeits_and_nobody_has_two_byes(server):
    made = await cup(server, people=6, rounds=4)
    await made.do("start")
    left, *others = await made.round(1)
    leaver, stayer = left["entries"]
    await made.remove(leaver, made.players[leaver])
    for number in (1, 2, 3, 4):
        for game in others if number == 1 else await made.round(number):
            await made.play(game)
    info = await made.finished()
    assert results(info)[0]["winners"] == [stayer]
    pairings = [each["entries"] for its_round in info["rounds"] for each in its_round["pairings"]]
    byes = [each[0] for each in pairings if len(each) == 1]
    assert len(set(byes)) == len(byes) == 3
    assert (points(info)[leaver], sum(points(info).values())) == (0, len(pairings))


async def test_at_the_time_limit_the_score_so_far_decides_and_then_comes_a_pause(server):
    made = await cup(server, people=1, bots=3, **PRIZE, rounds=2, round_s=200, pause_s=600)
    await made.do("entries", {"bot": "random", "entry": 1})
    await made.do("start")
    (game,) = [each for each in await made.round(1) if 1 in each["entries"]]
    socket = await server.connect(game["table"], made.players[1])
    while not any((await socket.until(lambda state: state["legal"]))["view"]["scores"]):
        await socket.act(socket.state["legal"][0])
    scores = socket.state["view"]["scores"][:2]
    info = await made.until(lambda info: info["rounds"][0]["over"], step_s=20)
    (result,) = [g["result"] for g in games_of(info["rounds"][0]) if g["table"] == game["table"]]
    assert (result["how"], result["scores"], info["round"]) == ("stopped", scores, 1)
    assert sum(result["points"]) == sum(scores) + 3
    assert [game["entries"][scores.index(max(scores))]] == result["winners"] or len({*scores}) == 1
    assert 500 < info["next_round_in_s"] <= 600
    await made.until(lambda info: info["round"] == 2, step_s=100)


async def test_a_correction_shows_to_all_and_leaves_later_pairings_as_they_are(server):
    made = await cup(server, people=4, rounds=2)
    await made.do("start")
    wrong, other = await made.round(1)
    await made.play(wrong)
    await made.play(other)
    running, last = await made.round(2)
    was, should_be = wrong["entries"]
    stranger = {"table": wrong["table"], "winners": other["entries"][:1]}
    assert await refusal(made.do("results", stranger)) == (400, "bad_request")
    await made.do("results", {"table": wrong["table"], "winners": [should_be], "note": "Revoke"})
    info = await made.info()
    (correction,) = info["corrections"]
    assert (correction["before"]["winners"], correction["note"]) == ([was], "Revoke")
    assert (points(info)[was], points(info)[should_be]) == (0, 1)
    assert games_of(info["rounds"][1]) == [running, last]
    await made.do("results", {"table": running["table"], "winners": []})
    assert (await server.get(f"/api/tables/{running['table']}"))["status"] == "finished"
    await made.play(last)
    assert results(await made.finished(), 2)[0]["points"] == [0.5, 0.5]


async def test_a_knockout_replays_a_draw_and_cannot_change_who_has_played_on(server):
    made = await cup(server, people=4, format="knockout")
    await made.do("start")
    drawn, other = await made.round(1)
    for entry in drawn["entries"]:
        await server.post(f"/api/tables/{drawn['table']}/draw", {}, made.players[entry])
    await made.play(other)
    info = await made.until(lambda info: len(info["rounds"][0]["tables"]) == 3)
    decider = info["rounds"][0]["pairings"][0]["games"][1]
    assert decider["entries"] == drawn["entries"][::-1]
    await made.play(decider)
    (final,) = await made.round(2)
    assert sorted(final["entries"]) == sorted([decider["entries"][0], other["entries"][0]])
    overturned = {"table": other["table"], "winners": other["entries"][1:]}
    assert await refusal(made.do("results", overturned)) == (409, "conflict")
    await made.play(final)
    assert (await made.finished())["standings"][0]["entry"] == final["entries"][0]
    info = await made.do("results", {"table": final["table"], "winners": final["entries"][1:]})
    assert info["standings"][0]["entry"] == final["entries"][1]


async def test_at_a_table_of_three_the_game_goes_on_without_one_who_is_absent(server):
    made = await cup(server, people=1, bots=2, players=3, options={"moves": 7})
    await made.do("start")
    (result,) = results(await made.finished(step_s=50))
    assert (result["forfeited"], sum(result["points"])) == ([1], 1)


async def test_calling_it_off_stops_its_tables(server):
    made = await cup(server, people=4, rounds=3)
    await made.do("start")
    await made.do("abort")
    info = await made.until(lambda info: info["rounds"][0]["over"])
    assert (info["status"], info["called_off"], info["round"]) == ("finished", True, 1)
    assert [each["how"] for each in results(info)] == ["stopped", "stopped"]


async def test_a_repeated_deal_stays_secret_until_all_its_tables_are_over(server):
    made = await cup(server, people=2, mirrored=True, deals=2)
    assert await refusal(made.enter("A person")) == (403, "forbidden")
    await made.do("start")
    one, other = await made.round(1)
    assert one["entries"] == other["entries"][::-1]
    hands = [[s.state["view"]["hand"] for s in await made.connect(g)] for g in (one, other)]
    assert hands[0] == hands[1]
    await made.play(one)
    await server.events_heard()
    await server.restart()
    for what in ("record", "replay", "replay?seat=1"):
        assert await refusal(server.get(f"/api/tables/{one['table']}/{what}")) == (409, "conflict")
    await made.play(other)
    seeds = [(await server.get(f"/api/tables/{g['table']}/record"))["seed"] for g in (one, other)]
    assert seeds[0] == seeds[1]
    info = await made.until(lambda info: len(info["rounds"][0]["tables"]) == 4)
    tables = [await server.get(f"/api/tables/{each}") for each in info["rounds"][0]["tables"]]
    hashes = [table["seed_hash"] for table in tables]
    assert hashes[0] == hashes[1] != hashes[2] == hashes[3]


async def test_a_round_that_was_half_seated_is_seated_once_after_a_restart(server, monkeypatch):
    made, create = await cup(server, people=6), server.runtime.create

    async def fail_after_storing(*arguments):
        await create(*arguments)
        raise StoreError("planted")

    monkeypatch.setattr(server.runtime, "create", fail_after_storing)
    before = (await made.do("start"))["rounds"][0]
    await server.restart()
    assert len(before["tables"]) < 3
    assert [g["entries"] for g in await made.round(1)] == [p["entries"] for p in before["pairings"]]
    assert len(await server.runtime.store.fetch("SELECT 1 FROM tables")) == 3


async def test_a_large_field_is_paired_in_another_process_while_tables_go_on(server, monkeypatch):
    workers, may_pair, run = [], asyncio.Event(), director.Worker.run
    loop = asyncio.get_running_loop()

    def held_up(worker, job):
        workers.append(run(worker, os.getpid))
        asyncio.run_coroutine_threadsafe(may_pair.wait(), loop).result()
        return run(worker, job)

    monkeypatch.setattr(director.Worker, "run", held_up)
    made, game = await cup(server, bots=66, rounds=1), await party(server)
    starting = asyncio.create_task(made.do("start"))
    await eventually(lambda: workers)
    await game.finish()
    may_pair.set()
    await starting
    assert sum(points(await made.finished()).values()) == 33
    assert workers != [os.getpid()]


async def test_the_command_plays_every_round(local, tmp_path):
    file = write(tmp_path / "contest.py", NIM + PERFECT)
    server = await local({}, file, CARDS)
    nim = await cup(server, bots=2, game="nim", format="round_robin", mirrored=True)
    pairs = await cup(server, bots=1, players=4, options={"teams": True})
    for made, bot, games, entries in ((nim, file, 4, 3), (pairs, "random", 1, 2)):
        join = "--join", f"{server.url}/tournaments/{made.id}", "--name", "Mine"
        running = asyncio.create_task(asyncio.to_thread(tavola, "bot", bot, *join))
        await made.until(lambda info: len(info["entries"]) == entries)  # noqa: B023
        await made.until(lambda info: len(info["entries"][-1]["members"]) == info["side_size"])
        await made.do("start")
        ran = await running
        assert ran.exit_code == 0, ran.output
        assert len(re.findall("(Won|Lost): ", ran.output)) == games
        assert re.search(rf"Place \d of {entries}, with \d points", ran.output)
    assert "as Mine & Mine" in ran.output
