"""The limits that HTTP, WebSockets and TCP dialects share."""

import asyncio
import ipaddress
import logging
import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal, TypeAlias

from tavola.rules import Refusal
from tavola.runtime.clock import RunningClock
from tavola.server import open_files
from tavola.server.addresses import is_within, parse_ip
from tavola.server.settings import Settings
from tavola.table.budget import Budget, Budgets

logger = logging.getLogger("tavola")

Allowance: TypeAlias = Literal[
    "guests_per_hour", "tables_per_hour", "tournament_tables_per_hour", "chat_bytes_per_hour"
]

MESSAGE_BURST_S = 2

_TOO_MUCH: dict[Allowance, str] = {  # translate
    "guests_per_hour": "Too many new players have come from your address; try again later",
    "tables_per_hour": "Too many tables have been made from your address; try again later",
    "tournament_tables_per_hour": "That is more tournament tables than your address may have now",
    "chat_bytes_per_hour": "Too much chat has come from your address; try again later",
}
_MOST_SPARE_FILES = 512  # for pages' files, the database, bots, and connections being refused
_WARN_EVERY_S = 60
_REQUEST_BURST_S = 5  # a class opens the page together, and each page is some sixty files
_UNDO_BURST_S = 15  # a long turn goes back step by step
_STRING = re.compile(rb'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)  # never fails, so never backtracks
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class Limiter:
    def __init__(self, settings: Settings, time: RunningClock) -> None:
        self.limits = limits = settings.limits
        self.time = time
        self.refusals: Counter[str] = Counter()  # by limit
        self._proxies = settings.trusted_proxies
        self._requests = Budgets(limits.requests_per_s, limits.requests_per_s * _REQUEST_BURST_S)
        undos_per_s = limits.requests_per_s and limits.undos_per_s
        self._undos = Budgets(undos_per_s, undos_per_s * _UNDO_BURST_S)
        self._connections: Counter[str] = Counter()
        # An operator who counts no requests has a load test, or a proxy that hides the addresses.
        per_hour = {name: limits.requests_per_s and getattr(limits, name) for name in _TOO_MUCH}
        self._allowances = {name: Budgets(most / 3600, most / 2) for name, most in per_hour.items()}
        self._warnings = Budget(1 / _WARN_EVERY_S, 1)

    def is_proxy(self, peer: str) -> bool:
        return is_within(peer, self._proxies)

    def client_address(self, peer: str, forwarded_for: Iterable[str] = ()) -> str:
        """The address that limits count by. Only a trusted proxy's word for it is taken."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        while hops and self.is_proxy(peer) and parse_ip(hops[-1]):
            peer = hops.pop()
        address = parse_ip(peer)
        if isinstance(address, ipaddress.IPv6Address):
            # One subscriber has a whole /64.
            return str(ipaddress.ip_network((int(address), 64), strict=False))
        return str(address or peer)

    def count_request(self, address: str) -> None:
        if not self._requests.spend(address, self.time.now()):
            what = "Too many requests from your address"  # translate
            raise self.refusal("requests_per_s", what)

    def count_undo(self, address: str) -> None:
        if not self._undos.spend(address, self.time.now()):
            raise self.refusal("undos_per_s", "Too many requests from your address")

    def spend(self, allowance: Allowance, address: str, amount: float = 1) -> None:
        """Count what an address has the server store, or refuse it. Less than 0 gives back."""
        if not self._allowances[allowance].spend(address, self.time.now(), amount):
            raise self.refusal(allowance, _TOO_MUCH[allowance])

    def check_open_files(self, transport: asyncio.BaseTransport) -> None:
        """Refuse a connection while there are files left to do so. With none, it goes unseen."""
        most = open_files.limit()
        spare = min(most // 4, _MOST_SPARE_FILES)
        # A new file gets the lowest free number, so all below it are in use.
        socket = transport.get_extra_info("socket")  # None if the client has gone already
        left = most - (socket.fileno() if socket else 0)
        if left > spare:
            return
        self.refusals["open_files"] += 1
        if self._warnings.spend(self.time.now()):
            logger.warning(
                "refusing connections: out of file descriptors, with %d open files allowed; "
                "raise `ulimit -n`, or LimitNOFILE under systemd, and restart",
                most,
            )
        if left < spare / 2:  # So many are waiting to be told that this one cannot.
            transport.close()
        raise Refusal("The server is full. Try again in a moment.", "retry")

    def add_connection(self, address: str) -> None:
        """Count a connection until it is removed, or refuse it."""
        most = self.limits.connections_per_address
        if most and self._connections[address] >= most:
            what = "Too many connections from your address"  # translate
            raise self.refusal("connections_per_address", what)
        self._connections[address] += 1

    def remove_connection(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def too_fast(self) -> Refusal:
        return self.refusal("messages_per_s", "Too many messages")  # translate

    def too_large(self) -> Refusal:
        return self.refusal("message_bytes", "That message is too large", "too_large")  # translate

    def check_message(self, message: bytes) -> None:
        limits = self.limits
        if len(message) > limits.message_bytes > 0:
            raise self.too_large()
        if 0 < limits.nesting < message.count(b"{") + message.count(b"["):
            brackets = _STRING.sub(b"", message).translate(None, _NOT_BRACKETS)
            depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
            if any(depth > limits.nesting for depth in depths):
                raise self.refusal("nesting", "That message is nested too deeply", "too_large")

    def refusal(self, limit: str, what: str, code: str = "rate_limited") -> Refusal:
        self.refusals[limit] += 1
        return Refusal(f"{what} (limits.{limit} is {getattr(self.limits, limit):.10g}).", code)
