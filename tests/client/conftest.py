import asyncio
from contextlib import AsyncExitStack, suppress

import pytest

from tavola.client import Client
from tests.kit.games import EXAMPLES
from tests.support.server import PATIENCE_S


@pytest.fixture
async def server(local):
    return await local({}, *EXAMPLES.glob("*.py"))


@pytest.fixture
async def client(server):
    """`await client(name)` is a new player."""
    async with AsyncExitStack() as stack:

        async def sign_up(name, url=None, patience_s=PATIENCE_S, bot=False):
            new = await stack.enter_async_context(Client(url or server.url, None, patience_s))
            await new.sign_up(name, bot)
            return new

        yield sign_up


class FlakyNetwork:
    """Relays to the server, and cuts the connection in place of delivering the next answer."""

    def __init__(self, port):
        self.port = port
        self.lose = None  # bytes that mark the answer to lose
        self.losses = 0

    async def relay(self, reader, writer):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self._pipe(reader, to_server), self._pipe(from_server, writer))

    async def _pipe(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                if self.lose and self.lose in data:
                    self.lose, self.losses = None, self.losses + 1
                    break
                writer.write(data)
        writer.close()


@pytest.fixture
async def network(server):
    network = FlakyNetwork(server.port)
    listener = await asyncio.start_server(network.relay, "127.0.0.1", 0)
    network.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    yield network
    listener.close()
