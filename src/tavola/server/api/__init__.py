"""The HTTP API. Each endpoint is a typed function, from which its OpenAPI entry is made too."""

from functools import partial

from aiohttp import web

from tavola.server.api import people, tables, welcome
from tavola.server.api.openapi import document
from tavola.server.entrance import json_response
from tavola.server.site import Site

ENDPOINTS = [*welcome.endpoints, *people.endpoints, *tables.endpoints]


def routes(site: Site) -> list[web.RouteDef]:
    return [
        *(web.route(e.method, e.path, partial(e.handle, site)) for e in ENDPOINTS),
        web.get("/api/openapi.json", _send_document),
    ]


async def _send_document(request: web.Request) -> web.Response:
    return json_response(document(tuple(ENDPOINTS)))
