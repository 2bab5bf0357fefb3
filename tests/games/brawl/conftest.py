import logging

import pytest


@pytest.fixture
async def server(local, caplog):
    """A server on a fake clock. Nothing that a test does may make it log an error."""
    yield await local()
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
