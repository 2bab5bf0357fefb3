"""`tavola dev` with its worker, its sockets and its page."""

import asyncio
import re
import signal
import socket
import sys
from contextlib import AsyncExitStack

import aiohttp
import pytest
from playwright.async_api import expect

from tavola.kit.dev.session import Session
from tavola.kit.dev.site import workbench
from tests.kit.games import EXAMPLES, NIM, tavola, write
from tests.support.local import eventually
from tests.support.server import PATIENCE_S, Socket
from tests.web.pages import accessibility_faults, button


@pytest.fixture
async def dev():
    async with AsyncExitStack() as stack:

        async def start(game, players=None):
            serving = workbench(str(game), Session(players), 0, lambda line: None)
            return await stack.enter_async_context(serving)

        yield start


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


def board(page, seat):
    return page.frame_locator(f'.dev-seat[data-seat="{seat}"] iframe')


def has_stones(count):
    return lambda news: news["picture"] and news["picture"]["position"]["state"]["stones"] == count


async def test_an_author_plays_saves_and_steps_back(dev, open_page, tmp_path):
    file = write(tmp_path / "nim.py", NIM)
    page = await open_page(await dev(file))
    state = page.locator("#state")
    await board(page, 0).get_by_role("button", name="3").click()
    await board(page, 1).get_by_role("button", name="2").click()
    await expect(state).to_contain_text("stones: 5")

    file.write_text(NIM + "oops(")
    await expect(page.locator("#problem")).to_contain_text("SyntaxError")
    write(
        tmp_path / "nim_ui/index.js",
        """
        export const mount = (root) => ({
          update({ view }) { root.textContent = `${view.stones} left`; },
        });
    """,
    )
    file.write_text(NIM.replace("= 10", "= 21"))
    await expect(board(page, 1).locator("#board")).to_have_text("16 left")
    await expect(page.locator("#problem")).to_be_hidden()

    await button(page, "Step back").click()
    await expect(board(page, "").locator("#board")).to_have_text("18 left")
    await page.keyboard.press("ArrowRight")
    await expect(state).to_contain_text("stones: 16")
    await page.get_by_label("Who plays seat 0").select_option(label="Bot: random")
    await expect(page.locator("#log li")).to_have_count(4)

    write(tmp_path / "nim_ui/index.js", "\n\nexport function mount(root {}")
    await expect(page.locator(".dev-fault").first).to_contain_text("at index.js:3:")


async def test_each_seat_shows_its_own_secret_in_a_page_that_all_can_use(dev, open_page):
    page = await open_page(await dev(EXAMPLES / "hooks/hoax.py"))
    await button(page, "New table").click()
    await page.get_by_label("Players").select_option(label="3")
    await button(page, "Start").click()
    for seat, hidden in ((2, 2), (0, 2), ("", 3)):
        await expect(board(page, seat).get_by_label("A face-down card")).to_have_count(hidden)
    await button(page, "Play to the end").click()
    await expect(page.locator("#result")).to_contain_text("wins")
    assert await accessibility_faults(page) == []


async def test_a_save_to_an_imported_file_ends_an_endless_loop(dev, http, tmp_path):
    stuck = tmp_path / "stuck"
    helper = f"def think():\n    open({str(stuck)!r}, 'w').close()\n    while True: pass\n"
    write(tmp_path / "helper.py", helper)
    rules = "import helper\n" + NIM.replace("self.turn = 1 - seat", "print(helper.think())")
    link = Socket(
        await http.ws_connect(await dev(write(tmp_path / "nim.py", rules)) + "dev/socket")
    )
    await link.send(type="act", seat=0, action={"type": "take", "stones": 2})
    await eventually(stuck.exists)
    write(tmp_path / "helper.py", "def think(): pass")
    assert (await link.next("picture", has_stones(8)))["problem"] is None


async def test_it_answers_only_its_own_page(dev, http, tmp_path):
    write(tmp_path / "nim_ui/index.js", "")
    url = await dev(write(tmp_path / "nim.py", NIM))

    async def status(path="", **headers):
        async with http.get(url + path, headers=headers) as reply:
            return reply.status

    assert url.startswith("http://127.0.0.1:")
    assert await status() == await status("games/nim/index.js") == 200
    assert await status(Host="games.example") == 403
    assert await status("dev/socket", Origin="http://games.example") == 403
    assert await status("games/nim/..%2Fnim.py") == 404


async def test_the_real_server_has_none_of_its_routes(local, http):
    server = await local()
    for path in ("/dev/socket", "/web/dev/index.html", "/web/dev/main.js"):
        async with http.get(server.url + path) as reply:
            assert reply.status == 404


async def test_the_command_starts_on_a_faulty_file_and_stops_on_ctrl_c(tmp_path):
    file = write(tmp_path / "nim.py", NIM + "oops(")
    command = (sys.executable, "-m", "tavola", "dev", file, "--port", "0")
    process = await asyncio.create_subprocess_exec(*command, stdout=-1, stderr=-1)
    try:
        said = await asyncio.wait_for(process.stdout.readuntil(b"stops it."), PATIENCE_S)
    finally:
        process.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(process.communicate(), PATIENCE_S)
    assert re.search(r"(?s)SyntaxError.*http://127\.0\.0\.1:\d+/", said.decode())
    assert (process.returncode, errors) == (0, b"")


def test_a_port_in_use_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = tavola("dev", "hexbattle", "--port", taken.getsockname()[1])
    assert ran.exit_code == 1
    assert "is in use" in ran.output
