"""A TCP relay on loopback, which stands for the network between a node and a real service."""

import asyncio
from contextlib import suppress


class Proxy:
    def __init__(self, port, url):
        self._port = port
        self._direct = url
        self._writers = set()
        self._is_cut = False
        self._trap = None
        self.was_cut = asyncio.Event()

    async def open(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._direct.replace(f":{self._port}", f":{port}")
        return self

    def close(self):
        self._server.close()
        self.cut()

    def cut(self):
        self._is_cut = True
        for writer in self._writers:
            writer.close()

    def restore(self):
        self._is_cut = False

    def cut_at(self, sign, delivered):
        """Cut when these bytes go out: before they arrive, or else before their answer does."""
        self._trap = sign, delivered

    async def _serve(self, near_reader, near_writer):
        self._writers.add(near_writer)
        with suppress(OSError):
            if not self._is_cut:
                await self._relay(near_reader, near_writer)
        near_writer.close()

    async def _relay(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers.add(far_writer)
        is_doomed = False

        async def outward():
            nonlocal is_doomed
            while data := await near_reader.read(1 << 16):
                if self._trap and self._trap[0] in data:
                    (_, is_doomed), self._trap = self._trap, None
                    if not is_doomed:
                        return self._cut_now()
                far_writer.write(data)
            return far_writer.close()

        async def inward():
            while data := await far_reader.read(1 << 16):
                if is_doomed:
                    return self._cut_now()
                near_writer.write(data)
            return near_writer.close()

        await asyncio.gather(outward(), inward(), return_exceptions=True)

    def _cut_now(self):
        self.cut()
        self.was_cut.set()
