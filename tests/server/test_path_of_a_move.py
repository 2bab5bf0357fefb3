"""The architecture page names every module that a move passes through."""

import re
import sys
import threading
from pathlib import Path
from traceback import walk_stack

import tavola
from tests.support.playing import CARDS, party

SOURCE = Path(tavola.__file__).parent
PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"


async def test_a_move_passes_through_the_ten_modules_of_the_architecture_page(local):
    modules, is_moving = set(), False

    def note(frame, event, argument):
        if is_moving and event == "call":
            file, *callers = (Path(each.f_code.co_filename) for each, _ in walk_stack(frame))
            # What the game itself calls, such as `play.emit`, is its own business.
            if SOURCE in file.parents and CARDS not in callers:
                modules.add(file.relative_to(SOURCE).as_posix())

    threading.setprofile(note)  # for the store's threads
    try:
        game = await party(await local({"limits.realtime_ping_s": 0}, CARDS))
        await game.move(0, 1)
        await game.server.settle()
        sys.setprofile(note)
        is_moving = True
        await game.move(0)
        await game.sockets[1].until(lambda state: state["seq"] == 4)
    finally:
        is_moving = False
        sys.setprofile(None)
        threading.setprofile(None)
    steps = PAGE.read_text("utf-8").split("## One move")[1].split("\n## ")[0]
    named = set(re.findall(r"^\d+\. \*\*`(\S+\.py)`\*\*", steps, re.MULTILINE))
    # The tests' fake clock stands in for that one.
    assert modules | {"runtime/clock.py"} == named
    assert len(named) <= 10
