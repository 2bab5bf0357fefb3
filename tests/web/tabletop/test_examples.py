from random import Random

import pytest
from playwright.async_api import expect

from tavola.catalog.loading import load_module
from tavola.parts import HexBoard
from tests.web.pages import EXAMPLES, accessibility_faults, faults_at_each_size
from tests.web.tabletop.playing import (
    IN_SIGHT,
    click_on,
    options_of,
    preferring,
    sit_down,
)

# The bots, the options, and what Ada clicks whenever she can so that the game is short.
SHORT_GAMES = {
    "hearts": (3, {}, []),
    "hoax": (4, {}, ["Banker"]),
    "liars_dice": (5, {"dice": 1}, []),
    "backgammon": (1, {}, []),
    "hex": (1, {}, []),
    "lanterns": (4, {}, []),
    "salt_road": (3, {}, ["Build", "Rest", "Decline"]),
}
# Two examples have no option that shortens them, so they are played with other numbers.
SMALLER = {"backgammon": {"START": {24: 1, 8: 1, 6: 2}, "CHECKERS": 4}, "salt_road": {"PRICE": 1}}


def crossing_the_hexes():
    """Picks the next cell of a shortest way from top to bottom."""
    board, own = HexBoard(11), set()

    def pick(options):
        free = {option["target"].partition("@")[2]: option for option in options}
        ways = [([] if cell in own else [cell], cell) for cell in board.rows[0]]
        reached = set()
        while True:
            ways.sort(key=lambda way: -len(way[0]))
            needed, cell = ways.pop() if ways else ([*free], board.rows[-1][0])
            if cell in board.rows[-1] and (not ways or cell in free or cell in own):
                own.add(chosen := next(each for each in [*needed, *free] if each in free))
                return free[chosen]
            if cell not in reached and (cell in free or cell in own):
                reached.add(cell)
                ways += [(needed + [n] * (n not in own), n) for n in board.neighbours(cell)]

    return pick


@pytest.mark.parametrize("game", SHORT_GAMES)
@pytest.mark.firefox
async def test_an_example_fits_every_screen_and_is_played_to_its_end(
    local, open_page, monkeypatch, game
):
    for name, value in SMALLER.get(game, {}).items():
        monkeypatch.setattr(load_module(EXAMPLES / f"{game}.py"), name, value)
    bots, options, liked = SHORT_GAMES[game]
    page = await sit_down(local, open_page, game, ["random"] * bots, options)
    pick = crossing_the_hexes() if game == "hex" else preferring(Random(1), *liked)
    if game in ("hearts", "salt_road", "hex"):  # Ada may be out of the others by then.
        await click_on(page, pick, clicks=6)
    assert await options_of(page)
    assert await faults_at_each_size(page, IN_SIGHT) == []
    await page.wait_for_function("() => document.querySelector('.tt').dataset.screen === 'narrow'")
    await page.evaluate("window.lastSeen = null")

    assert await click_on(page, pick)
    await expect(page.locator("#result")).to_be_visible()
    if game == "lanterns":
        await expect(page.locator("#result h2")).not_to_have_text("A draw")
    log = await page.locator("#log p").all_inner_texts()
    assert log
    assert [line for line in log if line[-1] not in ".!" or "{" in line or "null" in line] == []


@pytest.mark.firefox
async def test_hearts_is_played_to_its_end_by_keyboard_alone(local, open_page):
    page = await sit_down(local, open_page, "hearts", ["random"] * 3)
    assert await options_of(page)
    assert await accessibility_faults(page) == []
    while not await page.locator("[data-lit]:focus").count():
        await page.keyboard.press("Tab")
    for _ in range(2):
        await page.keyboard.press("Enter")
        await options_of(page)
        await page.keyboard.press("ArrowRight")
    await page.keyboard.press("Enter")
    await options_of(page)
    await expect(page.locator(":focus")).to_have_text("Pass cards")
    await page.keyboard.press("Enter")

    cards = 0
    while options := await options_of(page):
        [focused] = [option for option in options if option["focused"]]
        assert " of " in focused["name"]
        await page.keyboard.press("Enter")
        cards += 1
    assert cards == 13
