"""A game that never ends stops at a stated limit, as a fault of its own table."""

from pathlib import Path

import pytest

from tests.support.local import eventually
from tests.support.playing import CARDS, party

ENDLESS = Path(__file__).with_name("endless.py")
LIMIT = "tables.entries_without_players"
STEP = {"type": "step"}
DRIVERS = pytest.mark.parametrize("driver", ["timer", "bots"])


async def endless_table(server, driver):
    """Nobody connects to it."""
    ada = await server.player()
    seats = [ada] if driver == "timer" else ["random", "random"]
    return ada, await server.table("endless", seats, ada, options={"ticks": driver == "timer"})


async def set_aside(server, table):
    async def info_once_set_aside():
        info = await server.get(f"/api/tables/{table}")
        return info["set_aside"] and info

    return await eventually(info_once_set_aside)


async def stored_entries(server, table):
    await server.settle()
    sql = "SELECT count(*) FROM entries WHERE table_id = $1"
    return (await server.runtime.store.fetch(sql, table))[0][0]


@DRIVERS
async def test_it_stops_stays_quiet_and_goes_on_if_the_limit_is_raised(local, driver, caplog):
    server = await local({LIMIT: 250}, ENDLESS)
    _, table = await endless_table(server, driver)
    why = (await set_aside(server, table))["set_aside"]
    assert why.startswith("This game made 250 log entries with no player's move")
    assert f"endless (rules version 1) failed at table {table}" in caplog.text
    await server.advance(100)
    assert await stored_entries(server, table) == 250

    await server.restart()
    await server.advance(5)
    assert (await set_aside(server, table))["set_aside"] == why
    assert await stored_entries(server, table) == 250

    server.settings[LIMIT] = 300
    await server.restart()
    assert "300 log entries" in (await set_aside(server, table))["set_aside"]
    assert await stored_entries(server, table) == 300


@DRIVERS
async def test_it_can_be_called_off(local, driver):
    server = await local({LIMIT: 20}, ENDLESS)
    ada, table = await endless_table(server, driver)
    await set_aside(server, table)
    await server.post(f"/api/tables/{table}/abort", {}, ada)
    await server.restart()
    info = await server.get(f"/api/tables/{table}")
    assert (info["status"], info["result"]["winners"]) == ("finished", [])
    assert await stored_entries(server, table) == 21


async def test_a_players_moves_count_only_towards_the_whole_logs_limit(local):
    server = await local({LIMIT: 5, "tables.entries": 30}, ENDLESS)
    ada = await server.player()
    table = await server.table("endless", [ada, "random"])
    socket = await server.connect(table, ada)
    for _ in range(15):
        await socket.until(lambda state: state["legal"])
        assert (await socket.act(STEP))["type"] == "state"
    assert "reached 30 log entries" in (await set_aside(server, table))["set_aside"]
    assert (await socket.act(STEP))["code"] == "rules_fault"


@DRIVERS
async def test_another_table_plays_while_it_runs(local, driver):
    server = await local({LIMIT: 0}, ENDLESS, CARDS)
    other = await party(server, 2)
    _, table = await endless_table(server, driver)
    running = server.runtime.tables[table].table
    began = running.seq
    await other.finish()
    assert began < running.seq
    assert running.is_playing
