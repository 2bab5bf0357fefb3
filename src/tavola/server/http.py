"""What every HTTP connection and request passes: limits going in, JSON errors coming out."""

import asyncio
import logging
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import cast

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from tavola.protocol import Problem
from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.server.limiter import Limiter
from tavola.server.origins import Origins
from tavola.store import StoreError
from tavola.table.effects import Stuck

logger = logging.getLogger("tavola")

SOCKET_PATH = "/api/socket"
ADDRESS = web.RequestKey("address", str)
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "manifest-src 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
STATUS = {
    "bad_request": 400,
    "unauthorized": 401,
    "banned": 401,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "too_large": 413,
    "rate_limited": 429,
    "rules_fault": 500,
    "internal": 500,
    "retry": 503,
}
_JSON_HEADERS = SAFETY_HEADERS | {"Cache-Control": "no-store"}
_EXTRA_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}
_TIME_TO_HEAR_REFUSAL_S = 1


def json_response(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    headers = _JSON_HEADERS | _EXTRA_HEADERS.get(status, {})
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


def problem(refusal: Refusal) -> web.Response:
    return json_response(Problem(refusal.code, refusal.message), STATUS.get(refusal.code, 409))


async def forbid_scripts_by_default(request: web.Request, response: web.StreamResponse) -> None:
    """This origin holds the players' tokens, and a dialect's routes may answer with anything."""
    response.headers.setdefault("Content-Security-Policy", "sandbox; default-src 'none'")
    response.headers.setdefault("X-Content-Type-Options", "nosniff")


class HttpConnection(web.RequestHandler):
    """Counts against its address from the first moment, unless it is a trusted proxy's."""

    __slots__ = ("_counted", "_limiter", "peer", "refusal")

    def __init__(self, server: web.Server, limiter: Limiter) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            auto_decompress=False,
            keepalive_timeout=limiter.limits.idle_s or 1e9,  # Unfinished headers count as idleness.
        )
        self._limiter = limiter
        self._counted: str | None = None
        self.peer = ""
        self.refusal: Refusal | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        try:
            self._limiter.check_open_files(transport)
            if not self._limiter.is_proxy(self.peer):
                self._limiter.add_connection(address := self._limiter.client_address(self.peer))
                self._counted = address
        except Refusal as refusal:
            self.refusal = refusal
            asyncio.get_running_loop().call_later(_TIME_TO_HEAR_REFUSAL_S, transport.close)

    def connection_lost(self, exc: BaseException | None) -> None:
        if self._counted is not None:
            self._limiter.remove_connection(self._counted)
            self._counted = None
        super().connection_lost(exc)

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """For what is not HTTP. The library would log the bad line, which may hold a token."""
        if status >= 500:
            return super().handle_error(request, status, exc, message)
        response = problem(
            Refusal("That is not valid HTTP, or a header is too long.", "bad_request")
        )
        response.force_close()
        return response


def limits_and_errors(
    limiter: Limiter, origins: Origins, for_old_clients: Container[web.AbstractRoute]
) -> Middleware:
    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            with _within_limits(limiter, request):
                origins.check_host(request)
                origins.check_origin(request, request.match_info.route in for_old_clients)
                return await handler(request)
        except Refusal as refusal:
            response = problem(refusal)
            if refusal.code == "too_large" or cast(HttpConnection, request.protocol).refusal:
                response.force_close()
            return response
        except StoreError:
            return problem(not_stored())
        except web.HTTPClientError as error:
            code = "not_found" if error.status in (403, 404) else "bad_request"
            response = json_response(Problem(code, f"{error.reason}."), error.status)
            if "Allow" in error.headers:
                response.headers["Allow"] = error.headers["Allow"]
            return response
        except web.HTTPException:
            raise
        except ConnectionError:
            return problem(Refusal("The connection was lost.", "bad_request"))
        except (Exception, Stuck):
            resource = request.match_info.route.resource
            logger.exception("%s %s failed", request.method, resource and resource.canonical)
            return problem(Refusal("The server failed. Its log says why.", "internal"))

    return middleware


@contextmanager
def _within_limits(limiter: Limiter, request: web.Request) -> Iterator[None]:
    connection = cast(HttpConnection, request.protocol)
    if connection.refusal is not None:
        raise connection.refusal
    forwarded_for = request.headers.getall("X-Forwarded-For", ())
    address = request[ADDRESS] = limiter.client_address(connection.peer, forwarded_for)
    limiter.count_request(address)
    # A proxy's connection serves many addresses, so each request counts as one of its own.
    if is_proxied := limiter.is_proxy(connection.peer):
        limiter.add_connection(address)
    try:
        yield
    finally:
        if is_proxied:
            limiter.remove_connection(address)
