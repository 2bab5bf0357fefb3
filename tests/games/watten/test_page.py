import asyncio

import pytest
from playwright.async_api import expect

from tests.games.watten.pygame_client import all_play_until, full_table
from tests.support.browser import NARROW, unpainted
from tests.web.pages import accessibility_faults, button, shows, visit

PLAYABLE = '.wt-hand [aria-disabled="false"]'
ANSWERS = ".wt-button:not([data-move=ask], [data-move=raise])"
# Plays the first choice on offer, and taps through the pauses, faster than a driver could.
KEEP_PLAYING = f"""selector => new Promise((resolve) => {{
    const timer = setInterval(() => {{
        if (document.querySelector(selector)) return resolve(clearInterval(timer));
        document.querySelector('[data-lingering], {ANSWERS}, {PLAYABLE}')?.click();
    }}, 10);
}})"""
FINISHED = '#table[data-status="finished"]'
BLIND = "Schlag?Trump?Youplayblind"


async def duel(server, open_page, **options):
    """Ada's and Bo's pages, at the moment when Ada is to lead."""
    players = [await server.player(name) for name in ("Ada", "Bo")]
    table = await server.table("watten", players)
    ada, bo = [await visit(open_page, server, table, player, **options) for player in players]
    await button(bo, "Keep my cards").click()
    await button(ada, "Ober").click()
    await button(bo, "Herz").click()
    await expect(ada.locator(PLAYABLE)).to_have_count(5)
    return ada, bo


@pytest.mark.firefox
async def test_a_browser_plays_a_whole_blind_game_with_bots_and_then_replays_it(start, open_page):
    server = await start()
    ada = await server.player()
    table = await server.table("watten", ["novice", ada, "novice", "novice"])
    page = await visit(open_page, server, table, ada, viewport=NARROW)
    await page.evaluate(KEEP_PLAYING, PLAYABLE)
    assert "".join((await page.locator(".wt-named").inner_text()).split()) == BLIND
    await expect(page.locator('.wt-hand [data-kind=""]')).to_have_count(5)
    await expect(page.locator("#log")).not_to_contain_text("trump")
    assert await accessibility_faults(page) == []
    async with unpainted(page):
        await page.evaluate(KEEP_PLAYING, FINISHED)
    await expect(page.locator("#log")).to_contain_text("The Schlag was")
    await expect(page.locator("#log")).to_contain_text("win the round")
    assert max((await server.get(f"/api/tables/{table}"))["result"]["scores"]) >= 18
    await page.get_by_role("link", name="Replay").click()
    await expect(page.locator(".wt-player")).to_have_count(4)


@pytest.mark.firefox
async def test_one_click_seats_four_at_open_watten_and_a_new_deal_shows_no_last_trick(
    start, open_page
):
    page = await open_page((await start()).url)
    await button(page.locator('[data-game="watten"]'), "Play with bots").click()
    await expect(page.locator(".wt-player")).to_have_count(4)
    await page.evaluate(KEEP_PLAYING, ".wt-last")
    await expect(page.locator("#log")).to_contain_text("as Schlag.")
    await expect(page.locator("#log")).to_contain_text("takes the trick with the")
    await page.evaluate(KEEP_PLAYING, ".wt-verdict")
    await page.locator(".wt-cloth").click()
    await expect(page.locator(".wt-last")).to_have_count(0)


@pytest.mark.firefox
async def test_two_browsers_name_raise_and_play_by_mouse_and_keyboard(start, open_page):
    ada, bo = await duel(await start(), open_page)
    await expect(bo.locator(".wt-named")).to_contain_text("Ober")
    await button(ada, "Raise to 3").click()
    await button(bo, "Hold for 3").wait_for()
    assert await accessibility_faults(bo) == []
    await button(bo, "Hold for 3").click()
    await ada.bring_to_front()
    await ada.locator(PLAYABLE).first.focus()
    await ada.keyboard.press("ArrowRight")
    await ada.keyboard.press("Enter")
    await bo.locator(PLAYABLE).first.drag_to(bo.locator(".wt-trick"))
    await expect(ada.locator(".wt-last .wt-card")).to_have_count(2)
    await expect(ada.locator(".wt-slate")).to_contain_text("Stake 3")
    await button(ada, "Rules").click()
    await expect(ada.locator("dialog")).to_contain_text("The first to reach 15 wins.")
    await expect(ada.locator("dialog .wt-suit")).to_have_count(4)


async def test_the_other_player_sees_hover_held_card_and_arrow(local, open_page):
    ada, bo = await duel(await local({"presence.mouse_per_s": 0}), open_page)
    card = ada.locator(PLAYABLE).first
    await card.hover()
    await bo.locator('.pointing[data-kind="hover"][data-target^="10"]').wait_for()
    await ada.mouse.down()
    await bo.locator('.pointing[data-kind="held"][data-target^="10"]').wait_for()
    await ada.mouse.up()
    await ada.locator(".wt-trick .wt-card").hover()
    await ada.mouse.down()
    await ada.locator('[data-piece="201"]').hover()
    await bo.locator('.pointing[data-kind="arrow"][data-target="201"]').wait_for(state="attached")
    await ada.mouse.up()
    await expect(bo.locator('.pointing:not([data-kind="hover"])')).to_have_count(0)


async def test_two_old_clients_a_browser_and_a_bot_play_a_deal_together(start, open_page):
    server = await start()
    clients = await full_table(server, ["Anna", "Bernd"])
    page = await open_page(server.url, await server.player())
    await page.locator(".table-row", has_text="Anna").click()
    await shows(page, status="waiting")
    await button(page, "Take a seat").click()
    await button(page, "Add a bot").click()
    scored, _ = await asyncio.gather(
        all_play_until(clients, "POINT_WINNER"), page.evaluate(KEEP_PLAYING, ".wt-verdict")
    )
    assert scored[0]["team1"]["player"] == ["Anna", "Ada"]
    await expect(page.locator("#log")).to_contain_text(f"{' and '.join(scored[0]['winner'])} score")


async def test_the_lobby_proposes_four_players(start, open_page):
    page = await open_page((await start()).url)
    for way in ("New table", "Quick match"):
        await button(page.locator('[data-game="watten"]'), way).click()
        await expect(page.get_by_label("Players", exact=True)).to_have_value("4 players")
        await page.keyboard.press("Escape")
    await button(page.locator('[data-game="watten"]'), "New table").click()
    await expect(page.get_by_label("Rules", exact=True)).to_have_value("Tyrol, open")


async def test_a_request_is_explained_beside_its_answers(start, open_page):
    server = await start()
    ada, bo = [await server.player(name) for name in ("Ada", "Bo")]
    table = await server.table("watten", [ada, bo])
    await (await server.connect(table, bo)).act({"type": "ask", "request": "schoenere"})
    page = await visit(open_page, server, table, ada, viewport=NARROW)
    await expect(page.locator("#prompt")).to_have_text("Bo asks for Schönere.")
    await expect(page.locator(".wt-tray")).to_contain_text("If you agree: new cards for all.")
