"""Keeping other sites' pages out. A browser lets any page send requests to any address."""

import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp_cors import CorsConfig, ResourceOptions

from tavola.rules import Refusal
from tavola.server.addresses import is_loopback, parse_ip
from tavola.server.settings import Settings

_PREFLIGHT_S = 600


class Origins:
    def __init__(self, settings: Settings) -> None:
        urls = filter(None, (settings.public_url, *settings.allowed_origins))
        self._allowed = {origin_of(url) for url in urls}
        self._names = {host_of(origin) for origin in self._allowed} | {socket.gethostname().lower()}

    def check_host(self, request: web.Request) -> None:
        """A site can point its own name at 127.0.0.1. Its page then seems to be one of ours."""
        host = requested_host(request)
        if host in self._names or is_loopback(host) or parse_ip(host):
            return
        if is_loopback(request.get_extra_info("sockname", ("",))[0]):
            why = "This server does not go by that name. Its operator can set public_url."
            raise Refusal(why, "forbidden")

    def check_origin(self, request: web.Request, for_old_clients: bool) -> None:
        """Browsers name the page's origin on every POST and WebSocket. Programs name none."""
        origin = request.headers.get("Origin")
        # Some browsers say `null` for our own page, as it sends no referrer. Another site's page
        # cannot send JSON or a token without first asking leave, which `null` is never given.
        has_token = request.headers.get("Authorization", "").startswith("Bearer ")
        if origin == "null" and (has_token or request.content_type == "application/json"):
            return
        is_welcome = self._is_near if for_old_clients else self._is_ours
        if origin is not None and not is_welcome(request, origin):
            raise _foreign_page()

    def check_get(self, request: web.Request) -> None:
        """For a GET that changes something. Another site can send one as an image, unnamed."""
        headers = request.headers
        if page := headers.get("Origin", headers.get("Referer")):
            is_ours = self._is_near(request, page)
        elif "Sec-Fetch-Site" in headers:
            is_ours = headers["Sec-Fetch-Site"] in ("same-origin", "none")
        else:  # Over plain HTTP to another machine, only this shows that a browser is asking.
            is_ours = not headers.get("User-Agent", "").startswith("Mozilla/")
        if not is_ours:
            raise _foreign_page()

    def _is_ours(self, request: web.Request, page: str) -> bool:
        """Our own page, or a listed site's. A proxy may have taken TLS off the request."""
        own = (f"{scheme}://{request.headers.get('Host', '')}" for scheme in ("http", "https"))
        return request.headers.get("Sec-Fetch-Site") == "same-origin" or (
            bool(host_of(page))
            and origin_of(page) in {*self._allowed, *map(origin_of, filter(host_of, own))}
        )

    def _is_near(self, request: web.Request, page: str) -> bool:
        """Any port will do: an old client's page often comes from a web server beside this one."""
        host = host_of(page)
        return (
            self._is_ours(request, page)
            or is_loopback(host)
            or (bool(host) and host == requested_host(request))
        )


def allow_calls(
    application: web.Application, routes: Iterable[web.AbstractRoute], settings: Settings
) -> None:
    """CORS for the listed sites. Tokens travel in a header, so no cookies are allowed."""
    if not settings.allowed_origins:
        return
    options = ResourceOptions(  # type: ignore[no-untyped-call]
        allow_headers="*", allow_methods="*", expose_headers=["Retry-After"], max_age=_PREFLIGHT_S
    )
    cors = CorsConfig(
        application, defaults={origin_of(url): options for url in settings.allowed_origins}
    )
    for resource in dict.fromkeys(route.resource for route in routes):
        cors.add(resource)


def requested_host(request: web.Request) -> str:
    return host_of("//" + request.headers.get("Host", "localhost"))


def host_of(url: str) -> str:
    """Empty for what is no URL, such as the origin `null`."""
    try:
        parts = urlsplit(url)
        return "" if "@" in parts.netloc else parts.hostname or ""
    except ValueError:
        return ""


def origin_of(url: str) -> str:
    """As a browser spells it."""
    scheme, place, *_ = urlsplit(url.lower())
    return f"{scheme}://{place.removesuffix(':443' if scheme == 'https' else ':80')}"


def _foreign_page() -> Refusal:
    why = "This server does not answer that site's pages. Its operator can set allowed_origins."
    return Refusal(why, "forbidden")
