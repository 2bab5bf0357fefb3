"""The page's files: ours, and each game's."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from aiohttp import web

from tavola.catalog.box import Box
from tavola.parts.staging import images_of
from tavola.server.http import SAFETY_HEADERS

_WEB = Path(__file__).parent.parent / "web"

_HEADERS = SAFETY_HEADERS | {"Cache-Control": "no-cache"}
_PAGES = ("/", "/t/{id}", "/t/{id}/replay")
_NOT_FOR_BROWSERS = {".py", ".pyc", ".ts"}


def routes(boxes: Mapping[str, Box]) -> Iterator[web.RouteDef]:
    for page in _PAGES:
        yield web.get(page, _send_page)
    ours = {name: path for name, path in _files(_WEB).items() if not name.startswith("dev/")}
    yield web.get("/web/{name:.+}", partial(_send_file, ours))
    for newest in boxes.values():
        for box in newest.versions().values():
            if files := (_files(box.ui) if box.ui else {}) | images_of(box.rules):
                yield web.get(ui_folder(box, newest) + "{name:.+}", partial(_send_file, files))


def ui_url(box: Box, newest: Box, file: str) -> str | None:
    return ui_folder(box, newest) + file if box.ui and (box.ui / file).is_file() else None


def ui_folder(box: Box, newest: Box) -> str:
    """An older version's is as deep as the newest's, so that relative URLs work in both."""
    suffix = "" if box is newest else f"@{box.rules.version}"
    return f"/games/{newest.name}{suffix}/"


def _files(folder: Path) -> dict[str, Path]:
    """Listed at the start, so that no request's text ever becomes a path."""
    names = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path
        for name, path in names.items()
        if path.is_file() and path.suffix not in _NOT_FOR_BROWSERS and "/." not in f"/{name}"
    }


async def _send_page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(_WEB / "shell" / "index.html", headers=_HEADERS)


async def _send_file(files: dict[str, Path], request: web.Request) -> web.FileResponse:
    if (path := files.get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers=_HEADERS)
