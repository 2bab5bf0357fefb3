"""Tables that began by other rules than the server has today."""

import pytest
from playwright.async_api import expect

from tests.web.pages import PILE, button, link, take, visit

BOARD = 'export const mount = (root) => ({ update: () => root.replaceChildren("%s") });'
SECOND_VERSION = """
from pathlib import Path
from tavola import Box

class Newer(Pile):
    name = "pile"
    version = 2

here = Path(__file__).parent
box = Box(Newer, ui=here / "new", older=[%s])
"""


async def restart_with(server, source):
    file = server.folder / "edited.py"
    file.write_text(source)
    server.settings["games"] = [str(file)]
    await server.restart()


@pytest.mark.parametrize(
    ("older", "shown"), [('Box(Pile, ui=here / "old")', "The old board"), ("Pile", "Take 1")]
)
async def test_an_old_table_has_its_own_versions_board(server, ada, bob, open_page, older, shown):
    table = await server.table("pile", [ada, bob])
    for name in ("old", "new"):
        (server.folder / name).mkdir()
        (server.folder / name / "index.js").write_text(BOARD % f"The {name} board")
    await restart_with(server, PILE.read_text() + SECOND_VERSION % older)
    page = await visit(open_page, server, table, ada)
    await expect(page.locator("#board")).to_contain_text(shown)


async def test_tables_that_the_rules_no_longer_rebuild_say_so(server, ada, bob, open_page):
    playing = await server.table("pile", [ada, bob], rated=True)
    over = await server.table("pile", [ada, bob], options={"stones": 2})
    for table in (playing, over):
        await (await server.connect(table, ada)).act(take(2))
    await restart_with(server, PILE.read_text().replace("-= action.stones", "-= 1"))

    page = await visit(open_page, server, playing, bob)
    await expect(page.locator("#prompt")).to_have_text("This game cannot go on.")
    reason = (await server.get(f"/api/tables/{playing}"))["set_aside"]
    await expect(page.locator(".notice")).to_contain_text(reason)
    await expect(page.locator("#board")).to_be_empty()
    await page.goto(f"{server.url}/#tables")
    await page.get_by_role("link", name="Cannot go on").click()
    await button(page, "Call off").click()
    await button(page, "Call off the game").click()
    await expect(page.locator("#result h2")).to_have_text("Called off")

    server.settings["public_url"] = "http://den.example/games"
    await server.restart()
    await page.goto(f"{server.url}/games/t/{over}/replay")
    await expect(page.locator("#result h2")).to_have_text("Ada wins")
    await expect(link(page, "Record")).to_have_attribute("href", f"/games/api/tables/{over}/record")
    await expect(link(page, "Replay")).to_have_count(0)


async def test_a_table_of_a_game_that_is_gone_can_be_called_off(server, ada, bob, open_page):
    await server.table("pile", [ada, bob])
    server.settings["games"] = []
    await server.restart()
    page = await open_page(server.url, bob)
    await page.locator(".table-row").first.click()
    await button(page, "Call off").click()
    await button(page, "Call off the game").click()
    await expect(page.locator("#result h2")).to_have_text("Called off")
