"""The process that holds one version of the rules. A line of JSON goes in, and one comes out.

A new process for each save is the one sure way to reload a package, and it can be ended when the
rules never return.
"""

import faulthandler
import os
import signal
import sys
import traceback
from pathlib import Path
from typing import BinaryIO

import msgspec

from tavola.definition import DefinitionError, is_authors
from tavola.kit.dev.session import Answer, Request
from tavola.kit.dev.workbench import Workbench
from tavola.loading import find_game

PATIENCE_S = 20


def serve(game: str, requests: BinaryIO, answers: BinaryIO) -> None:
    for line in requests:
        request = msgspec.json.decode(line, type=Request)
        faulthandler.dump_traceback_later(PATIENCE_S, exit=True)
        answer = respond(game, request)
        faulthandler.cancel_dump_traceback_later()
        answers.write(msgspec.json.encode(answer) + b"\n")
        answers.flush()


def respond(game: str, request: Request) -> Answer:
    try:
        box = find_game(game)
    except DefinitionError as error:
        # A module that failed to load is in no list of modules, so it is found from the error.
        cause = error.__cause__ or error
        files = [frame.filename for frame in traceback.extract_tb(cause.__traceback__)]
        files.append(getattr(cause, "filename", None) or "")
        return Answer(request.session, problem=str(error), files=_sources(files))
    answer = Workbench(box, request.session).run(request.command)
    answer.files, answer.ui = _sources([]), str(box.ui) if box.ui else None
    return answer


def _sources(also: list[str]) -> list[str]:
    loaded = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    files = {str(file) for file in (*loaded, *also) if file}
    return [file for file in files if "site-packages" not in Path(file).parts and is_authors(file)]


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends us.
    with os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)  # the author's `print` goes to the terminal
        serve(sys.argv[1], sys.stdin.buffer, pipe)
