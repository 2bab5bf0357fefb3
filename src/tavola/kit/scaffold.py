"""A new game's package."""

import keyword
import re
import sys
from collections.abc import Iterable
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from string import Template

from tavola.catalog.box import installed_names

_TEMPLATES = Path(__file__).with_name("template")
_FILES = {
    "README.md": "README.md",
    "pyproject.toml": "pyproject.toml",
    ".gitignore": "gitignore",
    "src/$name/__init__.py": "init.py",
    "src/$name/game.py": "game.py",
    "tests/test_game.py": "test_game.py",
}


class ScaffoldError(Exception):
    """Why nothing was written."""


def write_game(folder: Path) -> str:
    """Fill a new or empty folder. Gives the game's name, which follows from the folder's."""
    given = folder.resolve().name
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[-_ ]+", "_", given).lower()
    if not re.fullmatch(r"[a-z][a-z0-9_]*(?<!_)", name):
        raise ScaffoldError(
            f"{given!r} will not do: use ASCII letters, digits, - and _, from a letter."
        )
    if name in installed_names():
        raise ScaffoldError(f"A game called {name} is installed already.")
    if keyword.iskeyword(name) or name in sys.stdlib_module_names or _is_a_package(name):
        raise ScaffoldError(f"Python uses the name {name} already. Try {name}_game.")
    if folder.exists() and (folder.is_file() or _holds_work(folder)):
        raise ScaffoldError(f"{folder} exists already, and is not an empty folder.")
    words = {
        "name": name,
        "title": name.replace("_", " ").capitalize(),
        "tavola": version("tavola"),
    }
    words["Class"] = name.title().replace("_", "")
    texts = {path: (_TEMPLATES / f"{file}.txt").read_text("utf-8") for path, file in _FILES.items()}
    if keyword.iskeyword(words["Class"]) or words["Class"] in _names_in(texts.values()):
        words["Class"] += "Rules"
    for target, text in texts.items():
        path = folder / Template(target).substitute(words)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(Template(text).substitute(words), "utf-8")
    return name


def _is_a_package(name: str) -> bool:
    spec = find_spec(name)
    return spec is not None and spec.origin is not None  # any bare folder has a spec


def _names_in(texts: Iterable[str]) -> set[str]:
    """Words that the game's class might hide."""
    return {word for text in texts for word in re.findall(r"\w+", text)}


def _holds_work(folder: Path) -> bool:
    return any(item.name not in (".git", ".venv", ".DS_Store") for item in folder.iterdir())
