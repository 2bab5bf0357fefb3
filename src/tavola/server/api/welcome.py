"""What a server says of itself."""

from importlib.metadata import version

from tavola.catalog.box import Box
from tavola.catalog.info import game_info
from tavola.protocol import Done, GameInfo, Games, ServerInfo
from tavola.rules import Refusal
from tavola.server.api.endpoint import Endpoints
from tavola.server.pages import ui_folder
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
    return Games([_versions_info(root, box, name in dialects) for name, box in boxes.items()])


def _versions_info(root: str, newest: Box, legacy: bool) -> GameInfo:
    infos = {
        n: game_info(box, ui_folder(root, box, newest)) for n, box in newest.versions().items()
    }
    info = infos.pop(newest.rules.version)
    info.legacy, info.older = legacy, list(infos.values())
    return info
