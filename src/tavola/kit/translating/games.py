"""The texts of one game."""

import inspect
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Message

from tavola.catalog.box import GENERAL_BOTS, Box
from tavola.catalog.info import game_info, reworded
from tavola.catalog.translations import folder_of, key_of
from tavola.kit.translating.files import entries_in, merged
from tavola.kit.translating.names import names_shown
from tavola.kit.translating.sources import Text, has_words, notices_in, texts_in
from tavola.parts import Tabletop

_NO_SOURCE = ("test", "node_modules", ".")


def entries_of(box: Box, file: Path) -> tuple[list[Message], list[Message]]:
    """What the file should hold: the game's texts, and the translations that it no longer uses."""
    known = entries_in([file])
    entries = merged(texts_of(box), known)
    used = set(map(key_of, entries))
    return entries, [old for key, old in known.items() if key not in used and any(old.string or "")]


def texts_of(newest: Box) -> set[Text]:
    found: set[Text] = set()
    for file in _source_files(newest):
        is_dialect = file.suffix == ".py" and "dialect" in (file.stem, file.parent.name)
        found.update(notices_in(file) if is_dialect else texts_in(file))
    ours = {bot.title for bot in GENERAL_BOTS.values()}
    for box in newest.versions().values():
        found |= {Text(text) for text in _described(box) if has_words(text) and text not in ours}
        found.update(text for text in names_shown(box) if has_words(text.english))
    return found


def _source_files(box: Box) -> list[Path]:
    """Its UI, and its package if the translations lie in one, or else the files of its rules."""
    versions, package = box.versions().values(), folder_of(box).parent
    files = {file for each in versions if each.ui for file in _files_under(Path(each.ui), "*.js")}
    if (package / "__init__.py").is_file():
        return sorted(files.union(_files_under(package, "*.py")))
    modules = {inspect.getmodule(base) for each in versions for base in each.rules.__mro__}
    paths = (Path(getattr(module, "__file__", None) or "") for module in modules)
    return sorted(files.union(path for path in paths if package in path.parents))


def _files_under(folder: Path, pattern: str) -> Iterator[Path]:
    for file in folder.rglob(pattern):
        if not any(part.startswith(_NO_SOURCE) for part in file.relative_to(folder).parts):
            yield file


def _described(box: Box) -> list[str]:
    texts: list[str] = []

    def note(text: str) -> str:
        texts.append(text)
        return text

    reworded(game_info(box, ""), note)
    if issubclass(box.rules, Tabletop):
        for move in box.rules._description.moves.values():
            texts += [move.sentence, move.prompt, *(choice.hint for choice in move.choices)]
            texts += [rule.hint for rules in move.conditions for rule in rules]
    return texts
