"""What a server says of itself."""

from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec

from tavola.catalog.box import Box
from tavola.catalog.definition import fewest_players
from tavola.parts.staging import scene_of
from tavola.protocol import BotInfo, Done, GameInfo, Games, ServerInfo
from tavola.rules import Refusal
from tavola.server.api.endpoint import Endpoints
from tavola.server.pages import ui_folder, ui_url
from tavola.server.services import Services

endpoints = Endpoints()

_VERSION = version("tavola")


@endpoints.at("GET", "/healthz")
async def health(services: Services) -> Done:
    """200 while moves can be stored, or else 503 with the reason."""
    if trouble := services.runtime.trouble():
        raise Refusal(trouble, "retry")
    return Done()


@endpoints.at("GET", "/api/server")
async def server_info(services: Services) -> ServerInfo:
    """The version, and the address that invitations should carry."""
    settings = services.settings
    has_moderators = settings.admin.token is not None
    return ServerInfo(_VERSION, services.public_url, settings.auth.guests, has_moderators)


@endpoints.at("GET", "/api/games")
async def list_games(services: Services) -> Games:
    """The games that can be played here."""
    boxes, dialects = services.runtime.boxes, services.lobby.dialects
    root = services.settings.root
    return Games([_game_info(root, box, box, name in dialects) for name, box in boxes.items()])


def _game_info(root: str, box: Box, newest: Box, legacy: bool = False) -> GameInfo:
    older = [each for each in box.versions().values() if each is not box and box is newest]
    rules, folder = box.rules, ui_folder(root, box, newest)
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
        legacy=legacy,
        ui=ui_url(folder, box, "index.js"),
        style=ui_url(folder, box, "style.css"),
        cover=ui_url(folder, box, "cover.svg"),
        safe_to_sample=box.safe_to_sample or rules.safe_to_sample,
        version=rules.version,
        scene=scene_of(rules, folder),
        older=[_game_info(root, each, newest) for each in older],
    )


@cache
def _schema(kind: type[msgspec.Struct]) -> dict[str, Any]:
    """With the struct's own properties at the top, where a form's maker looks for them."""
    schema = msgspec.json.schema(kind)
    own: dict[str, Any] = schema["$defs"][schema["$ref"].rpartition("/")[2]]
    refers = b'"$ref"' in msgspec.json.encode(own)
    return own | {"$defs": schema["$defs"]} if refers else own
