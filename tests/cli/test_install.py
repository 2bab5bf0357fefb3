"""Tavola as its users get it: installed far from this checkout."""

import asyncio
import sys
from pathlib import Path

import pytest

from tests.cli.commands import run
from tests.support.browser import require
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
PIP = sys.executable, "-m", "pip", "--disable-pip-version-check"
UV = sys.executable, "-m", "uv", "--system-certs"


async def succeed(*command):
    status, output = await run(*command)
    assert status == 0, output


@pytest.mark.timeout(600)
async def test_a_copy_from_a_wheel_or_from_git_serves_the_page_and_a_game(tmp_path):
    python = tmp_path / "venv/bin/python"
    await succeed(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    constraints = "--constraint", ROOT / "constraints.txt"

    await succeed(*UV, "build", "--wheel", "--python", python, "--out-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("tavola-*.whl")
    await succeed(*UV, "pip", "install", "--python", python, *constraints, wheel)
    await check_serves(python, tmp_path / "wheel")

    require((ROOT / ".git").exists(), "A git checkout")
    install = *PIP, "--python", python, "install", "--no-compile", *constraints
    await succeed(*install, "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
    await check_serves(python, tmp_path / "git")


async def check_serves(python, folder):
    server = Server(folder, {})
    server.python = python
    try:
        await server.start()
        games = (await server.get("/api/games"))["games"]
        paths = [
            "/",
            "/web/shell/main.js",
            *(g[key] for g in games for key in ("ui", "style", "cover")),
        ]
        replies = await asyncio.gather(*(server.http.get(server.url + path) for path in paths))
        assert [reply.status for reply in replies] == [200] * 14
        watcher = await server.connect(await server.table("hexbattle", ["walker", "tactician"]))
        assert (await watcher.until(lambda state: state["result"]))["result"]["scores"]
        assert server.log == ""
    finally:
        await server.close()
