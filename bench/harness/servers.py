"""Servers as child processes on loopback, and what they use of the machine."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path

import psutil

BENCH = Path(__file__).resolve().parent.parent
PATIENCE_S = 60
NO_LIMITS = {
    "limits.messages_per_s": 0,
    "limits.requests_per_s": 0,
    "limits.connections_per_address": 0,
    "limits.tables_per_player": 0,
    "bots.pause_s": 0,
    "dialects.*.port": 0,
}


class BenchmarkError(Exception):
    """The run proves nothing, and must give no figure."""


def cpu_seconds(pid: int) -> float:
    """User and system time of a process, with all its threads and descendants."""
    process, total = psutil.Process(pid), 0.0
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            used = each.cpu_times()
            total += used.user + used.system + used.children_user + used.children_system
    return total


class Server:
    url: str

    def __init__(self, process: asyncio.subprocess.Process, collects: bool) -> None:
        self.process = process
        self._collects = collects

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.process.pid)

    async def resident_bytes(self) -> int:
        """A Node server collects its garbage first. Tavola gets no such help."""
        if self._collects:
            assert self.process.stdin is not None
            self.process.stdin.write(b"\n")
            await self.read_until("Collected")
            await asyncio.sleep(1)  # Another thread gives the pages back.
        return psutil.Process(self.process.pid).memory_info().rss

    async def read_until(self, pattern: str) -> re.Match[str]:
        assert self.process.stdout is not None
        async with asyncio.timeout(PATIENCE_S):
            async for line in self.process.stdout:
                if found := re.search(pattern, line.decode()):
                    return found
        raise BenchmarkError("a server stopped; its own message is above")

    async def stop(self) -> None:
        self.process.terminate()
        await asyncio.wait_for(self.process.wait(), PATIENCE_S)

    async def kill(self) -> None:
        """With no chance to write anything more."""
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()


@asynccontextmanager
async def running(
    *command: str | Path, variables: Mapping[str, str] = {}, collects: bool = False
) -> AsyncIterator[Server]:
    """A program that prints `Open URL` once it listens."""
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("TAVOLA_")}
    process = await asyncio.create_subprocess_exec(
        *command, env={**inherited, **variables}, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    server = Server(process, collects)
    try:
        server.url = (await server.read_until(r"Open (http://127\.0\.0\.1:\d+)"))[1]
        yield server
    finally:
        await server.kill()


def tavola(
    db: str | Path, settings: Mapping[str, object] = {}
) -> AbstractAsyncContextManager[Server]:
    """`tavola serve` with the benchmark's games. Settings have dotted names."""
    variables = {
        "TAVOLA_" + name.upper().replace(".", "__"): str(value)
        for name, value in {**NO_LIMITS, **settings}.items()
    }
    games = [f"--game={path}" for path in sorted((BENCH / "games").glob("*.py"))]
    command = sys.executable, "-m", "tavola", "serve", "--port=0", f"--db={db}", *games
    return running(*command, variables=variables)


def node(script: str, *arguments: str) -> AbstractAsyncContextManager[Server]:
    command = "node", "--expose-gc", str(BENCH / "peers" / script), *arguments
    return running(*command, variables={"NODE_ENV": "production"}, collects=True)


def relay() -> AbstractAsyncContextManager[Server]:
    return running(sys.executable, BENCH / "peers" / "relay.py")


def install_peers() -> None:
    # npm writes this file last, so an install that was cut short is done again.
    if (BENCH / "node_modules" / ".package-lock.json").exists():
        return
    npm = shutil.which("npm")
    if npm is None or subprocess.run([npm, "ci"], cwd=BENCH, stdout=sys.stderr).returncode:
        raise BenchmarkError("the peers need Node, and `npm ci --prefix bench` must succeed")
