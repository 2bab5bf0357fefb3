"""The parts of a running server that its handlers share."""

import asyncio

from tavola.community.accounts import Accounts
from tavola.community.attempts import Attempts
from tavola.community.lobby import Lobby
from tavola.community.matchmaking import Matchmaker
from tavola.community.moderation import Moderation
from tavola.community.own_data import OwnData
from tavola.community.push import Push
from tavola.community.site import Site
from tavola.community.tournaments.service import Tournaments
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
        self.accounts = Accounts(self.lobby, settings)
        self.admin_attempts = Attempts(settings.players, runtime.time)
        self.site = Site(self.accounts, self.lobby)
        self.own_data = OwnData(runtime, self.accounts)
        self.tournaments = Tournaments(self.lobby, settings.tournaments)
        self.moderation = Moderation(runtime, self.accounts, self.own_data, self.tournaments)
        self.matchmaker = Matchmaker(self.lobby, settings.quick_match)
        self.push = Push(runtime, settings.push.services, settings.public_url)
        self.replays = Replays(runtime)
        self.drawing = asyncio.Lock()  # of QR codes
        self.exporting = asyncio.Lock()  # of tournaments' spreadsheets
        self.limiter = Limiter(settings, runtime.time)
        self.sockets = Sockets(self.limiter)
        self.public_url = settings.public_url and settings.public_url.rstrip("/")
