"""From a settings file, variables and flags to the settings, games and dialects of one server."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeVar, get_origin

import msgspec

from tavola.catalog.advice import place_of
from tavola.catalog.box import Box
from tavola.catalog.definition import failure, mistake
from tavola.catalog.loading import all_games
from tavola.dialect import Dialect, DialectSettings
from tavola.server.settings import Settings
from tavola.table.settings import Section

SectionT = TypeVar("SectionT", bound=Section)

_PREFIX = "TAVOLA_"
_FOR_A_BOT = "TAVOLA_BOT_TOKEN"  # `tavola bot` reads it, perhaps in the same shell


class SettingsError(Exception):
    """The text is one line for the operator."""


class Given(NamedTuple):
    """One value and where it came from. Variables hold only text, which stands for any type."""

    source: str
    path: tuple[str, ...]
    value: Any
    is_text: bool = False


@dataclass(frozen=True)
class Configuration:
    settings: Settings
    boxes: dict[str, Box]
    dialects: dict[str, tuple[type[Dialect[Any]], DialectSettings]]  # the enabled ones, by game


def gather(
    file: Path | None, variables: Mapping[str, str], flags: Mapping[str, Any]
) -> list[Given]:
    """Later values override earlier ones. Flags have dotted names, and None means not given."""
    return [
        *(_from_file(file) if file else ()),
        *(
            Given(
                _name((name,)), tuple(name.removeprefix(_PREFIX).lower().split("__")), value, True
            )
            for name, value in variables.items()
            if name.startswith(_PREFIX) and name != _FOR_A_BOT
        ),
        *(
            Given("the command line", tuple(name.split(".")), value)
            for name, value in flags.items()
            if value is not None
        ),
    ]


def read_settings(given: Iterable[Given]) -> Settings:
    """All but the dialects' sections, which need the games loaded."""
    return _build(Settings, [item for item in given if item.path[0] != "dialects"], 0)


def configure(given: list[Given]) -> Configuration:
    """`dialects.*.KEY` sets that key for each dialect that has it."""
    settings = read_settings(given)
    boxes = all_games(settings.games)
    kinds = {name: _dialect_of(box) for name, box in boxes.items() if box.dialect}
    sections = [item for item in given if item.path[0] == "dialects"]
    sections = [item for item in sections if (item.path, item.value) != (("dialects",), {})]
    everywhere = {key for kind in kinds.values() for key in kind.settings_type.__struct_fields__}
    for item in sections:
        if len(item.path) == 1:
            raise SettingsError(f"{item.source}: dialects is a section, not a value")
        if item.path[1] not in (*kinds, "*"):
            raise _unknown(item, 1, kinds)
        if item.path[1] == "*" and item.path[-1] not in ("*", *everywhere):
            raise _unknown(item, len(item.path) - 1, everywhere)
    dialects = {}
    for name, kind in kinds.items():
        keys = kind.settings_type.__struct_fields__
        own = [
            i for i in sections if i.path[1] == name or (i.path[1] == "*" and i.path[-1] in keys)
        ]
        # An old client has no credentials, so no site can vouch for it.
        if (section := _build(kind.settings_type, own, 2)).enabled and settings.auth.guests:
            dialects[name] = kind, section
    return Configuration(settings, boxes, dialects)


def _dialect_of(box: Box) -> type[Dialect[Any]]:
    try:
        kind = resolve_name(str(box.dialect))
    except Exception as error:
        doing = f"the box's `dialect`, {box.dialect!r}, cannot be loaded: "
        raise failure(error, place_of(box.rules), doing) from error
    if not (isinstance(kind, type) and issubclass(kind, Dialect)):
        raise mistake(box.rules, "", f"the box's `dialect`, {box.dialect!r}, is no `Dialect` class")
    return kind


def _from_file(file: Path) -> Iterator[Given]:
    try:
        document = tomllib.loads(text := file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"{file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{file}: this is not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingsError(
            f"{file}: this is not valid TOML: {error}{_name_character(text, error)}"
        ) from None
    return _leaves(str(file), (), document)


def _name_character(text: str, error: Exception) -> str:
    """A no-break space or a curly quote looks right on the screen, so it needs naming."""
    if place := re.search(r"line (\d+), column (\d+)", str(error)):
        character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if character and not character.isalnum():
            return f", which is a {unicodedata.name(character, 'control character').lower()}"
    return ""


def _leaves(source: str, path: tuple[str, ...], section: dict[str, Any]) -> Iterator[Given]:
    for key, value in section.items():
        if isinstance(value, dict) and value:
            yield from _leaves(source, (*path, key), value)
        else:
            yield Given(source, (*path, key), value)


def _build(kind: type[SectionT], given: list[Given], depth: int) -> SectionT:
    types = {field.name: field.type for field in msgspec.structs.fields(kind)}
    values = {}
    for item in given:
        if len(item.path) == depth:
            if item.value != {}:
                raise SettingsError(f"{item.source}: {_name(item.path)} is a section, not a value")
        elif (key := item.path[depth]) not in types:
            raise _unknown(item, depth, types)
        elif isinstance(types[key], type) and issubclass(types[key], Section):
            if key not in values:
                inside = [other for other in given if other.path[depth : depth + 1] == (key,)]
                values[key] = _build(types[key], inside, depth + 1)
        elif len(item.path) > depth + 1:
            raise _unknown(item, depth + 1, ())
        else:
            values[key] = _convert(item, types[key])
    try:
        return kind(**values)
    except ValueError as error:
        raise SettingsError(f"bad setting: {error}") from None


def _convert(item: Given, kind: Any) -> Any:
    value = item.value
    if item.is_text and get_origin(kind) in (tuple, list):
        value = [part.strip() for part in value.split(",") if part.strip()]
    try:
        return msgspec.convert(value, kind, strict=not item.is_text)
    except msgspec.ValidationError as error:
        raise SettingsError(f"{item.source}: bad value for {_name(item.path)}: {error}") from None


def _unknown(item: Given, depth: int, known: Iterable[str]) -> SettingsError:
    close = difflib.get_close_matches(item.path[depth], list(known), 1)
    hint = f"; did you mean {_name((*item.path[:depth], close[0]))}?" if close else ""
    return SettingsError(f"{item.source}: unknown setting {_name(item.path)}{hint}")


def _name(path: tuple[str, ...]) -> str:
    name = ".".join(path)
    return name if name.isprintable() else repr(name)
