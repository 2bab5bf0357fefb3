"""An operator's site: its signed tokens, its admin token and its receiver of webhooks."""

import asyncio
import time

import jwt
from aiohttp import web
from standardwebhooks import Webhook

from tests.support.server import Player

SECRET = "a secret that only the site and the server know, of 64 characters"
WEBHOOK_SECRET = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"
ADMIN = Player("", "", "the-admin-token")
MODERATED = {"admin.token": ADMIN.token}
SITE = MODERATED | {"auth.jwt_secret": SECRET}


def signed(key=SECRET, algorithm="HS256", **claims):
    """A claim of None is left out."""
    claims = {"sub": "7", "name": "Ada", "exp": time.time() + 60} | claims
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, key, algorithm)


async def user(server, **claims):
    return Player(**await server.post("/api/sessions", {"jwt": signed(**claims)}))


async def admin(server, path, method="POST", **body):
    return await server.request(method, f"/api/admin/{path}", body or None, ADMIN)


async def listed(server, path):
    return (await admin(server, path, "GET"))["items"]


async def say(socket, text):
    """The line as it comes back, or the error."""
    await socket.send(type="chat", text=text)
    while True:
        message = await socket.receive()
        if message["type"] == "error":
            return message
        if lines := [line for line in message.get("lines", ()) if line["text"] == text]:
            return lines[0]


async def chat_at(server, table):
    """What a new spectator is shown."""
    socket = await server.connect(table)
    await socket.send(type="ping")
    await socket.next("pong")
    await socket.close()
    return [(e["name"], e["text"]) for m in socket.received for e in m.get("lines", ())]


class Receiver:
    """`answer(body)` gives the status. `heard` has the bodies that got a 2xx."""

    def __init__(self):
        self.answer = lambda body: 204
        self.heard, self.tried = [], []
        self.is_answering = asyncio.Event()
        self.is_answering.set()
        self._port = 0

    async def start(self):
        application = web.Application()
        application.router.add_post("/hook", self._receive)
        self._runner = web.AppRunner(application, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        self._port = self._runner.addresses[0][1]
        url = f"http://127.0.0.1:{self._port}/hook"
        self.settings = {"webhooks.url": url, "webhooks.secret": WEBHOOK_SECRET}

    async def stop(self):
        await self._runner.cleanup()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.stop()

    @property
    def types(self):
        return [body["type"].removeprefix("table.") for body in self.heard]

    async def _receive(self, request):
        body = Webhook(WEBHOOK_SECRET).verify(await request.read(), dict(request.headers))
        self.tried.append(request.headers["webhook-id"])
        await self.is_answering.wait()
        if (status := self.answer(body)) < 300:
            self.heard.append(body)
        return web.Response(status=status, headers={"Location": "/hook"})
