"""A game's code that never returns costs its own table, and no other."""

import asyncio
import inspect
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tavola.runtime.watchdog import Reading, Watchdog
from tavola.table.effects import Stuck
from tests.runtime import looping
from tests.support.local import eventually
from tests.support.playing import CARDS, party, refusal
from tests.support.server import Refused

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")

STEP = {"type": "step"}
SOURCE = Path(looping.__file__).read_text()
ENDLESS_LINE = 1 + SOURCE[: SOURCE.index("# the endless line")].count("\n")


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("HANGING", str(tmp_path / "hanging"))
    (file := tmp_path / "looping.py").write_text(SOURCE)
    return file


@pytest.fixture
async def server(serve, game):
    return await serve({"watchdog_s": 0.4}, "--game", game, "--game", CARDS)


async def play(server, steps, **options):
    """A table for one, and its socket, with the last of the steps sent but not answered."""
    ada = await server.player()
    table = await server.table("looping", [ada], options=options)
    socket = await server.connect(table, ada)
    for _ in range(steps - 1):
        await socket.act(STEP)
    await socket.send(type="act", id="last", action=STEP)
    return table, socket


async def set_aside(server, table):
    async def info_once_set_aside():
        info = await server.get(f"/api/tables/{table}")
        return info["set_aside"] and info

    info = await eventually(info_once_set_aside)
    assert info["set_aside"] == "The game's code got stuck at this table."
    return info


def log_of(server, table):
    (line,) = [line for line in server.log.splitlines() if table in line and "Stuck" in line]
    return line


async def test_a_stuck_table_is_named_and_set_aside_while_another_plays_on(server, game):
    other = await party(server, 1, {"moves": 100})
    stuck = {}
    for where, steps, seq in [("apply", 1, 1), ("view", 1, 1), ("legal", 1, 1), ("on_timer", 1, 2)]:
        table, socket = await play(server, steps, where=where)
        assert (await socket.next("error"))["code"] == "rules_fault"
        stuck[table] = info = await set_aside(server, table)
        assert (info["status"], info["seq"]) == ("playing", seq)
        line = log_of(server, table)
        assert "looping (rules version 1)" in line
        assert f"in {where}" in line
        assert any(f"{game}:{ENDLESS_LINE + more}: hang has not" in line for more in (0, 1))
        await other.move(0)

    assert await server.stop() == 0
    game.with_name("hanging").unlink()
    await server.start()
    for table, before in stuck.items():
        assert (await server.connect(table)).state["seq"] == before["seq"]
        await set_aside(server, table)
    assert not game.with_name("hanging").exists()

    await server.stop()
    game.write_text(SOURCE.replace("hang(self.options.how)", "pass"))
    await server.start()
    for table in stuck:
        assert (await server.get(f"/api/tables/{table}"))["set_aside"] is None


async def test_the_move_that_got_stuck_is_refused(server):
    _, socket = await play(server, 1, where="apply")
    assert (await socket.next("error", lambda error: error.get("id")))["id"] == "last"


async def test_a_game_whose_last_position_cannot_be_shown_is_not_finished(server):
    table, _ = await play(server, 2, where="last view")
    info = await set_aside(server, table)
    assert (info["status"], info["seq"], info["result"]) == ("playing", 2, None)


async def test_a_table_that_is_stuck_at_its_start_has_not_begun(server):
    for where in ("setup", "first view"):
        ada = await server.player()
        table = await server.table("looping", [None], ada, options={"where": where})
        socket = await server.connect(table, ada)
        sitting = server.post(f"/api/tables/{table}/seats", {"seat": 0}, ada)
        assert (await refusal(sitting))[1] == "rules_fault"
        assert (await set_aside(server, table))["status"] == "waiting"
        await server.post(f"/api/tables/{table}/abort", {}, ada)
        await socket.close()


async def test_sleeping_reading_and_catching_everything_are_stuck_too(server):
    for how in ("sleep", "nap", "read", "catch"):
        table, _ = await play(server, 1, where="apply", how=how)
        await set_aside(server, table)


async def test_a_bots_turn_can_be_stuck(server):
    for bot, where in [("hasty", ""), ("random", "samples")]:
        ada = await server.player()
        table = await server.table("looping", [None], ada, options={"where": where})
        with suppress(Refused):  # if the bot is stuck before its seat is stored
            await server.post(f"/api/tables/{table}/seats", {"bot": bot}, ada)
        await set_aside(server, table)
        assert f"in {where or 'choose'}" in log_of(server, table)


async def test_options_that_cannot_be_checked_make_no_table(server, game):
    making = server.table("looping", [None], options={"where": "check_options"})
    assert await refusal(making) == (500, "internal")
    assert f"{game}:" in server.log
    assert "in check_options" in server.log
    await server.table("looping", [None])


async def test_a_replay_that_is_stuck_is_refused(server):
    table, socket = await play(server, 2, where="spectator's view")
    await socket.until(lambda state: state["result"])
    assert (await refusal(server.get(f"/api/tables/{table}/replay")))[1] == "rules_fault"
    assert "looping failed to replay" in log_of(server, table)


@pytest.mark.parametrize("steps", [1, 2], ids=["unfinished", "finished"])
async def test_an_edit_that_hangs_a_stored_table_is_run_at_one_start_only(server, game, steps):
    table, socket = await play(server, steps)
    await socket.until(lambda state: state["view"] == steps)
    await server.stop()
    game.write_text(SOURCE.replace('self.hang_in("apply")', "hang()"))
    await server.start()
    await eventually(lambda: f"looping table {table} is set aside" in server.log)
    assert f"looping is stuck at table {table}" in server.log
    await server.stop()
    game.with_name("hanging").unlink()
    await server.start()
    await set_aside(server, table)
    assert not game.with_name("hanging").exists()


async def test_a_server_that_is_stuck_still_stops_and_remembers_why(server, game):
    table, _ = await play(server, 1, where="on_timer")
    await eventually(game.with_name("hanging").exists)
    assert await server.stop(signal.SIGTERM) == 0
    game.with_name("hanging").unlink()
    await server.start()
    await set_aside(server, table)
    assert not game.with_name("hanging").exists()


async def test_a_loop_that_cannot_be_interrupted_ends_the_server_and_is_named(serve, game):
    server = await serve({"watchdog_s": 0.1}, "--game", game)
    await play(server, 1, where="apply", how="native")
    assert await asyncio.wait_for(server.process.wait(), 60) == -signal.SIGPROF
    assert f'File "{game}", line' in server.log


class Ticks:
    """A watchdog with a limit of 20 s, and so a tick each second, on made-up clocks."""

    def __init__(self):
        self.watchdog, self.now = Watchdog(20), Reading()

    def __call__(self, count, wall_s=1.0, processor_s=0.0, preemptions=0):
        for _ in range(count):
            steps = wall_s, processor_s, preemptions
            self.now = Reading(*(a + b for a, b in zip(self.now, steps, strict=True)))
            self.watchdog.tick(inspect.currentframe(), self.now)


def inside_a_game(monkeypatch, work):
    monkeypatch.setattr(looping, "hang", lambda how: work())
    looping.Looping(looping.LoopingOptions("view"), 1).view(0)


@pytest.mark.parametrize(
    "tick",
    [{"processor_s": 0.01, "preemptions": 1}, {"wall_s": 600}],
    ids=["busy machine", "frozen machine"],
)
def test_time_that_the_machine_took_is_not_held_against_a_game(monkeypatch, tick):
    ticks = Ticks()
    inside_a_game(monkeypatch, lambda: ticks(1000, **tick))
    with pytest.raises(Stuck):
        inside_a_game(monkeypatch, lambda: ticks(45, processor_s=0.5, preemptions=1))


def test_only_one_long_call_is_stuck_and_the_same_again_is_caught_sooner(monkeypatch):
    ticks = Ticks()
    ticks(100)
    for _ in range(10):
        inside_a_game(monkeypatch, lambda: ticks(20))
    for count in (21, 3):
        with pytest.raises(Stuck, match=r"looping\.py:\d+: Looping\.hang_in"):
            inside_a_game(monkeypatch, lambda count=count: ticks(count))


def test_a_games_file_that_started_the_server_is_not_stuck(monkeypatch):
    inside_a_game(monkeypatch, lambda: Ticks()(100))
    ticks = Ticks()
    with pytest.raises(Stuck):
        inside_a_game(monkeypatch, lambda: ticks(100))
