"""A box as a page is told of it, by the server or by the workbench."""

from functools import cache
from typing import Any

import msgspec

from tavola.catalog.box import Box
from tavola.catalog.definition import fewest_players
from tavola.parts.staging import scene_of
from tavola.protocol import BotInfo, GameInfo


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
        scene=scene_of(rules, folder),
    )


@cache
def _schema(kind: type[msgspec.Struct]) -> dict[str, Any]:
    """With the struct's own properties at the top, where a form's maker looks for them."""
    schema = msgspec.json.schema(kind)
    own: dict[str, Any] = schema["$defs"][schema["$ref"].rpartition("/")[2]]
    refers = b'"$ref"' in msgspec.json.encode(own)
    return own | {"$defs": schema["$defs"]} if refers else own
