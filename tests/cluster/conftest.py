import asyncio

import pytest

from tavola.server.configuration import configure, gather
from tavola.server.server import Server
from tests.cluster.proxy import Proxy
from tests.cluster.tables import until_acquainted
from tests.support.local import LocalServer
from tests.support.playing import CARDS
from tests.support.services import Nats, Postgres


class Node(LocalServer):
    """A server in the test's process, on the real clock that nodes share."""

    async def start(self):
        self.server = await Server(configure(gather(None, {}, self.settings))).__aenter__()
        self.services, self.runtime = self.server.services, self.server.services.runtime
        self.settings["port"] = self.port = self.server.port
        self.ports = self.server.ports
        self.url = f"http://127.0.0.1:{self.port}"


@pytest.fixture(scope="session")
def one_postgres():
    with Postgres() as service:
        yield service


@pytest.fixture
def postgres(one_postgres):
    """A test may leave it stopped."""
    one_postgres.start()
    return one_postgres


@pytest.fixture
def db(postgres):
    return postgres.new_schema()


@pytest.fixture(scope="session")
def one_nats():
    with Nats() as service:
        yield service


@pytest.fixture
def nats(one_nats):
    one_nats.start()
    return one_nats


@pytest.fixture
async def tcp_proxy():
    """`await tcp_proxy(service, url)` is a route to the service that the test can cut."""
    proxies = []

    async def open_one(service, url):
        proxies.append(Proxy(service.port, url))
        return await proxies[-1].open()

    yield open_one
    for each in proxies:
        each.close()


@pytest.fixture
async def node(tmp_path, db, nats, tcp_proxy):
    """`await node(settings)` adds a node. Its lease is long, so only a test makes it run out."""
    nodes = []

    async def start(settings=None):
        shared = {"db": db, "nats": nats.url, "cluster.lease_s": 60}
        nodes.append(new := Node(tmp_path / f"{len(nodes)}", shared | (settings or {}), [CARDS]))
        await new.start()
        return new

    yield start
    await asyncio.gather(*(each.close() for each in nodes))


@pytest.fixture
async def pair(node):
    """Two nodes. Tests make their tables on the first, which therefore owns them."""
    nodes = await node(), await node()
    await until_acquainted(*nodes)
    return nodes


@pytest.fixture
def crashable(node, tcp_proxy, postgres, db, nats):
    """`await crashable(settings)` adds a node whose connections the test can cut."""

    async def start(settings=None):
        to_database, to_nats = await tcp_proxy(postgres, db), await tcp_proxy(nats, nats.url)
        new = await node((settings or {}) | {"db": to_database.url, "nats": to_nats.url})

        def crash():
            """The others see it die, and need not wait for its lease."""
            to_database.cut()
            to_nats.cut()
            its_id = new.runtime.store.node
            postgres.sql(db, f"UPDATE nodes SET expires = now() WHERE id = '{its_id}'")

        new.to_database, new.to_nats, new.crash = to_database, to_nats, crash
        return new

    return start


@pytest.fixture
def process_node(serve, db, nats):
    """`await process_node(settings)` adds a node in a process of its own."""
    return lambda settings: serve({"db": db} | settings, "--nats", nats.url, "--game", CARDS)
