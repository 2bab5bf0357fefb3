"""Tavola in the pages of another site."""

import base64
import re
import secrets
import signal
import time

import jwt
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from examples.site.club import Club
from tests.support.local import eventually
from tests.support.services import Service, free_port, program
from tests.web.pages import EXAMPLES, PILE, button, link, take

SECRET = secrets.token_hex(32)
JOIN = """async ([url, id]) => {
  const { Tavola } = await import(`${url}/web/client.js`);
  window.tavola = new Tavola(url);
  await tavola.signInAsGuest("Ada");
  await tavola.sit(id);
  window.table = await tavola.connect(id);
  window.taken = [];
  table.on("event", (event) => event.type === "took" && taken.push([event.seat, event.stones]));
}"""
PLAY = """async () => {
  await table.until((state) => state.legal.length);
  await table.act({ type: "take", stones: 1 });
}"""
TRY_EVERYTHING = """async (url) => {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/socket`);
  const frame = Object.assign(document.createElement("iframe"), { src: url });
  const body = '{"name": "Eve"}';
  const attempts = {
    connect: new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror })),
    import: import(`${url}/web/client.js`),
    read: fetch(`${url}/api/games`),
    call: fetch(`${url}/api/players`, { method: "POST", body }),
  };
  const outcomes = await Promise.allSettled(Object.values(attempts));
  await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
  return Object.keys(attempts).filter((_, at) => outcomes[at].status === "fulfilled");
}"""
NO_STORAGE = """if (parent !== window) for (const name of ["localStorage", "sessionStorage"]) {
  const get = () => { throw new DOMException("Access is denied.", "SecurityError"); };
  Object.defineProperty(window, name, { get, configurable: true });
}"""


def signed(name):
    return jwt.encode({"sub": name, "name": name, "exp": time.time() + 600}, SECRET, "HS256")


async def test_a_page_plays_through_the_client_while_the_server_is_killed(serve, site, open_page):
    server = await serve({"allowed_origins": site}, "--game", PILE)
    bob = await server.player("Bob")
    table = await server.table("pile", [None, bob], options={"stones": 5})
    page, sockets = await open_page("about:blank"), []
    await page.route_web_socket("**/socket", lambda r: sockets.append(r.connect_to_server()))
    await page.goto(site)
    await page.evaluate(JOIN, [server.url, table])
    rival = await server.connect(table, bob)

    # The first move is stored, but neither its answer nor Bob's reply reaches the page.
    await page.evaluate("table.until((state) => state.legal.length)")
    sockets[0].on_message(lambda lost: None)
    await page.evaluate(f"void (window.move = ({PLAY})())")
    await rival.until(lambda state: state["legal"])
    await rival.act(take(2))
    await server.kill()
    offline = await page.evaluate("table.until((state) => state.connection === 'offline')")
    assert (offline["view"]["stones"], offline["legal"]) == (5, [])
    await server.start()

    await page.evaluate("move")
    await page.evaluate(PLAY)
    await (await server.connect(table, bob)).act(take(1))
    end = await page.evaluate("table.until((state) => state.result)")
    assert end["result"]["winners"] == [1]
    assert await page.evaluate("taken") == [[0, 1], [1, 2], [0, 1], [1, 1]]


async def test_only_a_listed_site_can_call_connect_and_frame(local, site, browser):
    server = await local({"allowed_origins": [site]})
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(site.replace("localhost", "127.0.0.1"))
        assert await page.evaluate(TRY_EVERYTHING, server.url) == []
        await eventually(lambda: page.frames[1].url.startswith("chrome-error:"))
        assert not await server.runtime.store.fetch("SELECT id FROM players")

        await page.goto(site)
        allowed = await page.evaluate(TRY_EVERYTHING, server.url)
        assert allowed == ["connect", "import", "read", "call"]
        await expect(link(page.frame_locator("iframe"), "Leaderboard")).to_be_visible()


async def test_the_element_needs_no_storage_and_shows_no_lobby(local, site, open_page):
    server = await local({"allowed_origins": [site], "auth.jwt_secret": SECRET}, PILE)
    bob = await server.player("Bob")
    table = await server.table("pile", [None, bob], options={"stones": 1})
    page = await open_page(site)
    await page.add_init_script(NO_STORAGE)
    await page.evaluate(JOIN, [server.url, table])
    await page.evaluate(
        """async (id) => {
          const element = document.createElement("tavola-table");
          element.setAttribute("table", id);
          element.player = tavola.player;
          document.body.append(element);
          const next = (type) => new Promise((hear) => element.addEventListener(type, hear));
          window.finish = next("tavola-finish").then((event) => event.detail);
          window.refusal = next("tavola-error").then((event) => event.detail.code);
          await import(`${tavola.url}/web/element.js`);
        }""",
        table,
    )
    frame = page.frame_locator("iframe")
    await button(frame, "Take 1").click()
    finish = await page.evaluate("finish")
    assert (finish["table"], finish["seat"], finish["result"]["winners"]) == (table, 0, [0])
    await link(frame, "Replay").click()
    await link(frame, "Close").click()
    await frame.locator('#table[data-seat="0"][data-status="finished"]').wait_for()
    await expect(frame.get_by_role("link", name=re.compile("Lobby|Tavola"))).to_have_count(0)

    await page.locator("tavola-table").evaluate(
        "(element) => { element.player = null; element.setAttribute('jwt', 'forged'); }"
    )
    assert await page.evaluate("refusal") == "unauthorized"


async def test_the_page_signs_in_with_a_token_in_its_address(local, open_page):
    server = await local({"auth.jwt_secret": SECRET})
    page = await open_page(f"{server.url}/#jwt={signed('Ada')}")
    await expect(button(page, "Ada")).to_be_visible()
    assert page.url == f"{server.url}/"
    await page.goto(f"{server.url}/#jwt={signed('Bob')}")
    await expect(button(page, "Bob")).to_be_visible()


class Nginx(Service):
    crash = signal.SIGTERM

    def command(self):
        return [program("nginx"), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]


async def test_the_example_site_signs_in_shows_a_table_and_hears_the_result(serve, open_page):
    nginx = Nginx()
    ports = {"8000": nginx.port, "8001": free_port(), "8088": free_port()}
    for name in ("nginx.conf", "tavola.toml"):
        text = (EXAMPLES / "site" / name).read_text()
        text = re.sub("|".join(ports), lambda port: str(ports[port[0]]), text)
        (nginx.folder / name).write_text(text)
    admin, hook = secrets.token_hex(32), "whsec_" + base64.b64encode(b"s" * 24).decode()
    server = await serve(
        {"port": ports["8088"], "auth.jwt_secret": SECRET}
        | {"admin.token": admin, "webhooks.secret": hook},
        *("--config", nginx.folder / "tavola.toml", "--game", EXAMPLES / "tictactoe.py"),
    )
    club = Club(server.url, SECRET, admin, hook)
    async with TestServer(club.application(), port=ports["8001"]):
        with nginx:
            page = await open_page(f"http://localhost:{nginx.port}")
            await page.get_by_label("Your name").fill("Ada")
            await button(page, "Sign in").click()
            await button(page, "Play tic-tac-toe").click()
            frame = page.frame_locator("iframe")
            await expect(frame.locator('.seat-label[data-seat="0"]')).to_contain_text("Ada")
            for seq in range(1, 10, 2):
                over = frame.locator('#table[data-status="finished"]')
                await over.or_(frame.locator(f'#table[data-seq="{seq}"]')).wait_for()
                if await over.count():
                    break
                await frame.locator("#board button").first.click()
            [user] = club.users.values()
            [table] = await eventually(lambda: user.results)
            await link(page, "Your results").click()
            winners = (await server.get(f"/api/tables/{table}"))["result"]["winners"]
            outcome = {(): "Drew", (0,): "Won", (1,): "Lost"}[tuple(winners)]
            await expect(page.get_by_role("listitem")).to_have_text([outcome])
