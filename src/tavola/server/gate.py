"""The limits that every entrance shares: who is knocking, how often, and with how much."""

import ipaddress
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from tavola.rules import Refusal
from tavola.runtime.clock import RunningClock
from tavola.server.settings import Limits, Settings
from tavola.table.budget import Budget, Budgets

_REQUEST_BURST_S = 5  # a class opens the page together, and each page is some sixty files
_MESSAGE_BURST_S = 2
_STRING = re.compile(rb'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)  # never fails, so never backtracks
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class Gate:
    def __init__(self, settings: Settings, time: RunningClock) -> None:
        self.limits = limits = settings.limits
        self.time = time
        self.refusals: Counter[str] = Counter()  # by limit
        self._proxies = settings.proxy_networks()
        self._requests = Budgets(limits.requests_per_s, limits.requests_per_s * _REQUEST_BURST_S)
        self._connections: Counter[str] = Counter()

    def is_proxy(self, peer: str) -> bool:
        address = _parsed(peer)
        return address is not None and any(address in network for network in self._proxies)

    def client(self, peer: str, forwarded_for: Iterable[str] = ()) -> str:
        """The address that limits count by. Only a trusted proxy's word for it is taken."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        while hops and self.is_proxy(peer) and _parsed(hops[-1]):
            peer = hops.pop()
        address = _parsed(peer)
        if isinstance(address, ipaddress.IPv6Address):
            # One subscriber has a whole /64.
            return str(ipaddress.ip_network((int(address), 64), strict=False))
        return str(address or peer)

    def count_request(self, address: str) -> None:
        if not self._requests.spend(address, self.time.now()):
            raise self.refusal("requests_per_s", "Too many requests from your address")

    def admit(self, address: str) -> None:
        """Count a connection until `release`, or refuse it."""
        most = self.limits.connections_per_address
        if most and self._connections[address] >= most:
            raise self.refusal("connections_per_address", "Too many connections from your address")
        self._connections[address] += 1

    def release(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def message_budget(self) -> Budget:
        return Budget(self.limits.messages_per_s, self.limits.messages_per_s * _MESSAGE_BURST_S)

    def too_fast(self) -> Refusal:
        return self.refusal("messages_per_s", "Too many messages")

    def too_large(self) -> Refusal:
        return self.refusal("message_bytes", "That message is too large", "too_large")

    def check_message(self, message: bytes) -> None:
        limits: Limits = self.limits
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


@lru_cache(maxsize=4096)
def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
