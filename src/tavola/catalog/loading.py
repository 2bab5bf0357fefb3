"""Games and bots from files."""

import hashlib
import importlib
import importlib.util
import linecache
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from tavola.bots import Bot
from tavola.catalog.advice import place_of
from tavola.catalog.box import (
    GENERAL_BOTS,
    Box,
    bots_in,
    box_around,
    box_of,
    by_name,
    check_box,
    find_installed,
    installed,
    installed_names,
)
from tavola.catalog.definition import DefinitionError, failure
from tavola.catalog.translations import check_translations
from tavola.rules import Game

AnyGame: TypeAlias = str | Path | Box | type[Game]


def load_file(path: Path) -> Box:
    """The checked box of a `.py` file."""
    return box_of(load_module(Path(path)))


def all_games(files: Iterable[str | Path]) -> dict[str, Box]:
    """The games in these files and then the installed ones, by name."""
    boxes = by_name([*(load_file(Path(file)) for file in files), *installed().values()])
    for box in boxes.values():
        check_translations(box)
    return boxes


def find_game(game: AnyGame) -> Box:
    """The checked box of an installed game's name, a `.py` file, a `Game` class or a box."""
    if isinstance(game, Box):
        check_box(game)
        return game
    if not isinstance(game, str | Path):
        return box_around(game)
    if is_file(game):
        return load_file(Path(game))
    if box := find_installed(str(game)):
        return box
    what = f"neither a .py file nor an installed game ({', '.join(installed_names()) or 'none'})"
    raise DefinitionError(f"{game}: {what}{_a_file_near(game)}")


def _a_file_near(name: str | Path) -> str:
    """For someone who left `.py` out, or named a package's folder."""
    files = [Path(f"{name}.py"), Path(name, "game.py"), *Path(name).glob("src/*/game.py")]
    return next((f". Did you mean {file}?" for file in files if file.is_file()), "")


def find_bot(name_or_file: str, box: Box | None = None) -> type[Bot]:
    """A bot of the box by its name, the one bot in `FILE.py`, or `FILE.py:Class`."""
    file, wanted = split_bot_file(name_or_file)
    if not file:
        bots = box.all_bots() if box else GENERAL_BOTS
        if name_or_file not in bots:
            what = f"neither a .py file nor a bot of this game ({', '.join(bots)})"
            raise DefinitionError(f"{name_or_file}: {what}{_a_file_near(name_or_file)}")
        return bots[name_or_file]
    found = bots_in(load_module(Path(file)))
    fitting = [bot for bot in found if wanted in ("", bot.__name__)]
    if len(fitting) != 1:
        names = ", ".join(bot.__name__ for bot in found)
        advice = f"name one of its bots as {file}:CLASS ({names})"
        raise DefinitionError(f"{file}:1: {advice if found else 'no `Bot` with `choose` is here'}")
    if box and not fitting[0].plays(box.rules):
        why = "it has secrets and no `resample`" if fitting[0].searches else "`plays` says no"
        raise DefinitionError(f"{place_of(fitting[0])}: this bot cannot play {box.name}: {why}")
    return fitting[0]


def split_bot_file(name: str) -> tuple[str, str]:
    """The file and the class in `FILE.py[:CLASS]`. Each is empty where it is not named."""
    file, _, wanted = name.rpartition(":")
    return (name, "") if is_file(name) else (file, wanted) if is_file(file) else ("", "")


def load_module(path: Path) -> ModuleType:
    """Import a file once, under a name that is the same in every process. Its neighbours can be
    imported, and importing it from them gives this same module."""
    path = path.resolve()
    if not path.is_file():
        raise DefinitionError(f"{path}: there is no such file")
    root = next(folder for folder in path.parents if not (folder / "__init__.py").is_file())
    if str(root) not in sys.path:
        sys.path.append(str(root))
    importlib.invalidate_caches()
    linecache.checkcache()
    try:
        if root == path.parent:
            return _load_single(path)
        parts = path.relative_to(root).with_suffix("").parts
        module = importlib.import_module(".".join(parts).removesuffix(".__init__"))
    except (Exception, SystemExit) as error:
        source = path.read_bytes()
        if b"\0" in source or source.decode(errors="ignore").encode() != source:
            raise DefinitionError(f"{path}:1: this is not UTF-8. Save the file as UTF-8") from error
        raise failure(error, f"{path}:1") from error
    if Path(module.__file__ or "").resolve() != path:
        raise DefinitionError(f"{path}:1: another package is called {parts[0]}; rename this one")
    return module


def _load_single(path: Path) -> ModuleType:
    name = f"tavola_file_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    if name in sys.modules:
        return sys.modules[name]
    module = ModuleType(name)
    module.__file__ = str(path)
    free = path.stem.isidentifier() and path.stem not in sys.modules
    spec = importlib.util.find_spec(path.stem) if free else None
    names = [name, path.stem] if spec and spec.origin == str(path) else [name]
    sys.modules.update(dict.fromkeys(names, module))
    try:
        # From source: cached bytecode can miss a second save within one second.
        exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    except BaseException:
        for each in names:
            del sys.modules[each]
        raise
    return module


def is_file(name: str | Path) -> bool:
    return str(name).lower().endswith(".py")
