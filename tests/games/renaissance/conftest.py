import pytest

from tests.games.renaissance.client import Hall


@pytest.fixture
async def open_hall(local, clean_log):
    """`await open_hall(settings)` serves old clients. An error in the log fails the test."""
    halls = []

    async def start(settings=None):
        halls.append(Hall(await local(settings)))
        return halls[-1]

    yield start
    for hall in halls:
        for client in hall.clients:
            client.close()


@pytest.fixture
async def hall(open_hall):
    return await open_hall()
