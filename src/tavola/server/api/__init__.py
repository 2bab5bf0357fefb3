"""The HTTP API. Each endpoint is a typed function, from which its OpenAPI entry is made too."""

from functools import partial

from aiohttp import web

from tavola.server.api import people, tables, welcome
from tavola.server.api.openapi import document
from tavola.server.http import json_response
from tavola.server.services import Services

ENDPOINTS = [*welcome.endpoints, *people.endpoints, *tables.endpoints]


def routes(services: Services) -> list[web.RouteDef]:
    return [
        *(web.route(e.method, e.path, partial(e.handle, services)) for e in ENDPOINTS),
        web.get("/api/openapi.json", _send_document),
    ]


async def _send_document(request: web.Request) -> web.Response:
    return json_response(document(tuple(ENDPOINTS)))
