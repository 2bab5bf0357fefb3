"""Looking inside a state, a view or an event, whatever its types."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import Any, TypeAlias

import msgspec


class _Field(str):
    """An attribute's name in a path, as opposed to a dict's key."""


Path: TypeAlias = tuple[Any, ...]


def _children(value: Any) -> dict[Any, Any]:
    if isinstance(value, msgspec.Struct):
        return {_Field(name): getattr(value, name) for name in value.__struct_fields__}
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if dataclasses.is_dataclass(value):
        return {_Field(each.name): getattr(value, each.name) for each in dataclasses.fields(value)}
    return value if isinstance(value, dict) else {}


def is_record(value: Any) -> bool:
    return isinstance(value, msgspec.Struct) or dataclasses.is_dataclass(value)


def walk(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each part of the value with its path, the innermost first."""
    for key, child in _children(value).items():
        yield from walk(child, (*path, key))
    yield path, value


def at(value: Any, path: Path) -> Any:
    """None where the path leads nowhere."""
    for key in path:
        value = _children(value).get(key)
    return value


def atoms(value: Any) -> Counter[tuple[type, Any]]:
    """The numbers, strings and so on in a value. Each has its type, because `True == 1`."""
    found: Counter[tuple[type, Any]] = Counter()
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, int | float | str | bytes | Enum | None):
            found[type(item), item] += 1
        elif isinstance(item, list | tuple | set | frozenset):
            pending += item
        else:
            pending += item.items() if isinstance(item, dict) else _children(item).values()
            if isinstance(item, msgspec.Struct):
                found[type(item), None] += 1
    return found


def differences(first: Any, second: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """Each part in which two values differ, the innermost first."""
    if first == second:
        return
    ours, theirs = _children(first), _children(second)
    if type(first) is type(second) and ours.keys() == theirs.keys():
        for key in ours:
            yield from differences(ours[key], theirs[key], (*path, key))
    yield path, first, second


def difference(first: Any, second: Any, name: str) -> str:
    """The first place where two unequal values differ, and what each holds there."""
    path, one, other = next(differences(first, second))
    return f"{spell(name, path)} is {_brief(one)} in one and {_brief(other)} in the other"


def spell(name: str, path: Path) -> str:
    return name + "".join(f".{key}" if isinstance(key, _Field) else f"[{key!r}]" for key in path)


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 120 else text[:117] + "..."


def plain_state(value: Any) -> Any:
    """As JSON data, whatever its keys. Sets are sorted, so that any process gives the same."""
    if isinstance(value, Enum):
        return plain_state(value.value)
    if value is None or isinstance(value, str | int | float):
        return value
    if value is msgspec.UNSET:
        return repr(value)
    if isinstance(value, list | tuple):
        return [plain_state(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(plain_state, value), key=repr)
    if isinstance(value, dict):
        return {str(plain_state(key)): plain_state(item) for key, item in value.items()}
    if isinstance(value, msgspec.Struct):
        config, fields = value.__struct_config__, msgspec.structs.asdict(value)
        return plain_state({config.tag_field: config.tag} | fields if config.tag else fields)
    return plain_state(msgspec.to_builtins(value, order="deterministic"))
