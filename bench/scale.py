"""Memory, crowds, spectators, long games, big databases, the four games, and bots."""

import argparse
import asyncio
import json
import statistics
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

import msgspec
from picows import WSMsgType

from harness import archive, servers
from harness.contenders import CONTENDERS
from harness.guests import Succession
from harness.load import Client, Figures, Load, many, run
from harness.native import STATE, fresh_tavola, hello, scratch_folder, signed_in

Found = dict[str, Any]

GAMES = "hexbattle", "watten", "brawl", "renaissance"


def part(full: int, size: float) -> int:
    return max(1, round(full * size))


def rounded(figures: Figures) -> Found:
    return {field: round(value, 3) for field, value in figures._asdict().items()}


async def memory(size: float) -> Found:
    """What one more idle table, with two sockets and ten moves, adds to resident memory."""
    servers.install_peers()
    count, found = part(2000, size), {}
    for name in ("tavola", "boardgameio", "colyseus_at_once", "colyseus_messages"):
        async with CONTENDERS[name]() as (server, load, open_table):
            readings = []
            for more in (part(800, size), count):
                # A hundred at a time, so that the peak of play is not taken for idle memory.
                for first in range(0, more, 100):
                    await load.play(await many(min(100, more - first), open_table), 10)
                readings.append(await server.resident_bytes())
            load.check()
        found[name] = round((readings[1] - readings[0]) / count / 1000, 1)
    return {"kb_per_table": found, "tables": count}


async def crowd(size: float) -> Found:
    """Many sockets held, with moves spread among them for two rounds of the server's pings."""
    async with fresh_tavola() as (server, native, tables):
        tables += await many(part(7500, size), native.open_table)
        work = native.load.pace(tables, rate := 2000 * size, 32 * size)
        figures = await native.load.measure(work, server.cpu_seconds)
        resident_mb = round(await server.resident_bytes() / 1e6)
    about = {"sockets": 2 * len(tables), "offered_per_s": rate, "resident_mb": resident_mb}
    return about | rounded(figures)


class _Onlooker(Client):
    """It reads nothing until the end, so that the load generator stays quick."""

    def __init__(self, load: Load, table_id: str) -> None:
        super().__init__(load)
        self.frames: list[bytes] = []
        self._hello = hello(table_id)

    def greet(self) -> None:
        self.socket.send(WSMsgType.TEXT, self._hello)

    def receive(self, frame: bytes) -> None:
        if frame.startswith(STATE):
            self.frames.append(frame)
            self.joined.set()


async def spectators(size: float) -> Found:
    """One table with a crowd watching ten moves a second. The figures are the other tables'."""
    async with fresh_tavola() as (server, native, tables):
        load, others = native.load, await many(part(200, size), native.open_table)
        show = await native.open_table("watched")
        tables += [show, *others]

        async def look_on() -> _Onlooker:
            await (onlooker := _Onlooker(load, show.id)).connect(native.socket_url)
            return onlooker

        onlookers = await many(part(1000, size), look_on)
        show.is_measured = False

        async def both() -> None:
            seconds = 15 * size
            await asyncio.gather(
                load.pace([show], 10, seconds), load.pace(others, 1000 * size, seconds)
            )

        figures = await load.measure(both(), server.cpu_seconds)
        await load.until(lambda: all(len(o.frames) > show.sent for o in onlookers), "spectators")
    # The game numbers the views that it makes for spectators, and the greetings came first.
    greeted = max(_serial(onlooker.frames[0]) for onlooker in onlookers)
    made = max(_serial(onlooker.frames[-1]) for onlooker in onlookers) - greeted
    return {"spectators": len(onlookers), "views_per_move": made / show.sent, **rounded(figures)}


def _serial(frame: bytes) -> int:
    return int(msgspec.json.decode(frame)["view"]["serial"])


async def long_game(size: float) -> Found:
    """An old table and young ones take turns, so that both meet the same machine."""
    early, late, turn = part(1000, size), part(100_000, size), part(256, size)
    async with fresh_tavola() as (server, native, tables):
        load = native.load
        # With one seat a client can send moves without waiting, which makes a table old quickly.
        tables += await many(9, lambda: native.open_table(players=1))
        old, *young = tables
        for table in tables:
            age = late if table is old else early
            while table.sent < age:
                for _ in range(min(1000, age - table.sent)):
                    table.move()
                await load.rest([table])
        runs: dict[str, list[Figures]] = {"early": [], "late": []}
        for each in young:
            for name, table in (("early", each), ("late", old)):
                runs[name].append(await load.measure(load.play([table], turn), server.cpu_seconds))
    found = {
        name: {
            "p50_ms": round(statistics.median(each.p50_ms for each in figures), 3),
            "us_per_move": round(statistics.mean(each.us_per_move for each in figures), 1),
        }
        for name, figures in runs.items()
    }
    return {"early": {"move": early, **found["early"]}, "late": {"move": late, **found["late"]}}


async def stored_tables(size: float) -> Found:
    """From starting the process until it is ready; then pages of the lobby."""
    queries = "", "?game=grid", "?status=playing", "?game=grid&status=finished", "?status=waiting"
    counts = {"few": part(10_000, size), "many": part(100_000, size)}
    starts: dict[str, list[float]] = {name: [] for name in counts}
    pages: dict[str, list[float]] = {name: [] for name in counts}
    with scratch_folder() as folder:
        for name, count in counts.items():
            await archive.fill(Path(folder, name), count)
        for name in [*counts] * part(5, size):
            began = perf_counter()
            async with servers.tavola(Path(folder, name)) as server:
                starts[name].append(perf_counter() - began)
                async with signed_in(server.url) as native:
                    for _ in range(part(40, size)):
                        began = perf_counter()
                        for query in queries:
                            await native.request(f"/api/tables{query}")
                        pages[name].append((perf_counter() - began) / len(queries))
    return {
        name: {
            "tables": count,
            "start_s": round(statistics.median(starts[name]), 3),
            "lobby_ms": round(1000 * statistics.median(pages[name]), 3),
        }
        for name, count in counts.items()
    }


async def games(size: float) -> Found:
    """Random clients with `legal` on. Making the tables that replace finished ones counts too."""
    found = {}
    for game in GAMES:
        async with (
            fresh_tavola() as (server, native, _),
            Succession(native, game, part(200, size)) as play,
        ):
            load = native.load

            async def playing(seconds: float, load: Load = load) -> None:
                await asyncio.sleep(seconds)
                await load.until(lambda: bool(load.latencies), "a move")

            await playing(3 * size)
            before = play.finished
            figures = await load.measure(playing(12 * size), server.cpu_seconds)
            found[game] = {"games_finished": play.finished - before, **rounded(figures)}
    return found


async def bots(size: float) -> Found:
    """Searching bots that never pause, beside people. The figures are the people's."""
    count = part(10, size)
    async with fresh_tavola() as (server, native, tables):
        load = native.load
        tables += await many(part(200, size), native.open_table)
        async with (
            Succession(native, "hexbattle", count, "tactician") as battles,
            Succession(native, "watten", count, "veteran") as deals,
        ):
            await load.until(lambda: bool(battles.entries and deals.entries), "the bots' moves")
            before = battles.entries + deals.entries
            work = load.pace(tables, 1000 * size, 15 * size)
            figures = await load.measure(work, server.cpu_seconds)
            bot_moves = battles.entries + deals.entries - before
        await server.stop()  # Only then does it clear up after its bots' processes.
    return {"bot_tables": 2 * count, "bot_moves": bot_moves, **rounded(figures)}


SCENARIOS: dict[str, Callable[[float], Awaitable[Found]]] = {
    each.__name__: each
    for each in (memory, crowd, spectators, long_game, stored_tables, games, bots)
}


async def measure(names: Sequence[str], size: float) -> Found:
    found = {}
    for name in names:
        began = perf_counter()
        found[name] = await SCENARIOS[name](size)
        print(f"{name} ({perf_counter() - began:.0f} s): {found[name]}", file=sys.stderr)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--size", type=float, default=1, help="0.1 is a tenth of the load and time")
    given = parser.parse_args()
    print(json.dumps(run(measure(given.only, given.size))))


if __name__ == "__main__":
    main()
