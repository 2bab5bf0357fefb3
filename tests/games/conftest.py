import logging

import pytest


@pytest.fixture
def clean_log(caplog):
    """An error or a traceback in the log fails the test."""
    yield
    records = caplog.get_records("call")
    assert not [record for record in records if record.levelno >= logging.ERROR or record.exc_info]
