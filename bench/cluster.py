"""CPU per move on PostgreSQL, local and relayed, and the time that a takeover takes."""

import argparse
import asyncio
import json
import random
import signal
import statistics
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from time import perf_counter

sys.path.append(str(Path(__file__).resolve().parent.parent))

from tests.support.services import Nats, Postgres, Service

from harness import servers
from harness.load import Table, many, run
from harness.native import ERROR, Native, NativePlayer, check_journal, signed_in
from harness.servers import BenchmarkError, Server
from tavola.store.postgres import PostgresStore

Figures = dict[str, float]


class Patient(NativePlayer):
    """It is greeted again after a takeover, which is all that it waits for."""

    greeted_at = 0.0

    def receive(self, frame: bytes) -> None:
        if frame.startswith(ERROR):
            self.load.fail(frame.decode())
        elif frame.startswith(b'{"type":"state"'):
            self.greeted_at = perf_counter()
            self.joined.set()


class Bench:
    def __init__(self, postgres: Postgres, nats: Nats, tables: int, seconds: float) -> None:
        self._postgres = postgres
        self._nats = nats
        self._tables = tables
        self._seconds = seconds

    @asynccontextmanager
    async def _nodes(self, count: int) -> AsyncIterator[tuple[str, list[Server], Native]]:
        """On an empty schema. Tables are made on the first node, which therefore owns them."""
        db = self._postgres.new_schema()
        async with AsyncExitStack() as started:
            start = partial(servers.tavola, db, {"nats": self._nats.url, "log.level": "warning"})
            nodes = [await started.enter_async_context(start()) for _ in range(count)]
            yield db, nodes, await started.enter_async_context(signed_in(nodes[0].url))

    async def moves(self, relayed: bool) -> Figures:
        """Relayed, both players' sockets are on a second node: the dearest case."""
        async with self._nodes(2 if relayed else 1) as (db, nodes, native):
            load, via = native.load, [nodes[-1].url] * 2
            tables = await many(self._tables, partial(native.open_table, via=via))
            await load.play(tables, 20)
            meters: dict[str, Callable[[], float]] = {
                "owner": nodes[0].cpu_seconds,
                "gateway": nodes[-1].cpu_seconds if relayed else float,
                "postgres": partial(_cpu_seconds, self._postgres),
                "nats": partial(_cpu_seconds, self._nats),
            }
            before = {name: meter() for name, meter in meters.items()}
            busy = await load.measure(load.race(tables, self._seconds), float)
            each = {
                f"{name}_us": 1e6 * (meter() - before[name]) / len(load.latencies)
                for name, meter in meters.items()
            }
            alone = await load.measure(load.race(tables[:1], self._seconds / 4), float)
        store = await PostgresStore.open(db)
        try:
            await check_journal(store, tables)
            [(stored,)] = await store.fetch("SELECT pg_total_relation_size('entries')")
        finally:
            await store.close()
        return (
            {"total_us": sum(each.values())}
            | each
            | {
                "moves_per_s": busy.moves_per_s,
                "p99_ms": busy.p99_ms,
                "one_table_p50_ms": alone.p50_ms,
                "bytes_per_move": stored / sum(table.sent for table in tables),
            }
        )

    async def takeover(self, how: signal.Signals, count: int) -> Figures:
        """From the signal to the owner until players on two other nodes have their state again."""
        async with self._nodes(3) as (_, (owner, *others), native):

            async def open_table() -> list[Patient]:
                table = Table(native.load, await native.start_table("grid"))
                players = [Patient(table, token) for token in native.tokens]
                for player, node in zip(players, others, strict=True):
                    await player.connect(f"{node.url}/api/socket")
                return players

            players = [player for pair in await many(count, open_table) for player in pair]
            await asyncio.sleep(1 + random.random())  # at any point between two renewals
            began = perf_counter()
            owner.process.send_signal(how)
            await native.load.until(
                lambda: all(player.greeted_at > began for player in players), "the takeover"
            )
        waits = [player.greeted_at - began for player in players]
        return {"median_s": statistics.median(waits), "last_s": max(waits)}


def _cpu_seconds(service: Service) -> float:
    if service.process is None:
        raise BenchmarkError("a service has stopped")
    return servers.cpu_seconds(service.process.pid)


async def measure(bench: Bench, rounds: int, taken: int) -> dict[str, Figures]:
    trials: dict[str, Callable[[], Awaitable[Figures]]] = {
        "local": partial(bench.moves, relayed=False),
        "relayed": partial(bench.moves, relayed=True),
        "sigkill": partial(bench.takeover, signal.SIGKILL, taken),
        "sigterm": partial(bench.takeover, signal.SIGTERM, taken),
    }
    found: dict[str, list[Figures]] = {name: [] for name in trials}
    for number in range(1, rounds + 1):
        for name in random.sample(list(trials), len(trials)):
            found[name].append(figures := await trials[name]())
            shown = ", ".join(f"{key} {value:.2f}" for key, value in figures.items())
            print(f"round {number}, {name}: {shown}", file=sys.stderr)
    return {
        name: {key: round(statistics.median(r[key] for r in each), 2) for key in each[0]}
        for name, each in found.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=4, help="of play in each round")
    parser.add_argument("--rounds", type=int, default=5, help="the figures are their medians")
    parser.add_argument("--taken", type=int, default=1000, help="tables on the node that dies")
    given = parser.parse_args()
    with Postgres(synced=True) as postgres, Nats() as nats:
        bench = Bench(postgres, nats, given.tables, given.seconds)
        print(json.dumps(run(measure(bench, given.rounds, given.taken)), indent=2))


if __name__ == "__main__":
    main()
