from pathlib import Path

import pytest

from tavola.store import leases
from tavola.store.postgres import PostgresStore
from tavola.store.sqlite import SqliteStore
from tests.cluster.conftest import db, nats, one_nats, one_postgres, postgres  # noqa: F401


@pytest.fixture
async def joined(db):  # noqa: F811
    """`await joined()` is a PostgreSQL store whose node has a long lease."""
    stores = []

    async def join():
        stores.append(store := await PostgresStore.open(db))
        store.node = f"{store.process}.1"
        await leases.join(store, store.node, 1, 600)
        return store

    yield join
    for store in stores:
        await store.close()


@pytest.fixture(params=["sqlite", "postgres"])
def either_db(request, tmp_path):
    is_file = request.param == "sqlite"
    return str(tmp_path / "either.db") if is_file else request.getfixturevalue("db")


@pytest.fixture
async def store(either_db):
    if "://" in either_db:
        store = await PostgresStore.open(either_db)
        store.node = "this"
    else:
        store = SqliteStore(Path(either_db))
    yield store
    await store.close()
