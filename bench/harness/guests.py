"""Clients for the four games: players who move at random, and spectators who wait for the end."""

import asyncio
import random
from time import perf_counter
from typing import Any

import msgspec

from harness.load import Client, Load
from harness.native import TEXT, Native, hello


class Frame(msgspec.Struct):
    type: str
    status: str = ""
    legal: list[msgspec.Raw] = []
    ack: str | None = None
    code: str = ""


_OPTIONS = {"brawl": {"countdown_s": 0}}

_decode = msgspec.json.Decoder(Frame).decode


class Spectator(Client):
    def __init__(self, load: Load, table_id: str, token: str | None = None) -> None:
        super().__init__(load)
        self.finished = asyncio.Event()
        self.states = 0
        self._hello = hello(table_id, token, legal=True)

    def greet(self) -> None:
        self.socket.send(TEXT, self._hello)

    def receive(self, frame: bytes) -> None:
        message = _decode(frame)
        if message.type == "state":
            self.joined.set()
            self.states += 1
            if message.status == "finished":
                self.finished.set()
            self.on_state(message)
        elif message.type == "error":
            self.on_error(message)

    def on_state(self, state: Frame) -> None:
        return

    def on_error(self, error: Frame) -> None:
        self.load.fail(f"the server answered {error.code}")


class RandomPlayer(Spectator):
    """A move is counted once it is acknowledged."""

    def __init__(self, load: Load, table_id: str, token: str) -> None:
        super().__init__(load, table_id, token)
        self._legal: list[msgspec.Raw] = []
        self._sent_at: float | None = None
        self._acts = 0

    def on_state(self, state: Frame) -> None:
        self._legal = state.legal
        if state.ack is not None and self._sent_at is not None:
            self.load.latencies.append(perf_counter() - self._sent_at)
            self._sent_at = None
        self._act()

    def on_error(self, error: Frame) -> None:
        if error.code != "illegal":
            super().on_error(error)
        # Where both may act, the other player's move can overtake this one.
        self._sent_at = None
        self._act()

    def _act(self) -> None:
        if self._legal and self._sent_at is None:
            self._acts += 1
            act: dict[str, Any] = {
                "type": "act",
                "id": str(self._acts),
                "action": random.choice(self._legal),
            }
            self._sent_at = perf_counter()
            self.socket.send(TEXT, msgspec.json.encode(act))


class Succession:
    """Tables of one game, each followed by a new one when it ends, until the block does."""

    def __init__(self, native: Native, game: str, tables: int, bot: str | None = None) -> None:
        self.finished = 0
        self._native = native
        self._game = game
        self._count = tables
        self._bot = bot
        self._watching: list[Spectator] = []
        self._started = 0
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def entries(self) -> int:
        """Log entries since each table's first client arrived."""
        return sum(max(0, client.states - 1) for client in self._watching)

    async def __aenter__(self) -> "Succession":
        self._tasks = [asyncio.create_task(self._keep_one_going()) for _ in range(self._count)]
        await self._native.load.until(lambda: self._started >= self._count, "tables to start")
        return self

    async def __aexit__(self, *error: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _keep_one_going(self) -> None:
        try:
            while True:
                await self._play_one()
                self.finished += 1
        except Exception as error:
            self._native.load.fail(f"{self._game}: {error!r}")

    async def _play_one(self) -> None:
        native = self._native
        table_id = await native.start_table(self._game, 2, self._bot, _OPTIONS.get(self._game))
        clients = (
            [Spectator(native.load, table_id)]
            if self._bot
            else [RandomPlayer(native.load, table_id, token) for token in native.tokens]
        )
        self._watching.append(clients[0])
        for client in clients:
            await client.connect(native.socket_url)
        self._started += 1
        try:
            await clients[0].finished.wait()
        finally:
            for client in clients:
                client.leave()
