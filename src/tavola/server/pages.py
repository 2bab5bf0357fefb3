"""The page's files: ours, and each game's."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from hashlib import sha256
from html import escape
from pathlib import Path

from aiohttp import web

from tavola.catalog.box import Box
from tavola.catalog.translations import languages, messages_for
from tavola.parts.staging import images_of
from tavola.server.http import SAFETY_HEADERS
from tavola.server.origins import origin_of
from tavola.server.settings import Settings

_WEB = Path(__file__).parent.parent / "web"

_HEADERS = SAFETY_HEADERS | {"Cache-Control": "no-cache", "Vary": "Origin"}
_PAGES = ("/", "/t/{id}", "/t/{id}/replay", "/tournaments/{id}")
_NOT_FOR_BROWSERS = {".py", ".pyc", ".ts"}


def routes(boxes: Mapping[str, Box], settings: Settings) -> Iterator[web.RouteDef]:
    root = settings.root
    offered = languages(boxes.values())
    text, headers = _page("shell", settings, settings.allowed_origins)
    text = text.replace("<html", f'<html data-languages="{escape(" ".join(offered))}"', 1)
    send_page = partial(_send_page, text, headers)
    for page in _PAGES:
        yield web.get(root + page, send_page)
    if root:
        yield from (web.get(path, partial(_redirect, f"{root}/")) for path in ("/", root))
    unused = ("dev/", "admin/") if settings.admin.token is None else ("dev/",)
    if settings.admin.token is not None:
        yield web.get(f"{root}/admin", partial(_send_page, *_page("admin", settings)))
    ours = {name: path for name, path in _files(_WEB).items() if not name.startswith(unused)}
    yield web.get(root + "/web/{name:.+}", partial(_send_file, ours))
    for language in offered:
        for name, owner in [("", None), *((f"/{name}", box) for name, box in boxes.items())]:
            body = cache(partial(_encoded_messages, language, owner))
            yield web.get(f"{root}/translations/{language}{name}.json", partial(_send_json, body))
    for newest in boxes.values():
        for box in newest.versions().values():
            if files := (_files(box.ui) if box.ui else {}) | images_of(box.rules):
                folder = ui_folder(root, box, newest)
                yield web.get(folder + "{name:.+}", partial(_send_file, files))


def ui_folder(root: str, box: Box, newest: Box) -> str:
    """An older version's is as deep as the newest's, so that relative URLs work in both."""
    suffix = "" if box is newest else f"@{box.rules.version}"
    return f"{root}/games/{newest.name}{suffix}/"


def _files(folder: Path) -> dict[str, Path]:
    """Listed at the start, so that no request's text ever becomes a path."""
    names = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path
        for name, path in names.items()
        if path.is_file() and path.suffix not in _NOT_FOR_BROWSERS and "/." not in f"/{name}"
    }


def _page(
    folder: str, settings: Settings, embedders: Iterable[str] = ()
) -> tuple[str, dict[str, str]]:
    """Its text and headers. Under a path, an import map leads games' `/web/` imports there."""
    text = (_WEB / folder / "index.html").read_text(encoding="utf-8")
    policy = _HEADERS["Content-Security-Policy"]
    if ancestors := " ".join(map(origin_of, embedders)):
        policy = policy.replace("frame-ancestors 'none'", f"frame-ancestors {ancestors}")
    if root := settings.root:
        # The path may itself begin with /web/, and what is under it must then stay as it is.
        unchanged = {folder: folder for folder in (f"{root}/web/", f"{root}/games/")}
        imports = json.dumps({"imports": {"/web/": f"{root}/web/"} | unchanged})
        text = text.replace('="/', f'="{root}/')
        text = text.replace("<script", f'<script type="importmap">{imports}</script><script', 1)
        digest = b64encode(sha256(imports.encode()).digest()).decode()
        policy = policy.replace("script-src", f"script-src 'sha256-{digest}'")
    return text, _HEADERS | {"Content-Security-Policy": policy}


async def _send_page(text: str, headers: dict[str, str], request: web.Request) -> web.Response:
    return web.Response(text=text, content_type="text/html", headers=headers)


def _encoded_messages(language: str, box: Box | None) -> tuple[bytes, str]:
    body = json.dumps(messages_for(language, box), ensure_ascii=False).encode()
    return body, f'"{sha256(body).hexdigest()[:16]}"'


async def _send_json(made: Callable[[], tuple[bytes, str]], request: web.Request) -> web.Response:
    body, tag = made()
    headers = _HEADERS | {"ETag": tag}
    if request.headers.get("If-None-Match") == tag:
        return web.Response(status=304, headers=headers)
    return web.Response(body=body, content_type="application/json", headers=headers)


async def _redirect(location: str, request: web.Request) -> web.Response:
    raise web.HTTPFound(location)


async def _send_file(files: dict[str, Path], request: web.Request) -> web.FileResponse:
    if (path := files.get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers=_HEADERS)
