"""The store and the runtime that the settings ask for."""

from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path

from tavola.community.tournaments.policy import TournamentPolicy, is_tournament_table
from tavola.dialect.policy import policy_for
from tavola.runtime.clock import RunningClock
from tavola.runtime.runtime import Runtime
from tavola.server.configuration import Configuration
from tavola.store import StoreError
from tavola.store.sqlite import SqliteStore
from tavola.table.policy import TablePolicy
from tavola.table.records import Header
from tavola.table.settings import TableSettings

_POSTGRES = ("postgresql://", "postgres://")


def is_postgres(db: str) -> bool:
    return db.startswith(_POSTGRES)


@contextmanager
def cluster_extra() -> Iterator[None]:
    """Around the imports of what needs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name is None or error.name.partition(".")[0] not in ("asyncpg", "nats"):
            raise
        raise StoreError("PostgreSQL and NATS need: pip install 'tavola[cluster]'") from None


def _policy_for(header: Header, settings: TableSettings) -> TablePolicy:
    return (TournamentPolicy if is_tournament_table(header) else policy_for)(header, settings)


async def open_runtime(
    configuration: Configuration, time: RunningClock, opened: AsyncExitStack
) -> Runtime:
    """A runtime that has yet to be started. Its store closes with `opened`."""
    settings = configuration.settings
    given = configuration.boxes, settings, time, [*map(Path, settings.games)], _policy_for
    if not is_postgres(settings.db):
        if "://" in settings.db:
            raise StoreError("--db takes a SQLite file, or a URL that starts with postgresql://")
        if settings.nats:
            raise StoreError("the nodes of a cluster share PostgreSQL: add --db postgresql://...")
        file = SqliteStore(Path(settings.db))
        opened.push_async_callback(file.close)
        return Runtime(file, *given)
    with cluster_extra():
        from tavola.cluster.router import ClusterRouter
        from tavola.store.postgres import PostgresStore
    store = await PostgresStore.open(settings.db, settings.cluster.connections)
    opened.push_async_callback(store.close)
    router = partial(ClusterRouter, store, settings.nats, settings.cluster.lease_s)
    return Runtime(store, *given, router)
