"""Tables of the game in `cards.py`."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.server import Refused

CARDS = Path(__file__).with_name("cards.py")
LAY = {"type": "lay", "slot": 0}
LAY_SECOND = {"type": "lay", "slot": 1}


@dataclass
class Party:
    server: object
    table: str
    players: list
    sockets: list

    @property
    def path(self):
        return f"/api/tables/{self.table}"

    async def info(self, player=None):
        return await self.server.get(self.path, player)

    async def do(self, seat, what, body=None):
        return await self.server.post(f"{self.path}/{what}", body, self.players[seat])

    async def reconnect(self, seat, **hello):
        self.sockets[seat] = await self.server.connect(self.table, self.players[seat], **hello)
        return self.sockets[seat]

    async def move(self, *seats):
        for seat in seats:
            state = await self.sockets[seat].act(LAY)
            assert state["type"] == "state", state
        return state

    async def finish(self):
        while awaited := (await self.info())["awaited"]:
            await self.move(awaited[0])


async def party(server, seats=2, options=None, players=None, **table):
    """A started table with everyone connected. Seat 0 made it."""
    players = players or [await server.player(f"Player {seat}") for seat in range(seats)]
    table = await server.table("cards", players, options=options or {}, **table)
    return Party(server, table, players, [await server.connect(table, p) for p in players])


async def news(socket):
    """All that the server has sent since the last read. A pong comes behind all of it."""
    await socket.send(type="ping")
    heard = []
    while (message := await socket.receive())["type"] != "pong":
        heard.append(message)
    return heard


async def refusal(request):
    with pytest.raises(Refused) as caught:
        await request
    return caught.value.status, caught.value.code


def notices(socket):
    states = [message for message in socket.received if message["type"] == "state"]
    events = [event for state in states for event in state["events"]]
    return [(e["what"], e["seat"]) for e in events if e["type"] == "tavola:notice"]


def emotes(messages):
    bodies = [message["user_ui"] for message in messages if "user_ui" in message]
    return [(body["playerID"], body["emote"]) for body in bodies if "emote" in body]
