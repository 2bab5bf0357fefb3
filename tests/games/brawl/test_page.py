"""Brawl in Chromium."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.row import Base
from tests.games.brawl.old_client import new_game, socket
from tests.support.browser import NARROW
from tests.web.pages import accessibility_faults, button, shows, visit

LIT = '.brawl-arena [aria-disabled="false"]'
HAND = ".brawl-corner.brawl-near .brawl-hand"
DECK = ".brawl-corner.brawl-near .brawl-deck"
LEFT = f"{DECK} .brawl-left"

# The key that the screen shows on a lit pile, or else the one for the next card.
NEXT_KEY = f"""() => {{
  if (document.querySelector("#table").dataset.status === "finished") return null;
  const lit = [...document.querySelectorAll('{LIT}')].at(-1);
  const empty = document.querySelector("{LEFT}").innerText === "0";
  return lit?.dataset.shortcut ?? (empty ? "S" : "Space");
}}"""


async def play_by_keyboard(page):
    await page.wait_for_selector(".brawl-playing")
    async with asyncio.timeout(120):
        while key := await page.evaluate(NEXT_KEY):
            await page.keyboard.press(key if key == "Space" else f"Key{key}")


async def choose(page, character):
    await page.bring_to_front()  # In Firefox, Enter presses a button only in the front window.
    await page.get_by_role("button", name=character).press("Enter")


async def draw_a_hit(page, draw):
    for left in range(33, 0, -1):
        await draw()
        await expect(page.locator(LEFT)).to_have_text(str(left))
        if re.search("hit$", await page.locator(HAND).text_content()):
            return


@pytest.mark.firefox
async def test_two_browsers_play_a_round_at_once_by_keyboard(local, open_page):
    server = await local({"presence.mouse_per_s": 0})
    players = [await server.player(name) for name in ("Ada", "Ben")]
    table = await server.table("brawl", players, options={"countdown_s": 0})
    ada, ben = [await open_page(f"{server.url}/t/{table}", player) for player in players]
    await choose(ada, "Chris")
    assert await accessibility_faults(ada) == []
    await choose(ben, "Hale")
    await ada.wait_for_selector(".brawl-playing")

    await draw_a_hit(ada, lambda: ada.keyboard.press("Space"))
    await ben.wait_for_selector('.pointing[data-kind="held"][data-target="1"]')
    await ada.locator(LIT).first.hover()
    await ben.wait_for_selector('.pointing[data-kind="arrow"]')
    await ben.wait_for_selector('.pointing[data-kind="hover"]')
    await ada.get_by_role("button", name="Emotes").click()
    await ada.get_by_role("button", name="Watch out!").click()
    await ben.wait_for_selector('.bubble:has-text("Watch out!")')

    await asyncio.gather(play_by_keyboard(ada), play_by_keyboard(ben))
    first, second = (await server.get(f"/api/tables/{table}"))["result"]["scores"]
    await expect(ada.get_by_role("img", name=f"Score: Ada {first}, Ben {second}")).to_be_visible()
    await expect(ben.locator("#result")).to_be_visible()
    for name in ("Ada", "Ben"):
        await expect(ben.locator("#log")).to_contain_text(f"{name} plays a")

    await ben.goto(f"{server.url}/t/{table}/replay")
    await ben.get_by_role("slider").press("End")
    await expect(ben.locator(".brawl-frozen").first).to_be_visible()
    await expect(ben.locator(f".brawl-lane:not(.brawl-frozen), {LIT}")).to_have_count(0)
    await expect(ben.get_by_role("list", name="Keys")).to_be_hidden()


async def test_a_phone_plays_an_old_client_by_taps(local, open_page):
    server = await local()
    old = await socket(server, await new_game(server))
    await old.join(0, "joined character_chosen", deck="gina")
    [table] = (await server.get("/api/tables?game=brawl"))["tables"]
    url, ada = f"{server.url}/t/{table['id']}", await server.player()
    page = await open_page(url, ada, NARROW, has_touch=True, is_mobile=True)
    await page.get_by_role("button", name="Take a seat").tap()
    await page.get_by_role("button", name="Tamiya").tap()
    assert (await old.expect("started"))["player2Deck"] == "tamiya"
    await expect(page.locator(DECK)).to_be_in_viewport(ratio=1)
    await expect(page.locator("#prompt")).to_be_in_viewport(ratio=1)

    await draw_a_hit(page, page.locator(DECK).tap)
    await page.get_by_role("button", name="Left base, Ada's side").tap()
    await expect(page.get_by_role("button", name="Left base, Ada's side: 1 hit,")).to_be_visible()
    assert await accessibility_faults(page) == []
    await old.dig(freeze=("base", 1))
    await old.dig(freeze=("base", 2))
    assert (await old.expect("game_over"))["score"] == {"p1": 0, "p2": 2}
    await expect(page.locator("#result")).to_contain_text("You win")

    await old.send("rematch")
    await page.get_by_role("button", name="rematch").tap()
    await old.expect("started")
    await expect(page.locator(LEFT)).to_have_text("34")


async def test_keys_typed_in_the_chat_move_no_card_and_quick_ones_are_all_played(local, open_page):
    server = await local()
    ada, ben = await server.player("Ada"), await server.player("Ben")
    options = {"countdown_s": 0, "characters": ["chris", "hale"]}
    table = await server.table("brawl", [ada, ben], options=options)
    page = await open_page(f"{server.url}/t/{table}", ada)
    await expect(page.locator("#prompt")).to_have_text("The game is paused. Ben is away.")
    rival = await server.connect(table, ben)
    await page.wait_for_selector(".brawl-playing")
    await page.get_by_role("textbox").press_sequentially("a b s ")
    await page.keyboard.press("Enter")
    await page.keyboard.type(" " * 10 + "s")
    await page.wait_for_selector('#table[data-seq="21"]')
    await expect(page.locator(LEFT)).to_have_text("24")
    await expect(page.locator(f"{HAND} svg, .toast")).to_have_count(0)
    await rival.close()


async def test_a_kept_character_can_be_changed_during_the_countdown(local, open_page):
    server = await local()
    ada, ben = await server.player("Ada"), await server.player("Ben")
    table = await server.table("brawl", [ada, ben], options={"characters": ["chris", "hale"]})
    page = await open_page(f"{server.url}/t/{table}", ada)
    await page.get_by_role("button", name="Change character").click()
    await choose(page, "Sonia")
    await expect(page.locator("#board").get_by_role("timer")).to_have_text(re.compile("^[123]$"))
    await server.advance(3)
    await expect(page.locator(LEFT)).to_have_text("31")


async def test_a_wrong_tap_says_why_and_the_bot_waits_while_the_rules_are_read(local, open_page):
    server = await local()
    ada = await server.player()
    options = {"countdown_s": 0, "characters": ["chris", "hale"]}
    table = await server.table("brawl", [ada, "rookie"], options=options)
    game = server.runtime.tables[table].table.match.game
    game.fighters[0].hand, game.bases = Card.FREEZE, [Base.of(1, 1), Base.of(2, 1)]
    page = await visit(open_page, server, table, ada, viewport=NARROW)
    await expect(page.locator("#prompt")).to_have_text("Freeze a base. You lead none.")
    await page.get_by_role("button", name="Left base, Ada's side").click(force=True)
    await expect(page.locator(".toast")).to_have_text("An empty side takes only a plain hit.")
    toast, board = [await page.locator(part).bounding_box() for part in (".toast", "#board")]
    assert toast["y"] + toast["height"] < board["y"]

    await button(page, "Rules").click()
    await expect(page.locator("#prompt")).to_have_text("The game is paused.")
    seq = (await server.get(f"/api/tables/{table}"))["seq"]
    await server.advance(10)
    await page.keyboard.press("Escape")
    await page.wait_for_selector(".brawl-playing")
    await shows(page, seq=seq)
