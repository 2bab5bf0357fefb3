"""The client as a Node program gets it: from `npm pack`, with a game's types."""

import asyncio
import json
import re
import shutil
from importlib.metadata import version
from pathlib import Path

from typer.testing import CliRunner

from tavola.cli import app
from tests.support.browser import require
from tests.web.pages import EXAMPLES, PILE, ROOT

PROGRAM = Path(__file__).with_name("embedding") / "play.ts"
TSC = ROOT / "node_modules/.bin/tsc"
MISTAKES = """import { Tavola } from "tavola-client";
import "tavola-client/element";
import type { Game } from "./pile.js";
import type { Game as Hearts } from "./hearts.js";
import type { Game as Odd } from "./odd.js";
const tavola = new Tavola("");
tavola.table<Game>("").act({ type: "take", stones: "two" });
tavola.table<Game>("").act({ type: "grab", stones: 2 });
tavola.table<Hearts>("").act({ type: "play", card: ["cups", 2] });
tavola.table<Hearts>("").getSnapshot().view?.hands[0].length.toFixed();
tavola.table<Hearts>("").getSnapshot().view?.hand;
tavola.table<Odd>("").getSnapshot().view?.spot.at[1].toFixed();
tavola.table<Odd>("").act({ type: "record", "how-far": 1 });
tavola.createTable({ game: "pile", player: 2 });
"""
WRONG_LINES = {7, 8, 9, 11, 14}
ODD = """
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from msgspec import field

from tavola import Action, Game


class Record(Action):
    far: int = field(name="how-far")


class Point(NamedTuple):
    x: int
    y: int


@dataclass
class Options:
    at: Point


class Seen(TypedDict):
    spot: Options


class Odd(Game):
    actions = (Record,)
    secrets = False

    def legal(self, seat):
        return [Record(1)]

    def apply(self, seat, action, play):
        pass

    def view(self, seat) -> Seen:
        return {"spot": Options(Point(0, 0))}

    def result(self):
        return None
"""


async def run(folder, *command, status=0):
    process = await asyncio.create_subprocess_exec(
        *command, cwd=folder, stdout=asyncio.subprocess.PIPE
    )
    try:
        output = (await asyncio.wait_for(process.communicate(), 120))[0].decode()
    finally:
        if process.returncode is None:
            process.kill()
    assert bool(process.returncode) == bool(status), output
    return output


async def test_a_typed_program_plays_and_its_mistakes_do_not_compile(local, tmp_path):
    server = await local({}, PILE, EXAMPLES / "tictactoe.py")
    npm = require(TSC.exists() and shutil.which("npm"), "TypeScript (npm ci)")
    await run(ROOT, npm, "pack", "--silent", "--pack-destination", tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    packed = f"./tavola-client-{version('tavola')}.tgz"
    await run(tmp_path, npm, "install", "--silent", "--offline", "--no-audit", packed)
    (tmp_path / "odd.py").write_text(ODD)
    for game in (PILE, EXAMPLES / "hearts.py", tmp_path / "odd.py"):
        types = CliRunner().invoke(app, ["types", str(game)], catch_exceptions=False).stdout
        (tmp_path / f"{game.stem}.d.ts").write_text(types)
    shutil.copy(PROGRAM, tmp_path)
    (tmp_path / "wrong.ts").write_text(MISTAKES)

    flags = "--strict --module nodenext --target es2022 --skipDefaultLibCheck play.ts wrong.ts"
    errors = await run(tmp_path, TSC, *flags.split(), status=1)
    places = {line.partition(",")[0] for line in errors.splitlines() if ": error" in line}
    assert places == {f"wrong.ts({line}" for line in WRONG_LINES}, errors

    told = await run(tmp_path, "node", "--experimental-websocket", "play.js", server.url)
    assert json.loads(told) == {
        "listed": [True],
        "emote": {"seat": 0, "emote": 2},
        "said": ["Ada: Good luck"],
        "refused": "illegal",
        "taken": [1, 2],
        "winners": [1],
        "store": ["connecting", 1, True],
        "missing": "not_found",
        "signedOut": "unauthorized",
    }

    [example] = re.findall(r"```js\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.S)
    (tmp_path / "guide.js").write_text(example.replace("http://localhost:8088", server.url))
    assert "winners" in await run(tmp_path, "node", "--experimental-websocket", "guide.js")
