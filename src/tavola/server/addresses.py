"""IP addresses and URLs."""

import ipaddress
from functools import cache, lru_cache

import ifaddr

EVERYWHERE = "0.0.0.0"

# Home routers use the first. Containers' bridges and VPNs, which phones cannot reach, use the last.
_LIKELIEST_FIRST = [ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "0.0.0.0/0")]

parse_network = cache(ipaddress.ip_network)


def lan_address() -> str | None:
    """This machine's address on its local network, if it is on one."""
    own = [ipaddress.ip_address(ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if ip.is_IPv4]  # type: ignore[arg-type]
    reachable = [address for address in own if not (address.is_loopback or address.is_link_local)]
    return next((str(a) for net in _LIKELIEST_FIRST for a in reachable if a in net), None)


@lru_cache(maxsize=4096)
def parse_ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_within(host: str, networks: tuple[str, ...]) -> bool:
    address = parse_ip(host)
    return address is not None and any(address in parse_network(each) for each in networks)


def is_loopback(host: str) -> bool:
    address = parse_ip(host)
    return address.is_loopback if address else f".{host}".endswith(".localhost")


def url(scheme: str, host: str, port: int, path: str = "") -> str:
    host = {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(host, host)
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}{path}"
