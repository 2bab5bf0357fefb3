"""Translations, read from gettext's .po files: Tavola's own, and each game's."""

import gettext
import inspect
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tavola.catalog.box import Box
from tavola.catalog.definition import DefinitionError

# Babel is slow to import, and only those who read a file need it.
if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

OWN_FOLDER = Path(__file__).parents[1] / "translations"
SOURCE_LANGUAGE = "en"
EVENT = "event "  # With an event's type, the context of its sentence on the generic board.
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w+)(:\w*)?\}")

# By the English, with gettext's "context\x04" before it. Plurals go by the categories of `Intl`.
Messages: TypeAlias = dict[str, str | dict[str, str]]

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_LINE = re.compile(rf"|#.*|(?:(?:msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)\s+)?{_QUOTED}")
_ENTRY = re.compile(r'^(?:msgctxt ((?:".*"\n+)+))?msgid ((?:".*"\n+)+)', re.MULTILINE)


def folder_of(box: Box) -> Path:
    """The box's, or else the one beside its rules. It need not exist."""
    if box.translations is not None:
        return Path(box.translations)
    file = Path(getattr(inspect.getmodule(box.rules), "__file__", None) or box.name)
    own, shared = file.with_name(f"{file.stem}_translations"), file.with_name("translations")
    return shared if shared.is_dir() and not own.is_dir() else own


def language_of(file: Path) -> str:
    """As a browser writes it: "pt_BR.po" is for "pt-BR"."""
    return file.stem.replace("_", "-")


def files_in(folder: Path) -> list[Path]:
    """Without those that editors and macOS hide beside them."""
    return sorted(file for file in folder.glob("*.po") if not file.name.startswith("."))


def own_files() -> list[Path]:
    return [file for area in sorted(OWN_FOLDER.iterdir()) for file in files_in(area)]


def languages(boxes: Iterable[Box]) -> list[str]:
    files = own_files() + [file for box in boxes for file in files_in(folder_of(box))]
    return sorted({SOURCE_LANGUAGE, *map(language_of, files)})


def messages_for(language: str, box: Box | None = None) -> Messages:
    """A game's, or else Tavola's own. What "de-AT" lacks is taken from "de"."""
    files = files_in(folder_of(box)) if box else own_files()
    found: Messages = {}
    for wanted in dict.fromkeys((language.partition("-")[0], language)):
        for file in files:
            if language_of(file) == wanted:
                found |= _messages_in(file)
    return found


def translated(text: str, messages: Messages) -> str:
    found = messages.get(text)
    return found if isinstance(found, str) else text


def check_translations(box: Box) -> None:
    """Raise a `DefinitionError` for the first mistake in the game's files, or in our own."""
    for file in files_in(folder_of(box)) + own_files():
        _messages_in(file)


def locale_named(name: str, place: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(name.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        advice = "use a code such as de or pt_BR"
        raise DefinitionError(f"{place}: {name!r} is no language; {advice}") from None


def read_catalog(file: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    locale = locale_named(file.stem, f"{file}:1")
    # Babel wants one space after a keyword, where gettext takes any.
    lines = [re.sub(r'^(msg\S*?)\s*"', r'\1 "', it.strip()) for it in _text_of(file).split("\n")]
    for number, line in enumerate(lines, 1):
        # Babel would silently cut a line that lacks a quotation mark.
        if not _LINE.fullmatch(line):
            advice = 'text stands between two straight " marks, and one within it is written \\"'
            raise DefinitionError(f"{file}:{number}: this line cannot be read; {advice}")
    _check_repeats(file, lines)
    try:
        catalog = read_po(lines, locale, abort_invalid=True)
        gettext.c2py(catalog.plural_expr)
    except PoFileError as error:
        what = str(error).removesuffix(f" on {error.lineno}")
        raise DefinitionError(f"{file}:{error.lineno + 1}: {what}") from None
    except (ValueError, IndexError) as error:
        raise DefinitionError(f"{file}:1: the header cannot be read: {error}") from None
    catalog.locale, catalog.charset = locale, "utf-8"
    return catalog


def key_of(message: "Message") -> str:
    english = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}\x04{english}" if message.context else english


def is_done(message: "Message") -> bool:
    """A fuzzy entry is a guess that waits for a translator, so gettext leaves it out."""
    return not message.fuzzy and all(_forms(message.string or ""))


def _text_of(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DefinitionError(f"{file}:{line}: this is not UTF-8. Save the file as UTF-8") from None
    except OSError as error:
        raise DefinitionError(f"{file}:1: {error.strerror}") from None


def _check_repeats(file: Path, lines: list[str]) -> None:
    """Babel keeps the first of two entries for one text, so an update would lose the other."""
    text, seen = "\n".join(lines), set()
    for entry in _ENTRY.finditer(text):
        context, english = ("".join(re.findall(r'"(.*)"', part)) for part in entry.groups(""))
        if (context, english) in seen:
            line = text.count("\n", 0, entry.start()) + 1
            raise DefinitionError(f"{file}:{line}: {english!r} has an entry already")
        seen.add((context, english))


@cache
def _messages_in(file: Path) -> Messages:
    catalog = read_catalog(file)
    indexes = _plural_indexes(catalog)
    found: Messages = {}
    for message in catalog:
        if message.id and is_done(message):
            forms = _forms(message.string or "")
            for form in forms:
                _check_placeholders(file, message, form)
            by_category = {name: forms[min(at, len(forms) - 1)] for name, at in indexes.items()}
            found[key_of(message)] = by_category if message.pluralizable else forms[0]
    return found


def _plural_indexes(catalog: "Catalog") -> dict[str, int]:
    """gettext numbers a language's plural forms, where `Intl` names them."""
    assert catalog.locale is not None
    index, category = gettext.c2py(catalog.plural_expr), catalog.locale.plural_form
    return {"other": catalog.num_plurals - 1} | {category(n): index(n) for n in range(25)}


def _forms(text: str | Iterable[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _placeholders(text: str) -> set[str]:
    """`{name:t}` is `{name}`, whose value is to be translated too."""
    found = (each for each in PLACEHOLDER.finditer(text) if each[1])
    return {each[0].replace(":t}", "}") for each in found}


def _check_placeholders(file: Path, message: "Message", form: str) -> None:
    wanted, given = _placeholders(" ".join(_forms(message.id))), _placeholders(form)
    place = f"{file}:{message.lineno}"
    if unknown := sorted(given - wanted):
        has = ", ".join(sorted(wanted)) or "no placeholder"
        raise DefinitionError(f"{place}: the translation has {unknown[0]}; the English has {has}")
    if (message.context or "").startswith(EVENT):
        return  # Its English lists all the event's fields, to choose from.
    if lacking := sorted(wanted - given - ({"{count}"} if message.pluralizable else set())):
        raise DefinitionError(f"{place}: the translation lacks {lacking[0]}")
