"""Server CPU per move: Tavola, boardgame.io, Colyseus and a bare relay, on one workload."""

import argparse
import json
import random
import statistics
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.console import Console
from rich.table import Column, Table

from harness.contenders import CONTENDERS, NEED_NODE, STATE_SYNC, TITLES
from harness.load import Figures, many, run
from harness.servers import install_peers


class Workload(NamedTuple):
    rounds: int = 5
    tables: int = 200
    warm_up: int = 64  # moves at each table, so that a slow server's compiler gets as many
    seconds: float = 3


async def trial(name: str, workload: Workload) -> tuple[Figures, Figures]:
    """A fresh server's figures with all its tables in play, and then with one."""
    async with CONTENDERS[name]() as (server, load, open_table):
        tables = await many(workload.tables, open_table)
        await load.play(tables, workload.warm_up)
        busy = await load.measure(load.race(tables, workload.seconds), server.cpu_seconds)
        alone = await load.measure(load.race(tables[:1], workload.seconds / 4), server.cpu_seconds)
    return busy, alone


async def compare(names: Sequence[str], workload: Workload) -> dict[str, Any]:
    if NEED_NODE.intersection(names):
        install_peers()
    busy: dict[str, list[Figures]] = {name: [] for name in names}
    alone: dict[str, list[Figures]] = {name: [] for name in names}
    for number in range(1, workload.rounds + 1):
        for name in random.sample(names, len(names)):
            loaded, single = await trial(name, workload)
            busy[name].append(loaded)
            alone[name].append(single)
            print(f"round {number}, {name}: {loaded.us_per_move:.1f} µs", file=sys.stderr)
    costs = {name: medians(busy[name])["us_per_move"] for name in names}
    if modes := [costs.pop(name) for name in STATE_SYNC.intersection(names)]:
        costs["colyseus"] = min(modes)
    return {
        "us_per_move": costs,
        "rounds": {name: [round(each.us_per_move, 1) for each in busy[name]] for name in names},
        "busy": {name: medians(busy[name]) for name in names},
        "one_table": {name: medians(alone[name]) for name in names},
        "workload": workload._asdict(),
    }


def medians(rounds: Sequence[Figures]) -> dict[str, float]:
    columns = zip(Figures._fields, zip(*rounds, strict=True), strict=True)
    return {field: round(statistics.median(values), 3) for field, values in columns}


def show(results: dict[str, Any]) -> None:
    headings = "µs of CPU per move", "range", "moves a second", "one table: p50 ms", "p99 ms"
    # In a narrow terminal the names wrap, so that no figure is cut short.
    table = Table("server", *(Column(h, justify="right", min_width=9) for h in headings), box=None)
    for name, rounds in results["rounds"].items():
        busy, alone = results["busy"][name], results["one_table"][name]
        table.add_row(
            TITLES[name],
            f"{busy['us_per_move']:.1f}",
            f"{min(rounds):.0f}-{max(rounds):.0f}",
            f"{busy['moves_per_s']:,.0f}",
            f"{alone['p50_ms']:.2f}",
            f"{alone['p99_ms']:.2f}",
        )
    Console().print(table)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    usual = Workload()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    parser.add_argument("--rounds", type=positive, default=usual.rounds, help="runs of each server")
    parser.add_argument("--tables", type=positive, default=usual.tables)
    parser.add_argument("--warm-up", type=positive, default=usual.warm_up, help="moves per table")
    parser.add_argument("--seconds", type=float, default=usual.seconds, help="measured per run")
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    given = parser.parse_args()
    workload = Workload(given.rounds, given.tables, given.warm_up, given.seconds)
    results = run(compare(given.only, workload))
    show(results)
    if given.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
