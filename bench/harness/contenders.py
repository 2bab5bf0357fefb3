"""The servers that are compared, each with a client for its own protocol."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import NamedTuple

import aiohttp
import msgspec
from picows import WSMsgType

from harness import servers
from harness.load import Load, Player, Table
from harness.native import TEXT, fresh_tavola
from harness.servers import Server

BINARY = WSMsgType.BINARY


class Contender(NamedTuple):
    server: Server
    load: Load
    open_table: Callable[[], Awaitable[Table]]


class _BoardgameIoPlayer(Player):
    """Socket.IO over a WebSocket."""

    def place(self, turn: int, cell: int, card: int) -> None:
        move = (
            b'42/grid,["update",{"type":"MAKE_MOVE","payload":'
            b'{"type":"place","args":[%d,%d],"playerID":"%d"}},%d,"%b","%d"]'
        )
        seat, match = self.seat, self.table.id.encode()
        self.socket.send(TEXT, move % (cell, card, seat, turn, match, seat))

    def receive(self, frame: bytes) -> None:
        # A refused move leaves the state's id as it was, so the table's next move stalls.
        if frame.startswith(b'42/grid,["update"'):
            self.updated()
        elif frame.startswith(b'42/grid,["sync"'):
            self.joined.set()
        elif frame.startswith(b"40/grid"):
            sync = b'42/grid,["sync","%b","%d",null,2]' % (self.table.id.encode(), self.seat)
            self.socket.send(TEXT, sync)
        elif frame.startswith(b"0"):
            self.socket.send(TEXT, b"40/grid,")
        elif frame == b"2":
            self.socket.send(TEXT, b"3")


class _ColyseusPlayer(Player):
    JOINED, ERROR, MESSAGE, FULL_STATE, PATCH = 10, 11, 13, 14, 15
    PLACE = bytes([MESSAGE]) + msgspec.msgpack.encode("place")

    def __init__(self, table: Table, synced: bool) -> None:
        super().__init__(table)
        self._update = self.PATCH if synced else self.MESSAGE
        self._greeting = self.FULL_STATE if synced else self.JOINED

    def place(self, turn: int, cell: int, card: int) -> None:
        self.socket.send(BINARY, self.PLACE + msgspec.msgpack.encode((cell, card)))

    def receive(self, frame: bytes) -> None:
        kind = frame[0] & 0b11111
        if kind == self._update:
            self.updated()
            return
        if kind == self.JOINED:
            self.socket.send(BINARY, bytes([self.JOINED]))
        if kind == self._greeting:
            self.joined.set()
        if kind == self.ERROR:
            self.load.fail(f"Colyseus answered {frame!r}")


class _RelayPlayer(Player):
    def place(self, turn: int, cell: int, card: int) -> None:
        self.socket.send(TEXT, b"[%d,%d]" % (cell, card))

    def receive(self, frame: bytes) -> None:
        if frame == b"joined":
            self.joined.set()
        else:
            self.updated()


@asynccontextmanager
async def _tavola() -> AsyncIterator[Contender]:
    async with fresh_tavola() as (server, native, tables):

        async def open_table() -> Table:
            tables.append(table := await native.open_table())
            return table

        yield Contender(server, native.load, open_table)


@asynccontextmanager
async def _joined_by_name(
    start: Callable[[], AbstractAsyncContextManager[Server]],
    player: Callable[[Table], Player],
    path: str,
) -> AsyncIterator[Contender]:
    """A server that makes a table when somebody first names it."""
    load = Load()
    async with start() as server:

        async def open_table() -> Table:
            table = Table(load, secrets.token_hex(6))
            for _ in range(2):
                await player(table).connect(server.url + path.format(table=table.id))
            return table

        yield Contender(server, load, open_table)


@asynccontextmanager
async def _colyseus(room: str) -> AsyncIterator[Contender]:
    load = Load()
    async with servers.node("colyseus.js", room) as server, aiohttp.ClientSession() as http:

        async def take_seat(table: Table, how: str) -> None:
            address = f"{server.url}/matchmake/{how}"
            async with http.post(address, json={}, raise_for_status=True) as reply:
                seat = await reply.json()
            table.id = seat["roomId"]
            path = "/{processId}/{roomId}?sessionId={sessionId}".format_map(seat)
            await _ColyseusPlayer(table, room != "messages").connect(server.url + path)

        async def open_table() -> Table:
            table = Table(load, "")
            await take_seat(table, "create/grid")
            await take_seat(table, f"joinById/{table.id}")
            return table

        yield Contender(server, load, open_table)


CONTENDERS: dict[str, Callable[[], AbstractAsyncContextManager[Contender]]] = {
    "tavola": _tavola,
    "boardgameio": partial(
        _joined_by_name,
        partial(servers.node, "boardgameio.js"),
        _BoardgameIoPlayer,
        "/socket.io/?EIO=4&transport=websocket",
    ),
    "colyseus_at_once": partial(_colyseus, "synced"),
    "colyseus_timed": partial(_colyseus, "timed"),
    "colyseus_messages": partial(_colyseus, "messages"),
    "relay": partial(_joined_by_name, servers.relay, _RelayPlayer, "/{table}"),
}
STATE_SYNC = {"colyseus_at_once", "colyseus_timed"}
NEED_NODE = {"boardgameio", "colyseus_messages", *STATE_SYNC}
TITLES = {
    "tavola": "Tavola",
    "boardgameio": "boardgame.io",
    "colyseus_at_once": "Colyseus, state sync at once",
    "colyseus_timed": "Colyseus, state sync every 50 ms",
    "colyseus_messages": "Colyseus, plain messages",
    "relay": "Bare relay, no game",
}
