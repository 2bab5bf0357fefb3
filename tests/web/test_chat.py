import json

import pytest
from playwright.async_api import expect

from tests.support.browser import NARROW, WIDE
from tests.support.local import eventually
from tests.web.pages import PILE, button, choose, link, say, seat_label, shows, visit

MARKUP = "<img src=x onerror=alert(1)>"
ACCENTS = "Zoë 李"
BUBBLES_STAY = """{
    const { remove } = Element.prototype;
    Element.prototype.remove = function () { this.matches(".bubble") || remove.call(this); };
}"""
COVERED = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const bubbles = all(".bubble").map((bubble) => bubble.getBoundingClientRect());
    return all(".seat-label-name, .clock")
        .filter((part) => bubbles.some((bubble) => meet(bubble, part.getBoundingClientRect())))
        .map((part) => part.textContent);
}"""


async def test_names_and_chat_are_shown_as_typed(local, open_page):
    server = await local({"players.leaderboard_opponents": 1}, PILE)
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

    await shown(".seat-label-name", MARKUP, ACCENTS)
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
    await shown(".table-row", MARKUP)
    await second.goto(f"{server.url}/#leaderboard/pile")
    await shown(".standings tbody tr", ACCENTS, MARKUP)


async def test_chat_is_kept_and_players_hear_spectators_at_the_end(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    player, visitor = [await visit(open_page, server, table, who) for who in (ada, None)]
    await say(visitor, "Take one!")
    await expect(visitor.locator("#chat")).to_contain_text("(watching) Take one!")
    await say(player, "Good luck")
    await expect(visitor.locator("#chat")).to_contain_text("Ada Good luck")
    await expect(player.locator("#chat p")).to_have_text(["Ada Good luck"])
    await player.reload()
    await expect(player.locator("#chat p")).to_have_text(["Ada Good luck"])
    await server.post(f"/api/tables/{table}/resign", player=bob)
    await expect(player.locator("#chat p")).to_contain_text(["Take one!", "Good luck"])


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
    await expect(seat_label(hearer, 0).locator(".bubble")).to_contain_text("Hello!")
    await choose(hearer, "Mute", seat=0)
    await expect(seat_label(hearer, 0)).to_contain_text("muted")
    await hearer.reload()
    await expect(seat_label(hearer, 0)).to_contain_text("muted")

    await emote("Oops")
    await say(sender, "Can you hear me?")
    await button(sender, "Take 1").click()
    await shows(hearer, seq=2)
    assert await hearer.locator(".bubble, #chat p").count() == 0


@pytest.mark.parametrize("viewport", [WIDE, NARROW])
async def test_a_bubble_covers_no_name_and_no_clock(server, ada, bob, open_page, viewport):
    players = [ada, bob, await server.player("Cy")]
    table = await server.table("pile", players, clock={"move_s": 600})
    speakers = [await server.connect(table, player) for player in players]
    page = await open_page("about:blank", viewport=viewport)
    await page.add_init_script(BUBBLES_STAY)
    await page.goto(f"{server.url}/t/{table}")
    await shows(page, seq=1)
    await say(page, "Hello")
    await expect(page.locator("#chat p")).to_have_count(1)

    for speaker in speakers:
        await speaker.send(type="chat", text="I have a great deal to say. " * 9)
    await expect(page.locator(".bubble")).to_have_count(3)
    assert await page.evaluate(COVERED) == []


async def test_a_spectators_mutes_outlast_a_restart_and_a_reload(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    page = await visit(open_page, server, table)
    await choose(page, "Mute", seat=0)
    await expect(seat_label(page, 0)).to_contain_text("muted")

    async def speak(player, text):
        socket = await server.connect(table, player)
        await socket.send(type="chat", text=text)
        await socket.next("chat", lambda chat: chat["lines"][-1]["text"] == text)

    await server.restart()
    await speak(ada, "Psst")
    await speak(bob, "Hello")
    await expect(page.locator("#chat p")).to_have_text(["Bob Hello"])
    heard = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda f: heard.append(json.loads(f))))
    await page.reload()
    await eventually(lambda: {"type": "muted", "seats": [0]} in heard)
    await expect(page.locator("#chat p")).to_have_text(["Bob Hello"])
    await expect(seat_label(page, 0)).to_contain_text("muted")

    await choose(page, "Unmute", seat=0)
    await expect(seat_label(page, 0)).not_to_contain_text("muted")
    await page.reload()
    await expect(page.locator("#chat p")).to_have_text(["Ada Psst", "Bob Hello"])


async def test_a_mute_follows_its_player_when_seats_move(server, ada, bob, open_page):
    cy = await server.player("Cy")
    table = await server.table("pile", [None, ada, bob, cy])
    pages = [await visit(open_page, server, table, who) for who in (cy, None)]
    for page in pages:
        await choose(page, "Mute", seat=1)
        await expect(seat_label(page, 1)).to_contain_text("muted")
    await pages[1].goto("about:blank")
    await server.post(f"/api/tables/{table}/start", player=ada)
    await pages[1].go_back()
    for page in pages:
        await shows(page, status="playing")
        await expect(page.locator(".seat-label", has_text="muted")).to_contain_text(["Ada"])
        await expect(seat_label(page, 1)).not_to_contain_text("muted")
