import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.web.pages import button, link, shows, take


@pytest.fixture
async def replay(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob], options={"stones": 5})
    sockets = [await server.connect(table, player) for player in (ada, bob)]
    for seat, stones in ((0, 2), (1, 1), (0, 2)):
        await sockets[seat].act(take(stones))
    page = await open_page(f"{server.url}/t/{table}/replay", bob)
    await shows(page, seq=1, seat=1)
    return page


def stones(page):
    return page.locator("dt:text-is('Stones') + dd")


async def test_a_replay_steps_scrubs_and_plays_by_itself(replay):
    await button(replay, "Step forward").click()
    await expect(stones(replay)).to_have_text("3")
    await replay.keyboard.press("ArrowRight")
    await expect(stones(replay)).to_have_text("2")
    await replay.get_by_label("Position").fill("1")
    await expect(replay.locator("#log p")).to_have_text(["Ada took 2 stones."])
    await replay.get_by_label("Speed").select_option("4\N{MULTIPLICATION SIGN}")
    await button(replay, "Play").click()
    await expect(replay.locator("#prompt")).to_have_text("Ada wins")
    await expect(stones(replay)).to_have_text("0")
    await expect(button(replay, "Play")).to_be_visible()


async def test_a_slow_replay_shows_no_controls_until_they_work(replay):
    held = asyncio.Queue()
    await replay.route("**/api/tables/*/replay?*", lambda route: held.put_nowait(route))
    await replay.reload()
    request = await held.get()
    assert await replay.get_by_label("Position").count() == 0
    await request.continue_()
    await replay.get_by_label("Position").press("End")
    await expect(replay.locator("#prompt")).to_have_text("Ada wins")


async def test_a_replay_is_seen_through_any_seats_eyes_and_offers_its_record(replay):
    board = replay.locator("#board")
    await expect(board).to_contain_text("secret1")
    await replay.get_by_label("Seen by").select_option("Ada")
    await expect(board).to_contain_text("secret0")
    await replay.get_by_label("Seen by").press("ArrowRight")
    await expect(stones(replay)).to_have_text("3")
    await expect(replay.get_by_label("Seen by").locator(":checked")).to_have_text("Ada")
    await replay.get_by_label("Seen by").select_option("A spectator")
    await expect(board).not_to_contain_text("secret")
    async with replay.expect_download() as download:
        await link(replay, "Record").click()
    record = json.loads((await (await download.value).path()).read_text())
    assert record["options"]["stones"] == 5
