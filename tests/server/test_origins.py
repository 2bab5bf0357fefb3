"""Which pages, host names and machines a server answers with its default settings."""

import re

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

OLD_SOCKETS = ["/ws/", "/ws", "/play", "/brawl/play"]
BROWSER = {"User-Agent": "Mozilla/5.0"}


async def status(server, path, headers=None, method="GET"):
    async with server.http.request(method, server.url + path, headers=headers) as reply:
        return reply.status


async def opens(server, path, origin, **headers):
    try:
        await (
            await server.http.ws_connect(server.url + path, origin=origin, headers=headers)
        ).close()
    except aiohttp.WSServerHandshakeError as error:
        assert error.status == 403
        return False
    return True


@pytest.mark.parametrize(
    "origin",
    ["https://other.example", "null", "http://127.0.0.1.other.example", "http://192.0.2.1", "//["],
)
async def test_another_sites_page_cannot_use_a_dialect_or_the_api(server, origin):
    assert not any([await opens(server, path, origin) for path in OLD_SOCKETS])
    assert await status(server, "/new_game", {"Origin": origin}) == 403
    assert await status(server, "/api/players", {"Origin": origin}, "POST") == 403
    assert not await opens(server, "/api/socket", origin)


async def test_the_api_answers_only_its_own_origin_and_those_listed(local):
    server = await local({"allowed_origins": ["https://Site.example:443/"]})
    for origin in (None, server.url, "https://site.example"):
        assert await opens(server, "/api/socket", origin), origin
    assert await opens(server, "/api/socket", "https://192.0.2.7", Host="192.0.2.7")
    for origin in ("http://localhost:1", "http://127.0.0.1:1", "http://site.example"):
        assert not await opens(server, "/api/socket", origin), origin
        assert await status(server, "/api/players", {"Origin": origin}, "POST") == 403
        assert await preflight(server, "/api/players", origin) == (403, None)


async def preflight(server, path, origin, method="POST"):
    asks = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": "a, b"}
    async with server.http.options(server.url + path, headers={"Origin": origin} | asks) as reply:
        return reply.status, reply.headers.get("Access-Control-Allow-Origin")


async def test_a_listed_site_may_ask_for_every_route_and_read_refusals(local):
    site = "https://site.example"
    settings = {"allowed_origins": [site], "public_url": f"{site}/games", "admin.token": "a" * 32}
    server = await local(settings)
    for path, methods in (await server.get("/api/openapi.json"))["paths"].items():
        for method in methods:
            asked = "/games" + re.sub(r"{\w+}", "x", path)
            assert await preflight(server, asked, site, method.upper()) == (200, site), path
    async with server.http.get(f"{server.url}/games/api/me", headers={"Origin": site}) as reply:
        assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (401, site)
        assert "Access-Control-Allow-Credentials" not in reply.headers
    for page, framers in (("/games/t/x", site), ("/games/admin", "'none'")):
        async with server.http.get(server.url + page) as reply:
            assert reply.headers["Content-Security-Policy"].endswith(f"frame-ancestors {framers}")


async def test_by_default_no_site_may_call_or_frame(server):
    assert await preflight(server, "/api/players", "http://localhost:1") == (403, None)
    async with server.http.get(server.url) as reply:
        assert reply.headers["Content-Security-Policy"].endswith("frame-ancestors 'none'")


async def test_our_own_page_signs_up_in_a_browser_that_hides_its_origin(server):
    request = {"json": {"name": "Ada"}, "headers": {"Origin": "null"}}
    async with server.http.post(f"{server.url}/api/players", **request) as reply:
        assert reply.status == 200


async def test_old_clients_connect_from_programs_and_from_the_pages_that_they_come_with(local):
    settings = {"public_url": "https://games.example", "allowed_origins": ["https://old.example"]}
    server = await local(settings)
    pages = "http://localhost:8080", "http://[::1]:8080", "https://games.example"
    for origin in (None, server.url, *pages, "https://old.example"):
        assert all([await opens(server, path, origin) for path in OLD_SOCKETS]), origin
    assert await opens(server, "/ws/", "http://192.168.1.20:8080", Host="192.168.1.20:8088")
    assert not await opens(server, "/ws/", "http://old.example")


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, 200),
        (BROWSER | {"Referer": "http://127.0.0.1:9/client/"}, 200),
        (BROWSER | {"Sec-Fetch-Site": "same-origin"}, 200),
        (BROWSER | {"Sec-Fetch-Site": "none"}, 200),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Referer": "https://other.example/"}, 403),
        (BROWSER, 403),
    ],
)
async def test_a_get_with_no_origin_makes_a_game_only_for_our_own(server, headers, expected):
    assert await status(server, "/new_game", headers) == expected


async def test_a_real_browser_makes_no_game_for_another_sites_page(server, open_page):
    async def image_page(request):
        image = f'<img src="{server.url}/new_game" referrerpolicy="no-referrer">'
        return web.Response(text=image, content_type="text/html")

    async with RawTestServer(image_page) as other_site:
        await open_page(f"http://localhost:{other_site.port}")
    assert not await server.runtime.store.fetch("SELECT id FROM tables")


async def test_on_loopback_only_the_servers_own_names_are_served(local):
    server = await local({"public_url": "https://Games.example"})
    for host in ("localhost:1", "app.localhost", "[::1]:80", "192.168.1.20", "games.example:443"):
        assert await status(server, "/api/games", {"Host": host}) == 200, host
    for host in ("other.example", "localhost.other.example", "other.example@localhost", "["):
        assert await status(server, "/api/games", {"Host": host}) in (400, 403), host
    assert not await opens(server, "/ws/", "http://other.example", Host="other.example")
    async with server.http.get(server.url, headers={"Host": "other.example"}) as reply:
        assert "public_url" in (await reply.json())["message"]


async def test_metrics_are_not_served_through_a_proxy(local):
    server = await local({"public_url": "https://games.example", "trusted_proxies": ["127.0.0.1"]})
    assert await status(server, "/metrics") == 200
    for headers in (
        {"X-Forwarded-For": "203.0.113.1"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=203.0.113.1"},
        {"Host": "games.example"},
    ):
        assert await status(server, "/metrics", headers) == 403, headers


async def test_metrics_are_served_only_to_the_machines_named(local, monkeypatch):
    elsewhere = property(lambda request: "10.1.2.3")
    monkeypatch.setattr(web.Request, "remote", elsewhere)
    assert await status(await local(), "/metrics") == 403
    assert await status(await local({"metrics_from": ["10.0.0.0/8"]}), "/metrics") == 200


OLD_PAGE = """<script>
  const socket = new WebSocket(`ws://${location.host}/play`);
  const opened = new Promise((resolve) => { socket.onopen = resolve; });
  const game = fetch(`http://${location.host}/brawl/new_game`).then((reply) => reply.json());
  window.found = opened.then(() => game).then((made) => [made.gameID, {...localStorage}]);
</script>"""


async def test_an_old_clients_page_plays_but_cannot_read_tokens(local, open_page, tmp_path):
    (folder := tmp_path / "client").mkdir()
    (folder / "index.html").write_text(OLD_PAGE)
    server = await local({"dialects.brawl.client_files": str(folder)})
    page = await open_page(f"{server.url}/healthz")
    await page.evaluate("localStorage.setItem('tavola.player', 'a token')")
    await page.goto(f"{server.url}/client/")
    game_id, storage = await page.evaluate("window.found")
    assert (game_id > 0, storage) == (True, {})
    async with server.http.get(page.url.replace("/client/", "/api/games")) as reply:
        assert reply.status == 404


async def test_no_answer_of_a_dialect_runs_scripts_beside_the_tokens(server):
    async with server.http.get(f"{server.url}/new_game") as reply:
        assert "sandbox" in reply.headers["Content-Security-Policy"]
