"""A stand-in for the Java client, on a real socket."""

import asyncio
import json
from contextlib import suppress
from typing import Any, NamedTuple

from tests.games.renaissance.positions import clear
from tests.support.server import PATIENCE_S

ANSWERS = ("NEXT_TURN_STATE", "GAME_ENDED", "ERROR")


class Message(NamedTuple):
    kind: str
    username: str | None = None
    payload: Any = None


def turn(player, phase):
    return Message("NEXT_TURN_STATE", None, {"player": player, "phase": phase})


def kinds(messages):
    return [message.kind for message in messages]


class OldClient:
    def __init__(self, name, reader, writer):
        self.name, self.reader, self.writer = name, reader, writer
        self.pings = 0

    def send(self, kind, payload=None, **envelope):
        line = {"username": self.name, "messageType": kind, "payload": payload} | envelope
        self.writer.write(json.dumps(line).encode() + b"\n")

    async def receive(self):
        """The next message that is not a ping, or None once the server has hung up."""
        with suppress(ConnectionError):
            while line := await asyncio.wait_for(self.reader.readline(), PATIENCE_S):
                message = json.loads(line)
                kind, payload = message["messageType"], message["payload"]
                assert payload is None or isinstance(payload, str)
                if kind != "PING":
                    structured = payload and payload[0] in '{["'
                    payload = json.loads(payload) if structured else payload
                    return Message(kind, message["username"], payload)
                self.pings += 1
        return None

    async def until(self, *last):
        messages = []
        while not messages or messages[-1].kind not in last:
            messages.append(await self.receive())
            assert messages[-1], f"closed after {messages}"
        return messages

    async def answer(self):
        return await self.until(*ANSWERS)

    async def act(self, tag, **fields):
        """The messages that an action brings. Like the client, this strips its quotes."""
        action = json.dumps({"type": tag, "username": self.name, **fields}, separators=",:")
        self.send("ACTION", action.replace('"', ""))
        return await self.answer()

    async def refused(self, tag, **fields):
        (error,) = await self.act(tag, **fields)
        assert error.kind == "ERROR"
        return error.payload

    async def ask(self, kind, payload=None, **envelope):
        """The name of the error that answers a request, or else the kind of the first reply."""
        self.send(kind, payload, **envelope)
        reply = await self.receive()
        return reply.payload if reply.kind == "ERROR" else reply.kind

    async def unread(self):
        """All that was sent before the table's refusal of an action that is never legal."""
        self.send("ACTION", "{type:INSERT_MARBLE,marbleIndex:9}")
        return (await self.until("ERROR"))[:-1]

    def close(self):
        self.writer.close()


class Hall:
    """Old clients of one server."""

    def __init__(self, server):
        self.server = server
        self.clients = []

    async def connect(self, name="ada", address="127.0.0.1"):
        port = self.server.ports["renaissance"]
        streams = await asyncio.open_connection("127.0.0.1", port, local_addr=(address, 0))
        self.clients.append(OldClient(name, *streams))
        return self.clients[-1]

    async def create(self, name, players, match="m1"):
        client = await self.connect(name)
        client.send("CREATE_MATCH", match)
        client.send("NUMBER_OF_PLAYERS", str(players))
        greeting = await client.until("LOBBY_CREATED", "ERROR")
        assert kinds(greeting) == ["LOGIN_SUCCESSFUL", "NUMBER_OF_PLAYERS", "LOBBY_CREATED"]
        return client

    async def join(self, name, match="m1"):
        client = await self.connect(name)
        assert await client.ask("JOIN_MATCH", match) == "LOGIN_SUCCESSFUL"
        return client

    async def start(self, players, match="m1"):
        """Clients by seat, who have read all of the setup."""
        first, *others = ["ada", "bruno", "clara", "dino"][:players]
        clients = [await self.create(first, players, match)]
        clients += [await self.join(name, match) for name in others]
        for client in clients:
            await client.until("GAME_STARTED")
            await client.unread()
        return clients

    async def first_turn(self, players, match="m1"):
        """The live game, cleared for the first client's turn, and its clients."""
        clients = await self.start(players, match)
        return clear(self.table(match).match.game), *clients

    def table(self, match="m1"):
        tables = (loaded.table for loaded in self.server.runtime.tables.values())
        return next(table for table in tables if table.header.legacy.join_code == match)
