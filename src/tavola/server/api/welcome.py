"""What a server says of itself."""

from functools import partial
from importlib.metadata import version

from msgspec import Struct

from tavola.catalog.box import GENERAL_BOTS, Box
from tavola.catalog.info import game_info, reworded
from tavola.catalog.translations import SOURCE_LANGUAGE, messages_for, translated
from tavola.protocol import GameInfo, Games, ServerInfo
from tavola.rules import Refusal
from tavola.server.api.endpoint import Endpoints
from tavola.server.pages import ui_folder
from tavola.server.services import Services

endpoints = Endpoints()

_VERSION = version("tavola")


class InLanguage(Struct):
    language: str = SOURCE_LANGUAGE


@endpoints.at("GET", "/healthz")
async def health(services: Services) -> None:
    """200 while moves can be stored, or else 503 with the reason."""
    if trouble := services.runtime.trouble():
        raise Refusal(trouble, "retry")


@endpoints.at("GET", "/api/server")
async def server_info(services: Services) -> ServerInfo:
    """The version, and the address that invitations should carry."""
    settings = services.settings
    has_moderators = settings.admin.token is not None
    return ServerInfo(_VERSION, services.public_url, settings.auth.guests, has_moderators)


@endpoints.at("GET", "/api/games")
async def list_games(services: Services, query: InLanguage) -> Games:
    """The games that can be played here, in English unless `language` names another."""
    boxes, dialects = services.runtime.boxes, services.lobby.dialects
    root = services.settings.root
    infos = [_versions_info(root, box, name in dialects) for name, box in boxes.items()]
    if query.language == SOURCE_LANGUAGE:
        return Games(infos)
    ours = messages_for(query.language)
    bots = {bot.title: translated(bot.title, ours) for bot in GENERAL_BOTS.values()}
    for at, box in enumerate(boxes.values()):
        messages = {**bots, **messages_for(query.language, box)}
        infos[at] = reworded(infos[at], partial(translated, messages=messages))
    return Games(infos)


def _versions_info(root: str, newest: Box, legacy: bool) -> GameInfo:
    infos = {
        n: game_info(box, ui_folder(root, box, newest)) for n, box in newest.versions().items()
    }
    info = infos.pop(newest.rules.version)
    info.legacy, info.older = legacy, list(infos.values())
    return info
