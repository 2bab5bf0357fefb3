"""One server from start to stop."""

import asyncio
import errno
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AsyncExitStack
from functools import partial
from typing import Any, Self

from aiohttp import web

from tavola.community import housekeeping, ratings, upgrade
from tavola.community.webhooks import Webhooks
from tavola.dialect import TcpDialect
from tavola.rules import Refusal
from tavola.runtime.clock import RunningClock
from tavola.server import addresses, api, pages
from tavola.server.backend import open_runtime
from tavola.server.configuration import Configuration
from tavola.server.dialects import CLIENT_PAGES, Dialects
from tavola.server.http import (
    SOCKET_PATH,
    HttpConnection,
    forbid_scripts_by_default,
    limits_and_errors,
)
from tavola.server.metrics import Metrics
from tavola.server.native import NativeSockets
from tavola.server.origins import allow_calls, requested_host
from tavola.server.services import Services

_Factory = Callable[[], asyncio.Protocol]

_BACKLOG = 4096  # After a restart, everyone comes back at once.
_STOP_WITHIN_S = 4


class ListenError(Exception):
    """The text is one line for the operator."""

    def __init__(self, message: str, number: int | None) -> None:
        super().__init__(message)
        self.number = number


def _under(root: str, routes: Iterable[web.AbstractRouteDef]) -> Iterator[web.RouteDef]:
    for route in routes:
        if root and isinstance(route, web.RouteDef):
            yield web.route(route.method, root + route.path, route.handler, **route.kwargs)


class Server:
    """`async with Server(configuration) as server:` serves until the block ends."""

    services: Services
    dialects: Dialects
    port: int
    _client_port: int

    def __init__(self, configuration: Configuration, time: RunningClock | None = None) -> None:
        self.configuration = configuration
        settings = configuration.settings
        self.address = addresses.EVERYWHERE if settings.lan else settings.host
        self.ports: dict[str, int] = {}  # of the dialects that have their own, by game
        self._time = time or RunningClock()
        self._listeners: list[asyncio.AbstractServer] = []
        self._started = AsyncExitStack()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as started:
            runtime = await open_runtime(self.configuration, self._time, started)
            services = self.services = Services(self.configuration.settings, runtime)
            started.callback(services.accounts.close)
            started.push_async_callback(services.push.close)
            if services.settings.webhooks.url is not None:
                started.push_async_callback(Webhooks(runtime, services.settings.webhooks).close)
            self.dialects = Dialects(services, self.configuration)
            native = NativeSockets(services)
            ours = await self._prepare(self._application(native), started)
            # Old clients' pages get a port of their own, and so cannot read our page's tokens.
            theirs = await self._prepare(self._with_dialects(self.dialects.client_pages), started)
            started.push_async_callback(self._stop, native)
            await upgrade.upgrade(runtime.store)
            ratings.listen(runtime)
            services.tournaments.director.listen()
            await services.push.listen()
            await runtime.start()
            if services.settings.nats is not None:
                runtime.spawn(services.push.follow_other_nodes())
            await self._listen_everywhere(ours, theirs)
            for realtime in (False, True):
                runtime.spawn(services.sockets.keep_pinging(realtime))
            runtime.spawn(services.tournaments.director.run())
            runtime.spawn(housekeeping.run_hourly(runtime, services.settings))
            self._started = started.pop_all()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._started.aclose()

    def _application(self, native: NativeSockets) -> web.Application:
        services, settings = self.services, self.services.settings
        application = self._with_dialects(_under(settings.root, self.dialects.routes))
        application.on_response_prepare.append(forbid_scripts_by_default)
        calls = [web.get(SOCKET_PATH, native.handle, allow_head=False), *api.routes(services)]
        application.router.add_get("/metrics", Metrics(services, self.dialects.wires).handle)
        routes = [
            *calls,  # Health checks and programs beside the server need not know its path.
            *_under(settings.root, calls),
            *pages.routes(services.runtime.boxes, settings),
        ]
        allow_calls(application, application.add_routes(routes), settings)
        if self.dialects.client_pages:
            application.router.add_get(CLIENT_PAGES + "{rest:(/.*)?}", self._to_client_port)
        return application

    def _with_dialects(self, more: Iterable[web.AbstractRouteDef]) -> web.Application:
        added: set[web.AbstractRoute] = set()
        application = web.Application(
            middlewares=[limits_and_errors(self.services.limiter, self.dialects.origins, added)],
            client_max_size=self.services.settings.limits.message_bytes,
        )
        added.update(application.add_routes([*self.dialects.routes, *more]))
        return application

    async def _to_client_port(self, request: web.Request) -> web.Response:
        host = requested_host(request)
        raise web.HTTPFound(addresses.url("http", host, self._client_port, str(request.rel_url)))

    async def _prepare(self, application: web.Application, started: AsyncExitStack) -> _Factory:
        runner = web.AppRunner(application, shutdown_timeout=_STOP_WITHIN_S)
        await runner.setup()
        started.push_async_callback(runner.cleanup)
        assert runner.server is not None
        return partial(HttpConnection, runner.server, self.services.limiter)

    async def _listen_everywhere(self, ours: _Factory, theirs: _Factory) -> None:
        services, settings = self.services, self.configuration.settings
        self.port = await self._listen(ours, self.address, settings.port, "--port")
        if self.dialects.client_pages:
            port = settings.client_port
            self._client_port = await self._listen(theirs, self.address, port, "client_port")
        if settings.lan and not services.public_url and (own := addresses.lan_address()):
            services.public_url = addresses.url("http", own, self.port)
        for game, dialect in self.dialects.by_game.items():
            if isinstance(dialect, TcpDialect):
                await self._listen_for(game, dialect)

    async def _listen_for(self, game: str, dialect: TcpDialect[Any], tries: int = 5) -> None:
        opened = len(self._listeners)
        protocol, setting = partial(self.dialects.protocol, dialect), f"dialects.{game}.port"
        self.ports[game] = await self._listen(
            protocol, self.address, dialect.settings.port, setting
        )
        aliases = dialect.loopback_aliases if addresses.is_loopback(self.address) else ()
        for alias in set(aliases) - {self.address}:
            try:
                await self._listen(protocol, alias, self.ports[game], setting)
            except ListenError as error:
                if error.number == errno.EADDRNOTAVAIL:  # macOS has only 127.0.0.1.
                    continue
                if dialect.settings.port or tries == 1:
                    raise
                # The port that was picked is free on the first address, but not on this one.
                while len(self._listeners) > opened:
                    self._listeners.pop().close()
                await self._listen_for(game, dialect, tries - 1)
                return

    async def _listen(self, protocol: _Factory, host: str, port: int, setting: str) -> int:
        loop = asyncio.get_running_loop()
        try:
            listener = await loop.create_server(protocol, host, port, backlog=_BACKLOG)
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None)
            why = os.strerror(number).lower() if number and number > 0 else "no such address here"
            if number == errno.EADDRINUSE:
                why = f"the port is in use; choose another with {setting}"
            raise ListenError(f"cannot listen on {host} port {port}: {why}", number) from None
        self._listeners.append(listener)
        return int(listener.sockets[0].getsockname()[1])

    async def _stop(self, native: NativeSockets) -> None:
        """The runtime stops first, so that no table takes closing sockets for people leaving."""
        for listener in self._listeners:
            listener.close()
        await self.services.runtime.stop()
        why = Refusal("The server is stopping. Try again in a moment.", "retry")
        native.end_all(why)
        await self.dialects.end_all(why, _STOP_WITHIN_S)
