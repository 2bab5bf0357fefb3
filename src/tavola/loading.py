"""Games and bots from files."""

import hashlib
import importlib
import importlib.util
import linecache
import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import TypeAlias, TypeVar

from tavola.bots import Bot, Encoder
from tavola.catalog import Box, find_installed, installed_names
from tavola.definition import DefinitionError, check_box, describe_error, place_of, place_of_error
from tavola.rules import Game
from tavola.rules.values import snake_case

__all__ = [
    "AnyGame",
    "DefinitionError",
    "find_bot",
    "find_game",
    "is_file",
    "load_file",
    "load_module",
]

T = TypeVar("T")
AnyGame: TypeAlias = str | Path | Box | type[Game]


def load_file(path: Path) -> Box:
    """The file's `box`, or else its one game with the bots and the encoder defined beside it.

    A folder `STEM_ui` or `ui` next to the file is its UI, unless the box names another.
    """
    path = Path(path).resolve()
    module = load_module(path)
    box = getattr(module, "box", None)
    if not isinstance(box, Box):
        box = _pack(module, path)
    folders = [path.with_name(f"{path.stem}_ui"), path.with_name("ui")]
    ui = box.ui or next((folder for folder in folders if (folder / "index.js").is_file()), None)
    box = replace(box, ui=ui)
    check_box(box)
    return box


def find_game(game: AnyGame) -> Box:
    """The checked box of an installed game's name, a `.py` file, a `Game` class or a box."""
    if not isinstance(game, str | Path):
        given = game if isinstance(game, Box) else Box(game)
        check_box(given)
        return given
    if is_file(game):
        return load_file(Path(game))
    if box := find_installed(str(game)):
        return box
    known = ", ".join(installed_names()) or "none"
    raise DefinitionError(f"{game}: neither a .py file nor an installed game ({known})")


def find_bot(name_or_file: str, box: Box | None = None) -> type[Bot]:
    """A bot of the box by its name, the one bot in `FILE.py`, or `FILE.py:Class`."""
    file, _, wanted = name_or_file.rpartition(":")
    if not is_file(file):
        file, wanted = name_or_file, ""
    if not is_file(file):
        bots = box.all_bots() if box else {}
        if name_or_file not in bots:
            known = ", ".join(bots) or "none"
            raise DefinitionError(f"{file}: neither a .py file nor a bot of this game ({known})")
        return bots[name_or_file]
    found = _bots_in(load_module(Path(file)))
    fitting = [bot for bot in found if wanted in ("", bot.__name__)]
    if len(fitting) != 1:
        names = ", ".join(bot.__name__ for bot in found)
        advice = f"name one of its bots as {file}:CLASS ({names})"
        raise DefinitionError(f"{file}:1: {advice if found else 'no `Bot` with `choose` is here'}")
    if box and not fitting[0].plays(box.rules):
        why = "it has secrets and no `resample`" if fitting[0].searches else "`plays` says no"
        raise DefinitionError(f"{place_of(fitting[0])}: this bot cannot play {box.name}: {why}")
    return fitting[0]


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
        place = place_of_error(error) or f"{path}:1"
        raise DefinitionError(f"{place}: {describe_error(error)}") from error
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


def _pack(module: ModuleType, path: Path) -> Box:
    games = _leaves(_defined(module, Game) or _visible(module, Game))
    if not games:
        raise DefinitionError(f"{path}:1: no subclass of `Game` is here, and no `box`")
    if len(games) > 1:
        advice = f"say which game to play with `box = Box({games[-1].__name__})`"
        raise DefinitionError(f"{place_of(games[-1])}: this is a second game; {advice}")
    bots = {snake_case(b.__name__).removesuffix("_bot"): b for b in _bots_in(module)}
    encoders = _leaves(_defined(module, Encoder))
    encoder = f"{module.__name__}:{encoders[0].__name__}" if encoders else None
    about = " ".join((games[0].__doc__ or module.__doc__ or "").split("\n\n")[0].split())
    return Box(games[0], about, bots, encoder=encoder)


def _bots_in(module: ModuleType) -> list[type[Bot]]:
    return [bot for bot in _defined(module, Bot) if bot.choose is not Bot.choose]


def _visible(module: ModuleType, base: type[T]) -> list[type[T]]:
    classes = dict.fromkeys(item for item in vars(module).values() if isinstance(item, type))
    return [item for item in classes if issubclass(item, base) and item is not base]


def _defined(module: ModuleType, base: type[T]) -> list[type[T]]:
    return [item for item in _visible(module, base) if item.__module__ == module.__name__]


def _leaves(classes: list[type[T]]) -> list[type[T]]:
    return [item for item in classes if not any(item in other.__mro__[1:] for other in classes)]


def is_file(name: str | Path) -> bool:
    return str(name).lower().endswith(".py")
