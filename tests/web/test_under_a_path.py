"""A server whose `public_url` has a path."""

import pytest
from playwright.async_api import expect

from tests.web.pages import EXAMPLES, button, link, shows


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


async def test_a_table_is_made_and_shared_under_the_path(local, open_page):
    server = await local({"public_url": "http://den.example/games"}, EXAMPLES / "hearts.py")
    page, failed = await open_page("about:blank"), []
    page.on("response", lambda reply: reply.ok or reply.status == 304 or failed.append(reply.url))
    await page.goto(server.url)
    await button(page.locator("article", has_text="Hearts"), "New table").click()
    await button(page, "Set the table").click()
    await shows(page, status="waiting", seat=0)
    invitation = page.url.replace(server.url, "http://den.example")
    assert invitation.startswith("http://den.example/games/t/")
    await expect(page.get_by_label("Invitation link")).to_have_value(invitation)
    await page.locator("img.qr").evaluate("image => image.decode()")
    assert failed == [f"{server.url}/"]  # which leads on to the path
