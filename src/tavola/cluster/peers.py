"""The other nodes as this one hears them: heartbeats, and which of them can be reached."""

import asyncio
import logging
import time
from collections.abc import Callable

from tavola.cluster.bus import Bus
from tavola.cluster.membership import Membership
from tavola.cluster.messages import Call, Close, Forward, Goodbye, Heartbeat, Item
from tavola.cluster.outages import THIS_NODE
from tavola.cluster.relay_client import RelayClient
from tavola.cluster.relay_server import RelayServer
from tavola.runtime.local import LocalTables

logger = logging.getLogger("tavola")

_HEARTBEAT_S = 0.25
_SILENT_AFTER_S = 1.0


class Peers:
    def __init__(
        self, local: LocalTables, membership: Membership, bus: Bus, on_change: Callable[[], None]
    ) -> None:
        self.bus = bus
        self.client = RelayClient(bus)
        self.server = RelayServer(local, bus, membership.lease_s)
        self.unheard: list[str] = []  # alive but long silent, as a node on another NATS would be
        self.waiting_links = 0  # this node's, that an outage keeps from their tables
        self._membership = membership
        self._on_change = on_change
        self._gone: set[str] = set()
        self._silent_since: dict[str, float] = {}
        self._heartbeats: dict[str, tuple[float, bool]] = {}  # when, and `has_database`
        self._alone_since: float | None = None
        bus.on_item, bus.on_loss = self._hear, self._after_loss
        bus.nats.on_disconnect = self._review

    def can_reach(self, node: str) -> bool:
        """It may have died since the database named it, and then nothing would end a call."""
        is_member = self._membership.node is not None
        return is_member and self.bus.connected and not (node in self._gone or node in self.unheard)

    def is_isolated(self) -> bool:
        """For a whole lease, this node has lacked NATS or the database while others had it."""
        since = self._alone_since
        return since is not None and time.monotonic() > since + self._membership.lease_s

    def failing(self) -> set[str]:
        """The nodes whose players may be unable to move here. This one may be among them."""
        membership, heard = self._membership, self._heard_lately()
        failing = {node for node, has_database in heard.items() if not has_database}
        expected = {node.id for node in membership.others} & {*self._heartbeats, *self.unheard}
        failing |= expected - heard.keys() - self._gone
        if not membership.has_database():
            failing.add(THIS_NODE)
        return failing | {node.id for node in membership.nodes if node.has_waiting_players}

    def rejoin(self, node: str) -> None:
        for owner in self.client.owners():
            self.client.reset(owner)
        self.bus.set_node(node)

    async def send_heartbeats(self) -> None:
        while True:
            self._review()
            if self._membership.node is not None or self.waiting_links:
                for node in self._known():
                    self.bus.send(node, Heartbeat(self._membership.has_database()))
            await asyncio.sleep(_HEARTBEAT_S)

    async def say_goodbye(self) -> None:
        for node in self._known():
            self.bus.send(node, Goodbye())
        await self.bus.close()

    def _known(self) -> set[str]:
        return self._heard_lately().keys() | {node.id for node in self._membership.others}

    def _heard_lately(self) -> dict[str, bool]:
        """Whether each has the database."""
        since = time.monotonic() - _SILENT_AFTER_S
        return {node: has_it for node, (at, has_it) in self._heartbeats.items() if at > since}

    def _review(self) -> None:
        membership, now = self._membership, time.monotonic()
        for node in membership.nodes:
            if not node.alive:
                self._drop(node.id)
        for forgotten in self._gone - {node.id for node in membership.nodes}:
            self._gone.remove(forgotten)
            self._heartbeats.pop(forgotten, None)
            self.bus.forget(forgotten)
        if not self.bus.connected or membership.node is None:
            self._silent_since.clear()
        heard, silent_since = self._heard_lately(), self._silent_since
        silent = [node.id for node in membership.others if node.id not in heard]
        self._silent_since = {node: silent_since.get(node, now) for node in silent}
        unheard = [n for n in silent if now > self._silent_since[n] + 2 * membership.lease_s]
        if unheard and not self.unheard:
            logger.error("nothing comes from %s; is it on the same NATS?", ", ".join(unheard))
        self.unheard = unheard
        for owner in self.client.owners():
            if not self.can_reach(owner):
                self.client.reset(owner)
        if self.bus.connected:
            is_alone = not membership.has_database() and any(heard.values())
        else:
            is_alone = any(node.relaying for node in membership.others)
        self._alone_since = (self._alone_since or now) if is_alone else None

    def _hear(self, node: str, item: Item) -> None:
        if isinstance(item, Heartbeat):
            if node not in self._heartbeats:
                self._on_change()
            self._heartbeats[node] = time.monotonic(), item.has_database
        elif isinstance(item, Goodbye):
            self._drop(node)
            self._on_change()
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
