"""Serving each dialect's routes, WebSockets and TCP port."""

import asyncio
import logging
from functools import partial
from typing import Any, cast
from weakref import WeakKeyDictionary

from aiohttp import web
from aiohttp.typedefs import Handler

from tavola.dialect import Dialect, TcpDialect
from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.server.configuration import Configuration
from tavola.server.http import ADDRESS
from tavola.server.origins import Origins
from tavola.server.services import Services
from tavola.server.wires import BoundedReader, LimitedWire, SocketWire, TcpWire
from tavola.store import StoreError
from tavola.table.effects import Stuck

logger = logging.getLogger("tavola")

CLIENT_PAGES = "/client"


class Dialects:
    def __init__(self, services: Services, configuration: Configuration) -> None:
        self._services = services
        runtime, may_log_in = services.runtime, services.accounts.may_log_in
        self.by_game = {
            game: kind(runtime.boxes[game].rules, settings, runtime, may_log_in)
            for game, (kind, settings) in configuration.dialects.items()
        }
        self.wires: dict[LimitedWire, asyncio.Task[Any] | None] = {}
        # The address of the client that each task serves.
        self._addresses: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
        self.origins = Origins(services.settings)
        self.routes: list[web.AbstractRouteDef] = []
        self.client_pages: list[web.AbstractRouteDef] = []  # the routes under CLIENT_PAGES
        services.lobby.dialects.update(self.by_game)
        for dialect in self.by_game.values():
            dialect.before_new_table = self._count_table
            for path in dialect.paths:
                handler = partial(self._serve_socket, dialect)
                self.routes.append(web.get(path, handler, allow_head=False))
            for route in dialect.routes():
                self._add(route)

    def protocol(self, dialect: TcpDialect[Any]) -> asyncio.Protocol:
        reader = BoundedReader(self._services.settings.limits.message_bytes)
        return asyncio.StreamReaderProtocol(reader, partial(self._serve_stream, dialect))

    async def end_all(self, why: Refusal, within_s: float) -> None:
        for wire in self.wires:
            wire.refuse(why)
        if tasks := [task for task in self.wires.values() if task is not None]:
            _, late = await asyncio.wait(tasks, timeout=within_s)
            for task in late:
                task.cancel()

    def _add(self, route: web.AbstractRouteDef) -> None:
        path = getattr(route, "path" if isinstance(route, web.RouteDef) else "prefix", "")
        if f"{path}/".startswith(f"{CLIENT_PAGES}/"):
            self.client_pages.append(route)
        elif isinstance(route, web.RouteDef):
            handler = partial(self._serve_request, route.handler)
            self.routes.append(web.route(route.method, path, handler, **route.kwargs))
        else:
            self.routes.append(route)

    def _count_table(self) -> None:
        if address := self._addresses.get(asyncio.current_task()):
            self._services.limiter.spend("tables_per_hour", address)

    async def _serve_request(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        self.origins.check_get(request)
        self._addresses[asyncio.current_task()] = request[ADDRESS]
        return await handler(request)

    async def _serve_socket(
        self, dialect: Dialect[Any], request: web.Request
    ) -> web.StreamResponse:
        services = self._services
        socket = services.sockets.accept(request)
        try:
            wire = SocketWire(services.limiter, dialect, request[ADDRESS], socket)
            wire.from_page = "Origin" in request.headers
            await self._serve(dialect, wire)
        finally:
            response = await socket.release()
        return response

    async def _serve_stream(
        self, dialect: TcpDialect[Any], reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        limiter, transport = self._services.limiter, cast(asyncio.Transport, writer.transport)
        address = limiter.client_address((transport.get_extra_info("peername") or ("",))[0])
        wire = TcpWire(limiter, dialect, address, cast(BoundedReader, reader), transport)
        try:
            limiter.check_open_files(transport)
            limiter.count_request(address)
            limiter.add_connection(address)
        except Refusal as refusal:
            wire.refuse(refusal)
            return
        try:
            await self._serve(dialect, wire)
        finally:
            limiter.remove_connection(address)

    async def _serve(self, dialect: Dialect[Any], wire: LimitedWire) -> None:
        self.wires[wire] = asyncio.current_task()
        self._addresses[asyncio.current_task()] = wire.address
        try:
            self._services.limiter.spend("guests_per_hour", wire.address)
            await dialect.serve(wire)
            wire.close()
            await wire.wait_closed()
        except Refusal as refusal:
            wire.refuse(refusal)
        except StoreError:
            wire.refuse(not_stored())
        except (Exception, Stuck):
            logger.exception("the dialect of %s failed", dialect.rules.name)
        finally:
            wire.drop()
            del self.wires[wire]
