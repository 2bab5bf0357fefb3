import asyncio

from playwright.async_api import expect

from tests.support.local import eventually
from tests.web.pages import button, shows, table_id

REQUEST = {"game": "pile", "players": 2}


async def queue(open_page, server, player):
    page = await open_page(server.url, player)
    await button(page.locator('[data-game="pile"]'), "Quick match").click()
    async with page.expect_response("**/api/queue"):
        await button(page, "Find a game").click()
    return page


async def paired(server, player):
    async def table():
        return (await server.post("/api/queue", REQUEST, player))["table"]

    return await eventually(table)


async def called_off(server, table):
    async def result():
        return (await server.get(f"/api/tables/{table}"))["result"]

    return (await eventually(result))["reason"] == "aborted"


async def test_two_strangers_are_seated_and_the_winner_is_rated(server, ada, bob, open_page):
    pages = [await queue(open_page, server, player) for player in (ada, bob)]
    for page in pages:
        await shows(page, status="playing")
    assert pages[0].url == pages[1].url

    path = f"/api/tables/{table_id(pages[0])}"
    first = (await server.get(path, ada))["your_seat"]
    for page in (pages[first], pages[1 - first]):
        await button(page, "Take 1").click()
    await shows(pages[0], seq=3)
    not_yet_rated = await server.get("/api/me", bob)
    await pages[1].route("**/api/me", lambda route: route.fulfill(json=not_yet_rated), times=1)
    await server.post(f"{path}/resign", player=ada)
    await expect(pages[1].locator("#result")).to_contain_text("You win!")
    await expect(pages[1].locator("#result")).to_contain_text("Your rating is now")
    await pages[1].goto(f"{server.url}/#leaderboard/pile")
    await expect(pages[1].get_by_text("after 1 game")).to_contain_text("2 new opponents")
    await expect(pages[1].get_by_text("Nobody is on the leaderboard")).to_be_visible()


async def test_someone_who_waits_alone_is_offered_bots(server, ada, open_page):
    page = await queue(open_page, server, ada)
    while not (await server.post("/api/queue", REQUEST, ada))["offer_bots"]:
        await server.advance(2)
    await button(page, "Play with bots instead").click()
    await shows(page, status="playing")
    await expect(page.locator(".seat-label .tag", has_text="bot")).to_have_count(1)


async def test_a_cancel_that_crosses_the_pairing_calls_the_table_off(server, ada, bob, open_page):
    page, held = await queue(open_page, server, ada), asyncio.Queue()
    await page.route("**/api/queue", lambda route: held.put_nowait(route), times=1)
    asking = await held.get()
    table = await paired(server, bob)
    await button(page, "Cancel").click()
    await asking.continue_()
    assert await called_off(server, table)
    assert "/t/" not in page.url


async def test_leaving_the_page_calls_off_a_table_that_was_just_found(server, ada, bob, open_page):
    page = await queue(open_page, server, ada)
    await page.evaluate("""() => {
        const send = fetch;
        const never = new Promise(() => {});
        window.fetch = (path, how) => how.method === "POST" ? never : send(path, how);
    }""")
    table = await paired(server, bob)
    await page.goto("about:blank")
    assert await called_off(server, table)


async def test_a_player_whose_opponent_never_comes_is_back_in_the_queue(
    server, ada, bob, open_page
):
    page = await queue(open_page, server, ada)
    await paired(server, bob)
    await shows(page, status="playing")
    await server.request("DELETE", "/api/queue", player=bob)
    await expect(page.get_by_role("dialog")).to_contain_text("Bob did not come")
    table = await paired(server, await server.player("Cy"))
    await page.wait_for_url(f"**/t/{table}")
