"""A player's report and the moderator's page, and a player's own password and data."""

import json

import pytest
from playwright.async_api import expect

from tests.support.browser import NARROW
from tests.support.playing import refusal
from tests.support.site import ADMIN, SITE, admin, listed, say, user
from tests.web.pages import PILE, accessibility_faults, button, link, visit

MARKUP = "<b>you fool</b>"


@pytest.fixture
async def server(local):
    return await local(SITE, PILE)


async def test_a_reported_line_is_deleted_and_its_author_banned_and_let_back(
    server, ada, bob, open_page
):
    table = await server.table("pile", [ada, bob])
    await say(await server.connect(table, bob), MARKUP)
    player = await visit(open_page, server, table, ada)
    await expect(player.locator("#chat")).to_contain_text(MARKUP)
    await button(player, "Report a line or a player").click()
    await player.get_by_label("What is wrong?").fill("Insults")
    await button(player, "Send report").click()
    await expect(player.locator(".toast")).to_contain_text("A moderator will read")

    page = await open_page(f"{server.url}/admin", viewport=NARROW)
    for token in "a wrong token", ADMIN.token:
        await page.get_by_label("Admin token").fill(token)
        await button(page, "Enter").click()
        if token != ADMIN.token:
            await expect(page.get_by_role("alert")).to_have_text("That is not the admin token.")
    await expect(page.locator("blockquote")).to_have_text(MARKUP)
    await expect(page.get_by_text("Ada reports: Insults")).to_be_visible()
    assert await accessibility_faults(page, ["light"]) == []

    async def do(what):
        await button(page, what).first.click()
        await button(page.get_by_role("dialog"), what).click()
        await expect(page.get_by_role("dialog")).to_have_count(0)

    await do("Delete line")
    await expect(player.locator("#chat p")).to_have_count(0)
    server.time.unix_time += 1
    await do("Ban")
    assert await refusal(server.get("/api/me", bob)) == (401, "banned")
    await link(page, "Bob").click()
    await expect(page.get_by_text("Banned until")).to_be_visible()
    await link(page.get_by_role("navigation"), "Log").click()
    await do("Undo")
    assert (await server.get("/api/me", bob))["name"] == "Bob"
    await link(page.get_by_role("navigation"), "Tables").click()
    await do("Close table")
    await expect(player.locator("#result")).to_be_visible()
    made = await server.post("/api/tournaments", {"name": MARKUP, "game": "pile"}, bob)
    await player.goto(f"{server.url}/tournaments/{made['id']}")
    await expect(player.locator("h1")).to_have_text(MARKUP)
    await link(page.get_by_role("navigation"), "Tournaments").click()
    await expect(page.locator(".entry")).to_contain_text(MARKUP)
    await do("Close tournament")
    await expect(page.locator(".entry")).to_contain_text("Closed tournamentpileFinished")
    await expect(player.locator("h1")).to_have_text("Closed tournament")


async def test_a_player_recovers_their_password_downloads_their_data_and_leaves(
    server, ada, open_page
):
    account = await server.post("/api/accounts", {"password": "forgotten soon"}, ada)
    page = await open_page(server.url)
    await page.locator("#tools .me").click()
    await button(page, "Sign in").click()
    await button(page, "I forgot my password").click()
    await page.get_by_label("Recovery code").fill(account["recovery_code"])

    async def set_password(password):
        await page.get_by_label("New password", exact=True).fill(password)
        await button(page, "Set password").click()
        await expect(page.get_by_role("dialog")).to_contain_text("you sign in as ada.")
        assert len(await page.get_by_label("Recovery code").input_value()) == 29
        await button(page, "I have kept it").click()

    await set_password("the second one")
    assert [each["id"] for each in await listed(server, "players")] == [ada.id]
    await page.goto((await admin(server, f"players/{ada.id}/password-link"))["url"])
    await set_password("the third one")
    assert "reset" not in page.url
    await button(page, "Ada").click()
    async with page.expect_download() as caught:
        await button(page, "Download my data").click()
    assert json.loads((await (await caught.value).path()).read_text())["player"]["id"] == ada.id
    await button(page, "Delete my account").click()
    await page.get_by_label("Password").fill("the third one")
    await button(page, "Delete for good").click()
    await expect(page.locator(".toast")).to_have_text("Your account is deleted.")
    await expect(page.locator("#tools .me")).not_to_have_text("Ada")
    assert await listed(server, "players") == []


async def test_with_guests_off_the_page_offers_no_name_or_password(local, open_page):
    server = await local(SITE | {"auth.guests": False}, PILE)
    page = await open_page(server.url, await user(server))
    await button(page, "Ada").click()
    await expect(page.get_by_role("dialog")).to_contain_text("come from the site")
    await button(page, "Sign out").click()
    await button(page, "Not signed in").click()
    await expect(page.get_by_role("dialog")).to_contain_text("sign in on the site first")
    await expect(page.get_by_role("textbox")).to_have_count(0)
