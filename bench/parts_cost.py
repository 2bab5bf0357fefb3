"""What parts cost: Hearts against Watten on a server, and against Hearts with hooks in a search.

Each figure is processor time, the least of several rounds that take turns.
"""

import argparse
import asyncio
import json
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
import msgspec

from harness.load import run
from harness.native import scratch_folder, signed_in
from harness.servers import BENCH, NO_LIMITS, BenchmarkError, running
from tavola import Chance, Game, Match, Play
from tavola.catalog.loading import find_game
from tavola.protocol import Act
from tavola.rules.chance import as_seed
from tavola.table import commands, inputs
from tavola.table.effects import Viewer
from tavola.table.policy import TablePolicy
from tavola.table.records import Header, Person, Setup
from tavola.table.settings import CoreSettings
from tavola.table.table import Table, Version

HEARTS = BENCH.parent / "examples" / "hearts.py"
SEATS = range(4)
SETTINGS = CoreSettings()
MOMENT = inputs.Moment(0, 0)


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


def at_a_table(rules: type[Game], games: int) -> float:
    """Per move: checking it, applying it, making its row, and encoding four players' messages."""
    spent, moves = 0.0, 0
    for number in range(games):
        options = msgspec.to_builtins(rules.options_type())
        header = Header(
            setup=Setup(rules.name, rules.version, options),
            seed=as_seed(number),
            seats=[None] * len(SEATS),
            created=0,
            creator="0",
        )
        policy = TablePolicy(header, SETTINGS.tables)
        table = Table(policy, {rules.version: Version(rules)}, SETTINGS)
        viewers = [Viewer(Person(str(seat), str(seat)), print) for seat in SEATS]
        for viewer in viewers:
            assert viewer.person
            inputs.command(table, commands.Sit(viewer.person), MOMENT)
            inputs.connect(table, viewer, MOMENT)
        table.take_effects()
        chance = Chance(number)
        while table.awaited:
            seat, seq = table.awaited[0], table.seq
            action = msgspec.json.encode(table.match.game.random_action(seat, chance))
            began = time.process_time()
            inputs.receive(table, viewers[seat], Act(str(seq), msgspec.json.decode(action)), MOMENT)
            for _, message in table.take_effects().messages:
                msgspec.json.encode(message)
            spent += time.process_time() - began
            assert table.seq > seq, "the move was refused"
            moves += 1
    return spent / moves


def playout(rules: type[Game], games: int) -> float:
    """From the deal to the result, as the tree search plays it."""
    start, chance = Match(rules).game, Chance(0)
    began = time.process_time()
    for _ in range(games):
        game = start.copy()
        game.play_at_random(Play(len(SEATS), chance), 1000)
        assert game.result()
    return (time.process_time() - began) / games


def in_mid_game(call: Callable[[Game], object], rules: type[Game], games: int) -> float:
    match, chance = Match(rules), Chance(0)
    while len(match.awaited()) > 1 or match.seq < 24:
        action = match.game.random_action(seat := match.awaited()[0], chance)
        assert action
        match.act(seat, action)
    began = time.process_time()
    for _ in range(20 * games):
        call(match.game)
    return (time.process_time() - began) / (20 * games)


def measure(rounds: int, games: int) -> dict[str, dict[str, float]]:
    hearts = find_game(HEARTS).rules
    by_hand = find_game(BENCH / "hearts_by_hand.py").rules
    both, chance = {"parts": hearts, "hooks": by_hand}, Chance(0)
    trials: dict[str, tuple[Callable[[type[Game], int], float], dict[str, type[Game]]]] = {
        "move at a table": (at_a_table, {**both, "watten": find_game("watten").rules}),
        "playout": (playout, both),
        "copy": (partial(in_mid_game, lambda game: game.copy()), both),
        "resample": (partial(in_mid_game, lambda game: game.resample(0, chance)), both),
    }
    found = {}
    for name, (trial, contenders) in trials.items():
        times = [{k: trial(rules, games) for k, rules in contenders.items()} for _ in range(rounds)]
        found[name] = {k: round(1e6 * min(each[k] for each in times), 1) for k in contenders}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--games", type=int, default=10, help="in each round")
    parser.add_argument("--tables", type=int, default=40, help="on the server")
    parser.add_argument("--against", type=Path, help="the src folder of another version of Tavola")
    given = parser.parse_args()
    found = measure(given.rounds, given.games)
    here = BENCH.parent / "src"
    servers = {"parts": ("hearts", here), "watten": ("watten", here)}
    servers |= {"other watten": ("watten", given.against)} if given.against else {}
    times = [
        {name: run(on_a_server(*setup, given.tables)) for name, setup in servers.items()}
        for _ in range(min(3, given.rounds))
    ]
    found["move on a server"] = {k: round(1e6 * min(t[k] for t in times), 1) for k in servers}
    print(json.dumps({"microseconds": found}))


if __name__ == "__main__":
    main()
