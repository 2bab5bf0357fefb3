from tests.support.browser import NARROW, WIDE
from tests.web.pages import (
    BAZAAR,
    EXAMPLES,
    PILE,
    accessibility_faults,
    button,
    link,
    say,
    shows,
    take,
)


async def test_axe_finds_nothing_on_any_page_in_light_or_dark(local, open_page):
    server = await local(
        {"public_url": "http://den.example", "players.leaderboard_opponents": 1},
        PILE,
        BAZAAR,
        EXAMPLES / "hooks/hoax.py",
    )
    ada, bob = await server.player("Ada"), await server.player("W" * 40)
    waiting = await server.table("pile", [ada, bob, None])
    bluffing = await server.table("hoax", [ada, bob], clock={"move_s": 600})
    trading = await server.table("bazaar", [ada])
    over = await server.table("pile", [ada, bob], options={"stones": 2}, rated=True)
    for player in (ada, bob):
        await (await server.connect(over, player)).act(take(1))
    page = await open_page(server.url, ada)

    async def check(path, ready):
        if path:
            await page.goto(server.url + path)
        await page.locator(ready).first.wait_for()
        for viewport, scheme in ((NARROW, "dark"), (WIDE, "light")):
            await page.set_viewport_size(viewport)
            assert await accessibility_faults(page, [scheme]) == [], (page.url, scheme)

    await check(None, ".table-row")
    await button(page.locator('[data-game="pile"]'), "New table").click()
    await check(None, "dialog")
    await check(f"/t/{waiting}", ".qr")
    await check("/#leaderboard/pile", ".standings")
    await check(f"/t/{trading}", ".tv-grid")
    await page.goto(f"{server.url}/t/{bluffing}")
    await shows(page, status="playing")
    await say(page, "Hello")
    await button(page, "Emotes").click()
    await check(None, "#chat p")
    await check(f"/t/{over}", "#result")
    await link(page, "Replay").click()
    await button(page, "To the end").click()
    await check(None, ".replay[data-status=finished]")
