"""The store and the host that the settings ask for."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tavola.host.host import Host
from tavola.host.timekeeper import Timekeeper
from tavola.server.configuration import Configuration
from tavola.store.sqlite import SqliteStore


@asynccontextmanager
async def open_host(configuration: Configuration, time: Timekeeper) -> AsyncIterator[Host]:
    """A host that has yet to be started. Its store closes afterwards."""
    settings = configuration.settings
    store = SqliteStore(Path(settings.db))
    try:
        yield Host(store, configuration.boxes, settings, time, [*map(Path, settings.games)])
    finally:
        await store.close()
