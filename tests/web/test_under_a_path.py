"""A server whose `public_url` has a path."""

import pytest
from playwright.async_api import expect

from tests.web.pages import link, shows


@pytest.mark.parametrize("root", ["/games", "/web"])
async def test_a_games_own_board_is_played_without_leaving_the_path(local, open_page, root):
    server = await local({"public_url": f"http://den.example{root}/"})
    ada = await server.player("Ada")
    table = await server.table("hexbattle", [ada, None])
    page = await open_page(server.url + root)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
    await page.goto(f"{server.url}{root}/t/{table}")
    await page.get_by_role("button", name="Sit").click()
    await shows(page, status="playing", seat=1)
    await expect(page.locator("#board svg").first).to_be_visible()
    await link(page, "Tavola").click()
    await page.locator(f'a[href="{root}/t/{table}"]').first.wait_for()
    assert [url for url in asked if not url.startswith(f"{server.url}{root}/")] == []
