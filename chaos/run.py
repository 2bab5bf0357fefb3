"""One run: the tables are kept busy until the faults are over, and then played to their ends."""

import asyncio
import itertools
import math
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp
import msgspec

from chaos import history
from chaos.client import Client, World
from chaos.cluster import FAULTS, Cluster, running
from tavola.catalog.box import installed
from tavola.table.replay import Record

GAMES = ("hexbattle", "watten", "brawl", "renaissance")

_MOVES_PER_S = 150  # in all, while the faults last
_STALLED_S = 60


@dataclass
class Report:
    faults: Counter[str] = field(default_factory=Counter)
    finished: Counter[str] = field(default_factory=Counter)  # by game
    moves: int = 0
    retries: int = 0
    connections: int = 0
    problems: list[str] = field(default_factory=list)


class Run:
    def __init__(self, cluster: Cluster, world: World, seed: int) -> None:
        self.report = Report()
        self._cluster = cluster
        self._world = world
        self._seed = seed
        self._boxes = installed()
        self._unfinished: dict[str, list[Client]] = {}
        self._is_calm = False

    async def go(self, tables: int, faults: int) -> None:
        world, report = self._world, self.report
        playing = [asyncio.create_task(self._keep_playing(number)) for number in range(tables)]
        try:
            await self._inflict(faults, tables)
            self._is_calm, world.think_s, world.moved_at = True, 0, time.monotonic()
            while time.monotonic() < world.moved_at + _STALLED_S:
                done, going = await asyncio.wait(playing, timeout=1)
                if not going:
                    break
            for task in done:
                task.result()
        finally:
            for task in playing:
                task.cancel()
            await asyncio.wait(playing)
        for name, clients in self._unfinished.items():
            found = [p for client in clients for p in history.contradictions(client.history)]
            report.problems += [f"{name}: {problem}" for problem in [*found, "it never finished"]]
        for number, node in enumerate(self._cluster.nodes):
            if "Traceback" in node.log:
                report.problems.append(f"node {number} logged an exception")
        report.moves, report.retries = world.moves, world.retries
        report.connections = world.connections

    async def _inflict(self, faults: int, tables: int) -> None:
        """Mostly once play has resumed, but one fault in four comes on the heels of the last."""
        chance, world = random.Random(self._seed), self._world
        rounds = (chance.sample(FAULTS, len(FAULTS)) for _ in itertools.count())
        for number, fault in zip(range(faults), itertools.chain.from_iterable(rounds)):  # noqa: B905
            if (not number or chance.random() > 0.25) and not await self._recovers(3 * tables):
                self.report.problems.append(f"the cluster did not recover from fault {number}")
                return
            print(
                f"fault {number + 1} of {faults}, after {world.moves:,} moves: {fault}", flush=True
            )
            await getattr(self._cluster, fault)()
            self.report.faults[fault] += 1

    async def _recovers(self, moves: int) -> bool:
        """Every node is healthy, and so many moves have been made since."""
        world, goal, give_up_at = self._world, math.inf, time.monotonic() + _STALLED_S
        while world.moves < goal and time.monotonic() < give_up_at:
            if goal == math.inf and await self._cluster.is_healthy():
                goal = world.moves + moves
            await asyncio.sleep(0.1)
        return world.moves >= goal

    async def _keep_playing(self, number: int) -> None:
        """Every third table has a bot of the server's. A rematch follows each game."""
        world, game = self._world, GAMES[number % len(GAMES)]
        chance = random.Random(f"{self._seed}/{number}")
        names = ["North"] if number % 3 == 2 else ["North", "South"]
        tokens = [(await world.request("/api/players", {"name": n}))["token"] for n in names]
        table = (await world.request("/api/tables", {"game": game, "players": 2}, tokens[0]))["id"]
        seats = f"/api/tables/{table}/seats"
        for seat, token in enumerate(tokens):
            await world.request(seats, {"seat": seat}, token)
        if len(tokens) == 1:
            await world.request(seats, {"seat": 1, "bot": "random"}, tokens[0])
        while True:
            await self._play(
                game, table, [Client(world, table, t, chance) for t in (*tokens, None)]
            )
            if self._is_calm:
                return
            for token in tokens:
                answer = await world.request(f"/api/tables/{table}/rematch", {}, token)
            if not answer.get("next"):
                self.report.problems.append(f"{game} table {table}: its rematch was refused")
                return
            table = answer["next"]

    async def _play(self, game: str, table: str, clients: list[Client]) -> None:
        name = f"{game} table {table}"
        self._unfinished[name] = clients
        await asyncio.gather(*(client.play() for client in clients))
        answer = await self._world.request(f"/api/tables/{table}/record")
        del self._unfinished[name]
        histories = [client.history for client in clients]
        problems = [problem for each in histories for problem in history.contradictions(each)]
        if "log" in answer:
            record = msgspec.convert(answer, Record)
            problems += history.departures(histories, record, self._boxes[game].rules)
            self.report.finished[game] += 1
        else:
            problems.append(f"it has no record: {answer['message']}")
        self.report.problems += [f"{name}: {problem}" for problem in problems]


async def run(
    logs: Path, seed: int, tables: int, faults: int, lease_s: float, fenced: bool = True
) -> Report:
    """The seed decides the order of faults and the clients' choices. Timing and deals vary."""
    async with (
        running(logs, lease_s, random.Random(seed)) as cluster,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        if not fenced:
            await cluster.remove_fence()
        world = World(http, [node.url for node in cluster.nodes], tables / _MOVES_PER_S)
        one = Run(cluster, world, seed)
        await one.go(tables, faults)
    return one.report
