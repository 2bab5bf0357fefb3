"""What a move of Hearts, which is made of parts, costs the server beside one of Watten."""

import argparse
import json
import random
import statistics
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

import msgspec

from compare import positive
from harness.load import Client, Load, many, run
from harness.native import TEXT, Native, hello, scratch_folder, signed_in
from harness.servers import BENCH, NO_LIMITS, Server, running

HEARTS = BENCH.parent / "examples" / "hearts.py"
PLAYERS = 4
MOVES = 56  # a whole game of Hearts; a game of Watten is left after as many


class _Choice(msgspec.Struct):
    values: list[msgspec.Raw]


class _Frame(msgspec.Struct):
    type: str
    seq: int = 0
    status: str = ""
    seat: int | None = None
    awaited: list[int] = []
    legal: list[msgspec.Raw] = []
    ack: str | None = None
    choices: dict[str, _Choice] = {}
    choice: _Choice | None = None
    action: Any = None


_decode = msgspec.json.Decoder(_Frame).decode


class Player(Client):
    """It moves at random, and choice by choice where a move has several."""

    def __init__(self, load: Load, table_id: str, token: str) -> None:
        super().__init__(load)
        self._hello = hello(table_id, token, legal=True)
        self._state = _Frame("state")
        self._draft: dict[str, Any] = {}
        self._sent_at = 0.0

    @property
    def is_done(self) -> bool:
        return self._state.seq > MOVES or self._state.status == "finished"

    def greet(self) -> None:
        self.socket.send(TEXT, self._hello)

    def receive(self, frame: bytes) -> None:
        message = _decode(frame)
        if message.type == "error":
            self.load.fail(frame.decode())
        elif message.choice:
            self._choose(message.choice)
        elif message.action:
            self._act(message.action)
        elif message.type == "state" and message.seq > self._state.seq:
            self._state = message
            if message.ack:
                self.load.latencies.append(perf_counter() - self._sent_at)
            if self.joined.is_set():
                self.move()
            self.joined.set()

    def move(self) -> None:
        state = self._state
        if self.is_done or state.awaited[0] != state.seat:
            return
        if state.legal:
            self._act(random.choice(state.legal))
        else:
            [(kind, choice)] = state.choices.items()
            self._draft = {"type": "choose", "id": "draft", "action": kind, "chosen": []}
            self._choose(choice)

    def _choose(self, choice: _Choice) -> None:
        self._draft["chosen"].append(random.choice(choice.values))
        self.socket.send(TEXT, msgspec.json.encode(self._draft))

    def _act(self, action: object) -> None:
        self._sent_at = perf_counter()
        act = {"type": "act", "id": str(self._state.seq), "action": action}
        self.socket.send(TEXT, msgspec.json.encode(act))


@asynccontextmanager
async def serving(game: str, source: Path) -> AsyncIterator[tuple[Server, Native]]:
    """`source` holds the server's code."""
    variables = {f"TAVOLA_{k.upper().replace('.', '__')}": str(v) for k, v in NO_LIMITS.items()}
    with scratch_folder() as folder:
        flags = ["--port=0", f"--db={folder}/db", *([f"--game={HEARTS}"] * (game == "hearts"))]
        command = sys.executable, "-m", "tavola", "serve", *flags
        async with (
            running(*command, variables=variables | {"PYTHONPATH": str(source)}) as server,
            signed_in(server.url) as api,
        ):
            for name in ("East", "West"):
                api.tokens.append((await api.request("/api/players", {"name": name}))["token"])
            yield server, api


async def one_round(game: str, server: Server, api: Native, tables: int) -> float:
    """From the first move to the last, with everyone seated and connected."""
    load, players = api.load, []

    async def open_table() -> None:
        table_id = await api.start_table(game, PLAYERS)
        for token in api.tokens:
            players.append(player := Player(load, table_id, token))
            await player.connect(api.socket_url)

    async def play() -> None:
        for player in players:
            player.move()
        await load.until(lambda: all(player.is_done for player in players), "every move")

    await many(tables, open_table)
    figures = await load.measure(play(), server.cpu_seconds)
    for player in players:
        player.leave()
    return figures.us_per_move


async def measure(rounds: int, tables: int = 100, against: Path | None = None) -> dict[str, float]:
    """Microseconds of processor time, as medians of rounds in which the servers take turns."""
    here = BENCH.parent / "src"
    setups = {"hearts": ("hearts", here), "watten": ("watten", here)}
    setups |= {"other watten": ("watten", against)} if against else {}
    times: dict[str, list[float]] = {name: [] for name in setups}
    async with AsyncExitStack() as stack:
        servers = {k: await stack.enter_async_context(serving(*v)) for k, v in setups.items()}
        for _ in range(rounds):
            for name, (game, _) in setups.items():
                times[name].append(await one_round(game, *servers[name], tables))
    return {name: round(statistics.median(each), 1) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=positive, default=5)
    parser.add_argument("--tables", type=positive, default=100)
    parser.add_argument("--against", type=Path, help="the src folder of another version of Tavola")
    given = parser.parse_args()
    print(json.dumps({"us_per_move": run(measure(given.rounds, given.tables, given.against))}))


if __name__ == "__main__":
    main()
