import logging
import socket

import pytest


@pytest.fixture
def clean_log(caplog):
    """An error or a traceback in the log fails the test."""
    yield
    records = caplog.get_records("call")
    assert not [record for record in records if record.levelno >= logging.ERROR or record.exc_info]


@pytest.fixture
def other_address():
    """A second loopback address, for a client that is somewhere else."""
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("this system has no 127.0.0.2")
    return "127.0.0.2"
