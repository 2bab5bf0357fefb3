"""The workbench's page and socket. They show every secret, so they serve this machine alone."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import msgspec
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from tavola.kit.dev.reloader import Reloader
from tavola.kit.dev.session import Command, Done, Look, News, Session

_WEB = Path(__file__).parents[2] / "web"
_LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-cache",
    # As strict as the server's, so that a UI which works here works there.
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; frame-ancestors 'self'",
}


@asynccontextmanager
async def workbench(
    game: str, session: Session, port: int, report: Callable[[str], None]
) -> AsyncIterator[str]:
    """Serve until the block ends. Gives the page's URL."""
    site = _Site(game, session, report)
    app = web.Application(middlewares=[_this_machine_only])
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/", site.page)
    app.router.add_get("/dev/socket", site.socket)
    app.router.add_get("/games/{game}/{file:.+}", site.game_file)
    app.router.add_static("/web", _WEB)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, _LOOPBACK, port).start()
        await site.reloader.run(Look())
        yield f"http://{_LOOPBACK}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
        await site.reloader.close()


@web.middleware
async def _this_machine_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site's page in the author's browser can reach loopback too."""
    own_origin = f"http://{request.host}"
    is_local = request.url.host in (_LOOPBACK, "localhost")
    if not is_local or request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text="The workbench answers only its own page on this machine.")
    return await handler(request)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


class _Site:
    def __init__(self, game: str, session: Session, report: Callable[[str], None]) -> None:
        self.reloader = Reloader(game, session, self._tell)
        self._sockets: set[web.WebSocketResponse] = set()
        self._ui: Path | None = None
        self._report = report
        self._reported: tuple[int, str | None] = 0, None

    async def page(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(_WEB / "dev" / "index.html")

    async def game_file(self, request: web.Request) -> web.FileResponse:
        if image := self.reloader.answer.images.get(request.match_info["file"]):
            return web.FileResponse(image)
        if self._ui is not None:
            path = (self._ui / request.match_info["file"]).resolve()
            if path.is_relative_to(self._ui) and path.is_file():
                return web.FileResponse(path)
        raise web.HTTPNotFound

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        """Each command is answered with `done`, after every page has been sent the new picture."""
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await socket.send_str(self._picture())
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await socket.send_str(_encode(await self._execute(frame.data)))
        finally:
            self._sockets.remove(socket)
        return socket

    async def _execute(self, text: str) -> Done:
        try:
            command = msgspec.json.decode(text, type=Command)
        except msgspec.DecodeError as error:
            return Done(f"That is no command: {error}.")
        answer = await self.reloader.run(command)
        return Done(answer.refusal, answer.choice, answer.action)

    async def _tell(self) -> None:
        self._ui = Path(ui) if (ui := self.reloader.answer.ui) else self._ui
        news = version, problem = self.reloader.version, self.reloader.answer.problem
        if news != self._reported and (problem or version != self._reported[0]):
            self._report(problem or "Reloaded.")
        self._reported, picture = news, self._picture()
        for socket in list(self._sockets):
            with suppress(ConnectionError):
                await socket.send_str(picture)

    def _picture(self) -> str:
        answer = self.reloader.answer
        return _encode(News(self.reloader.version, answer.picture, answer.problem))


def _encode(message: News | Done) -> str:
    return msgspec.json.encode(message).decode()
