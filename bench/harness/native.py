"""Tavola's HTTP API and native socket, as the load generator speaks them."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import msgspec
from picows import WSMsgType

from harness import servers
from harness.load import Load, Player, Table
from harness.servers import BenchmarkError, Server
from tavola.store import Store
from tavola.store import tables as stored
from tavola.store.sqlite import SqliteStore

TEXT = WSMsgType.TEXT
STATE = b'{"type":"state"'
ERROR = b'{"type":"error"'

_ACT = b'{"type":"act","id":"%d","action":{"type":"place","cell":%d,"card":%d}}'


def hello(table_id: str, token: str | None = None, legal: bool = False) -> bytes:
    return msgspec.json.encode({"type": "hello", "table": table_id, "token": token, "legal": legal})


class NativePlayer(Player):
    def __init__(self, table: Table, token: str) -> None:
        super().__init__(table)
        self._token = token
        self._greeted = False

    def greet(self) -> None:
        self.socket.send(TEXT, hello(self.table.id, self._token))

    def place(self, turn: int, cell: int, card: int) -> None:
        self.socket.send(TEXT, _ACT % (turn, cell, card))

    def receive(self, frame: bytes) -> None:
        if frame.startswith(STATE):
            if self._greeted:
                self.updated()
            else:
                self._greeted = True
                self.joined.set()
        elif frame.startswith(ERROR):
            self.load.fail(frame.decode())


class Native:
    """Two players, who sit at every table."""

    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self.load = Load()
        self.url = url
        self.socket_url = f"{url}/api/socket"
        self.tokens: list[str] = []
        self._http = http

    async def request(self, path: str, body: object = None, token: str | None = None) -> Any:
        method = "GET" if body is None else "POST"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with self._http.request(method, self.url + path, json=body, headers=headers) as reply:
            if reply.status != 200:
                raise BenchmarkError(f"{method} {path}: {await reply.text()}")
            return msgspec.json.decode(await reply.read())

    async def start_table(
        self, game: str, players: int = 2, bot: str | None = None, options: object = None
    ) -> str:
        """The id of a table that is in play, with the two players or else this bot in its seats."""
        wanted = {"game": game, "players": players, "options": options}
        table = await self.request("/api/tables", wanted, self.tokens[0])
        for seat in range(players):
            token = self.tokens[0 if bot else seat]
            await self.request(f"/api/tables/{table['id']}/seats", {"bot": bot}, token)
        return str(table["id"])

    async def open_table(
        self, game: str = "grid", players: int = 2, via: Sequence[str] = ()
    ) -> Table:
        """`via` gives each seat's server, where that is not the one that makes the table."""
        table = Table(self.load, await self.start_table(game, players))
        for seat in range(players):
            url = f"{via[seat]}/api/socket" if via else self.socket_url
            await NativePlayer(table, self.tokens[seat]).connect(url)
        return table


@asynccontextmanager
async def signed_in(url: str) -> AsyncIterator[Native]:
    async with aiohttp.ClientSession() as http:
        native = Native(http, url)
        for name in ("North", "South"):
            native.tokens.append((await native.request("/api/players", {"name": name}))["token"])
        yield native


def scratch_folder() -> TemporaryDirectory[str]:
    """Beside the code: the system's own may be in memory, where syncing costs nothing."""
    return TemporaryDirectory(prefix=".run-", dir=servers.BENCH)


@asynccontextmanager
async def fresh_tavola() -> AsyncIterator[tuple[Server, Native, list[Table]]]:
    """At the end the server is killed, and its journal must hold the listed tables' every move."""
    tables: list[Table] = []
    with scratch_folder() as folder:
        db = Path(folder, "tavola.db")
        async with servers.tavola(db) as server, signed_in(server.url) as native:
            yield server, native, tables
        store = SqliteStore(db)
        try:
            await check_journal(store, tables)
        finally:
            await store.close()


class _Entry(msgspec.Struct):
    id: str | None = None


async def check_journal(store: Store, tables: Sequence[Table]) -> None:
    decode = msgspec.json.Decoder(_Entry).decode
    for table in tables:
        ids = [decode(row.entry).id for row in await stored.rows(store, table.id, after=1)]
        if ids != [str(turn) for turn in range(table.sent)]:
            raise BenchmarkError(
                f"table {table.id} acknowledged {table.sent} moves, which are not "
                f"the {len(ids)} in its journal"
            )
