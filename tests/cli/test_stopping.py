"""However a command ends, the processes that it started end too, and say nothing."""

import asyncio
import os
import signal
import sys
from contextlib import suppress

import psutil
import pytest

from tests.support.local import eventually
from tests.support.playing import CARDS
from tests.support.server import PATIENCE_S

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")

STUCK = """
import time
from pathlib import Path

from tavola.bots import Bot

class StuckBot(Bot):
    def choose(self, decision):
        Path(__file__).with_name("thinking").touch()
        time.sleep(1000)
"""
ENDINGS = pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
MOMENTS = pytest.mark.parametrize("moment", ["starting", "thinking"])


@pytest.fixture
def game(tmp_path):
    file = tmp_path / "cards.py"
    file.write_text(CARDS.read_text() + STUCK)
    return file


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def end(command, how, when=lambda: True):
    """SIGINT goes to the command's whole group, as a terminal sends Ctrl+C."""
    parent = psutil.Process(command.pid)

    async def ready():
        own = parent.cmdline()  # A child has that too, until it runs a program of its own.
        with suppress(psutil.NoSuchProcess):  # A bot that overran has its process replaced.
            return when() and any(child.cmdline() not in ([], own) for child in parent.children())

    await eventually(ready)
    children = parent.children()
    for child in children:
        with suppress(ProcessLookupError):
            if how == signal.SIGINT and os.getpgid(child.pid) == os.getpgid(parent.pid):
                os.kill(child.pid, how)
    parent.send_signal(how)
    _, errors = await asyncio.wait_for(command.communicate(), PATIENCE_S)

    async def all_ended():
        return all(map(has_ended, children))

    await eventually(all_ended)
    return errors


def run(*arguments):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    return asyncio.create_subprocess_exec(sys.executable, "-m", "tavola", *arguments, **pipes)


@ENDINGS
@MOMENTS
async def test_a_servers_bots_end_with_it(serve, game, how, moment):
    server = await serve({}, "--game", game)
    await server.table("cards", ["stuck", "stuck"])
    await end(server.process, how, lambda: moment == "starting" or game.with_name(moment).exists())
    assert server.process.returncode == (-how if how == signal.SIGKILL else 0)
    assert server.log == ""


@ENDINGS
async def test_an_arenas_jobs_end_with_it(game, how):
    arena = await run("arena", game, "stuck", "stuck", "--jobs", "2")
    assert await end(arena, how, game.with_name("thinking").exists) == b""


@ENDINGS
async def test_a_workbenchs_rules_end_with_it(game, how):
    assert await end(await run("dev", game, "--port", "0"), how) == b""
