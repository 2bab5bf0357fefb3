"""python -m chaos"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import pytest

import chaos
from chaos.run import run

_MOST_SHOWN = 20


def main() -> None:
    parser = argparse.ArgumentParser("python -m chaos", description=chaos.__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=54)
    parser.add_argument("--tables", type=int, default=100, help="in play at once")
    parser.add_argument("--lease", type=float, default=3, metavar="SECONDS")
    parser.add_argument(
        "--without-fence",
        action="store_true",
        help="take the fence and the journal's unique key out, to see the check fail",
    )
    given = parser.parse_args()
    if given.tables < 1 or given.faults < 0 or given.lease < 0.5:
        parser.error("it takes a table or more, no negative faults, and a lease of 0.5 or more")
    logs, began = Path(tempfile.mkdtemp(prefix="tavola-chaos-")), time.monotonic()
    print(f"Seed {given.seed}. The nodes' logs are in {logs}, and stay there if the check fails.")
    try:
        report = asyncio.run(
            run(logs, given.seed, given.tables, given.faults, given.lease, not given.without_fence)
        )
    except pytest.skip.Exception as missing:
        sys.exit(f"{missing}; this needs PostgreSQL and nats-server")
    print(
        f"{report.faults.total()} faults in {time.monotonic() - began:.0f} s:", _list(report.faults)
    )
    print(f"{report.finished.total()} games finished:", _list(report.finished))
    print(
        f"{report.moves:,} moves acknowledged, {report.retries:,} told to retry, "
        f"{report.connections:,} attempts to connect"
    )
    if report.problems:
        print(*report.problems[:_MOST_SHOWN], sep="\n")
        sys.exit(f"FAILED with {len(report.problems)} problems")
    shutil.rmtree(logs)
    print("PASSED: no move lost or doubled, one state for each seq, and every game finished")


def _list(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(counts.items()))


if __name__ == "__main__":
    main()
