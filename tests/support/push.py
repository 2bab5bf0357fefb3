"""A stand-in for a browser's push service, on loopback, with the keys of one browser."""

import asyncio
import json
import os
from base64 import urlsafe_b64decode, urlsafe_b64encode

import http_ece
import jwt
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.server import PATIENCE_S


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class PushService:
    def __init__(self):
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.requests = asyncio.Queue()
        self.statuses = []  # of the next answers; after them, 201

    async def __aenter__(self):
        application = web.Application()
        application.router.add_post("/{device}", self._take)
        self._server = TestServer(application)
        await self._server.start_server()
        self.origin = str(self._server.make_url("")).rstrip("/")
        self.settings = {"push.services": [self.origin]}
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _text(point), "auth": _text(self._secret)}
        self.subscription = {"endpoint": f"{self.origin}/phone", "keys": keys}
        return self

    async def __aexit__(self, *error):
        await self._server.close()

    async def _take(self, request):
        self.requests.put_nowait((request.headers, await request.read()))
        status = self.statuses.pop(0) if self.statuses else 201
        return web.Response(status=status, headers={"Location": f"{self.origin}/elsewhere"})

    async def next(self, server):
        """The next message, decrypted, once its signature is known to be by the server's key."""
        headers, body = await asyncio.wait_for(self.requests.get(), PATIENCE_S)
        scheme, fields = headers["Authorization"].split(" ", 1)
        signed = dict(field.strip().split("=", 1) for field in fields.split(","))
        assert (scheme, signed["k"]) == ("vapid", (await server.get("/api/push"))["key"])
        point = urlsafe_b64decode(signed["k"] + "==")
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        options = {"verify_exp": False, "require": ["sub", "exp"]}
        claims = jwt.decode(signed["t"], key, ["ES256"], options, audience=self.origin)
        assert 0 < claims["exp"] - server.runtime.time.moment().unix_time < 86400
        assert (headers["Content-Encoding"], int(headers["TTL"]) > 0) == ("aes128gcm", True)
        return json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._secret))
