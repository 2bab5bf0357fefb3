"""That the benchmarks run, and refuse a run that proves nothing. No speed is asserted here."""

import importlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.browser import require

BENCH = Path(__file__).parents[2] / "bench"
TINY = "--json --rounds 1 --tables 3 --warm-up 2 --seconds 0.1"


def last_line_of(script, flags):
    command = [sys.executable, BENCH / script, *flags.split()]
    return json.loads(subprocess.check_output(command, text=True).splitlines()[-1])


@pytest.fixture
def bench(monkeypatch):
    """Imports a module as the scripts there do."""
    monkeypatch.syspath_prepend(BENCH)
    return importlib.import_module


def test_a_tiny_comparison_makes_moves_on_tavola_and_the_relay():
    found = last_line_of("compare.py", f"{TINY} --only tavola relay")
    assert set(found["us_per_move"]) == {"tavola", "relay"}
    assert all(figures["moves_per_s"] > 0 for figures in found["busy"].values())


def test_a_tiny_comparison_makes_moves_on_the_peers():
    require((BENCH / "node_modules").exists(), "boardgame.io (npm ci --prefix bench)")
    peers = "boardgameio colyseus_at_once colyseus_timed colyseus_messages"
    found = last_line_of("compare.py", f"{TINY} --only {peers}")
    assert set(found["us_per_move"]) == {"boardgameio", "colyseus", "colyseus_messages"}
    assert all(figures["moves_per_s"] > 0 for figures in found["busy"].values())


def test_tiny_scenarios_run():
    found = last_line_of("scale.py", "--size 0.01 --only crowd spectators long_game")
    assert found["crowd"]["sockets"] == 150
    assert found["spectators"]["views_per_move"] == 1
    assert found["long_game"]["late"]["move"] == 1000


def test_hearts_is_measured_beside_watten():
    found = last_line_of("parts_cost.py", "--rounds 1 --tables 1")
    assert found["us_per_move"].keys() == {"hearts", "watten"}


def test_a_tiny_run_of_playouts_fills_the_table_of_the_manual(bench):
    found = last_line_of("playouts.py", "--rounds 1 --turns 1")
    rows = bench("report").playouts({"playouts": found}).splitlines()
    assert [row.split(" | ")[0] for row in rows if "C++" in row] == [
        "| Tic-tac-toe",
        "| Hearts",
        "| Hex",
    ]
    assert found["microseconds"]["tictactoe"]["parts"].keys() == {"playout", "copy", "step"}


async def test_a_move_missing_from_the_journal_fails_the_run(bench):
    native = bench("harness.native")
    with pytest.raises(native.BenchmarkError, match="acknowledged 4 moves"):
        async with native.fresh_tavola() as (_, clients, tables):
            tables.append(await clients.open_table())
            await clients.load.play(tables, 3)
            tables[0].sent += 1


async def test_a_refused_move_fails_the_run(bench):
    native = bench("harness.native")
    async with native.fresh_tavola() as (_, clients, _):
        table = await clients.open_table()
        table.players.reverse()
        with pytest.raises(native.BenchmarkError, match="not your move"):
            await clients.load.play([table], 1)


def test_the_manual_shows_the_stored_results(bench):
    report = bench("report")
    results = json.loads(report.RESULTS.read_text(encoding="utf-8"))
    page = report.PAGE.read_text(encoding="utf-8")
    assert page == report.filled(page, results)
    assert report.CHART.read_text(encoding="utf-8") == report.chart(results)
