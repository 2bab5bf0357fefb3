from dataclasses import replace

import pytest
from playwright.async_api import expect

from tavola.catalog.box import check_box
from tavola.catalog.loading import DefinitionError, load_file
from tavola.games import watten
from tests.support.browser import NARROW
from tests.web.pages import PILE, button, seat_label, shows, table_id, visit


def box(page):
    return page.locator('[data-game="pile"]')


async def test_a_visitor_plays_a_bot_one_click_from_the_front_page(server, open_page):
    page = await open_page(server.url)
    await button(box(page), "Play against a bot").click()
    await expect(seat_label(page, 1)).to_contain_text("bot")
    await button(page, "Take 2").click()
    await shows(page, seq=3)
    await expect(page.locator("#prompt")).to_have_text("Your move")


async def test_a_games_usual_size_is_two_unless_its_box_names_another(server):
    games = (await server.get("/api/games"))["games"]
    usual = {game["name"]: game["usual_players"] for game in games}
    assert usual == {"pile": 2, "brawl": 2, "hexbattle": 2, "renaissance": 2, "watten": 4}


def test_a_usual_size_that_the_game_does_not_allow_is_refused(tmp_path):
    file = tmp_path / "crowded.py"
    file.write_text(f"{PILE.read_text()}\nfrom tavola import Box\nbox = Box(Pile, usual_players=5)")
    with pytest.raises(DefinitionError, match="`usual_players` is 5, which is not in `players`"):
        load_file(file)


async def test_a_table_is_set_from_its_options_and_starts_with_those_who_came(local, open_page):
    server = await local({"public_url": "http://den.example:8088"}, PILE)
    host = await open_page(server.url, await server.player("Ada"))
    await button(box(host), "New table").click()
    await host.get_by_label("Players").select_option("4 players")
    await host.get_by_label("Clock").select_option("5 min + 5 s a turn")
    await host.get_by_label("Stones").fill("20")
    await host.get_by_label("Greed").select_option("Greedy")
    await button(host, "Set the table").click()
    await shows(host, status="waiting", seat=0)
    table = table_id(host)
    invitation = f"http://den.example:8088/t/{table}"
    await expect(host.get_by_label("Invitation link")).to_have_value(invitation)
    await host.locator("img.qr").evaluate("image => image.decode()")

    guest = await open_page(server.url, viewport=NARROW, has_touch=True)
    await guest.get_by_role("link", name="3 seats free").tap()
    await guest.get_by_label("Your name").fill("Bob")
    await button(guest, "Take a seat").tap()
    await shows(guest, seat=1)
    await button(host, "Add a bot").click()
    await button(host, "Start with 3").click()

    await shows(guest, status="playing", seat=1)
    await expect(guest.locator("#prompt")).to_have_text("Waiting for Ada…")
    info = await server.get(f"/api/tables/{table}")
    assert info["options"] == {"stones": 20, "greed": "greedy"}
    assert info["clock"] == {"initial_s": 300, "increment_s": 5}
    assert [seat["bot"] for seat in info["seats"]] == [False, False, True]


NESTED_OPTIONS = """
from msgspec import Struct
from tavola import Box

class Limits(Struct, frozen=True):
    low: int = 1
    high: int = 2

class Limited(Setup):
    limits: Limits = Limits(high=9)
    rounds: int | None = 3

class Nested(Pile):
    name = "pile"
    options_type = Limited

box = Box(Nested, usual_options={"rounds": None})
"""


async def test_the_form_starts_from_each_options_own_default(local, open_page, tmp_path):
    (file := tmp_path / "nested.py").write_text(PILE.read_text() + NESTED_OPTIONS)
    server = await local({}, file)
    page = await open_page(server.url)
    await button(box(page), "New table").click()
    await button(page, "Set the table").click()
    await shows(page, status="waiting")
    options = (await server.get(f"/api/tables/{table_id(page)}"))["options"]
    assert (options["limits"], options["rounds"]) == ({"low": 1, "high": 9}, None)


async def test_a_press_beside_a_form_closes_it_and_one_on_its_edge_does_not(server, open_page):
    """The edge is where a long form has its scrollbar, which a headless browser hides."""
    page = await open_page(server.url)
    await button(box(page), "New table").click()
    dialog = page.get_by_role("dialog")
    place = await dialog.bounding_box()
    right, middle = place["x"] + place["width"], place["y"] + place["height"] / 2
    await page.mouse.click(right - 1, middle)
    assert await dialog.is_visible()
    await page.mouse.click(right + 5, middle)
    await expect(dialog).to_have_count(0)


async def test_leaving_a_waiting_table_frees_the_seat(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob, None])
    page = await visit(open_page, server, table, bob)
    await button(page, "Leave").click()
    await expect(page.get_by_role("link", name="2 seats free")).to_be_visible()


async def test_a_link_to_no_table_says_so(server, open_page):
    page = await open_page(f"{server.url}/t/nosuchtable")
    await expect(page.get_by_role("heading", name="No such table")).to_be_visible()


def test_usual_options_must_be_options_of_the_game():
    with pytest.raises(DefinitionError, match="`usual_options` do not fit"):
        check_box(replace(watten.box, usual_options={"preset": "open"}))


async def test_a_phone_shows_each_table_with_its_date_opponent_and_clock(server, ada, open_page):
    rival = await server.player("Bartholomew of the Seven Hills")
    await server.table("pile", [ada, rival], clock={"initial_s": 1800, "increment_s": 20})
    page = await open_page(f"{server.url}/#tables", ada, NARROW, timezone_id="UTC")
    await expect(page.locator(".table-row time")).to_contain_text("Jan 15")
    await expect(page.locator(".table-names")).to_have_text(rival.name)
    await page.set_viewport_size({"width": 320, "height": 600})
    overflowing = "all => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert await page.locator(".table-row, .table-text > *").evaluate_all(overflowing) == 0
