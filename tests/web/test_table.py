from playwright.async_api import expect

from tests.support.browser import NARROW
from tests.web.pages import accessibility_faults, button, choose, seat_label, shows, take, visit


async def test_two_play_to_the_end_through_a_reload_and_agree_on_a_rematch(
    server, ada, bob, open_page
):
    table = await server.table("pile", [ada, bob], options={"stones": 5})
    first, second, watcher = [await visit(open_page, server, table, p) for p in (ada, bob, None)]
    await button(first, "Take 2").click()
    await shows(second, seq=2)
    await second.reload()
    await button(second, "Take 1").click()
    await button(first, "Take 2").click()

    await expect(first.locator("#result h2")).to_have_text("You win!")
    await expect(watcher.locator("#result h2")).to_have_text("Ada wins")
    told = ["Ada took 2 stones.", "Bob took 1 stone.", "Ada took 2 stones."]
    await expect(second.locator("#log p")).to_have_text(told)
    await expect(watcher.locator("#board")).not_to_contain_text("secret")

    await button(first, "Rematch").click()
    await expect(first.locator("#result")).to_contain_text("Waiting for Bob")
    await button(second, "Accept the rematch").click()
    await shows(first, status="playing", seat=1)
    await shows(second, status="playing", seat=0)
    assert first.url == second.url != watcher.url


async def test_a_bot_plays_on_timeouts_until_the_seat_is_taken_back(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob], options={"stones": 50}, clock={"move_s": 600})
    page = await visit(open_page, server, table, ada)
    other = await server.connect(table, bob)
    await expect(seat_label(page, 1).get_by_role("timer")).to_have_text("10:00")
    await expect(seat_label(page, 0).get_by_role("timer")).to_contain_text("9:")
    for timeouts in (1, 2, 3):
        await server.advance(601)
        await expect(page.locator("#log p", has_text="Ada ran out of time.")).to_have_count(
            timeouts
        )
        await other.until(lambda state: state["legal"])
        if timeouts < 3:
            await other.act(take(1))
    await page.reload()
    await expect(page.locator("#prompt")).to_have_text("A bot is playing for you.")
    await expect(seat_label(page, 0)).to_contain_text("out of time")

    await button(page, "Take my seat back").click()
    await expect(page.locator("#log")).to_contain_text("Ada is back.")
    await other.act(take(1))
    await expect(page.locator("#prompt")).to_have_text("Your move")


async def test_the_creator_pauses_resumes_and_calls_off(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    host, guest = [await visit(open_page, server, table, player) for player in (ada, bob)]
    await choose(host, "Pause")
    await expect(guest.locator("#prompt")).to_have_text("The game is paused.")
    await expect(button(host, "Take 1")).to_have_count(0)
    await button(host, "Resume").click()
    await expect(button(host, "Take 1")).to_be_visible()
    await choose(host, "Call off")
    await button(host, "Call off the game").click()
    await expect(guest.locator("#result h2")).to_have_text("Called off")


async def test_resigning_asks_first(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    page = await visit(open_page, server, table, bob)
    await choose(page, "Resign")
    await button(page, "Keep playing").click()
    assert (await server.get(f"/api/tables/{table}"))["status"] == "playing"
    await choose(page, "Resign")
    await button(page, "Resign").click()
    await expect(page.locator(".result-text")).to_have_text("Ada winsBy resignation")


async def test_resigning_says_when_it_would_call_the_game_off(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob], rated=True)
    page = await visit(open_page, server, table, ada)
    await choose(page, "Resign")
    await expect(page.get_by_role("dialog", name="Resign?")).to_contain_text("called off")
    await server.connect(table, bob)
    await button(page, "Resign").click()
    await expect(page.get_by_text("it counts as lost")).to_be_visible()
    assert (await server.get(f"/api/tables/{table}"))["status"] == "playing"


async def test_a_rated_game_that_is_lost_on_time_says_so(server, ada, bob, open_page):
    setup = {"options": {"stones": 50}, "clock": {"move_s": 10}, "rated": True}
    table = await server.table("pile", [ada, bob], **setup)
    page, other = await visit(open_page, server, table, ada), await server.connect(table, bob)
    while not other.state["result"]:
        await server.advance(11)
        if (await other.until(lambda state: state["legal"] or state["result"]))["legal"]:
            await other.act(take(1))
    await expect(page.locator("#result h2")).to_have_text("Bob wins")
    await expect(page.locator("#result p").first).to_have_text("Decided on time")


async def test_those_at_a_table_that_is_closed_are_told(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob, None])
    host, guest = [await visit(open_page, server, table, player) for player in (ada, bob)]
    await choose(host, "Close the table")
    await expect(guest.get_by_role("heading", name="This table is gone")).to_be_visible()
    await expect(host.get_by_role("heading", name="Pull up a chair.")).to_be_visible()


async def test_only_a_spectator_of_a_running_game_is_told_so(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob], options={"stones": 1})
    player = await visit(open_page, server, table, ada)
    visitor = await visit(open_page, server, table, viewport=NARROW)
    await expect(button(player, "Watching")).to_be_hidden()
    await expect(button(visitor, "Watching")).to_be_in_viewport(ratio=1)
    assert await accessibility_faults(visitor) == []
    await button(visitor, "Watching").click()
    await expect(visitor.get_by_role("dialog")).to_contain_text("You have no seat here.")
    await visitor.keyboard.press("Escape")
    await button(player, "Take 1").click()
    await shows(visitor, status="finished")
    await expect(button(visitor, "Watching")).to_be_hidden()


async def test_a_phone_shows_the_clock_and_what_is_said_above_the_board(
    server, ada, bob, open_page
):
    table = await server.table("pile", [ada, bob], clock={"move_s": 600})
    page = await visit(open_page, server, table, ada, viewport={"width": 375, "height": 553})
    await page.evaluate("window.setTimeout = () => 0")  # What is said then stays.
    await (await server.connect(table, bob)).send(type="chat", text="Good luck")
    await expect(page.locator(".speech")).to_have_text("Bob Good luck")
    await expect(page.locator(".running-clock")).to_contain_text(":")
    board = await page.locator("#board").bounding_box()
    assert board["y"] < 100
    for part in (".speech", ".running-clock"):
        box = await page.locator(part).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] < board["y"]
