"""Three nodes with their PostgreSQL and NATS, and the faults that befall them."""

import asyncio
import os
import random
import re
import signal
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

import aiohttp

from tests.support.server import Refused, Server
from tests.support.services import Nats, Postgres, Service, free_port

NODES = 3
FAULTS = ("kill", "freeze", "postgres", "nats", "late_commit", "terminate")

_NO_FENCE = """
    ALTER TABLE entries DROP CONSTRAINT entries_pkey;
    CREATE INDEX ON entries (table_id, seq);
    CREATE OR REPLACE FUNCTION lost_epochs(holder TEXT, ids TEXT[], epochs BIGINT[])
        RETURNS BIGINT[] LANGUAGE sql AS $$ SELECT '{}'::bigint[] $$
"""


class Cluster:
    """Each name in `FAULTS` is a method, which returns once what it stopped has been started."""

    def __init__(
        self, postgres: Postgres, nats: Nats, folder: Path, lease_s: float, chance: random.Random
    ) -> None:
        self._postgres = postgres
        self._nats = nats
        self._lease_s = lease_s
        self._chance = chance
        settings = {
            "db": postgres.url(),
            "nats": nats.url,
            "cluster.lease_s": lease_s,
            "bots.pause_s": 0.05,
            "dialects.*.enabled": False,
        }
        self.nodes = [
            Server(folder / f"node-{number}", settings | {"port": free_port()})
            for number in range(NODES)
        ]

    async def remove_fence(self) -> None:
        await self._sql(_NO_FENCE)

    async def is_healthy(self) -> bool:
        with suppress(Refused, aiohttp.ClientError):
            return all([await node.get("/healthz") for node in self.nodes])
        return False

    async def kill(self) -> None:
        node = await self._victim()
        await node.kill()
        await asyncio.sleep(self._chance.uniform(0, 1.5) * self._lease_s)
        await node.start()

    async def terminate(self) -> None:
        node = await self._victim()
        assert await node.stop() == 0, node.log
        await node.start()

    async def freeze(self) -> None:
        with _stopped([(await self._victim()).process.pid]):
            await self._outlast_lease()

    async def late_commit(self) -> None:
        """A node's sessions in PostgreSQL stall, so what it last sent lands after the takeover."""
        process = _process_name(await self._busiest())
        sql = f"SELECT pid FROM pg_stat_activity WHERE application_name = '{process}'"
        with _stopped([int(pid) for pid in (await self._sql(sql)).split()]):
            await self._outlast_lease()

    async def postgres(self) -> None:
        await self._restart(self._postgres, self._chance.choice([signal.SIGQUIT, signal.SIGINT]))

    async def nats(self) -> None:
        await self._restart(self._nats, self._chance.choice([signal.SIGKILL, signal.SIGINT]))

    async def _victim(self) -> Server:
        """Mostly the busiest, since a node that has lately failed has few tables to lose."""
        anyone = self._chance.choice(self.nodes)
        return anyone if self._chance.random() < 0.3 else await self._busiest()

    async def _busiest(self) -> Server:
        held = await self._sql(
            "SELECT node FROM leases JOIN nodes ON id = node AND expires > now()"
        )
        return max(self.nodes, key=lambda node: held.count(_process_name(node)))

    async def _restart(self, service: Service, how: signal.Signals) -> None:
        await asyncio.to_thread(service.stop, how)
        await asyncio.sleep(self._chance.uniform(0, 1.5) * self._lease_s)
        await asyncio.to_thread(service.start)

    async def _outlast_lease(self) -> None:
        await asyncio.sleep(self._chance.uniform(1.5, 2.5) * self._lease_s)

    async def _sql(self, sql: str) -> str:
        return await asyncio.to_thread(self._postgres.sql, self._postgres.url(), sql)


@asynccontextmanager
async def running(folder: Path, lease_s: float, chance: random.Random) -> AsyncIterator[Cluster]:
    async with AsyncExitStack() as started:
        services = started.enter_context(Postgres()), started.enter_context(Nats())
        cluster = Cluster(*services, folder, lease_s, chance)
        for node in cluster.nodes:
            started.push_async_callback(node.close)
        async with asyncio.TaskGroup() as starting:
            for node in cluster.nodes:
                starting.create_task(node.start())
        yield cluster


@contextmanager
def _stopped(processes: Sequence[int]) -> Iterator[None]:
    def send(number: signal.Signals) -> None:
        for process in processes:
            with suppress(ProcessLookupError):
                os.kill(process, number)

    send(signal.SIGSTOP)
    try:
        yield
    finally:
        send(signal.SIGCONT)


def _process_name(node: Server) -> str:
    return str(re.findall(r"as node (\S+)\.\d+", node.log)[-1])
