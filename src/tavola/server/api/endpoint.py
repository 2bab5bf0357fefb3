"""From a request to a typed function's arguments, and from its result to the response."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from types import NoneType
from typing import Any, NewType, TypeVar, get_type_hints

import msgspec
from aiohttp import web

from tavola.protocol import Done, QueueStatus, TableInfo
from tavola.rules import Refusal
from tavola.server.http import ADDRESS, SAFETY_HEADERS, json_response
from tavola.server.limiter import Allowance
from tavola.server.native import UNREADABLE
from tavola.server.services import Services
from tavola.store.players import token_hash

Function = Callable[..., Awaitable[Any]]
FunctionT = TypeVar("FunctionT", bound=Function)

Svg = NewType("Svg", bytes)
Csv = NewType("Csv", bytes)
MEDIA_TYPES: dict[object, str] = {Svg: "image/svg+xml", Csv: "text/csv"}
_FILE_HEADERS = {Csv: {"Content-Disposition": "attachment", "Cache-Control": "no-store"}}


class Endpoint:
    """The function is given the `services`, and whichever of these it names.

    `player`: the token's holder. `asker`: the same, or None without a token. `token`.
    `body`, `query`: decoded to their annotations. `address`: the client's.
    `origin`: what the server's links start with. `language`: the `Accept-Language` header.
    The path's own parts, such as `table_id`. A path under /api/admin/ needs the admin token.
    A function that returns None is answered with `Done`.
    """

    def __init__(
        self, method: str, path: str, function: Function, counts: Allowance | None
    ) -> None:
        self.method = method
        self.path = path
        self.function = function
        self.counts = counts
        self.types = get_type_hints(function)
        if self.types["return"] is NoneType:
            self.types["return"] = Done
        self.is_admin = path.startswith("/api/admin/")

    async def handle(self, services: Services, request: web.Request) -> web.Response:
        arguments: dict[str, Any] = dict(request.match_info)
        types = self.types
        if self.is_admin:
            _require_admin(services, request)
        if "player" in types or "asker" in types:
            token = _bearer_token(request, required="player" in types)
            person = None if token is None else await services.accounts.holder_of(token)
            arguments |= {"player": person, "asker": person, "token": token}
        if "body" in types:
            arguments["body"] = await _read_body(services, request, types["body"])
        if "query" in types:
            arguments["query"] = _read_query(request, types["query"])
        address = arguments["address"] = request[ADDRESS]
        arguments["origin"] = services.public_url or f"{request.scheme}://{request.host}"
        arguments["language"] = request.headers.get("Accept-Language", "")
        if self.counts:
            services.limiter.spend(self.counts, address)
        result = None
        try:
            result = await self.function(
                services, **{n: v for n, v in arguments.items() if n in types}
            )
        finally:
            if self.counts and _made_nothing(result):
                services.limiter.spend(self.counts, address, -1)
        if media_type := MEDIA_TYPES.get(types["return"]):
            headers = SAFETY_HEADERS | _FILE_HEADERS.get(types["return"], {})
            return web.Response(body=result, content_type=media_type, headers=headers)
        return json_response(Done() if result is None else result)


class Endpoints(list[Endpoint]):
    def at(
        self, method: str, path: str, counts: Allowance | None = None
    ) -> Callable[[FunctionT], FunctionT]:
        """A request that stores something new `counts` against that limit of its address."""

        def add(function: FunctionT) -> FunctionT:
            self.append(Endpoint(method, path, function, counts))
            return function

        return add


def _made_nothing(result: object) -> bool:
    """The request was refused, or its player still waits for others."""
    return (
        result is None
        or (isinstance(result, QueueStatus) and result.table is None)
        or (isinstance(result, TableInfo) and result.status == "finished" and result.next is None)
    )


def _require_admin(services: Services, request: web.Request) -> None:
    """Only misses use the address's attempts up, but with none left even the right token waits."""
    expected, given = services.settings.admin.token, _bearer_token(request, required=True) or ""
    services.admin_attempts.count_address(request[ADDRESS])
    if expected is None or not hmac.compare_digest(token_hash(given), token_hash(expected)):
        raise Refusal("That is not the admin token.", "unauthorized")
    services.admin_attempts.count_address(request[ADDRESS], -1)
    if not all(part.isalnum() for part in request.match_info.values()):
        raise Refusal("Nothing has that id.", "not_found")


def _bearer_token(request: web.Request, required: bool) -> str | None:
    header = request.headers.get("Authorization", "")
    scheme, _, token = header.partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    if required:
        raise Refusal("Send `Authorization: Bearer TOKEN`.", "unauthorized")
    return None  # Another scheme is for a proxy in front.


async def _read_body(services: Services, request: web.Request, kind: Any) -> Any:
    limiter = services.limiter
    if (request.content_length or 0) > limiter.limits.message_bytes > 0:
        raise limiter.too_large()
    try:
        async with asyncio.timeout(limiter.limits.hello_s or None):
            body = await request.read()
        limiter.check_message(body)
        return msgspec.json.decode(body or b"{}", type=kind)
    except web.HTTPRequestEntityTooLarge:
        raise limiter.too_large() from None
    except TimeoutError:
        raise limiter.refusal("hello_s", "The body did not come in time", "bad_request") from None
    except (*UNREADABLE, web.RequestPayloadError) as error:
        raise Refusal(f"Bad body: {str(error)[:200]}.", "bad_request") from None


def _read_query(request: web.Request, kind: Any) -> Any:
    given = {name: value for name, value in request.query.items() if value}
    try:
        return msgspec.convert(given, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"Bad query: {str(error)[:200]}.", "bad_request") from None
