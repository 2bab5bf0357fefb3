import pytest


@pytest.fixture
async def server(local, clean_log):
    """A server on a fake clock. Nothing that a test does may make it log an error."""
    return await local()
