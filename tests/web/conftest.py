import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.web.pages import PILE


@pytest.fixture
async def server(local):
    return await local({}, PILE)


@pytest.fixture
async def ada(server):
    return await server.player("Ada")


@pytest.fixture
async def bob(server):
    return await server.player("Bob")


@pytest.fixture
async def site():
    """The origin of an empty page."""

    async def empty(request):
        return web.Response(text="<!doctype html><body>", content_type="text/html")

    async with RawTestServer(empty) as server:
        yield f"http://localhost:{server.port}"
