"""Write the page's TypeScript declarations from the Python types.

Run `python scripts/generate_types.py` after changing a message, or a game's view, actions or
events. A test fails while the files are out of date.
"""

import sys
from pathlib import Path
from types import ModuleType

import tavola
from tavola import protocol
from tavola.catalog.box import installed
from tavola.kit.dev import session
from tavola.kit.typescript import Declarations, declarations_of
from tavola.protocol import moderation
from tavola.rules import Game
from tavola.rules.values import Notice

_WEB = Path(tavola.__file__).parent / "web"
_HEADER = "// Written by scripts/generate_types.py from the Python types. Do not edit.\n\n"
_MESSAGES = (
    protocol.State,
    protocol.TableUpdate,
    protocol.Chat,
    protocol.Muted,
    protocol.NextChoice,
    protocol.UserUi,
    protocol.Pong,
    protocol.Error,
)
_BODIES = (
    protocol.Credentials,
    protocol.Games,
    protocol.Leaderboard,
    protocol.Me,
    protocol.MouseInfo,
    protocol.NewAccount,
    protocol.NewTable,
    protocol.NewTournament,
    protocol.QueueStatus,
    protocol.Recovered,
    protocol.Replay,
    protocol.ServerInfo,
    protocol.Tables,
    protocol.TournamentInfo,
    protocol.TournamentList,
    protocol.TournamentProgress,
    moderation.ListedTournament,
    moderation.LoggedAct,
    moderation.PlayerSummary,
    moderation.Report,
    moderation.TableSummary,
    moderation.WrittenLine,
    Notice,
)


def _modules(package: str) -> list[ModuleType]:
    return [module for name, module in sorted(sys.modules.items()) if name.startswith(package)]


def _protocol() -> Declarations:
    file = Declarations(_modules("tavola.protocol"))
    file.add(*_BODIES)
    file.add_union("Message", _MESSAGES)
    return file


def _workbench() -> str:
    file = Declarations([session])
    file.add(session.News, session.Done)
    return file.text_beside(_protocol(), "../sdk/protocol")


def _game(rules: type[Game], package: str) -> str:
    file = declarations_of(rules)
    # The figures that a game's page fetches as a file.
    file.add(*{each._Components for each in _modules(package) if hasattr(each, "_Components")})
    return (
        'import type * as frame from "/web/types.d.ts";\n\n'
        "export type Snapshot = frame.Snapshot<View, Action, GameEvent>;\n"
        "export type Table = frame.Table<Action>;\n" + file.text()
    )


def generate() -> dict[Path, str]:
    files = {
        _WEB / "sdk/protocol.d.ts": _protocol().text(),
        _WEB / "dev/session.d.ts": _workbench(),
    }
    for name, box in installed().items():
        package = f"tavola.games.{name}"
        if box.ui and box.rules.__module__.startswith(package):
            files[box.ui / "types.d.ts"] = _game(box.rules, package)
    return {path: _HEADER + text for path, text in files.items()}


if __name__ == "__main__":
    for path, text in generate().items():
        path.write_text(text, newline="\n")
