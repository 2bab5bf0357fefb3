from contextlib import suppress

import msgspec
import pytest
from playwright.async_api import expect

from tavola import Chance
from tests.support.browser import NARROW
from tests.support.server import Refused
from tests.web.pages import (
    EXAMPLES,
    PILE,
    accessibility_faults,
    button,
    choose,
    shows,
    table_id,
    visit,
)


def pile_without_secrets(folder):
    file = folder / "pile.py"
    file.write_text(PILE.read_text().replace("    players =", "    secrets = False\n    players ="))
    return file


async def test_a_move_goes_back_if_agreed_and_a_wish_lapses_with_the_next_move(
    local, open_page, tmp_path
):
    server = await local({}, pile_without_secrets(tmp_path))
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("pile", [ada, bob], options={"stones": 20})
    first = await visit(open_page, server, table, ada)
    second = await visit(open_page, server, table, bob, viewport=NARROW)
    await button(first, "Undo").click()
    await expect(first.locator("#toasts")).to_have_text("You have no move to take back.")
    await button(first, "Take 2").click()
    await shows(first, seq=2)
    await button(first, "Undo").click()
    await expect(first.locator(".wish")).to_contain_text("Waiting for Bob")
    await expect(second.locator(".wish")).to_contain_text("Ada asks to take a move back.")
    assert await accessibility_faults(second, ["light"]) == []
    await button(second, "Agree").click()
    await expect(second.locator("#log p").last).to_have_text("Ada took a move back.")
    await expect(second.locator(".wish")).to_have_count(0)

    await button(first, "Take 1").click()
    await shows(first, seq=4)
    await button(first, "Undo").click()
    await button(second, "Decline").click()
    await expect(first.locator(".wish")).to_have_count(0)
    await choose(second, "Offer a draw")
    await button(second, "Offer a draw").click()
    await expect(first.locator(".wish")).to_contain_text("Bob offers a draw.")
    await button(second, "Take 1").click()
    await expect(first.locator(".wish")).to_have_count(0)


async def test_a_draw_is_agreed_and_the_rematch_has_other_terms(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    first = await visit(open_page, server, table, ada)
    second = await visit(open_page, server, table, bob, viewport=NARROW)
    await expect(button(first, "Undo")).to_have_count(0)  # It has secrets and no `resample`.
    await choose(first, "Offer a draw")
    await button(first, "Offer a draw").click()
    await button(second, "Agree").click()
    await expect(first.locator(".result-text")).to_have_text("A drawBy agreement")
    await expect(first.locator("#log p")).to_have_text("The players agreed on a draw.")

    async def change_meanwhile(route):
        await server.post(f"/api/tables/{table}/rematch", {"clock": {"move_s": 1}}, ada)
        await route.continue_()

    await second.route("**/rematch", change_meanwhile, times=1)
    await button(second, "Rematch").click()
    await expect(first.locator("#result")).to_contain_text("Proposed for the rematch: no changes")
    await expect(button(first, "Accept the rematch")).to_be_disabled()
    await button(first, "Change…").click()
    await first.get_by_label("Stones").fill("9")
    await first.get_by_label("Clock").select_option("1 day a turn")
    await first.get_by_label("Choose the seats").check()
    await first.get_by_label("Seat 1").select_option("Bob")
    await first.get_by_label("Seat 2").select_option("Bob")
    await button(first, "Ask for this rematch").click()
    terms = "Proposed for the rematch: Stones: 9 · 1 day a turn · Seats: Ada, Bob"
    await expect(second.locator("#result")).to_contain_text(terms)
    await button(second, "Accept the rematch").click()
    await shows(second, status="playing", seat=1)
    following = await server.get(f"/api/tables/{table_id(second)}")
    assert (following["options"]["stones"], following["clock"]) == (9, {"move_s": 86400})


async def test_the_creator_swaps_removes_and_passes_the_role_on(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob, await server.player("Cy"), None])
    host = await visit(open_page, server, table, ada, viewport=NARROW)
    guest = await visit(open_page, server, table, bob)
    await expect(button(guest, "Shuffle seats")).to_have_count(0)

    async def arrange(name, entry):
        await host.get_by_title(f"Arrange {name}").click()
        await host.get_by_text(entry, exact=True).click()

    await arrange("Ada", "Swap with Bob")
    await shows(guest, seat=0)
    await arrange("Cy", "Remove from the table")
    await expect(guest.locator(".chair bdi")).to_have_text(["Bob", "Ada", "Free", "Free"])
    await arrange("Bob", "Make them the host")
    await expect(host.locator(".chair", has_text="Host")).to_contain_text("Bob")
    async with guest.expect_response("**/arrange") as shuffling:
        await button(guest, "Shuffle seats").click()
    assert (await shuffling.value).ok
    await expect(button(host, "Shuffle seats")).to_have_count(0)


@pytest.mark.parametrize("game", ["hexbattle", "renaissance", "watten", "tictactoe", "pile"])
async def test_each_kind_of_board_looks_as_before_once_a_move_is_taken_back(
    local, open_page, tmp_path, game
):
    server = await local({}, EXAMPLES / "tictactoe.py", pile_without_secrets(tmp_path))
    about = next(g for g in (await server.get("/api/games"))["games"] if g["name"] == game)
    players = [await server.player(f"Player {n}") for n in range(about["min_players"])]
    table = await server.table(game, players)
    sockets = [await server.connect(table, player) for player in players]
    undo = f"/api/tables/{table}/undo"

    async def move(seq):
        states = [await each.until(lambda state: state["seq"] == seq) for each in sockets]
        seat = states[0]["awaited"][0]
        rules = server.runtime.tables[table].table.match.game
        legal = states[seat]["legal"] or [msgspec.to_builtins(rules.random_action(seat, Chance(0)))]
        await sockets[seat].act(legal[-1])
        return seat

    async def take_back(seat):
        wish = (await server.post(undo, None, players[seat]))["wish"]
        for other in wish["awaits"] if wish else []:
            await server.post(undo, None, players[other])

    for seq in range(1, 30):  # until a move comes that can be taken back
        seat = await move(seq)
        if game == "renaissance" and seq < 3:
            continue  # Its first player's choice of no resources changes nothing on the board.
        with suppress(Refused):
            await take_back(seat)
            break
    page = await visit(open_page, server, table, players[seat], device_scale_factor=0.25)
    before = await page.locator("#board").aria_snapshot()
    await move(seq + 2)
    await shows(page, seq=seq + 3)
    assert await page.locator("#board").aria_snapshot() != before
    await take_back(seat)
    await shows(page, seq=seq + 4)
    assert await page.locator("#board").aria_snapshot() == before


async def test_the_form_for_a_new_table_can_turn_undo_off(server, ada, open_page):
    page = await open_page(server.url, ada)
    await button(page.locator('[data-game="hexbattle"]'), "New table").click()
    await page.get_by_text("More about the table").click()
    await page.get_by_label("Undo").uncheck()
    await button(page, "Set the table").click()
    await button(page, "Add a bot").click()
    await shows(page, status="playing")
    await expect(button(page, "Undo")).to_have_count(0)
