"""This node's own lease: taking it, renewing it, and knowing when it has expired."""

import asyncio
import itertools
import logging
import time
from datetime import datetime

from tavola.cluster.outages import catch_up
from tavola.runtime.cache import TableCache
from tavola.store import Conflict, StoreError, counters, leases
from tavola.store.leases import ALONE, Node
from tavola.store.postgres import PostgresStore

logger = logging.getLogger("tavola")

_CLOCKS_AGREE_S = 0.05
_RENEWAL_OVERDUE_S = 1.5


class DatabaseInUse(StoreError):
    """Another server has the database, and cannot share it with this one."""


class Membership:
    """A lease is timed by the machine's clock, so that it expires while the node is frozen."""

    def __init__(
        self, cache: TableCache, store: PostgresStore, lease_s: float, protocol: int
    ) -> None:
        self.node: str | None = None  # its id, while it has a lease
        self.nodes: list[Node] = []  # as of the last renewal, with those that died lately
        self.failure: str | None = None  # why the last renewal failed, if it did
        self.lease_s = lease_s
        self.renewed_at = 0.0  # on the running clock
        self.expiries = 0
        self._cache = cache
        self._store = store
        self._protocol = protocol
        self._joins = itertools.count(1)
        self._good_until = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._revoked_since: datetime | None = None
        self._revoked: set[tuple[str, datetime]] = set()

    @property
    def others(self) -> list[Node]:
        return [node for node in self.nodes if node.alive and node.id != self._store.node]

    def has_database(self) -> bool:
        began = self._good_until - self.lease_s
        return self.node is not None and time.monotonic() < began + _RENEWAL_OVERDUE_S

    async def join(self, relaying: bool) -> None:
        """The running clock goes on from the other nodes', or else from where the last one left."""
        store, began = self._store, time.monotonic()
        node = f"{store.process}.{next(self._joins)}"
        try:
            await leases.join(store, node, self._protocol, self.lease_s, relaying)
        except Conflict:
            raise DatabaseInUse(self._why_in_use(await leases.nodes(store))) from None
        stored = await counters.read(store, counters.RUNNING_TIME)
        renewal = await leases.renew(store, node, self.lease_s, None, relaying, None)
        if not renewal.renewed or time.monotonic() >= began + self.lease_s:
            raise StoreError(f"the database {store.name} is too slow to hold a lease")
        self.node = store.node = node
        self.nodes, self._revoked_since = renewal.nodes, self._revoked_since or renewal.at
        self._cache.time.resume_from(max(stored, self._others_time()))
        self._extend(began)
        logger.info("joined %s as node %s", store.name, node)

    async def renew(self, relaying: bool) -> set[str]:
        """Gives the hashes of the tokens that have been revoked since the last time."""
        assert self.node is not None
        began, clock = time.monotonic(), self._cache.time
        renewal = await leases.renew(
            self._store, self.node, self.lease_s, clock.now(), relaying, self._revoked_since
        )
        # An answer that comes after the old lease's end may have been overtaken by a takeover.
        if not renewal.renewed or time.monotonic() >= self._good_until:
            self.expire()
        if self.node is None:
            return set()
        self.nodes, self._revoked_since = renewal.nodes, renewal.at
        if (ahead := self._others_time()) > clock.now() + _CLOCKS_AGREE_S:
            catch_up(self._cache, ahead)
        self._extend(began)
        known, self._revoked = self._revoked, set(renewal.revoked)
        return {token_hash for token_hash, _ in self._revoked - known}

    def expire(self) -> None:
        """Forget every table, since each may be another node's by now."""
        if self.node is not None:
            logger.warning("lost the lease, and with it %d tables", len(self._cache.tables))
            self.node = None
            self.expiries += 1
            self._store.leases.clear()
            for loaded in list(self._cache.tables.values()):
                loaded.abandon()

    async def leave(self) -> None:
        """Without a lease, this node's clock has run on through an outage, or was never set."""
        node, self.node = self.node, None
        if node is not None:  # Whoever takes its tables goes on from this moment.
            await leases.renew(self._store, node, self.lease_s, self._cache.time.now(), False, None)
        await leases.leave(self._store)

    def _extend(self, began: float) -> None:
        """Counted from before the request, so it ends here no later than in the database."""
        if self._alarm is not None:
            self._alarm.cancel()
        self._good_until, self.renewed_at = began + self.lease_s, self._cache.time.now()
        left_s = self._good_until - time.monotonic()
        self._alarm = asyncio.get_running_loop().call_later(left_s, self.expire)

    def _others_time(self) -> float:
        return max((node.running_time or 0 for node in self.others), default=0)

    def _why_in_use(self, nodes: list[Node]) -> str:
        name = self._store.name
        if self._protocol == ALONE or any(n.alive and n.protocol == ALONE for n in nodes):
            return (
                f"the database {name} is in use by another server; "
                "to share it, start every server with --nats"
            )
        return f"the nodes on {name} run a Tavola that this one cannot relay to; stop them first"
