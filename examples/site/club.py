"""A site with users of its own. It shows them a Tavola table, and keeps their results.

docs/embedding.md says how to run it. Its users and results are kept in memory.
"""

import os
import secrets
import time
from dataclasses import dataclass, field
from html import escape

import aiohttp
import jwt
from aiohttp import web
from standardwebhooks import Webhook, WebhookVerificationError

PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The games club</title>
<body style="max-width: 60rem; margin: auto; padding: 1rem; font-family: system-ui">
<h1>The games club</h1>
{}"""
SIGN_IN = """<form method="post" action="/sign-in">
  <label>Your name <input name="name" maxlength="40" required></label> <button>Sign in</button>
</form>"""
HOME = """<p>Hello, {name}.</p>
<form method="post" action="/play"><button>Play tic-tac-toe</button></form>
<h2>Your results</h2>
<ol>{results}</ol>"""
TABLE = """<p><a href="/">Your results</a></p>
<script type="module" src="/games/web/element.js"></script>
<tavola-table table="{table}" jwt="{token}" style="height: calc(100svh - 10rem)"></tavola-table>"""


@dataclass
class User:
    id: str
    name: str
    results: dict[str, str] = field(default_factory=dict)  # by table: an event may come twice


class Club:
    def __init__(self, tavola_url: str, jwt_secret: str, admin_token: str, hook_secret: str):
        self.tavola_url = tavola_url
        self.jwt_secret = jwt_secret
        self.as_admin = {"Authorization": f"Bearer {admin_token}"}
        self.webhook = Webhook(hook_secret)
        self.users: dict[str, User] = {}
        self.sessions: dict[str, User] = {}

    def application(self) -> web.Application:
        application = web.Application()
        application.router.add_get("/", self.home)
        application.router.add_post("/sign-in", self.sign_in)
        application.router.add_post("/play", self.play)
        application.router.add_get("/table/{id}", self.table)
        application.router.add_post("/hooks/tavola", self.hear)
        return application

    async def home(self, request: web.Request) -> web.Response:
        if (user := self.sessions.get(request.cookies.get("session", ""))) is None:
            return page(SIGN_IN)
        results = "".join(f"<li>{result}</li>" for result in user.results.values())
        return page(HOME.format(name=escape(user.name), results=results))

    async def sign_in(self, request: web.Request) -> web.Response:
        """Your own site has a real sign-in. Here, any name makes a new user."""
        user = User(secrets.token_hex(8), str((await request.post()).get("name", "")))
        session = secrets.token_urlsafe()
        self.users[user.id] = self.sessions[session] = user
        onward = web.HTTPSeeOther("/")
        onward.set_cookie("session", session, httponly=True, samesite="Lax")
        raise onward

    async def play(self, request: web.Request) -> web.Response:
        user = self.user_of(request)
        url = f"{self.tavola_url}/api/admin/tables"
        seats = [{"sub": user.id, "name": user.name}, {"bot": "random"}]
        body = {"game": "tictactoe", "seats": seats}
        async with aiohttp.request("POST", url, json=body, headers=self.as_admin) as reply:
            answer = await reply.json()
        if not reply.ok:
            raise web.HTTPBadRequest(text=answer["message"])
        raise web.HTTPSeeOther(f"/table/{answer['table']['id']}")

    async def table(self, request: web.Request) -> web.Response:
        user = self.user_of(request)
        claims = {"sub": user.id, "name": user.name, "exp": time.time() + 60}
        token = jwt.encode(claims, self.jwt_secret, "HS256")
        return page(TABLE.format(table=escape(request.match_info["id"]), token=token))

    async def hear(self, request: web.Request) -> web.Response:
        try:
            event = self.webhook.verify(await request.read(), dict(request.headers))
        except (WebhookVerificationError, ValueError):
            raise web.HTTPUnauthorized from None
        if event["type"] == "table.finished":
            table, players = event["data"]["table"], event["data"]["players"]
            winners = table["result"]["winners"]
            for seat, player in enumerate(players):
                if player and (user := self.users.get(player["sub"])):
                    outcome = "Won" if seat in winners else "Lost" if winners else "Drew"
                    user.results[table["id"]] = outcome
        return web.Response()

    def user_of(self, request: web.Request) -> User:
        if (user := self.sessions.get(request.cookies.get("session", ""))) is None:
            raise web.HTTPSeeOther("/")
        return user


def page(body: str) -> web.Response:
    headers = {"Cache-Control": "no-store"}  # A page from the cache would hold an expired token.
    return web.Response(text=PAGE.format(body), content_type="text/html", headers=headers)


if __name__ == "__main__":
    names = ("AUTH__JWT_SECRET", "ADMIN__TOKEN", "WEBHOOKS__SECRET")
    club = Club("http://127.0.0.1:8088", *(os.environ[f"TAVOLA_{name}"] for name in names))
    web.run_app(club.application(), host="127.0.0.1", port=8001)
