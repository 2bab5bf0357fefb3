"""The load generator: tables of clients that take turns, whichever server they speak to."""

import asyncio
import gc
import itertools
import resource
import statistics
import sys
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

import uvloop
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from harness.servers import PATIENCE_S, BenchmarkError

T = TypeVar("T")

_OPENED_AT_ONCE = 32
_CLOSE = WSMsgType.CLOSE


class Client(WSListener, ABC):
    """One socket. It sets `joined` once the server has greeted it."""

    socket: WSTransport

    def __init__(self, load: "Load") -> None:
        self.load = load
        self.joined = asyncio.Event()
        self._leaving = False

    async def connect(self, url: str) -> None:
        address = url.replace("http", "ws", 1)
        await ws_connect(lambda: self, address, websocket_handshake_timeout=PATIENCE_S)
        await self.load.until_set(self.joined)

    def leave(self) -> None:
        self._leaving = True
        self.socket.send_close()
        self.socket.disconnect()

    def greet(self) -> None:
        """Speak first, if the protocol has the client do so."""
        return

    @abstractmethod
    def receive(self, frame: bytes) -> None: ...

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.socket = transport
        self.greet()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type != _CLOSE:
            self.receive(frame.get_payload_as_bytes())

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if not self._leaving:
            self.load.fail("the server closed a socket")


class Player(Client):
    """A seat at the benchmark's game. A subclass calls `updated` for each move that it hears of."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table.load)
        self.table = table
        self.seat = len(table.players)
        self.heard = 0
        table.players.append(self)

    @abstractmethod
    def place(self, turn: int, cell: int, card: int) -> None: ...

    def updated(self) -> None:
        self.heard += 1
        table = self.table
        if self.heard > table.sent:
            self.load.fail("an update came that no move had caused")
        if self.heard == table.sent and self.heard % len(table.players) == self.seat:
            if table.is_measured:
                self.load.latencies.append(perf_counter() - table.sent_at)
            table.busy = False
            if table.sent < table.goal:
                table.move()


class Table:
    def __init__(self, load: "Load", id: str) -> None:
        self.load = load
        self.id = id
        self.players: list[Player] = []
        self.sent = 0
        self.sent_at = 0.0
        self.goal = 0  # until it has sent so many, each move is answered with the next
        self.busy = False  # a move has yet to reach the next player
        self.is_measured = True

    def move(self) -> None:
        turn = self.sent
        self.sent, self.sent_at, self.busy = turn + 1, perf_counter(), True
        self.players[turn % len(self.players)].place(turn, turn * 7 % 81, turn % 5)

    def is_at_rest(self) -> bool:
        return all(player.heard == self.sent for player in self.players)


class Figures(NamedTuple):
    us_per_move: float
    moves_per_s: float
    p50_ms: float
    p99_ms: float
    max_ms: float


class Load:
    def __init__(self) -> None:
        self.latencies: list[float] = []  # from sending each move until the next player has it
        self._failure: str | None = None
        self._awaited: set[asyncio.Event] = set()

    def fail(self, why: str) -> None:
        self._failure = self._failure or why
        for event in self._awaited:
            event.set()

    def check(self) -> None:
        if self._failure is not None:
            raise BenchmarkError(self._failure)

    async def until(self, condition: Callable[[], bool], what: str) -> None:
        """Patience starts anew whenever a move is made."""
        moves, since = len(self.latencies), perf_counter()
        while not condition():
            self.check()
            if moves != len(self.latencies):
                moves, since = len(self.latencies), perf_counter()
            elif perf_counter() - since > PATIENCE_S:
                raise BenchmarkError(f"stalled while waiting for {what}")
            await asyncio.sleep(0.01)
        self.check()

    async def until_set(self, event: asyncio.Event) -> None:
        self.check()
        self._awaited.add(event)
        try:
            # Not `wait_for`, which can swallow a cancellation that comes as the event is set.
            async with asyncio.timeout(PATIENCE_S):
                await event.wait()
        finally:
            self._awaited.remove(event)
        self.check()

    async def play(self, tables: Sequence[Table], moves: int) -> None:
        """So many moves at each table, with no time to think."""
        for table in tables:
            table.goal = table.sent + moves
            table.move()
        await self.rest(tables)

    async def race(self, tables: Sequence[Table], seconds: float) -> None:
        """Every table plays for so long, with no time to think."""
        for table in tables:
            table.goal = sys.maxsize
            table.move()
        await asyncio.sleep(seconds)
        for table in tables:
            table.goal = 0
        await self.rest(tables)

    async def pace(self, tables: Sequence[Table], moves_per_s: float, seconds: float) -> None:
        """The tables move in rotation by the clock, however slow the answers are. One that is still
        waiting loses its move, which shows in `moves_per_s`."""
        rotation, began, offered = itertools.cycle(tables), perf_counter(), 0
        while (elapsed := perf_counter() - began) < seconds:
            while offered < elapsed * moves_per_s:
                offered += 1
                if not (table := next(rotation)).busy:
                    table.move()
            await asyncio.sleep(0.001)
        await self.rest(tables)

    async def rest(self, tables: Sequence[Table]) -> None:
        """Until every player has heard of every move, so a stalled table is an error."""
        await self.until(lambda: all(map(Table.is_at_rest, tables)), "every move's update")

    async def measure(self, work: Awaitable[None], cpu_seconds: Callable[[], float]) -> Figures:
        self.latencies = []
        gc.disable()  # A pause of this process would pass for the server's.
        try:
            cpu, began = cpu_seconds(), perf_counter()
            await work
            seconds, cpu = perf_counter() - began, cpu_seconds() - cpu
        finally:
            gc.enable()
        self.check()
        times = sorted(1000 * latency for latency in self.latencies)
        if not (moves := len(times)):
            raise BenchmarkError("no move was made")
        p50, p99 = statistics.median(times), times[int(0.99 * moves)]
        return Figures(1e6 * cpu / moves, moves / seconds, p50, p99, times[-1])


async def many(count: int, open_one: Callable[[], Awaitable[T]]) -> list[T]:
    """A few at a time, as a server's backlog may be short."""
    opened: list[T] = []
    while left := min(count - len(opened), _OPENED_AT_ONCE):
        opened += await asyncio.gather(*(open_one() for _ in range(left)))
    return opened


def run(work: Coroutine[Any, Any, T]) -> T:
    """Run a benchmark's `main`, with as many sockets as the system allows."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    try:
        return uvloop.run(work)
    except BenchmarkError as error:
        sys.exit(f"The benchmark failed: {error}.")
