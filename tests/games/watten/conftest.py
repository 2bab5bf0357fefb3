import pytest

from tests.games.watten.pygame_client import hang_up_all


@pytest.fixture
async def start(local, clean_log):
    """`await start(move_s=5)` is a server with these dialect settings, whose log stays clean."""

    async def start_with(**settings):
        chosen = {"refusal_pause_s": 0} | settings
        return await local({f"dialects.watten.{key}": value for key, value in chosen.items()})

    yield start_with
    hang_up_all()
