"""A real server process, and native clients for it."""

import asyncio
import itertools
import json
import os
import re
import signal
import sys
from dataclasses import asdict, dataclass

import aiohttp

QUICK = {
    "limits.messages_per_s": 0,
    "limits.requests_per_s": 0,
    "limits.connections_per_address": 0,
    "limits.tables_per_player": 0,
    "limits.realtime_ping_s": 0,  # These clients answer pings only while they read.
    "bots.pause_s": 0,
    "bots.think_s": 0.02,
    "dialects.*.port": 0,
    "dialects.*.trick_pause_s": 0,
}
PATIENCE_S = 30


class Refused(Exception):
    def __init__(self, status, body):
        super().__init__(status, body)
        self.status, self.code, self.message = status, body["code"], body["message"]


@dataclass
class Player:
    id: str
    name: str
    token: str

    def as_json(self):
        return json.dumps(asdict(self))


class Socket:
    ids = itertools.count()

    def __init__(self, ws):
        self.ws = ws
        self.received = []
        self.state = None

    async def send(self, **message):
        await self.ws.send_json(message)

    async def receive(self):
        message = await self.ws.receive_json(timeout=PATIENCE_S)
        self.received.append(message)
        if message["type"] == "state":
            self.state = message
        return message

    async def next(self, kind="state", where=lambda message: True):
        """The next message of this type that fits, passing over the rest."""
        while True:
            message = await self.receive()
            if message["type"] == kind and where(message):
                return message

    async def until(self, fits):
        """The present state if it fits, or else the next that does."""
        return self.state if self.state and fits(self.state) else await self.next("state", fits)

    async def act(self, action, id=None, **more):
        """The state that acknowledges the action, or the error that refuses it."""
        id = id or f"a{next(self.ids)}"
        await self.send(type="act", id=id, action=action, **more)
        while True:
            message = await self.receive()
            if id in (message.get("ack"), message.get("id")):
                return message

    async def close(self):
        await self.ws.close()


class Api:
    """The HTTP API and the socket of the server at `url`."""

    def __init__(self, url=None):
        self.url = url
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    async def request(self, method, path, body=None, player=None):
        headers = {"Authorization": f"Bearer {player.token}"} if player else {}
        async with self.http.request(method, self.url + path, json=body, headers=headers) as reply:
            if reply.status != 200:
                raise Refused(reply.status, await reply.json())
            return await reply.json()

    async def get(self, path, player=None):
        return await self.request("GET", path, None, player)

    async def post(self, path, body=None, player=None):
        return await self.request("POST", path, body or {}, player)

    async def player(self, name="Ada"):
        return Player(**await self.post("/api/players", {"name": name}))

    async def table(self, game, seats, creator=None, **more):
        """The id of a new table. Each seat is a `Player`, a bot's name, or None to stay free."""
        creator = creator or next((s for s in seats if isinstance(s, Player)), None)
        creator = creator or await self.player("Host")
        request = {"game": game, "players": len(seats), **more}
        table = (await self.post("/api/tables", request, creator))["id"]
        for number, who in enumerate(seats):
            if isinstance(who, Player):
                await self.post(f"/api/tables/{table}/seats", {"seat": number}, who)
            elif who:
                await self.post(f"/api/tables/{table}/seats", {"seat": number, "bot": who}, creator)
        return table

    async def socket(self):
        return Socket(await self.http.ws_connect(self.url + "/api/socket"))

    async def connect(self, table, player=None, **hello):
        """A socket that has said hello and holds its first state."""
        socket = await self.socket()
        await socket.send(type="hello", table=table, token=player and player.token, **hello)
        await socket.next("state")
        return socket


class Server(Api):
    """`tavola serve` in a process of its own. Settings have dotted names: `"bots.pause_s"`."""

    def __init__(self, folder, settings, flags=()):
        super().__init__()
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.settings = {"port": 0, "db": folder / "tavola.db"} | QUICK | settings
        self.flags = [str(flag) for flag in flags]
        self.ports = {}  # of each dialect with a port of its own, by game
        self.banner = ""
        self.python = sys.executable
        self.process = None

    async def start(self):
        """Start, or start again with the same database and HTTP port."""
        variables = {
            "TAVOLA_" + name.upper().replace(".", "__"): str(value)
            for name, value in self.settings.items()
        }
        with (self.folder / "log").open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(self.python, "-m", "tavola", "serve", *self.flags),
                env=os.environ | variables,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
        self.banner = ""
        while "Ctrl+C" not in self.banner:
            line = await asyncio.wait_for(self.process.stdout.readline(), 2 * PATIENCE_S)
            assert line, f"the server stopped:\n{self.log}"
            self.banner += line.decode()
        self.settings["port"] = self.port = int(re.search(r"http://\S+:(\d+)", self.banner)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        found = re.findall(r"(\w+) +tcp://\S+:(\d+)", self.banner)
        self.ports = {game: int(port) for game, port in found}

    @property
    def log(self):
        return (self.folder / "log").read_text()

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await asyncio.wait_for(self.process.wait(), PATIENCE_S)

    async def kill(self):
        self.process.kill()
        await self.process.wait()

    async def close(self):
        await self.http.close()
        if self.process and self.process.returncode is None:
            await self.kill()
