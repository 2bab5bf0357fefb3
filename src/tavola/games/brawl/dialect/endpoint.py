"""The endpoint: its settings, its routes and the policy of its tables."""

import secrets
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from aiohttp import web
from msgspec.structs import replace

from tavola import Refusal
from tavola.dialect import Amount, Dialect, DialectSettings, Policy, Wire
from tavola.games.brawl.dialect import files, messages
from tavola.games.brawl.dialect.client import Client
from tavola.games.brawl.rules.events import AnyEvent
from tavola.games.brawl.rules.row import SEATS
from tavola.games.brawl.rules.view import View

# Fifteen digits: few enough to pass on by hand, and exact as a JavaScript number.
_GAME_IDS = range(10**14, 10**15)


class BrawlSettings(DialectSettings, frozen=True):
    forfeit_s: Amount = 120  # how long a round stays paused for an empty seat
    expiry_s: Amount = 600  # how long a game outlasts its last socket
    client_files: str | None = None  # a folder to serve under /client/

    def __post_init__(self) -> None:
        if self.client_files and not Path(self.client_files).is_dir():
            raise ValueError(f"client_files must be a folder, and {self.client_files} is not")


class BrawlDialect(Dialect[BrawlSettings]):
    settings_type = BrawlSettings
    paths = ("/play", "/brawl/play")
    speaks_first = False  # the browser client connects on load, and may lie idle for hours
    view_type = View
    event_type = AnyEvent

    async def serve(self, wire: Wire) -> None:
        with closing(Client(self, wire)) as client:
            async for frame in wire:
                await client.answer(frame)

    def refuse(self, wire: Wire, refusal: Refusal) -> None:
        wire.send(messages.error(refusal))

    def routes(self) -> Sequence[web.AbstractRouteDef]:
        paths = "/new_game", "/brawl/new_game"
        routes = [web.get(path, self._new_game, allow_head=False) for path in paths]
        if self.settings.client_files:
            routes += files.routes("/client", Path(self.settings.client_files))
        return routes

    def policy(self) -> Policy:
        return Policy(
            absence="pause",
            forfeit_s=self.settings.forfeit_s,
            rejoin_from_same_address=True,  # A browser that makes a table knows its id.
            expire_playing_s=self.settings.expiry_s,
            expire_idle_s=self.settings.expiry_s,
            notice="There is no countdown: the deal comes as soon as both have a character.",
        )

    def table_options(self, players: int | None, chosen: dict[str, Any]) -> dict[str, Any]:
        """An old client expects to be asked for its character, and then to be dealt at once."""
        return chosen | {"countdown_s": 0, "characters": [None, None]}

    def new_join_code(self) -> str:
        return str(secrets.choice(_GAME_IDS))

    async def _new_game(self, request: web.Request) -> web.Response:
        code = self.new_join_code()
        # Only old clients learn this id, and their protocol makes it the one key to a seat.
        policy = replace(self.policy(), rejoin_from_same_address=False)
        await self.open_table(len(SEATS), code, policy=policy)
        return web.json_response({"gameID": int(code)}, headers={"Cache-Control": "no-store"})
