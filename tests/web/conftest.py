import pytest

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
