"""The real server inside the test's process, on real sockets and a fake clock."""

import asyncio

from tavola.server.configuration import configure, gather
from tavola.server.server import Server
from tavola.store.sqlite import SqliteStore
from tests.support.fake_time import FakeTime
from tests.support.server import PATIENCE_S, QUICK, Api


async def eventually(check):
    """The first true value of `check()`, which may be a coroutine."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            value = check()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            await asyncio.sleep(0.005)


class LocalServer(Api):
    _empty_database = None

    def __init__(self, folder, settings, game_files=()):
        super().__init__()
        folder.mkdir(exist_ok=True)
        self.folder = folder
        games = [str(file) for file in game_files]
        self.settings = {"port": 0, "db": str(folder / "tavola.db"), "games": games}
        self.settings |= QUICK | settings
        self.time = FakeTime()
        self.server = None

    async def start(self):
        await self._make_database()
        self.time = FakeTime(self.time.unix_time)
        server = Server(configure(gather(None, {}, self.settings)), self.time)
        self.server = await server.__aenter__()
        self.services, self.runtime = server.services, server.services.runtime
        self.settings["port"] = self.port = server.port
        self.ports = server.ports
        self.url = f"http://127.0.0.1:{self.port}"

    async def _make_database(self):
        """Copy the first one, which is far quicker than to run each migration again."""
        if (path := self.folder / "tavola.db").exists() or self.settings["db"] != str(path):
            return
        if LocalServer._empty_database is None:
            await SqliteStore(path).close()
            LocalServer._empty_database = path.read_bytes()
        path.write_bytes(LocalServer._empty_database)

    async def stop(self):
        server, self.server = self.server, None
        if not server:
            return
        sockets, stopping = [*self.services.sockets.open], asyncio.create_task(server.__aexit__())
        # A test's client answers a close only while it reads, and would be waited for.
        while not (await asyncio.wait([stopping], timeout=0.1))[0]:
            for socket in sockets:
                if socket.closed:
                    socket.abort()
        await stopping

    async def restart(self, down_s=0):
        await self.stop()
        self.time.unix_time += down_s
        await self.start()

    async def advance(self, seconds):
        """Let time pass, and wait until what that caused at tables in memory has been sent."""
        await self.settle()
        await self.time.advance(seconds)
        await self.settle()

    async def settle(self):
        """Let what clients have sent arrive, and be stored."""
        for _ in range(3):
            await asyncio.sleep(0.002)
            await self.runtime.journal.drain()

    async def events_heard(self):
        """Wait until every listener has heard all that is stored for it."""
        store = self.runtime.store

        async def none_waits():
            if await store.fetch("SELECT 1 FROM events WHERE tries > 0"):
                await self.advance(0.5)  # Its retry is due in a few seconds.
            return not await store.fetch("SELECT 1 FROM events")

        await self.settle()
        await eventually(none_waits)

    async def close(self):
        await self.http.close()
        await self.stop()
