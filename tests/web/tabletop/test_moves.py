import re
import shutil
from random import Random

import pytest
from playwright.async_api import expect

from tavola.kit.dev.session import Session
from tavola.kit.dev.site import workbench
from tests.web.pages import EXAMPLES, accessibility_faults, button, shows, visit
from tests.web.tabletop.playing import (
    CHEAP,
    GAMES,
    click_on,
    options_of,
    preferring,
    sit_down,
)

FAIR = GAMES / "fair.py"


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def last_line(page):
    return page.locator("#log p").last


async def drag(page, source, target):
    await source.hover()
    await page.mouse.down()
    box = await target.bounding_box()
    await page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
    await page.mouse.up()


@pytest.mark.firefox
async def test_every_kind_of_choice_is_made_with_no_layout(local, open_page):
    page = await sit_down(
        local, open_page, FAIR, ["random"], viewport={"width": 1000, "height": 800}
    )
    await expect(part(page, "stalls").get_by_role("img", name="Tent: juggler")).to_be_visible()
    await expect(part(page, "race").get_by_role("img", name="1: Ada and Random")).to_be_visible()
    await expect(part(page, "wishes.1").get_by_role("img")).to_have_accessible_name("Face down")
    await expect(page.get_by_text("You can choose: ")).to_contain_text("a1: Ada")
    assert await accessibility_faults(page, ["light"]) == []

    await drag(page, button(page, "a1: Ada"), page.get_by_role("img", name="b1: empty"))
    await expect(last_line(page)).to_have_text("Ada walks from a1 to b1.")

    await expect(part(page, "prizes.0").get_by_role("button")).to_have_count(0)
    await button(part(page, "prizes.1"), "Face down, place 2").click()
    await button(page, "Steal").click()
    await expect(part(page, "prizes.0").locator(".tt-slot")).to_have_count(4)
    await expect(last_line(page)).to_have_text(re.compile(r"Ada gets (red|blue|green) \w+\."))

    await part(page, "dice").get_by_role("button").last.click()
    await button(page, "Done").click()
    await expect(page.locator("#log")).to_contain_text("Ada rolls again: 2.")

    await button(page, "Shout").click()
    await page.get_by_label("Words", exact=True).fill("<b>{seat}</b>")
    await page.keyboard.press("Enter")
    await expect(last_line(page)).to_have_text("Ada shouts <b>{seat}</b>.")

    await button(page, "3 in Heap: look through them").click()
    spread = page.get_by_role("dialog").get_by_role("img")
    await expect(spread.last).to_have_accessible_name("red kite")
    await page.keyboard.press("Escape")

    await button(page, "Bet").click()
    await page.get_by_label("Coins", exact=True).select_option("37")
    await button(page, "OK").click()
    await expect(last_line(page)).to_have_text("Ada bets 37.")


async def test_picks_can_be_put_back_and_outlast_the_others_moves(local, open_page):
    server = await local({}, EXAMPLES / "hearts.py")
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("hearts", [ada, bob, "random", "random"])
    page, other = (
        await visit(open_page, server, table, ada, **CHEAP),
        await server.connect(table, bob),
    )
    cards = part(page, "hands.0").locator(".tt-slot")
    picked = part(page, "hands.0").locator("[data-picked]")

    async def picks():
        return await picked.evaluate_all("all => all.map((it) => it.dataset.target.slice(8))")

    for index, count in [(0, 1), (4, 2), (8, 3), (0, 2), (9, 3)]:
        await cards.nth(index).click()
        await expect(picked).to_have_count(count)
    assert await picks() == ["4", "8", "9"]
    await button(page, "Back").click()
    await expect(picked).to_have_count(2)

    hand = other.state["view"]["hands"][1]
    await other.send(type="choose", id="c", action="pass_cards", chosen=hand[:3])
    assert "ack" in await other.act((await other.next("choice"))["action"])
    await expect(page.locator("#log")).to_contain_text("Bob has chosen.")
    assert await picks() == ["4", "8"]


async def test_an_unfinished_move_shows_on_the_movers_own_board(local, open_page):
    server = await local({}, GAMES / "puzzles.py")
    ada, bob = await server.player("Ada"), await server.player("Bob")
    page = await visit(open_page, server, await server.table("puzzles", [ada, bob]), bob, **CHEAP)
    await button(page, "a1: Bob").click()
    await button(page, "b1: empty").click()
    await expect(button(part(page, "boards.1"), "b1: Bob")).to_be_visible()
    await expect(part(page, "boards.0").get_by_role("img", name="a1: Ada")).to_be_visible()


async def test_the_others_see_where_a_player_points(local, open_page):
    server = await local({}, FAIR)
    players = [await server.player("Ada"), await server.player("Bob")]
    table = await server.table("fair", players)
    first, second = [await visit(open_page, server, table, each, **CHEAP) for each in players]
    for name, index in [("field", 4), ("prizes.1", 2)]:
        await part(first, name).locator("[data-piece]").nth(index).hover()
        await first.wait_for_timeout(150)  # The page sends ten times a second.
        await server.advance(1)
        piece = (
            await part(second, name).locator("[data-piece]").nth(index).get_attribute("data-piece")
        )
        await expect(second.locator(".pointing")).to_have_attribute("data-target", piece)


async def test_a_full_trick_stays_in_sight_before_it_flies_away(local, open_page):
    options = {"direction": "none"}
    page = await sit_down(
        local, open_page, "hearts", ["random"] * 3, options, reduced_motion="no-preference"
    )
    await options_of(page)
    await page.evaluate("""() => {
      window.seen = { trick: 0, flying: 0 };
      const count = (selector) => document.querySelectorAll(selector).length;
      new MutationObserver(() => {
        seen.trick = Math.max(seen.trick, count('[data-part="trick"] .tt-slot'));
        seen.flying = Math.max(seen.flying, count(".tt-layer .tt-piece:not(.dragged)"));
      }).observe(document.body, { subtree: true, childList: true });
    }""")
    await drag(page, page.locator("[data-lit]").first, part(page, "trick"))
    await expect(page.locator("#log")).to_contain_text("takes the trick.")
    await page.wait_for_function("() => seen.flying >= 4")
    assert (await page.evaluate("seen"))["trick"] == 4
    await expect(page.locator(".tt-layer > *")).to_have_count(0)


async def test_a_replay_draws_the_same_board_with_nothing_lit(local, open_page):
    page = await sit_down(local, open_page, "liars_dice", ["random"], {"dice": 1})
    assert await click_on(page, preferring(Random(1), "Call"))
    await page.goto(f"{page.url}/replay")
    await button(page, "To the end").click()
    await expect(page.locator("#log")).to_contain_text("loses a die.")
    await expect(page.locator(".tt-seat[data-out]")).to_have_count(1)
    await expect(page.locator("#board button")).to_have_count(0)


async def test_a_game_replaces_one_area_and_one_kind_of_piece(local, open_page, tmp_path):
    shutil.copy(FAIR, tmp_path)
    (tmp_path / "fair_ui").mkdir()
    (tmp_path / "fair_ui/index.js").write_text("""
        import { html } from "/web/dom.js";
        export const pieces = { Prize: ([, toy]) => html("q", {}, toy) };
        export const areas = { field: ({ space }) => html("menu", {}, ["a1", "b1"].map(space)) };
        export const describe = (event) => (event.move === "walk" ? "A stroll." : undefined);
    """)
    page = await sit_down(local, open_page, tmp_path / "fair.py", ["random"])
    await expect(part(page, "heap").locator("q")).to_have_text("top")
    await expect(part(page, "race").locator(".tt-space")).to_have_count(10)
    await button(page.locator("menu"), "a1: Ada").click()
    await button(page.locator("menu"), "b1: empty").click()
    await shows(page, seq=2)
    await expect(last_line(page)).to_have_text("A stroll.")


async def test_the_workbench_shows_a_layouts_picture_and_takes_a_click(open_page):
    async with workbench(str(EXAMPLES / "salt_road.py"), Session(2), 0, lambda line: None) as url:
        page = await open_page(url, **CHEAP)
        board = page.frame_locator('.dev-seat[data-seat="1"] iframe')
        await button(board, "Oasis (wants salt): empty").click()
        await expect(board.get_by_role("img", name="Oasis (wants salt): Seat 1")).to_be_visible()
        await expect(board.locator(".tt-surface > img")).to_have_js_property("complete", True)
        assert await board.locator(".tt-surface > img").evaluate("(it) => it.naturalWidth") > 0
