"""Follows each page as its reader would.

A `python` or `diff` block writes or changes the file that its first line names. In a `console`
block the commands are run, and each line shown must be printed; `...` stands for any text.
"""

import asyncio
import os
import re
import shlex
import sys

import pytest

from tests.kit.games import ROOT

BLOCK = re.compile(r"^```(python|diff|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PROGRAMS = {"python": [], "pytest": ["-m", "pytest"], "tavola": ["-m", "tavola"]}
SETTINGS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}


def save(folder, block):
    (folder / block.split()[1]).write_text(block)


def patch(folder, block):
    first, *lines = block.splitlines(keepends=True)
    file = folder / first.split()[1]
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    assert file.read_text().count(old) == 1
    file.write_text(file.read_text().replace(old, new))


async def run(folder, session):
    command, *shown = session.splitlines()
    program, *arguments = shlex.split(command)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, *PROGRAMS[program], *arguments),
        cwd=folder,
        env=os.environ | SETTINGS,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    printed = re.sub(" +", " ", (await process.communicate())[0].decode())
    assert "Traceback" not in printed
    for line in shown:
        pattern = ".*".join(map(re.escape, " ".join(line.split()).split("...")))
        assert re.search(f"^ ?{pattern} ?$", printed, re.MULTILINE), f"{command}:\n{printed}"


@pytest.mark.parametrize(
    "page",
    ["../README", "tutorial", "rules", "parts", "board", "kit", "bots", "learning", "translation"],
)
async def test_the_code_of_a_page_does_what_the_page_says(page, tmp_path, local):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    if "tavola.client" in text:
        text = text.replace("http://127.0.0.1:8088", (await local()).url)
    blocks = BLOCK.findall(text)
    assert {"python", "console"} <= {kind for kind, _ in blocks}
    for kind, block in blocks:
        if kind == "console":
            for session in re.split(r"(?m)^\$ ", block)[1:]:
                await run(tmp_path, session)
        else:
            (save if kind == "python" else patch)(tmp_path, block)
