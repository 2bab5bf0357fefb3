"""TypeScript declarations of Python types, as they travel in JSON."""

import json
import re
import sys
from collections.abc import Iterable
from inspect import getmodule
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, get_args, get_origin

from msgspec import inspect

from tavola.parts import Tabletop, events
from tavola.rules import Event, Game
from tavola.rules.choice import Witnessed

_WIDTH = 100
_SCALARS: dict[type[inspect.Type], str] = {
    inspect.AnyType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    **dict.fromkeys((inspect.IntType, inspect.FloatType), "number"),
    **dict.fromkeys((inspect.StrType, inspect.BytesType, inspect.ByteArrayType), "string"),
    **dict.fromkeys((inspect.DateTimeType, inspect.DateType, inspect.TimeType), "string"),
    **dict.fromkeys((inspect.TimeDeltaType, inspect.UUIDType, inspect.DecimalType), "string"),
}
_Record = (
    inspect.StructType | inspect.DataclassType | inspect.TypedDictType | inspect.NamedTupleType
)


class Declarations:
    """One `.d.ts` file. Naming a type declares it, with all the types that it mentions."""

    def __init__(self, modules: Iterable[ModuleType], reserved: Iterable[str] = ()) -> None:
        # msgspec forgets an alias's name, so it is looked up by the alias's values.
        self._aliases = {
            frozenset(get_args(value)): name
            for module in modules
            for name, value in vars(module).items()
            if get_origin(value) is Literal
        }
        self._declared: dict[str, str] = {}
        self._names: dict[object, str] = {}
        self._taken = {*reserved, "Record", "Partial"}

    def add(self, *types: Any) -> None:
        for each in types:
            self._spell(inspect.type_info(each))

    def add_named(self, name: str, kind: Any) -> None:
        if getattr(kind, "__name__", None) == name:
            self._taken.discard(name)
        if (spelling := self._spell(inspect.type_info(kind))) != name:
            self._declare_union(name, [spelling])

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
                if name := self._aliases.get(owner := frozenset(kind.values)):
                    return self._declare_union(self._name(owner, name), values)
                return " | ".join(values)
            case inspect.EnumType():
                values = [json.dumps(member.value) for member in kind.cls]
                return self._declare_union(self._name(kind.cls, kind.cls.__name__), values)
            case inspect.CollectionType():
                item = self._spell(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self._spell, kind.item_types))}]"
            case inspect.DictType():
                key = self._spell(kind.key_type)
                record = f"Record<{key}, {self._spell(kind.value_type)}>"
                return record if key in ("string", "number") else f"Partial<{record}>"
        if isinstance(kind, _Record):
            return self._declare_record(kind)
        return _SCALARS.get(type(kind), "unknown")

    def _name(self, owner: object, wanted: str) -> str:
        """Two types of one name are told apart by a number."""
        if owner not in self._names:
            wanted = re.sub(r"\W", "", wanted).lstrip("_")
            names = (f"{wanted}{number if number > 1 else ''}" for number in count(1))
            self._names[owner] = next(name for name in names if name not in self._taken)
            self._taken.add(self._names[owner])
        return self._names[owner]

    def _declare_union(self, name: str, members: list[str]) -> str:
        line = f"export type {name} = {' | '.join(members) or 'never'};"
        tall = "\n  | ".join([f"export type {name} =", *members]) + ";"
        self._declared[name] = line if len(line) <= _WIDTH else tall
        return name

    def _declare_record(self, kind: _Record) -> str:
        if kind.cls in self._names:
            return self._names[kind.cls]
        name = self._name(kind.cls, kind.cls.__name__)
        struct = kind if isinstance(kind, inspect.StructType) else None
        tags = {struct.tag_field: json.dumps(struct.tag)} if struct and struct.tag_field else {}
        if isinstance(kind, inspect.NamedTupleType) or (struct and struct.array_like):
            items = [*tags.values(), *(self._spell(field.type) for field in kind.fields)]
            return self._declare_union(name, [f"[{', '.join(items)}]"])
        omits = isinstance(kind, inspect.TypedDictType) or (
            struct is not None and struct.cls.__struct_config__.omit_defaults
        )
        fields = [f"{key}: {tag}" for key, tag in tags.items()]
        for field in kind.fields:
            spelling, key = self._spell(field.type), field.encode_name
            key = key if key.isidentifier() else json.dumps(key)
            if omits and not field.required:
                sent = spelling.removesuffix(" | null") if field.default is None else spelling
                fields.append(f"{key}?: {sent}")
            else:
                fields.append(f"{key}: {spelling}")
        line = f"export type {name} = {{ {'; '.join(fields)} }};"
        tall = f"export type {name} = {{\n" + "".join(f"  {f};\n" for f in fields) + "};"
        self._declared[name] = line if len(line) <= _WIDTH else tall
        return name


def declarations_of(rules: type[Game]) -> Declarations:
    """A game's `View`, `Action` and `GameEvent`."""
    reserved = ("View", "Action", "GameEvent", "Game", "Options")
    file = Declarations(_modules_of(rules), reserved)
    file.add_named("View", rules.type_of_view())
    file.add_union("Action", rules.actions)
    file.add_union("GameEvent", events_of(rules))
    return file


def events_of(rules: type[Game]) -> list[type[Event]]:
    modules = _modules_of(rules)
    found = {
        value
        for module in (*modules, *([events] if issubclass(rules, Tabletop) else []))
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Event) and value not in (Event, Witnessed)
    }
    return sorted(found, key=lambda kind: (kind.__name__, kind.__module__))


def _modules_of(rules: type[Game]) -> list[ModuleType]:
    """The game's module, and whatever that leads to in its folder. No game lists its events."""
    bases = [each for each in rules.__mro__ if issubclass(each, Game)]
    found = [sys.modules[each.__module__] for each in bases if each not in (Game, Tabletop)]
    folders = {Path(module.__file__ or "").parent for module in found}
    for module in found:
        for other in filter(None, map(getmodule, vars(module).values())):
            file = Path(getattr(other, "__file__", None) or "")
            if other not in found and folders.intersection(file.parents):
                found.append(other)
    return found
