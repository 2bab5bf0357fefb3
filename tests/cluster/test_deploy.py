import signal
import ssl
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.cluster.tables import insist, spread
from tests.support.playing import CARDS, refusal
from tests.support.server import Api
from tests.support.services import Service, free_port, program

DEPLOY = Path(__file__).parents[2] / "deploy"
CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=tavola "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def adapted(name, changes):
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


class Nginx(Service):
    """With the shipped file. Only its addresses and paths are changed."""

    crash = signal.SIGTERM

    def __init__(self, *servers):
        self._program, openssl = program("nginx"), program("openssl")
        super().__init__()
        self.plain_port = free_port()
        command = [openssl, *CERTIFICATE.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        upstream = "".join(f"server 127.0.0.1:{each.port};" for each in servers)
        site = adapted(
            "nginx.conf",
            {
                "server 127.0.0.1:8088;": upstream,
                "listen 80": f"listen 127.0.0.1:{self.plain_port}",
                "listen 443": f"listen 127.0.0.1:{self.port}",
                "/etc/letsencrypt/live/tavola.example.org": str(self.folder),
            },
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        process = "daemon off; master_process off; pid pid; events {}"
        whole = f"{process} http {{ access_log off; {folders}\n{site} }}"
        (self.folder / "nginx.conf").write_text(whole)

    def command(self):
        return [self._program, "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]


class Visitor(Api):
    def __init__(self, nginx, address="127.0.0.1", **headers):
        trust = ssl.create_default_context(cafile=nginx.folder / "fullchain.pem")
        connector = aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0))
        self.url = f"https://127.0.0.1:{nginx.port}"
        self.http = aiohttp.ClientSession(connector=connector, headers=headers)


async def test_a_game_goes_on_through_nginx_and_tls_while_a_node_stops(pair):
    with Nginx(*pair) as nginx:
        visitor = Visitor(nginx)
        async with visitor.http:
            game = await spread(visitor, visitor, visitor)
            await game.move(0)
            await pair[0].stop()
            assert (await insist(await game.reconnect(1), "second"))["seq"] == 3
            async with visitor.http.get(f"{visitor.url}/metrics") as reply:
                assert reply.status == 404
            plain = f"http://127.0.0.1:{nginx.plain_port}/t/abc"
            async with visitor.http.get(plain, allow_redirects=False) as reply:
                assert reply.headers["Location"] == "https://127.0.0.1/t/abc"


@pytest.mark.skipif(sys.platform != "linux", reason="it takes several loopback addresses")
async def test_limits_count_by_the_visitors_own_address(local):
    settings = {"trusted_proxies": ["127.0.0.1"], "limits.connections_per_address": 1}
    with Nginx(await local(settings, CARDS)) as nginx:
        first, second = Visitor(nginx, "127.0.0.2"), Visitor(nginx, "127.0.0.3")
        disguised = Visitor(nginx, "127.0.0.2", **{"X-Forwarded-For": "127.0.0.4"})
        async with first.http, second.http, disguised.http:
            socket = await first.socket()
            assert await second.get("/healthz")
            assert await refusal(disguised.get("/healthz")) == (429, "rate_limited")
            await socket.close()


def test_systemd_finds_no_fault_with_the_unit(tmp_path):
    unit = tmp_path / "tavola.service"
    unit.write_text(adapted(unit.name, {"/opt/tavola/bin": str(Path(sys.executable).parent)}))
    said = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True)
    assert (said.returncode, unit.name.encode() in said.stderr) == (0, False), said.stderr
