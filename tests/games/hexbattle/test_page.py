"""The board in Chromium."""

import pytest
from playwright.async_api import expect

from tests.games.hexbattle.old_client import OldClient, end, state
from tests.support.browser import NARROW
from tests.web.pages import accessibility_faults, button, seat_label, shows, visit

SMALL = {"width": 5, "height": 5, "wall_percent": 0, "army": 2}
FIELD = """
     A . . a .
    . . # . .
     B . . . b
"""


def cell(page, name):
    return page.locator(f'[data-hex="{name}"]')


def does(page, what):
    return page.locator(f'[data-does="{what}"]')


async def names(cells):
    return await cells.evaluate_all("cells => cells.map((cell) => cell.dataset.hex)")


async def units(page):
    """Each unit, as a screen reader hears of it."""
    labels = "cells => cells.map((cell) => cell.ariaLabel.split('.')[0])"
    return await page.locator('[data-hex][aria-label*="health"]').evaluate_all(labels)


async def take_turn(page, view):
    """By the page's own marks: attack if a unit can, or else walk at an enemy."""
    if not await page.locator('[data-hex][aria-selected="true"]').count():
        await does(page, "select").first.click()
    enemy = next(unit for unit in view["units"] if unit["seat"] != view["turn"])

    def gap(name):
        return abs(ord(name[0]) - ord("A") - enemy["x"]) + abs(int(name[1:]) - 1 - enemy["y"])

    if await does(page, "attack").count():
        await does(page, "attack").first.click()
    elif moves := await names(does(page, "move")):
        await cell(page, min(moves, key=gap)).click()
    else:
        await button(page, "End turn").click()


async def play(watcher, pages, turns=200):
    """Play for the seats that have a page, until the game is over or so many turns are."""
    for _ in range(turns):
        now = await watcher.until(lambda state: state["result"] or state["view"]["turn"] in pages)
        if now["result"]:
            return
        seat = now["view"]["turn"]
        await shows(pages[seat], seq=now["seq"])
        await take_turn(pages[seat], now["view"])
        await watcher.next("state", lambda s, seat=seat: s["result"] or s["view"]["turn"] != seat)


async def duel(local, deal, **stats):
    deal(FIELD, **stats)
    server = await local()
    ada, bo = await server.player("Ada"), await server.player("Bo")
    return server, await server.table("hexbattle", [ada, bo]), ada, bo


async def test_two_browsers_play_to_the_end_while_a_third_watches_and_one_reloads(local, open_page):
    server = await local()
    players = [await server.player("Ada"), await server.player("Bo")]
    table = await server.table("hexbattle", players, options=SMALL)
    pages = {s: await visit(open_page, server, table, who) for s, who in enumerate(players)}
    spectator = await visit(open_page, server, table)
    watcher = await server.connect(table)

    await play(watcher, pages, turns=2)
    await shows(pages[0], seq=watcher.state["seq"])
    position, log = await units(pages[0]), await pages[0].locator("#log").inner_text()
    await pages[0].reload()
    await shows(pages[0], seq=watcher.state["seq"], seat=0, status="playing")
    assert await units(pages[0]) == position
    assert await pages[0].locator("#log").inner_text() == log
    await play(watcher, pages)

    [winner] = watcher.state["result"]["winners"]
    await expect(pages[winner].locator("#result")).to_contain_text("You win")
    for page in (pages[1 - winner], spectator):
        await expect(page.locator("#result")).to_contain_text(f"{players[winner].name} wins")
        assert await units(page) == await units(pages[winner])
    assert len(await units(spectator)) == len(watcher.state["view"]["units"])
    await expect(spectator.locator("#log")).to_contain_text("has no units left")


@pytest.mark.firefox
async def test_a_person_plays_a_whole_game_against_the_bot_and_then_replays_it(local, open_page):
    server = await local()
    ada = await server.player()
    table = await server.table("hexbattle", [ada, "tactician"], options=SMALL)
    page = await visit(open_page, server, table, ada, reduced_motion="no-preference")
    opening = await units(page)
    watcher = await server.connect(table)
    await play(watcher, {0: page})

    [winner] = watcher.state["result"]["winners"]
    await expect(page.locator("#result")).to_contain_text(["You win", "Tactician wins"][winner])
    await expect(seat_label(page, 1 - winner)).to_contain_text("Defeated")
    await page.get_by_role("link", name="Replay").click()
    await page.wait_for_url("**/replay")
    await shows(page, seq=1)
    assert await units(page) == opening


async def test_the_other_side_sees_hover_held_unit_and_arrow(local, deal, open_page):
    server, table, ada, bo = await duel(local, deal)
    page, rival = [await visit(open_page, server, table, player) for player in (ada, bo)]
    await cell(page, "A1").click()
    assert await names(does(page, "move")) == ["B1", "C1", "A2", "B2", "B3"]
    assert await names(does(page, "attack")) == ["D1"]
    await cell(page, "D1").hover()
    for kind, piece in (("held", 0), ("hover", 3), ("arrow", 3)):
        mark = rival.locator(f'.pointing[data-kind="{kind}"][data-target="{piece}"]')
        while not await mark.count():
            await server.advance(0.1)  # The table lets ten updates a second through.
    assert await accessibility_faults(page) == []


async def test_a_turn_can_be_played_by_keyboard_alone(local, deal, open_page):
    server, table, ada, _ = await duel(local, deal, a={"hp": 2})
    page = await visit(open_page, server, table, ada)
    while not await page.locator("[data-hex]:focus").count():
        await page.keyboard.press("Tab")
    for key in ("n", "ArrowRight", "ArrowRight", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator("#prompt")).to_have_text("Attack, or end your turn.")
    await page.keyboard.press("t")
    await expect(page.locator(".unit-card")).to_contain_text("A sure kill")
    await page.keyboard.press("Enter")
    await expect(page.locator("#log")).to_contain_text(
        "hits Bo\u2019s soldier for 2 and defeats it"
    )


async def test_on_a_phone_one_tap_shows_the_odds_and_a_second_attacks(local, deal, open_page):
    server, table, ada, _ = await duel(local, deal, A={"damage": (2, 5)})
    page = await visit(open_page, server, table, ada, viewport=NARROW, has_touch=True)
    await cell(page, "A1").tap()
    await cell(page, "D1").tap()
    await expect(page.locator(".unit-card")).to_contain_text("25% chance to kill")
    assert (await server.get(f"/api/tables/{table}"))["seq"] == 1
    await cell(page, "D1").tap()
    await shows(page, seq=3)
    assert await accessibility_faults(page) == []


async def test_the_odds_are_shown_again_in_the_next_turn(local, deal, open_page):
    deal(" A a", A={"damage": (1, 2)}, a={"hp": 9})
    server = await local()
    ada, bo = await server.player("Ada"), await server.player("Bo")
    table = await server.table("hexbattle", [ada, bo])
    page = await visit(open_page, server, table, ada, viewport=NARROW, has_touch=True)
    rival = await server.connect(table, bo)
    await expect(page.locator("#prompt")).to_contain_text("This unit cannot move.")
    for seq in (2, 4):
        await cell(page, "B1").tap()
        await expect(page.locator("#prompt")).to_have_text("Wounds for 1\u20132. Tap again.")
        await cell(page, "B1").tap()
        await shows(page, seq=seq)
        await rival.act({"type": "end_turn"})
        await shows(page, seq=seq + 1)
    await button(page, "End turn").press("Enter")
    await shows(page, seq=6)
    await expect(button(page, "End turn")).to_be_focused()


async def test_a_player_who_is_knocked_out_is_told_so_and_cannot_resign(local, deal, open_page):
    deal(" A a . . 1", a={"hp": 1})
    server = await local()
    players = [await server.player(name) for name in ("Ada", "Bo", "Cy")]
    table = await server.table("hexbattle", players)
    page = await visit(open_page, server, table, players[1])
    ada = await server.connect(table, players[0])
    await ada.act(next(move for move in ada.state["legal"] if move["type"] == "attack"))
    await expect(page.locator("#prompt")).to_have_text("You are out. The others play on.")
    await button(page, "Table").click()
    await expect(page.locator("dialog")).to_contain_text("To the lobby")
    await expect(page.locator("dialog")).not_to_contain_text("Resign")


async def test_a_browser_finds_an_old_client_in_the_lobby_and_plays_it(local, deal, open_page):
    deal(" A a", A={"hp": 1})
    server = await local()
    old = await OldClient.arrive(server)
    await old.expect_nothing("wait")
    page = await open_page(server.url, await server.player())
    await page.locator(".table-row .button").click()
    await button(page, "Take a seat").click()
    await old.hear_until(state("action"))
    await old.send("skip_turn")
    await shows(page, seq=2)
    await cell(page, "A1").click()
    assert (await old.hear_until("end"))[-1] == end("lose", False)
    await expect(page.locator("#result")).to_contain_text("You win")


async def large_duel(local, deal):
    rows = [["."] * 15 for _ in range(15)]
    for x, y, unit in ((11, 11, "A"), (13, 14, "B"), (14, 0, "a"), (0, 14, "b")):
        rows[y][x] = unit
    deal("\n".join(map(" ".join, rows)))
    server = await local({"presence.mouse_per_s": 0})
    ada, bo = await server.player("Ada"), await server.player("Bo")
    return server, await server.table("hexbattle", [ada, bo]), ada, bo


async def test_a_phone_closes_in_on_the_chosen_unit_of_a_large_field(local, deal, open_page):
    server, table, ada, _ = await large_duel(local, deal)
    page = await visit(open_page, server, table, ada, viewport=NARROW, has_touch=True)
    zoom = button(page, "Zoom")
    place = await zoom.bounding_box()

    await cell(page, "K12").tap()  # A near miss.
    await expect(cell(page, "L12")).to_have_attribute("aria-selected", "true")
    assert (await cell(page, "L12").bounding_box())["width"] >= 44
    for move in await does(page, "move").all():
        await expect(move).to_be_in_viewport(ratio=0.99)
    assert await zoom.bounding_box() == place
    assert await accessibility_faults(page) == []

    await cell(page, "J12").tap()
    await expect(page.locator("#log p").first).to_contain_text("from L12 to J12")
    await expect(zoom).to_have_attribute("aria-pressed", "false")
    for corner in ("A1", "O15"):
        await expect(cell(page, corner)).to_be_in_viewport(ratio=0.99)
    await zoom.tap()
    await expect(cell(page, "L12")).to_be_in_viewport(ratio=0.99)
    await expect(cell(page, "O1")).not_to_be_in_viewport()
    await page.set_viewport_size({"width": 844, "height": 390})
    await expect(cell(page, "L12")).to_be_in_viewport(ratio=0.99)
    await zoom.tap()
    await expect(cell(page, "O1")).to_be_in_viewport(ratio=0.99)


async def test_a_hex_that_is_scrolled_out_of_sight_gets_no_mark(local, deal, open_page):
    server, table, ada, bo = await large_duel(local, deal)
    page = await visit(open_page, server, table, ada)
    phone = await visit(open_page, server, table, bo, viewport=NARROW)
    await cell(page, "L12").hover()
    await expect(phone.locator('.pointing[data-target="176"]')).to_have_count(1)
    await button(phone, "Zoom").click()
    await expect(phone.locator(".pointing")).to_have_count(0)
    await cell(page, "O1").hover()
    await expect(phone.locator('.pointing[data-target="14"]')).to_have_count(1)
