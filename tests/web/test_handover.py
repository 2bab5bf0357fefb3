from playwright.async_api import expect

from tests.support.browser import NARROW
from tests.web.pages import PILE, accessibility_faults, button, choose, seat_label, shows, visit


async def link_to_seat(page):
    return await page.get_by_role("textbox", name="Link to the seat").input_value()


async def test_a_player_moves_their_own_seat_to_one_other_device(server, ada, bob, open_page):
    laptop = await visit(open_page, server, await server.table("pile", [ada, bob]), bob)
    await choose(laptop, "Move to another device")
    address = await link_to_seat(laptop)
    await expect(seat_label(laptop, 1)).to_contain_text("a link to this seat is out")

    phone = await open_page(address.replace("#", "?lang=en#"))
    await shows(phone, seat=1)
    assert phone.url == address.partition("#")[0] + "?lang=en"
    await expect(phone.locator("#board")).to_contain_text("secret1")
    await expect(seat_label(phone, 1)).to_contain_text("Bob")
    await shows(laptop, seat="")
    await expect(laptop.locator("#board")).not_to_contain_text("secret")
    await laptop.goto(address)
    await expect(laptop.get_by_text("This link has been used")).to_be_visible()


async def test_the_creator_lets_a_bot_stand_in_for_an_absent_player(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob], options={"stones": 50})
    host = await visit(open_page, server, table, ada)
    await expect(seat_label(host, 1)).to_contain_text("offline")
    await choose(host, "Let a bot stand in", seat=1)
    await expect(seat_label(host, 1)).to_contain_text("a bot stands in")
    await button(host, "Take 1").click()
    await expect(host.locator("#log")).to_contain_text("Bob took")


async def test_anothers_seat_takes_a_long_absence_and_consent(local, open_page):
    server = await local({"tables.grace_s": 1, "tables.handover_after_s": 5}, PILE)
    ada, bob, cy = [await server.player(name) for name in ("Ada", "Bob", "Cy")]
    table = await server.table("pile", [ada, bob, cy])
    asker = await visit(open_page, server, table, ada)
    voter = await visit(open_page, server, table, cy, viewport=NARROW)
    await choose(asker, "Give the seat away", seat=1)
    await expect(asker.locator(".toast")).to_contain_text("has been gone for")
    await server.advance(7)
    await choose(asker, "Give the seat away", seat=1)

    newcomer = await open_page(await link_to_seat(asker))
    await newcomer.get_by_label("Your name").fill("Dee")
    await button(newcomer, "Take the seat").click()
    await expect(newcomer.get_by_role("alert")).to_contain_text("yet to agree")
    await expect(voter.locator(".notice")).to_contain_text("May someone else play for Bob?")
    assert await accessibility_faults(voter) == []
    await button(voter, "Agree").click()
    await expect(voter.locator(".notice")).to_have_count(0)
    await button(newcomer, "Take the seat").click()

    await expect(newcomer.locator("#board")).to_contain_text("secret1")
    await expect(seat_label(voter, 1)).to_contain_text("Dee")
    await expect(voter.locator("#log")).to_contain_text("Dee holds it now.")
