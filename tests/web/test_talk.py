from playwright.async_api import expect

from tests.web.pages import button, choose, link, plate, say, shows, visit

MARKUP = "<img src=x onerror=alert(1)>"
ACCENTS = "Zoë 李"


async def test_names_and_chat_are_shown_as_typed(server, open_page):
    table = await server.table("pile", [None, None], options={"stones": 3}, rated=True)
    pages = []
    for seat, name in enumerate((MARKUP, ACCENTS)):
        pages.append(page := await visit(open_page, server, table))
        await page.get_by_label("Your name").fill(name)
        await button(page, "Take a seat").click()
        await shows(page, seat=seat)
    first, second = pages

    async def shown(selector, *texts):
        await expect(second.locator(selector)).to_contain_text(list(texts))
        await expect(second.locator('img[src="x"]')).to_have_count(0)

    await shown(".plate-name", MARKUP, ACCENTS)
    await shown("#prompt", f"Waiting for {MARKUP}…")
    await say(first, MARKUP)
    await shown(".bubble", MARKUP)
    await say(second, ACCENTS)
    await shown("#chat p", f"{MARKUP} {MARKUP}", f"{ACCENTS} {ACCENTS}")
    await button(first, "Take 1").click()
    await button(second, "Take 2").click()
    await shown("#log p", f"{MARKUP} took", f"{ACCENTS} took")
    await expect(first.locator("#result h2")).to_have_text(f"{ACCENTS} wins")
    await link(second, "Replay").click()
    await shown("option", MARKUP, ACCENTS)
    await second.goto(f"{server.url}/#tables")
    await shown(".table-row", f"{MARKUP} and {ACCENTS}")
    await second.goto(f"{server.url}/#leaderboard/pile")
    await shown(".standings tbody tr", ACCENTS, MARKUP)


async def test_chat_is_kept_and_players_do_not_hear_spectators(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    player, visitor = [await visit(open_page, server, table, who) for who in (ada, None)]
    await say(visitor, "Take one!")
    await expect(visitor.locator("#chat")).to_contain_text("(watching) Take one!")
    await say(player, "Good luck")
    await expect(visitor.locator("#chat")).to_contain_text("Ada Good luck")
    await expect(player.locator("#chat p")).to_have_text(["Ada Good luck"])
    await player.reload()
    await expect(player.locator("#chat p")).to_have_text(["Ada Good luck"])


async def test_a_refused_line_goes_back_to_its_writer(server, ada, bob, open_page):
    page = await visit(open_page, server, await server.table("pile", [ada, bob]), ada)
    await say(page, "a" * 501)
    await expect(page.locator(".toast")).to_contain_text("at most 500 characters")
    await expect(page.get_by_label("Say something")).to_have_value("a" * 501)


async def test_an_emote_shows_as_a_bubble_unless_its_seat_is_muted(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    sender, hearer = [await visit(open_page, server, table, player) for player in (ada, bob)]

    async def emote(name):
        await button(sender, "Emotes").click()
        await button(sender, name).click()

    await emote("Hello!")
    await expect(plate(hearer, 0).locator(".bubble")).to_contain_text("Hello!")
    await choose(hearer, "Mute", seat=0)
    await expect(plate(hearer, 0)).to_contain_text("muted")
    await hearer.reload()
    await expect(plate(hearer, 0)).to_contain_text("muted")

    await emote("Oops")
    await say(sender, "Can you hear me?")
    await button(sender, "Take 1").click()
    await shows(hearer, seq=2)
    assert await hearer.locator(".bubble, #chat p").count() == 0
