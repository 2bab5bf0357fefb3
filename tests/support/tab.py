"""A tab of the whole Chromium, driven by its DevTools protocol.

The headless shell shows no notification, and Playwright keeps a page from being hidden or frozen.
"""

import asyncio
import itertools
import shutil
from contextlib import asynccontextmanager

import aiohttp
from yarl import URL

from tests.support.browser import QUIET, WHOLE, require
from tests.support.local import eventually
from tests.support.server import PATIENCE_S

_FLAGS = [
    *("--headless", "--no-sandbox", "--no-first-run", "--disable-dev-shm-usage", *QUIET),
    *("--remote-debugging-port=0", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
]


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count(1)
        self.events = []

    async def send(self, method, **params):
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        while "id" not in (message := await self._socket.receive_json(timeout=PATIENCE_S)):
            self.events.append(message["params"])
        assert "error" not in message, message
        return message["result"]

    async def evaluate(self, script):
        how = {"awaitPromise": True, "returnByValue": True, "userGesture": True}
        answer = await self.send("Runtime.evaluate", expression=script, **how)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    async def until(self, script, value=True):
        async def holds():
            return await self.evaluate(script) == value

        await eventually(holds)

    async def shows(self, selector, text):
        await self.until(f"document.querySelector({selector!r})?.textContent.includes({text!r})")

    async def press(self, label):
        buttons = "[...document.querySelectorAll('button')]"
        found = f"{buttons}.find((each) => each.textContent.startsWith({label!r}))"
        await self.until(f"Boolean({found})")
        await self.evaluate(f"{found}.click()")


@asynccontextmanager
async def open_tab(profile):
    program = require(next(filter(None, map(shutil.which, WHOLE)), None), "the whole Chromium")
    command = program, *_FLAGS, f"--user-data-dir={profile}", "about:blank"
    process = await asyncio.create_subprocess_exec(*command, stderr=asyncio.subprocess.PIPE)
    try:
        await process.stderr.readuntil(b"DevTools listening on ")
        address = URL((await process.stderr.readline()).decode().strip())
        async with aiohttp.ClientSession() as http:
            async with http.put(address.with_scheme("http").with_path("/json/new")) as reply:
                target = await reply.json()
            async with http.ws_connect(target["webSocketDebuggerUrl"]) as socket:
                yield Tab(socket)
    finally:
        process.terminate()
        await process.communicate()
