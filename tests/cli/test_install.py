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


async def succeed(*command):
    status, output = await run(*command)
    assert status == 0, output


@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_an_installed_copy_serves_the_page_and_a_game(source, tmp_path):
    if source == "wheel":
        await succeed(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("tavola-*.whl")
    else:
        require((ROOT / ".git").exists(), "A git checkout")
        package = f"git+{ROOT.as_uri()}"
    python = tmp_path / "venv/bin/python"
    await succeed(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    constraints = "--constraint", ROOT / "constraints.txt"
    await succeed(*PIP, "--python", python, "install", "--no-compile", *constraints, package)

    server = Server(tmp_path / "server", {})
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
