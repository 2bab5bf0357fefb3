import pytest

from tests.games.hexbattle.old_client import OldClient
from tests.games.hexbattle.positions import game


@pytest.fixture
def deal(monkeypatch):
    """`deal(picture)` makes every game in this process begin from that position."""

    def fix(picture, **stats):
        start = game(picture, **stats)

        def deploy(players, options, chance):
            return start.terrain, tuple(unit for unit in start.units if unit.seat < players)

        monkeypatch.setattr("tavola.games.hexbattle.rules.game.deploy", deploy)

    return fix


@pytest.fixture
def endpoint(local, clean_log):
    """`await endpoint(seats=3)` is a server with these dialect settings. It may log no error."""

    async def start(**settings):
        return await local({f"dialects.hexbattle.{key}": value for key, value in settings.items()})

    return start


@pytest.fixture
def battle(endpoint):
    """`await battle(3)` is a server and its old clients, in a game and with nothing left unread."""

    async def start(clients=2, origin=None, **settings):
        server = await endpoint(**settings)
        everyone = [await OldClient.arrive(server, origin=origin) for _ in range(clients)]
        await everyone[-1].hear_until("field")
        for client in everyone:
            await client.send("are_you_there")
            await client.hear_until("error")
            await client.hear(1)
        return server, *everyone

    return start
