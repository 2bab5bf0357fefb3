"""Where old clients connect."""

import asyncio
import logging
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from aiohttp import web

from tavola.dialect import Dialect, TcpDialect
from tavola.rules import Refusal
from tavola.runtime.journal import not_stored
from tavola.server.configuration import Configuration
from tavola.server.entrance import ADDRESS
from tavola.server.site import Site
from tavola.server.wires import BoundedReader, LimitedWire, SocketWire, TcpWire
from tavola.store import StoreError

logger = logging.getLogger("tavola")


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
        site.lobby.dialects.update(self.by_game)

    def routes(self) -> Iterator[web.AbstractRouteDef]:
        for dialect in self.by_game.values():
            for path in dialect.paths:
                yield web.get(path, partial(self._serve_socket, dialect), allow_head=False)
            yield from dialect.routes()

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

    async def _serve_socket(
        self, dialect: Dialect[Any], request: web.Request
    ) -> web.StreamResponse:
        site = self._site
        socket = await site.sockets.accept(request)
        try:
            await self._serve(dialect, SocketWire(site.gate, dialect, request[ADDRESS], socket))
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
        try:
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
