"""A box as a page is told of it, by the server or by the workbench."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import msgspec

from tavola.catalog.box import Box
from tavola.catalog.definition import fewest_players
from tavola.parts.scene import AreaInfo, ChoiceInfo, Face, MoveInfo, Paragraph
from tavola.parts.staging import scene_of
from tavola.protocol import BotInfo, GameInfo

_TEXTS_OF_SCENE: dict[type, tuple[str, ...]] = {
    AreaInfo: ("title",),
    ChoiceInfo: ("hint",),
    Face: ("text", "note", "name"),
    MoveInfo: ("title", "prompt"),
    Paragraph: ("heading", "text"),
}


def game_info(box: Box, folder: str) -> GameInfo:
    """`folder` is the URL under which its files are served."""

    def url(file: str) -> str | None:
        return folder + file if box.ui and (box.ui / file).is_file() else None

    rules = box.rules
    return GameInfo(
        name=rules.name,
        title=rules.title,
        about=box.about,
        min_players=rules.players[0],
        max_players=rules.players[-1],
        usual_players=box.usual_players or fewest_players(rules, at_least=2),
        usual_options=dict(box.usual_options),
        options=_schema(rules.options_type),
        actions={str(kind.__struct_config__.tag): _schema(kind) for kind in rules.actions},
        bots=[BotInfo(name, bot.title) for name, bot in box.all_bots().items()],
        realtime=rules.realtime,
        legacy=False,
        ui=url("index.js"),
        style=url("style.css"),
        cover=url("cover.svg"),
        safe_to_sample=box.safe_to_sample or rules.safe_to_sample,
        version=rules.version,
        tournaments={name: dict(preset) for name, preset in box.tournaments.items()},
        scene=scene_of(rules, folder),
    )


@cache
def _schema(kind: type[msgspec.Struct]) -> dict[str, Any]:
    """With the struct's own properties at the top, where a form's maker looks for them."""
    schema = msgspec.json.schema(kind)
    own: dict[str, Any] = schema["$defs"][schema["$ref"].rpartition("/")[2]]
    refers = b'"$ref"' in msgspec.json.encode(own)
    return own | {"$defs": schema["$defs"]} if refers else own


def reworded(info: GameInfo, reword: Callable[[str], str]) -> GameInfo:
    """A copy, in which each text that a player reads has gone through `reword`."""

    def change(owner: object, *names: str) -> None:
        for name in names:
            if text := getattr(owner, name):
                setattr(owner, name, reword(text))

    info = msgspec.convert(msgspec.to_builtins(info), GameInfo)
    change(info, "title", "about")
    for bot in info.bots:
        change(bot, "title")
    info.tournaments = {n: it | {"name": reword(it["name"])} for n, it in info.tournaments.items()}
    info.options = _reworded_schema(info.options, reword)
    if info.ui is None and info.scene is None:  # Only the generic board shows actions' schemas.
        for name, schema in info.actions.items():
            info.actions[name] = _reworded_schema(schema, reword, "description")
    for part in _structs_in(info.scene):
        change(part, *_TEXTS_OF_SCENE.get(type(part), ()))
    info.older = [reworded(older, reword) for older in info.older]
    return info


def _reworded_schema(
    schema: dict[str, Any], reword: Callable[[str], str], *texts: str
) -> dict[str, Any]:
    """The title of the whole, and of a definition, is a class's name, which no page shows."""
    if schema.get("hidden"):
        return schema
    own = {key: reword(schema[key]) for key in texts if key in schema}
    new: dict[str, Any] = schema | own
    if "labels" in schema:
        new["labels"] = {value: reword(label) for value, label in schema["labels"].items()}
    for key, shown in (("properties", ("title", "description")), ("$defs", ("description",))):
        if key in schema:
            new[key] = {n: _reworded_schema(it, reword, *shown) for n, it in schema[key].items()}
    for key in schema.keys() & {"anyOf", "prefixItems"}:
        new[key] = [_reworded_schema(it, reword, "title", "description") for it in schema[key]]
    if isinstance(schema.get("items"), dict):
        new["items"] = _reworded_schema(schema["items"], reword, "description")
    return new


def _structs_in(value: object) -> Iterator[msgspec.Struct]:
    if isinstance(value, msgspec.Struct):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _structs_in(item)
