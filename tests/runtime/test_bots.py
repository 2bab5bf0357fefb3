"""Slow, hanging and greedy bots, and tables that move while a bot thinks."""

import asyncio
import sys
from pathlib import Path

import psutil
import pytest

from tavola.runtime import bot_pool
from tests.support.local import eventually
from tests.support.playing import CARDS, news

ROUNDS = Path(__file__).with_name("rounds.py")


def pick(number):
    return {"type": "pick", "number": number}


class SlowBot:
    def __init__(self, folder):
        self.folder = folder

    async def is_asked(self, number):
        await eventually((self.folder / f"asked {number}").exists)

    def answers(self, *numbers):
        for number in numbers:
            (self.folder / f"answer {number}").touch()


@pytest.fixture
def slow(tmp_path, monkeypatch):
    monkeypatch.setenv("SLOW_BOT", str(tmp_path))
    return SlowBot(tmp_path)


@pytest.fixture
async def server(local, slow):
    return await local({"bots.processes": 1, "bots.memory_mb": 300}, ROUNDS, CARDS)


async def against_slow_bot(server, slow, game="rounds", **options):
    ada = await server.player()
    table = await server.table(game, [ada, "slow"], options=options)
    socket = await server.connect(table, ada)
    await server.advance(0.1)
    await slow.is_asked(1)
    return ada, table, socket


async def bots_pick(server, table):
    """The round in which the bot in seat 1 first picks, and its number."""
    game = server.runtime.tables[table].table.match.game

    def first_pick():
        rounds = enumerate([*game.past, game.picks], 1)
        return next(((number, picks[1]) for number, picks in rounds if picks[1] is not None), None)

    return await eventually(first_pick)


@pytest.mark.parametrize("shows", [True, False])
async def test_an_answer_to_a_round_that_timed_out_is_not_played_in_the_next(server, slow, shows):
    _, table, _ = await against_slow_bot(server, slow, round_s=10, shows=shows)
    await server.advance(10)
    slow.answers(1, 2)
    assert await bots_pick(server, table) == (2, 2)


@pytest.mark.parametrize("sit_out", [False, True])
async def test_nor_is_an_answer_to_a_round_that_another_player_ended(server, slow, sit_out):
    _, table, socket = await against_slow_bot(server, slow)
    await socket.act({"type": "hurry", "sit_out": sit_out})
    slow.answers(1, 2)
    assert await bots_pick(server, table) == (2, 2)


async def test_nor_is_an_answer_that_waited_out_the_bots_pause(local):
    server = await local({"bots.pause_s": 5}, ROUNDS)
    ada = await server.player()
    socket = await server.connect(await server.table("rounds", [ada, "quick"]), ada)
    await eventually(lambda: not server.runtime.bots.thinking)
    await socket.act({"type": "hurry"})
    await server.time.advance(5)
    assert server.runtime.bots.thinking == 1
    await socket.until(lambda state: state["view"]["picked"][1])


async def test_another_players_sealed_move_leaves_the_answer_standing(server, slow):
    _, table, socket = await against_slow_bot(server, slow, round_s=10)
    await socket.act(pick(3))
    slow.answers(1)
    assert await bots_pick(server, table) == (1, 1)


async def test_so_do_changes_of_mind_that_the_bot_cannot_see(server, slow):
    _, table, socket = await against_slow_bot(server, slow, shows=False, may_change=True)
    for number in range(70):
        await socket.act(pick(number % 5))
    slow.answers(1)
    assert await bots_pick(server, table) == (1, 1)


async def test_in_real_time_an_answer_stands_while_it_is_allowed(local, slow, tmp_path):
    racing = tmp_path / "racing.py"
    racing.write_text(
        ROUNDS.read_text().replace("    actions =", "    realtime = True\n    actions =")
    )
    server = await local({}, racing)
    _, table, socket = await against_slow_bot(server, slow)
    await socket.act({"type": "hurry"})
    slow.answers(1)
    assert await bots_pick(server, table) == (2, 1)


@pytest.mark.parametrize("fails", [False, True])
@pytest.mark.parametrize("what", ["pause", "abort", "set aside"])
async def test_a_bot_that_answers_a_stopped_table_changes_nothing(local, slow, what, fails):
    server = await local({"tables.entries": 2 if what == "set aside" else 0}, ROUNDS)
    ada, table, socket = await against_slow_bot(server, slow)
    if what == "set aside":
        await socket.act(pick(0))
    else:
        await server.post(f"/api/tables/{table}/{what}", {}, ada)
    await news(socket)
    if fails:
        (slow.folder / "fail").touch()
    slow.answers(1)
    await eventually(lambda: not server.runtime.tables[table].thinking)
    assert await news(socket) == []


async def has_moved(server, table):
    async def moved():
        return (await server.get(f"/api/tables/{table}"))["seq"] > 1

    await eventually(moved)


async def test_tables_with_a_hanging_bot_hold_up_no_other_bot(server, slow):
    for _ in range(6):
        await server.table("rounds", ["slow"])
    await slow.is_asked(1)
    for game, bot in [("cards", "pondering"), ("rounds", "quick")]:
        async with asyncio.timeout(25):  # sooner than any hanging bot is given up
            await has_moved(server, await server.table(game, [bot]))
    assert server.runtime.faults == 0


async def test_a_bot_that_hangs_at_one_table_still_plays_at_another(server, slow):
    await server.table("rounds", ["slow"])
    await slow.is_asked(1)
    slow.answers(2)
    await has_moved(server, await server.table("rounds", ["slow"]))
    assert server.runtime.faults == 0


async def test_a_hanging_bot_has_few_processes_and_is_given_up(server, monkeypatch, caplog):
    monkeypatch.setattr(bot_pool, "_LATE_S", 0)
    monkeypatch.setattr(bot_pool, "_GIVE_UP_S", 0.5)
    others, counts = set(psutil.Process().children()), []
    tables = [await server.table("rounds", ["slow"]) for _ in range(6)]

    def all_given_up():
        counts.append(len(set(psutil.Process().children()) - others))
        return all(table in caplog.text for table in tables)

    await eventually(all_given_up)
    assert max(counts) <= 3
    assert "it had not answered 0.5 s past its budget" in caplog.text
    for table in tables:
        await has_moved(server, table)  # at random


async def test_a_process_that_is_idle_ends(server, monkeypatch):
    monkeypatch.setattr(bot_pool, "_IDLE_S", 0.1)
    others = set(psutil.Process().children())
    await has_moved(server, await server.table("rounds", ["quick"]))
    await eventually(lambda: set(psutil.Process().children()) <= others)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_bot_that_takes_too_much_memory_is_a_fault_of_its_table(server, caplog):
    greedy = await server.table("rounds", ["greedy"], options={"round_s": 10})
    await has_moved(server, greedy)  # at random
    await eventually(lambda: not server.runtime.tables[greedy].thinking)
    assert f"failed at table {greedy}" in caplog.text
    assert "it needs over 300 MB (the setting `bots.memory_mb`)" in caplog.text
    modest = await server.table("rounds", [await server.player(), "greedy"])
    assert await bots_pick(server, modest) == (1, 4)
    assert modest not in caplog.text


async def test_numpy_and_threads_fit_in_a_small_limit(server):
    pytest.importorskip("numpy")
    table = await server.table("rounds", [await server.player(), "numeric"])
    assert await bots_pick(server, table) == (1, 3)
    assert server.runtime.faults == 0


async def test_a_bot_that_can_only_decline_takes_as_long_as_one_that_thinks(local):
    settings = {"bots.pause_s": 2, "bots.think_s": 5}
    server = await local(settings, Path(__file__).with_name("guard.py"))
    watcher = await server.connect(await server.table("guard", ["random", "mcts"]))
    await server.advance(0)
    await eventually(lambda: not server.runtime.bots.thinking)
    await server.advance(5)
    assert await news(watcher) == []
    await server.advance(0.3)
    assert (await watcher.next())["seq"] == 2
