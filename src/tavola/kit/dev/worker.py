"""What runs in the process that holds one version of the rules.

A new process for each save is the one sure way to reload a package, and it can be ended when the
rules never return.
"""

import faulthandler
import sys
import traceback
from pathlib import Path

import msgspec

from tavola.catalog.advice import is_authors
from tavola.catalog.definition import DefinitionError
from tavola.catalog.loading import find_game
from tavola.kit.dev.session import Answer, Command, Session
from tavola.kit.dev.workbench import Workbench
from tavola.parts.staging import images_of

PATIENCE_S = 20


def respond_in_time(game: str, session: Session, command: Command) -> bytes:
    """As JSON, since the parent knows none of the author's classes."""
    sys.dont_write_bytecode = True  # Cached bytecode can miss a second save within one second.
    faulthandler.dump_traceback_later(PATIENCE_S, exit=True)
    answer = respond(game, session, command)
    faulthandler.cancel_dump_traceback_later()
    return msgspec.json.encode(answer)


def respond(game: str, session: Session, command: Command) -> Answer:
    try:
        box = find_game(game)
    except DefinitionError as error:
        # A module that failed to load is in no list of modules, so it is found from the error.
        cause = error.__cause__ or error
        files = [frame.filename for frame in traceback.extract_tb(cause.__traceback__)]
        files.append(getattr(cause, "filename", None) or "")
        return Answer(session, problem=str(error), folders=_folders(files))
    answer = Workbench(box, session).run(command)
    answer.folders, answer.ui = _folders([]), str(box.ui.resolve()) if box.ui else None
    answer.images = {name: str(path) for name, path in images_of(box.rules).items()}
    return answer


def _folders(also: list[str]) -> list[str]:
    loaded = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    files = {str(file) for file in (*loaded, *also) if file}
    own = [Path(file) for file in files if "site-packages" not in file and is_authors(file)]
    return list({str(file.parent) for file in own})
