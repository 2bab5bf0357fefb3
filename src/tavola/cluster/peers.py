"""The other nodes as this one hears them: heartbeats, and which of them can be reached."""

import asyncio
import logging
import time
from collections.abc import Callable

from tavola.cluster.bus import Bus
from tavola.cluster.membership import Membership
from tavola.cluster.messages import Call, Close, Forward, Goodbye, Heartbeat, Item
from tavola.cluster.relay_client import RelayClient
from tavola.cluster.relay_server import RelayServer
from tavola.runtime.local import LocalTables

logger = logging.getLogger("tavola")

_HEARTBEAT_S = 0.25


class Peers:
    def __init__(
        self, local: LocalTables, membership: Membership, bus: Bus, on_goodbye: Callable[[], None]
    ) -> None:
        self.bus = bus
        self.client = RelayClient(bus)
        self.server = RelayServer(local, bus, membership.lease_s)
        self.unheard: list[str] = []  # alive but long silent, as a node on another NATS would be
        self._membership = membership
        self._on_goodbye = on_goodbye
        self._gone: set[str] = set()
        self._heard_at: dict[str, float] = {}
        self._alone_since: float | None = None
        bus.on_item, bus.on_loss, bus.nats.on_disconnect = (
            self._hear,
            self._after_loss,
            self._review,
        )

    def can_reach(self, node: str) -> bool:
        """It may have died since the database named it, and then nothing would end a call."""
        is_member = self._membership.node is not None
        return is_member and self.bus.connected and not (node in self._gone or node in self.unheard)

    def is_isolated(self) -> bool:
        """For a whole lease, this node has lacked NATS while others had it."""
        since = self._alone_since
        return since is not None and time.monotonic() > since + self._membership.lease_s

    def rejoin(self, node: str) -> None:
        for owner in self.client.owners():
            self.client.reset(owner)
        self._heard_at.clear()
        self.bus.become(node)

    async def keep_in_touch(self) -> None:
        while True:
            self._review()
            if self._membership.node is not None:
                for node in self._membership.others:
                    self.bus.send(node.id, Heartbeat(self._membership.failure is None))
            await asyncio.sleep(_HEARTBEAT_S)

    async def say_goodbye(self) -> None:
        for node in self._heard_at.keys() | {node.id for node in self._membership.others}:
            self.bus.send(node, Goodbye())
        await self.bus.close()

    def _review(self) -> None:
        membership, now = self._membership, time.monotonic()
        for node in membership.nodes:
            if not node.alive:
                self._drop(node.id)
        for forgotten in self._gone - {node.id for node in membership.nodes}:
            self._gone.remove(forgotten)
            self._heard_at.pop(forgotten, None)
            self.bus.forget(forgotten)
        relaying = [node.id for node in membership.others if node.relaying]
        if not self.bus.connected or membership.node is None:
            self._heard_at.clear()
        long_ago = now - 2 * membership.lease_s
        unheard = [
            n.id for n in membership.others if self._heard_at.setdefault(n.id, now) < long_ago
        ]
        if unheard and not self.unheard:
            logger.error("nothing comes from %s; is it on the same NATS?", ", ".join(unheard))
        self.unheard = unheard
        for owner in self.client.owners():
            if not self.can_reach(owner):
                self.client.reset(owner)
        is_alone = not self.bus.connected and bool(relaying)
        self._alone_since = (self._alone_since or now) if is_alone else None

    def _hear(self, node: str, item: Item) -> None:
        if isinstance(item, Heartbeat):
            self._heard_at[node] = time.monotonic()
        elif isinstance(item, Goodbye):
            self._drop(node)
            self._on_goodbye()
        elif node in self._gone:
            pass
        elif isinstance(item, Forward | Call | Close):
            self.server.hear(node, item)
        else:
            self.client.hear(node, item)

    def _after_loss(self, node: str) -> None:
        if node not in self._gone:
            logger.warning("messages from node %s were lost; greeting its clients anew", node)
            self.server.reset(node)
            self.client.reset(node)

    def _drop(self, node: str) -> None:
        if node not in self._gone:
            self._gone.add(node)
            self.server.drop_node(node)
            self.client.reset(node)
