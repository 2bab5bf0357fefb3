"""Where old clients connect."""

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
from tavola.server.entrance import ADDRESS
from tavola.server.origins import Origins
from tavola.server.site import Site
from tavola.server.wires import BoundedReader, LimitedWire, SocketWire, TcpWire
from tavola.store import StoreError

logger = logging.getLogger("tavola")

CLIENT_PAGES = "/client"


class Dialects:
    def __init__(self, site: Site, configuration: Configuration) -> None:
        self._site = site
        self.by_game = {
            game: kind(
                site.runtime.boxes[game].rules, settings, site.lobby, site.accounts.may_log_in
            )
            for game, (kind, settings) in configuration.dialects.items()
        }
        self.wires: dict[LimitedWire, asyncio.Task[Any] | None] = {}
        # The address of the client that each task serves.
        self._addresses: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
        self.origins = Origins(site.settings)
        self.routes: list[web.AbstractRouteDef] = []
        self.client_pages: list[web.AbstractRouteDef] = []  # the routes under CLIENT_PAGES
        site.lobby.dialects.update(self.by_game)
        for dialect in self.by_game.values():
            dialect.before_new_table = self._count_table
            for path in dialect.paths:
                handler = partial(self._serve_socket, dialect)
                self.routes.append(web.get(path, handler, allow_head=False))
            for route in dialect.routes():
                self._add(route)

    def protocol(self, dialect: TcpDialect[Any]) -> asyncio.Protocol:
        reader = BoundedReader(self._site.settings.limits.message_bytes)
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
            self._site.gate.spend("tables_per_hour", address)

    async def _serve_request(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        self.origins.check_get(request)
        self._addresses[asyncio.current_task()] = request[ADDRESS]
        return await handler(request)

    async def _serve_socket(
        self, dialect: Dialect[Any], request: web.Request
    ) -> web.StreamResponse:
        site = self._site
        socket = await site.sockets.accept(request)
        try:
            wire = SocketWire(site.gate, dialect, request[ADDRESS], socket)
            wire.from_page = "Origin" in request.headers
            await self._serve(dialect, wire)
        finally:
            await site.sockets.release(socket)
        return socket.response

    async def _serve_stream(
        self, dialect: TcpDialect[Any], reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        gate, transport = self._site.gate, cast(asyncio.Transport, writer.transport)
        address = gate.client((transport.get_extra_info("peername") or ("",))[0])
        wire = TcpWire(gate, dialect, address, cast(BoundedReader, reader), transport)
        try:
            gate.check_open_files(transport)
            gate.count_request(address)
            gate.admit(address)
        except Refusal as refusal:
            wire.refuse(refusal)
            return
        try:
            await self._serve(dialect, wire)
        finally:
            gate.release(address)

    async def _serve(self, dialect: Dialect[Any], wire: LimitedWire) -> None:
        self.wires[wire] = asyncio.current_task()
        self._addresses[asyncio.current_task()] = wire.address
        try:
            self._site.gate.spend("guests_per_hour", wire.address)
            await dialect.serve(wire)
            await wire.finish()
        except Refusal as refusal:
            wire.refuse(refusal)
        except StoreError:
            wire.refuse(not_stored())
        except Exception:
            logger.exception("the dialect of %s failed", dialect.rules.name)
        finally:
            wire.drop()
            del self.wires[wire]
