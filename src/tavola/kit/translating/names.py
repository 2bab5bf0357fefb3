"""The names of fields, actions and values that our boards and forms show for want of a title."""

import ast
import inspect as source
import re
from collections.abc import Iterator
from textwrap import dedent
from typing import Any

from msgspec import Struct, inspect, structs

from tavola.catalog.box import Box
from tavola.catalog.translations import EVENT
from tavola.kit.translating.sources import Text, titled
from tavola.kit.typescript import events_of
from tavola.parts import Tabletop
from tavola.parts.cards import Card
from tavola.parts.staging import scene_of
from tavola.rules import Event, Game

_VALUE = "value"
_EXPORTS_MOUNT = re.compile(r"export\s+(?:\{[^}]*|[\w\s]*)\bmount\b")


def names_shown(box: Box) -> Iterator[Text]:
    rules, scene = box.rules, scene_of(box.rules, "")
    options = list(_types_in(rules.options_type))
    yield from _field_names(options)
    yield from (Text(titled(value)) for value in _fixed_values(options))
    if box.ui and (not scene or _EXPORTS_MOUNT.search((box.ui / "index.js").read_text("utf-8"))):
        return
    events = [kind for kind in events_of(rules) if not _tag(kind).startswith("tavola:")]
    yield from map(_sentence_for, events)
    by_hand = [kind for kind in rules.actions if not scene or _tag(kind) not in scene.moves]
    by_hand = [kind for kind in by_hand if not (scene and _tag(kind) == "decline")]
    yield from (Text(titled(_tag(kind))) for kind in by_hand)
    yield from _field_names(list(_types_in(*by_hand)))
    if issubclass(rules, Tabletop):
        moves = rules._description.moves.values()
        yield from (Text(titled(choice.name)) for move in moves for choice in move.choices)
        held = [
            field.type_of_view() for field in rules._description.fields if field.name != "options"
        ]
        shown = list(_types_in(*held, *(hint for move in moves for hint in move.types.values())))
    else:
        shown = list(_types_in(rules.type_of_view()))
    if scene:
        yield from (Text(titled(area.name)) for area in scene.areas if not area.title)
        maps = (it for area in scene.areas for it in area.surfaces.values() if it.form == "nodes")
        yield from (Text(str(spot.space), context=_VALUE) for it in maps for spot in it.spots)
    else:
        in_view = list(_types_in(rules.type_of_view()))
        yield from _field_names(in_view)
        for each in in_view:
            if isinstance(each, inspect.StructType) and each.tag_field:
                yield from (Text(titled(each.tag_field)), Text(str(each.tag), context=_VALUE))
        yield from _keys_of_view(rules)
    for value in _fixed_values([*shown, *_types_in(*by_hand, *events)]):
        yield Text(value, context=_VALUE)


def _tag(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)


def _sentence_for(event: type[Event]) -> Text:
    names, verb = event.__struct_encode_fields__, _tag(event).replace("_", " ")
    start = f"{{seat}} {verb}" if "seat" in names else titled(verb)
    rest = ", ".join(f"{{{name}}}" for name in names if name != "seat")
    return Text(f"{start} {rest}".strip() + ".", context=EVENT + _tag(event))


def _types_in(*hints: Any) -> Iterator[Struct]:
    """Each type and field within them, except those that are hidden or have their own labels."""
    pending: list[object] = list(inspect.multi_type_info(hints))
    seen: set[int] = set()
    while pending:
        each = pending.pop()
        if isinstance(each, tuple):
            pending += each
        elif isinstance(each, inspect.Type | inspect.Field) and id(each) not in seen:
            seen.add(id(each))
            extra = _extra(each)
            if not ({"hidden", "labels"} & extra.keys() or getattr(each, "cls", None) is Card):
                yield each
                pending += structs.astuple(each)


def _extra(each: Struct) -> dict[str, Any]:
    return getattr(each, "extra_json_schema", None) or {}


def _field_names(types: list[Struct]) -> Iterator[Text]:
    for each in types:
        if isinstance(each, inspect.Field) and not {"title", "hidden"} & _extra(each.type).keys():
            yield Text(titled(each.encode_name.removesuffix("_by_seat")))


def _fixed_values(types: list[Struct]) -> Iterator[str]:
    for each in types:
        if isinstance(each, inspect.LiteralType):
            yield from (value for value in each.values if isinstance(value, str))
        elif isinstance(each, inspect.EnumType):
            yield from (member.value for member in each.cls if isinstance(member.value, str))


def _keys_of_view(rules: type[Game]) -> Iterator[Text]:
    """For a view that is written as a dict, and so has no type to read."""
    for node in ast.walk(ast.parse(dedent(source.getsource(rules.view)))):
        for key in node.keys if isinstance(node, ast.Dict) else ():
            if isinstance(key, ast.Constant) and isinstance(key.value, str):
                yield Text(titled(key.value.removesuffix("_by_seat")))
