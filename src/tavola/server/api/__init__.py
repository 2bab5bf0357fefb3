"""The HTTP API. Each endpoint is a typed function, from which its OpenAPI entry is made too."""

from functools import partial

from aiohttp import web

from tavola.server.api import admin, people, tables, tournaments, welcome
from tavola.server.api.endpoint import Endpoint
from tavola.server.api.openapi import document
from tavola.server.http import json_response
from tavola.server.services import Services

ENDPOINTS = [
    *welcome.endpoints,
    *people.endpoints,
    *tables.endpoints,
    *tournaments.endpoints,
    *admin.endpoints,
]


def routes(services: Services) -> list[web.RouteDef]:
    has_admin = services.settings.admin.token is not None
    served = tuple(e for e in ENDPOINTS if has_admin or e not in admin.endpoints)
    return [
        *(web.route(e.method, e.path, partial(e.handle, services)) for e in served),
        web.get("/api/openapi.json", partial(_send_document, served)),
    ]


async def _send_document(served: tuple[Endpoint, ...], request: web.Request) -> web.Response:
    return json_response(document(served))
