"""The parts of a running server that its handlers share."""

import asyncio

from tavola.community.accounts import Accounts
from tavola.community.lobby import Lobby
from tavola.community.matchmaking import Matchmaker
from tavola.runtime.replays import Replays
from tavola.runtime.runtime import Runtime
from tavola.server.limiter import Limiter
from tavola.server.settings import Settings
from tavola.server.sockets import Sockets


class Services:
    def __init__(self, settings: Settings, runtime: Runtime) -> None:
        self.settings = settings
        self.runtime = runtime
        self.lobby = Lobby(runtime, settings.limits.tables_per_player)
        self.accounts = Accounts(runtime, settings.players)
        self.matchmaker = Matchmaker(self.lobby, settings.quick_match)
        self.replays = Replays(runtime)
        self.drawing = asyncio.Lock()  # of QR codes
        self.limiter = Limiter(settings, runtime.time)
        self.sockets = Sockets(self.limiter)
        self.public_url = settings.public_url and settings.public_url.rstrip("/")
