"""Prometheus metrics. They are read from plain counts when asked for, so a move pays nothing."""

from collections.abc import Iterator, Sized

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector
from prometheus_client import generate_latest as as_text
from prometheus_client.core import CounterMetricFamily as Count
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.core import Metric, SummaryMetricFamily
from prometheus_client.registry import Collector

from tavola.rules import Refusal
from tavola.server.addresses import is_loopback, is_within
from tavola.server.origins import requested_host
from tavola.server.services import Services

_PROXY_HEADERS = ("X-Forwarded-For", "Forwarded", "X-Real-IP")


def _is_proxied(request: web.Request) -> bool:
    """A proxy on this machine would lend its address to everyone."""
    if any(header in request.headers for header in _PROXY_HEADERS):
        return True
    return is_loopback(request.remote or "") and not is_loopback(requested_host(request))


class Metrics(Collector):
    def __init__(self, services: Services, old_clients: Sized) -> None:
        self._services = services
        self._old_clients = old_clients
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    async def handle(self, request: web.Request) -> web.Response:
        if _is_proxied(request) or not is_within(
            request.remote or "", self._services.settings.metrics_from
        ):
            why = "Metrics are served to the addresses in metrics_from, and never through a proxy."
            raise Refusal(why, "forbidden")
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=as_text(self._registry), headers=headers)

    def collect(self) -> Iterator[Metric]:
        services, runtime = self._services, self._services.runtime
        journal = runtime.journal
        yield Gauge("tavola_healthy", "1 while moves can be stored", runtime.trouble() is None)
        yield Gauge("tavola_tables", "Tables in memory", len(runtime.tables))
        yield Gauge(
            "tavola_sockets", "Open WebSockets, old clients' too", len(services.sockets.open)
        )
        yield Gauge("tavola_old_clients", "Connections to dialects", len(self._old_clients))
        yield Gauge("tavola_bots_thinking", "Bots in or awaiting a process", runtime.bots.thinking)
        yield Count("tavola_entries", "Log entries stored", journal.entries)
        yield Count("tavola_commit_failures", "Group commits that failed", journal.failures)
        yield Count("tavola_rules_faults", "Exceptions in games' code and bots", runtime.faults)
        yield SummaryMetricFamily(
            "tavola_commit_seconds", "Group commits", journal.commits, journal.commit_seconds
        )
        refusals = Count("tavola_limit_refusals", "Times that a limit was passed", labels=["limit"])
        for limit, count in services.limiter.refusals.items():
            refusals.add_metric([limit], count)
        yield refusals
        for name, meaning, value, is_count in runtime.figures():
            yield (Count if is_count else Gauge)(f"tavola_{name}", meaning, value)
