"""Run every benchmark, write results.json, and bring docs/performance.md up to date."""

import argparse
import json
import os
import platform
import re
import sqlite3
import subprocess
import time
from pathlib import Path
from typing import Any

import psutil

import compare
import parts_cost
import playouts
import report
import scale
from harness.contenders import CONTENDERS
from harness.load import run
from harness.servers import BENCH, cpu_seconds


def busy_seconds() -> float:
    """Of all cores. Interrupts are left out, since loopback traffic of our own makes most."""
    times = psutil.cpu_times()
    return float(times.user + times.nice + times.system)


def describe_machine() -> dict[str, Any]:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    peers = json.loads((BENCH / "package.json").read_text())["dependencies"]
    return {
        "cores": os.cpu_count(),
        "processor": model[1] if model else platform.machine(),
        "system": platform.system(),
        "versions": {
            "Python": platform.python_version(),
            "SQLite": sqlite3.sqlite_version,
            "Node": subprocess.check_output(["node", "--version"], text=True).strip("v\n"),
            "boardgame.io": peers["boardgame.io"],
            "Colyseus": peers["@colyseus/core"],
        },
    }


async def measure(rounds: int, size: float) -> dict[str, Any]:
    began, others = time.monotonic(), busy_seconds() - cpu_seconds(os.getpid())
    compared = await compare.compare(list(CONTENDERS), compare.Workload(rounds))
    found = await scale.measure(list(scale.SCENARIOS), size)
    found["four_players"] = await parts_cost.measure(rounds)
    found["playouts"] = playouts.measure(rounds)
    others = busy_seconds() - cpu_seconds(os.getpid()) - others
    machine = describe_machine()
    share = others / machine["cores"] / (time.monotonic() - began)
    machine["others_percent"] = max(0, round(100 * share))
    return {"machine": machine, "size": size, "compare": compared, **found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=compare.positive, default=compare.Workload().rounds)
    parser.add_argument("--size", type=float, default=1, help="as for scale.py")
    given = parser.parse_args()
    results = run(measure(given.rounds, given.size))
    report.RESULTS.write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")
    report.main()


if __name__ == "__main__":
    main()
