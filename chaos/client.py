"""A player or spectator as a careful client would be, who writes down all that it is told."""

import asyncio
import random
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import msgspec

from chaos.history import History, Seen

_PAUSE_S = 0.2


class _Message(msgspec.Struct):
    type: str
    seq: int = 0
    seat: int | None = None
    status: str = ""
    view: msgspec.Raw = msgspec.Raw()
    legal: list[Any] = []
    events: list[Any] = []
    awaited: list[int] = []
    ack: str | None = None
    id: str | None = None
    code: str = ""


_read = msgspec.json.Decoder(_Message).decode


@dataclass
class World:
    """What all clients share."""

    http: aiohttp.ClientSession
    urls: Sequence[str]
    think_s: float
    moves: int = 0
    retries: int = 0
    connections: int = 0
    moved_at: float = field(default_factory=time.monotonic)

    async def request(self, path: str, body: object = None, token: str | None = None) -> Any:
        """From any node, and again for as long as the answer says to retry, or none comes."""
        method = "GET" if body is None else "POST"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while True:
            url = random.choice(self.urls) + path
            with suppress(aiohttp.ClientError, TimeoutError):
                async with (
                    asyncio.timeout(10),
                    self.http.request(method, url, json=body, headers=headers) as reply,
                ):
                    if reply.status != 503:
                        return await reply.json()
            await asyncio.sleep(_PAUSE_S)


class Client:
    """It has one action open at a time, and sends it under the same id until there is a verdict."""

    def __init__(self, world: World, table: str, token: str | None, chance: random.Random) -> None:
        self.history = History()
        self._world = world
        self._hello = {"type": "hello", "table": table, "token": token}
        self._chance = chance
        # Some wait out a frozen node, and others soon try another with the same action.
        self._patience_s = chance.choice([2, 60])
        self._state = _Message("none")
        self._act: dict[str, Any] | None = None

    async def play(self) -> None:
        world = self._world
        while not self._is_done:
            world.connections += 1
            with suppress(aiohttp.ClientError, ConnectionError, TimeoutError):
                async with asyncio.timeout(5):
                    socket = await world.http.ws_connect(
                        self._chance.choice(world.urls) + "/api/socket",
                        timeout=aiohttp.ClientWSTimeout(ws_close=0.1),
                    )
                async with socket:
                    await self._use(socket)
            await asyncio.sleep(_PAUSE_S)

    @property
    def _is_done(self) -> bool:
        return self._state.status == "finished" and self._act is None

    async def _use(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        await socket.send_json(self._hello | {"since": self._state.seq})
        greeted, send_at = False, None
        while not self._is_done:
            wait_s = self._patience_s if self._act or not greeted else None
            try:
                async with asyncio.timeout_at(send_at):
                    frame = await socket.receive(wait_s if send_at is None else None)
            except TimeoutError:
                if send_at is None:
                    raise
                send_at = None
                if act := self._act or self._choose():
                    await socket.send_json(act)
                continue
            if frame.type is not aiohttp.WSMsgType.TEXT:
                return
            message = _read(frame.data)
            if message.type == "error" and not greeted:
                return
            self._hear(message)
            must_repeat = self._act and (not greeted or message.id == self._act["id"])
            greeted = greeted or message.type == "state"
            if send_at is None and (must_repeat or (self._act is None and self._is_my_turn)):
                think_s = _PAUSE_S if must_repeat else self._world.think_s
                send_at = asyncio.get_running_loop().time() + random.uniform(0, 2 * think_s)

    @property
    def _is_my_turn(self) -> bool:
        return bool(self._state.legal) and self._state.seat in self._state.awaited

    def _choose(self) -> dict[str, Any] | None:
        """With no `seq`, so that nothing but its id keeps an action from being applied twice."""
        if self._is_my_turn:
            action = self._chance.choice(self._state.legal)
            self._act = {"type": "act", "id": secrets.token_hex(8), "action": action}
        return self._act

    def _hear(self, message: _Message) -> None:
        act, world = self._act, self._world
        if message.type == "state":
            self._state, self.history.seat = message, message.seat
            self.history.states.append(Seen(message.seq, hash(bytes(message.view))))
            self.history.events += message.events
        if act is None:
            return
        if message.ack == act["id"]:
            self.history.acknowledged.append(act["action"])
            self._act, world.moves, world.moved_at = None, world.moves + 1, time.monotonic()
        elif message.id == act["id"] and message.code == "retry":
            world.retries += 1
        elif message.id == act["id"]:
            self._act = None
