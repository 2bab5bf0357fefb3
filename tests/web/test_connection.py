"""The page when its connection drops."""

from playwright.async_api import expect

from tests.support.local import eventually
from tests.web.pages import EXAMPLES, button, shows, take, visit


async def through_a_proxy(open_page, server, table, player):
    """A page, and the list of its sockets, each as the page's end and the server's."""
    page, sockets = await open_page("about:blank", player), []
    await page.route_web_socket(
        "**/api/socket", lambda r: sockets.append((r, r.connect_to_server()))
    )
    await page.clock.install()
    await page.goto(f"{server.url}/t/{table}")
    await shows(page, status="playing")
    return page, sockets


async def test_a_tap_while_disconnected_is_not_played_on_return(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    page = await visit(open_page, server, table, ada)
    await server.stop()
    await expect(page.locator("#prompt")).to_contain_text("Reconnecting")
    await expect(page.locator(".surface")).not_to_have_css("filter", "none")
    await button(page, "Take 2").click()
    await expect(page.locator(".toast")).to_contain_text("Not sent")
    await server.start()
    await expect(page.locator("#prompt")).to_have_text("Your move")
    await button(page, "Take 1").click()
    await expect(page.locator("#log p")).to_have_text(["Ada took 1 stone."])


async def test_a_move_that_was_lost_on_its_way_is_played_once(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    page, [(socket, _)] = await through_a_proxy(open_page, server, table, ada)
    lost = []
    socket.on_message(lambda message: lost.append(message))
    await button(page, "Take 2").dblclick()
    await eventually(lambda: any("take" in message for message in lost))
    await socket.close()
    await expect(page.locator("#prompt")).to_have_text("Waiting for Bob…")
    await expect(page.locator("#log p")).to_have_text(["Ada took 2 stones."])
    await expect(page.locator(".toast")).to_have_count(0)


async def test_taps_into_a_dead_socket_burn_no_cards_in_real_time(server, ada, bob, open_page):
    options = {"countdown_s": 0, "characters": ["chris", "hale"]}
    table = await server.table("brawl", [ada, bob], options=options)
    rival = await server.connect(table, bob)
    page, sockets = await through_a_proxy(open_page, server, table, ada)
    deck = page.locator(".brawl-near .brawl-deck")
    await page.locator(".brawl-playing").wait_for()
    sockets[0][0].on_message(lambda lost: None)
    for _ in range(6):
        await deck.click()
    await page.clock.fast_forward(9000)
    await eventually(lambda: len(sockets) == 2)
    await expect(page.locator("#prompt")).to_have_text("Draw from your deck.")
    await deck.click()
    await expect(deck.locator(".brawl-left")).to_have_text("33")
    await rival.close()


async def test_a_phone_that_wakes_with_a_dead_socket_catches_up(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob])
    page, [(_, to_server)] = await through_a_proxy(open_page, server, table, bob)
    to_server.on_message(lambda lost: None)
    await (await server.connect(table, ada)).act(take(1))

    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await page.clock.run_for(3000)

    await expect(page.locator("#prompt")).to_have_text("Your move")
    await expect(page.locator("#log p")).to_have_text(["Ada took 1 stone."])


async def test_clocks_and_timers_stand_until_the_players_are_back(local, open_page):
    server = await local({}, EXAMPLES / "great_minds.py")
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("great_minds", [ada, bob], clock={"move_s": 600})
    for player in (ada, bob):
        await server.connect(table, player)
    await server.restart()
    page, _ = await through_a_proxy(open_page, server, table, ada)
    timers = page.get_by_role("timer")
    await expect(timers).to_have_count(3)
    before = await timers.all_inner_texts()
    await page.clock.fast_forward(5000)
    assert await timers.all_inner_texts() == before

    rival = await server.connect(table, bob)
    await expect(page.locator(".clock.running")).to_have_count(2)
    await page.clock.fast_forward(5000)
    assert set(await timers.all_inner_texts()).isdisjoint(before)
    await rival.close()
