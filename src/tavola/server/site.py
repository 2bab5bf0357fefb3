"""The parts of a running server that its handlers share."""

import asyncio

from tavola.host.accounts import Accounts
from tavola.host.host import Host
from tavola.host.lobby import Lobby
from tavola.host.matchmaking import Matchmaker
from tavola.host.replays import Replays
from tavola.server.gate import Gate
from tavola.server.settings import Settings
from tavola.server.sockets import Sockets


class Site:
    def __init__(self, settings: Settings, host: Host) -> None:
        self.settings = settings
        self.host = host
        self.lobby = Lobby(host, settings.limits.tables_per_player)
        self.accounts = Accounts(host)
        self.matchmaker = Matchmaker(self.lobby)
        self.replays = Replays(host)
        self.drawing = asyncio.Lock()  # of QR codes
        self.gate = Gate(settings, host.time)
        self.sockets = Sockets(self.gate)
        self.public_url = settings.public_url and settings.public_url.rstrip("/")
