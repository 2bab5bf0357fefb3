"""Addresses as people need to be told them."""

import ipaddress
from contextlib import suppress

import ifaddr

EVERYWHERE = "0.0.0.0"

# Home routers use the first. Containers' bridges and VPNs, which phones cannot reach, use the last.
_LIKELIEST_FIRST = [ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "0.0.0.0/0")]


def lan_address() -> str | None:
    """This machine's address on its local network, if it is on one."""
    own = [ipaddress.ip_address(ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if ip.is_IPv4]  # type: ignore[arg-type]
    reachable = [address for address in own if not (address.is_loopback or address.is_link_local)]
    return next((str(a) for net in _LIKELIEST_FIRST for a in reachable if a in net), None)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def url(scheme: str, host: str, port: int, path: str = "") -> str:
    host = {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(host, host)
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}{path}"
