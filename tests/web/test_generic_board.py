from playwright.async_api import expect

from tavola.kit.dev.session import Session
from tavola.kit.dev.site import workbench
from tests.support.browser import NARROW
from tests.web.pages import (
    BAZAAR,
    EXAMPLES,
    accessibility_faults,
    button,
    faults_at_each_size,
    shows,
    visit,
)

PICNIC = BAZAAR.with_name("picnic.py")


async def test_a_grid_is_played_by_keyboard(local, open_page):
    server = await local({}, EXAMPLES / "tictactoe.py")
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("tictactoe", [ada, bob])
    page, other = await visit(open_page, server, table, ada), await server.connect(table, bob)
    await button(page, "Row 1, column 1").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        await page.keyboard.press(key)
    await other.until(lambda state: state["legal"])
    await other.act({"type": "mark", "square": 0})
    await shows(page, seq=3)
    await expect(page.locator(".tv-cell")).to_have_text(["O", "", "", "", "X", "", "", "", ""])
    await expect(page.locator("button.tv-cell:focus")).to_have_count(1)


async def test_buttons_name_players_and_a_hidden_card_lies_face_down(local, open_page):
    server = await local({}, EXAMPLES / "hooks/hoax.py")
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("hoax", [ada, bob])
    first, second = [await visit(open_page, server, table, player) for player in (ada, bob)]
    await expect(first.get_by_role("row", name="Bob").locator(".tv-back")).to_have_count(1)
    await expect(first.get_by_role("row", name="Ada").locator(".tv-back")).to_have_count(0)
    await button(first, "Claim spy, Bob").click()
    await button(second, "Allow").click()
    await expect(first.locator(".tv-back")).to_have_count(0)


async def test_a_half_written_answer_outlasts_another_players_move(local, open_page):
    server = await local({}, EXAMPLES / "great_minds.py")
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("great_minds", [ada, bob], options={"rounds": 1})
    page = await visit(open_page, server, table, ada)
    await expect(page.locator("#board").get_by_role("timer")).to_contain_text("Round 0:")
    await page.get_by_label("Your answer").fill("te")
    await (await server.connect(table, bob)).act({"type": "answer", "text": "tea"})
    await shows(page, seq=2)
    await page.keyboard.type("a\n")
    await expect(page.locator("#result")).to_contain_text("You and Bob win!")


async def test_every_kind_of_control_sends_its_action(local, open_page):
    server = await local({}, BAZAAR)
    ada = await server.player("Ada")
    page = await visit(open_page, server, await server.table("bazaar", [ada]), ada)
    last = page.locator("dt:text-is('Last') + dd")

    await button(page, "Row 2, column 3").click()
    await expect(last).to_have_text("drop 2")
    await button(page, "7♥").click()
    await expect(last).to_have_text("discard 7♥")

    trade = page.locator("form", has=button(page, "Trade"))
    await trade.get_by_label("Goods").select_option("silk")
    await expect(trade.get_by_label("Price").locator("option").first).to_have_text("20")
    await trade.get_by_label("Price").select_option("25")
    await button(page, "Trade").click()
    await expect(last).to_have_text("trade silk 25")

    order = page.locator("form", has=button(page, "Order"))
    await order.get_by_label("Amount").fill("101")
    await order.get_by_label("Urgent").check()
    await button(order, "Add one").click()
    await order.get_by_label("Notes 1").fill("dry")
    await button(page, "Order").click()
    await expect(page.locator(".toast")).to_have_text("The camel cannot carry that much.")
    await order.get_by_label("Amount").fill("99")
    await button(page, "Order").click()
    await expect(last).to_have_text("order 99 salt True ['dry']")


async def test_a_move_of_several_choices_is_made_step_by_step(local, open_page):
    server = await local({}, PICNIC)
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("picnic", [ada, bob])
    page = await visit(open_page, server, table, ada, viewport=NARROW)
    move = page.get_by_role("group", name="Pack")
    await button(move, "sweet").click()
    await button(move, "cake").dispatch_event("click", {"detail": 2})
    await button(move, "Back").click()
    await button(move, "savoury").press("Enter")
    await expect(move.locator(".generic-buttons button")).to_have_text(["cheese", "olives"])
    await button(move, "olives").click()
    await expect(move.locator("b")).to_have_text(["savoury", "olives"])
    assert await accessibility_faults(page) == []
    await button(move, "Done").click()
    await move.get_by_label("Note").fill("no stones")
    assert (await server.get(f"/api/tables/{table}"))["seq"] == 1
    await button(move, "Choose").click()
    await shows(page, seq=2)
    await expect(page.locator("#board")).to_contain_text("savoury: olives, no stones")
    await expect(page.locator("#log")).to_contain_text("Ada packs {olives}.")


async def test_the_workbench_asks_choice_by_choice_too(open_page):
    async with workbench(str(PICNIC), Session(), 0, lambda line: None) as url:
        board = (await open_page(url)).frame_locator('.dev-seat[data-seat="0"] iframe')
        for value in ("sweet", "cake", "figs"):
            await button(board, value).click()
            await expect(board.locator(".generic-chooser b").last).to_have_text(value)
        await board.get_by_label("Note").fill("ripe")
        await button(board, "Choose").click()
        await expect(board.locator("#board")).to_contain_text("sweet: cake and figs, ripe")


async def test_a_seat_in_a_form_is_chosen_by_name_and_the_log_has_sentences(local, open_page):
    server = await local({}, BAZAAR.with_name("gifts.py"))
    ada, bob = await server.player("Ada"), await server.player("Bob")
    page = await visit(open_page, server, await server.table("gifts", [ada, bob]), ada)
    await page.get_by_label("Friend").select_option("Bob")
    await page.get_by_label("Present").fill("a pear")
    await button(page, "Give").click()
    await expect(page.locator("#log p")).to_have_text(["Ada gave a pear (target: Bob; wrapped)."])
    assert await faults_at_each_size(page, ".tv-hand .tv-card, .tv-cell") == []
