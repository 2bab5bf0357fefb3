"""A client that speaks as the pygame one does."""

import asyncio
import json

from tests.support.server import PATIENCE_S

NAMES = ("Anna", "Bernd", "Cilli", "Dolf")
_writers = []


def framed(body):
    if isinstance(body, dict):
        body = json.dumps(body)
    if isinstance(body, str):
        body = body.encode()
    return len(body).to_bytes(16) + body


def hang_up_all():
    while _writers:
        _writers.pop().close()


class OldClient:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.name = None
        self.received = []
        self.hand = []

    @classmethod
    async def connect(cls, server, host="127.0.0.1"):
        client = cls(*await asyncio.open_connection(host, server.ports["watten"]))
        _writers.append(client.writer)
        return client

    @classmethod
    async def log_in(cls, server, name, password=None, host="127.0.0.1"):
        client = await cls.connect(server, host)
        client.name = name
        client.send(name if password is None else {"user": name, "password": password})
        assert await client.receive() == {"command": "CONNECTED", "to": name}
        assert await client.receive() == {"command": "CONNECTION", "to": name, "name": name}
        return client

    def send(self, body):
        self.writer.write(framed(body))

    def play(self, card):
        self.send({"command": "PLAY_CARD", "from": self.name, "card": card})

    def last(self, command):
        return next(m for m in reversed(self.received) if m["command"] == command)

    def has_news(self):
        return bool(self.reader._buffer)

    async def receive(self):
        """None once the server has hung up."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                length = int.from_bytes(await self.reader.readexactly(16))
                assert length <= 1024, "the protocol's longest body"
                message = json.loads(await self.reader.readexactly(length))
        except (asyncio.IncompleteReadError, ConnectionResetError):
            return None
        self.received.append(message)
        if message["command"] == "NEW_CARD":
            self.hand = list(message["cards"])
        return message

    async def next(self, command):
        while (message := await self.receive())["command"] != command:
            pass
        return message

    async def rest(self):
        """The commands that come until the server hangs up."""
        commands = []
        while message := await self.receive():
            commands.append(message["command"])
        return commands

    async def play_until(self, command):
        while (message := await self.receive())["command"] != command:
            if message["command"] == "PLAYER_TURN":
                assert set(message["available"]) <= set(self.hand)
                self.hand.remove(message["available"][0])
                self.play(message["available"][0])
        return message


async def full_table(server, names=NAMES):
    return [await OldClient.log_in(server, name) for name in names]


async def all_play_until(clients, command):
    return await asyncio.gather(*(client.play_until(command) for client in clients))
