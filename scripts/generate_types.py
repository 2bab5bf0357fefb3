"""Write the page's TypeScript declarations from the Python types.

Run `python scripts/generate_types.py` after changing a message, or a game's view, actions or
events. A test fails while the files are out of date.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import inspect

import tavola
from tavola import protocol
from tavola.catalog.box import installed
from tavola.kit.dev import session
from tavola.protocol import moderation
from tavola.rules import Event, Game
from tavola.rules.values import Notice

_WEB = Path(tavola.__file__).parent / "web"
_HEADER = "// Written by scripts/generate_types.py from the Python types. Do not edit.\n\n"
_WIDTH = 100
_SCALARS = {
    inspect.AnyType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
}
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
    protocol.QueueStatus,
    protocol.Recovered,
    protocol.Replay,
    protocol.ServerInfo,
    protocol.Tables,
    moderation.LoggedAct,
    moderation.PlayerSummary,
    moderation.Report,
    moderation.TableSummary,
    moderation.WrittenLine,
    Notice,
)


class Declarations:
    """One `.d.ts` file. Naming a type declares it, with all the types that it mentions."""

    def __init__(self, package: str) -> None:
        # msgspec forgets an alias's name, so it is looked up by the alias's values.
        self._aliases = {
            frozenset(get_args(value)): name
            for name, value in _globals(package)
            if get_origin(value) is Literal
        }
        self._declared: dict[str, str] = {}
        self._owners: dict[str, object] = {}

    def add(self, *types: Any) -> None:
        for each in types:
            self._spell(inspect.type_info(each))

    def add_union(self, name: str, types: Iterable[Any]) -> None:
        self._declare_union(name, [self._spell(inspect.type_info(each)) for each in types])

    def text(self) -> str:
        return "".join(f"{self._declared[name]}\n" for name in sorted(self._declared))

    def text_beside(self, other: "Declarations", path: str) -> str:
        """Importing from `path` whatever `other` declares too."""
        shared = {
            name for name, text in other._declared.items() if self._declared.get(name) == text
        }
        own = "".join(
            f"{self._declared[name]}\n" for name in sorted(self._declared.keys() - shared)
        )
        used = sorted(shared.intersection(re.findall(r"\w+", own)))
        return f'import type {{ {", ".join(used)} }} from "{path}";\n\n{own}'

    def _spell(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.Metadata():
                return self._spell(kind.type)
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(self._spell, kind.types)))
            case inspect.LiteralType():
                values = [json.dumps(value) for value in kind.values]
                name = self._aliases.get(frozenset(kind.values))
                return self._declare_union(name, values) if name else " | ".join(values)
            case inspect.EnumType():
                values = [json.dumps(member.value) for member in kind.cls]
                return self._declare_union(kind.cls.__name__, values)
            case inspect.CollectionType():
                item = self._spell(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self._spell, kind.item_types))}]"
            case inspect.DictType():
                key = self._spell(kind.key_type)
                record = f"Record<{key}, {self._spell(kind.value_type)}>"
                return record if key in ("string", "number") else f"Partial<{record}>"
            case inspect.StructType(array_like=False):
                return self._declare_struct(kind)
        return _SCALARS[type(kind)]

    def _declare_union(self, name: str, members: list[str]) -> str:
        line = f"export type {name} = {' | '.join(members)};"
        tall = "\n  | ".join([f"export type {name} =", *members]) + ";"
        self._declared[name] = line if len(line) <= _WIDTH else tall
        return name

    def _declare_struct(self, kind: inspect.StructType) -> str:
        name = kind.cls.__name__.lstrip("_")
        if name in self._owners:
            assert self._owners[name] is kind.cls, f"two types are called {name}"
            return name
        self._owners[name] = kind.cls
        fields = [f"{kind.tag_field}: {json.dumps(kind.tag)}"] if kind.tag_field else []
        for field in kind.fields:
            spelling = self._spell(field.type)
            if kind.cls.__struct_config__.omit_defaults and not field.required:
                sent = spelling.removesuffix(" | null") if field.default is None else spelling
                fields.append(f"{field.encode_name}?: {sent}")
            else:
                fields.append(f"{field.encode_name}: {spelling}")
        line = f"export type {name} = {{ {'; '.join(fields)} }};"
        tall = f"export type {name} = {{\n" + "".join(f"  {f};\n" for f in fields) + "};"
        self._declared[name] = line if len(line) <= _WIDTH else tall
        return name


def _globals(package: str) -> Iterator[tuple[str, Any]]:
    for name, module in sorted(sys.modules.items()):
        if name.startswith(package):
            yield from vars(module).items()


def _protocol() -> Declarations:
    file = Declarations("tavola.protocol")
    file.add(*_BODIES)
    file.add_union("Message", _MESSAGES)
    return file


def _workbench() -> str:
    file = Declarations(session.__name__)
    file.add(session.News, session.Done)
    return file.text_beside(_protocol(), "../sdk/protocol")


def _game(rules: type[Game], package: str) -> str:
    structs = {
        name.lstrip("_"): value
        for name, value in sorted(_globals(package), key=lambda item: item[0])
        if isinstance(value, msgspec.StructMeta) and value.__module__.startswith(package)
    }
    file = Declarations(package)
    file.add(rules.type_of_view())
    if "Components" in structs:  # the figures that a game's page fetches as a file
        file.add(structs["Components"])
    file.add_union("Action", rules.actions)
    file.add_union("GameEvent", [each for each in structs.values() if issubclass(each, Event)])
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
