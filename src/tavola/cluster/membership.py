"""This server's own lease: taking it, renewing it, and knowing when it has run out."""

import asyncio
import itertools
import time
import zlib
from collections.abc import Callable
from datetime import datetime

from tavola.runtime.clock import RunningClock
from tavola.store import Conflict, StoreError, leases, tables
from tavola.store.leases import ALONE, Node
from tavola.store.postgres import PostgresStore

_CLOCKS_AGREE_S = 0.05


class Unwelcome(StoreError):
    """Another server has the database, and cannot share it with this one."""


class Membership:
    """Real time throughout: a lease must run out whatever the host's clock does."""

    def __init__(
        self,
        store: PostgresStore,
        clock: RunningClock,
        lease_s: float,
        protocol: int,
        on_lapse: Callable[[], None],
    ) -> None:
        self.node: str | None = None
        self.nodes: list[Node] = []  # as of the last renewal, with those that died lately
        self._store = store
        self._clock = clock
        self._lease_s = lease_s
        self._protocol = protocol
        self._on_lapse = on_lapse
        self._stays = itertools.count(1)
        self._good_until = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._renewed_at: datetime | None = None
        self._revoked: set[str] = set()

    @property
    def others(self) -> list[Node]:
        return [node for node in self.nodes if node.alive and node.id != self.node]

    def is_my_share(self, table_id: str) -> bool:
        """Tables that nobody has asked for are dealt evenly among the nodes that are alive."""
        alive = [node.id for node in self.nodes if node.alive]
        return bool(alive) and alive[zlib.crc32(table_id.encode()) % len(alive)] == self.node

    async def join(self, relaying: bool) -> str:
        """The running clock goes on from the other nodes', or else from where the last one left."""
        store, began = self._store, time.monotonic()
        node = f"{store.process}.{next(self._stays)}"
        try:
            await leases.join(store, node, self._protocol, self._lease_s, relaying)
        except Conflict:
            raise Unwelcome(self._why_unwelcome(await leases.nodes(store))) from None
        stored = await tables.running_time(store)
        renewal = await leases.renew(store, node, self._lease_s, None, relaying, None)
        if not renewal.renewed or time.monotonic() >= began + self._lease_s:
            raise StoreError(f"the database {store.name} is too slow to hold a lease")
        self.node = store.node = node
        self.nodes, self._renewed_at = renewal.nodes, self._renewed_at or renewal.at
        self._clock.resume_from(max(stored, self._others_time()))
        self._extend(began)
        return node

    async def renew(self, relaying: bool) -> set[str]:
        """Gives the hashes of the tokens that have been revoked since the last time."""
        assert self.node is not None
        began = time.monotonic()
        renewal = await leases.renew(
            self._store, self.node, self._lease_s, self._clock.now(), relaying, self._renewed_at
        )
        # An answer that comes after the old lease's end may have been overtaken by a takeover.
        if not renewal.renewed or time.monotonic() >= self._good_until:
            self.lapse()
        if self.node is None:
            return set()
        self.nodes, self._renewed_at = renewal.nodes, renewal.at
        self._extend(began)
        if (ahead := self._others_time()) > self._clock.now() + _CLOCKS_AGREE_S:
            self._clock.resume_from(ahead)
        known, self._revoked = self._revoked, set(renewal.revoked)
        return self._revoked - known

    def lapse(self) -> None:
        if self.node is not None:
            self.stop()
            self._on_lapse()

    def stop(self) -> None:
        self.node = None
        if self._alarm is not None:
            self._alarm.cancel()

    def _extend(self, began: float) -> None:
        """Counted from before the request, so it ends here no later than in the database."""
        if self._alarm is not None:
            self._alarm.cancel()
        self._good_until = began + self._lease_s
        left_s = self._good_until - time.monotonic()
        self._alarm = asyncio.get_running_loop().call_later(left_s, self.lapse)

    def _others_time(self) -> float:
        return max((node.running_time or 0 for node in self.others), default=0)

    def _why_unwelcome(self, nodes: list[Node]) -> str:
        name = self._store.name
        if self._protocol == ALONE or any(n.alive and n.protocol == ALONE for n in nodes):
            return (
                f"the database {name} is in use by another server; "
                "to share it, start every server with --nats"
            )
        return f"the nodes on {name} run a Tavola that this one cannot relay to; stop them first"
