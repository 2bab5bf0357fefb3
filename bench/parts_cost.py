"""What a move of Hearts, which is made of parts, costs the server beside one of Watten."""

import argparse
import asyncio
import json
import random
import statistics
import sys
from pathlib import Path
from typing import Any

import aiohttp

from compare import positive
from harness.load import run
from harness.native import scratch_folder, signed_in
from harness.servers import BENCH, NO_LIMITS, BenchmarkError, running

HEARTS = BENCH.parent / "examples" / "hearts.py"
SEATS = range(4)


async def play_seat(socket: aiohttp.ClientWebSocketResponse, table: str, token: str) -> int:
    """At random to the end, choice by choice where a move has several. Gives the last `seq`."""
    moved_at = 0
    draft: dict[str, Any] = {}
    async with socket:
        await socket.send_json({"type": "hello", "table": table, "token": token})
        async for frame in socket:
            message, action, choice = frame.json(), None, None
            if message["type"] == "error":
                raise BenchmarkError(message["message"])
            if message["type"] == "choice":
                action, choice = message.get("action"), message.get("choice")
            elif message["type"] != "state":
                continue
            elif message["result"]:
                return int(message["seq"])
            elif message["awaited"][0] == message["seat"] and message["seq"] > moved_at:
                moved_at = message["seq"]
                if message["legal"]:
                    action = random.choice(message["legal"])
                else:
                    [(kind, choice)] = message["choices"].items()
                    draft = {"type": "choose", "id": "draft", "action": kind, "chosen": []}
            if choice:
                draft["chosen"].append(random.choice(choice["values"]))
                await socket.send_json(draft)
            elif action:
                await socket.send_json({"type": "act", "id": str(moved_at), "action": action})
    raise BenchmarkError("the server closed a socket")


async def on_a_server(game: str, source: Path, tables: int) -> float:
    """Per move, with four players on sockets at each table. `source` holds the server's code."""
    variables = {f"TAVOLA_{k.upper().replace('.', '__')}": str(v) for k, v in NO_LIMITS.items()}
    with scratch_folder() as folder:
        flags = ["--port=0", f"--db={folder}/db", *([f"--game={HEARTS}"] * (game == "hearts"))]
        command = sys.executable, "-m", "tavola", "serve", *flags
        async with (
            running(*command, variables=variables | {"PYTHONPATH": str(source)}) as server,
            signed_in(server.url) as api,
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        ):
            for name in ("East", "West"):
                api.tokens.append((await api.request("/api/players", {"name": name}))["token"])
            ids = [await api.start_table(game, len(SEATS)) for _ in range(tables)]
            seats = [
                play_seat(await http.ws_connect(api.socket_url), table, token)
                for table in ids
                for token in api.tokens
            ]
            began = server.cpu_seconds()
            moves = sum(await asyncio.gather(*seats)) / len(SEATS) - tables
            return (server.cpu_seconds() - began) / moves


async def measure(rounds: int, tables: int = 40, against: Path | None = None) -> dict[str, float]:
    """Microseconds of processor time, as medians of rounds that take turns."""
    here = BENCH.parent / "src"
    servers = {"hearts": ("hearts", here), "watten": ("watten", here)}
    servers |= {"other watten": ("watten", against)} if against else {}
    times = [
        {name: await on_a_server(*setup, tables) for name, setup in servers.items()}
        for _ in range(rounds)
    ]
    return {name: round(1e6 * statistics.median(t[name] for t in times), 1) for name in servers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=positive, default=5)
    parser.add_argument("--tables", type=positive, default=40)
    parser.add_argument("--against", type=Path, help="the src folder of another version of Tavola")
    given = parser.parse_args()
    print(json.dumps({"us_per_move": run(measure(given.rounds, given.tables, given.against))}))


if __name__ == "__main__":
    main()
