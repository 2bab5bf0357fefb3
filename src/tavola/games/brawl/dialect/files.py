"""Serving the operator's copy of an old web client, which must come from the server's origin."""

import asyncio
from pathlib import Path

from aiohttp import web


def routes(prefix: str, folder: Path) -> list[web.RouteDef]:
    root = folder.resolve()

    async def add_slash(request: web.Request) -> web.StreamResponse:
        raise web.HTTPFound(prefix + "/")

    async def serve(request: web.Request) -> web.StreamResponse:
        file = await asyncio.to_thread(find, root, request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        return web.FileResponse(file)

    return [web.get(prefix, add_slash), web.get(prefix + "/{name:.*}", serve)]


def find(root: Path, name: str) -> Path | None:
    """The file of that name, unless it is hidden (as `.git` is) or lies outside the folder."""
    if not name or name.endswith("/"):
        name += "index.html"
    # On Windows, merely resolving an anchored name such as `//host/share` dials that host.
    if Path(name).anchor:
        return None
    try:
        file = (root / name).resolve()
        hidden = any(part.startswith(".") for part in file.relative_to(root).parts)
        return file if file.is_file() and not hidden else None
    except (OSError, ValueError, RuntimeError):  # too long; outside or with a NUL; a looping link
        return None
