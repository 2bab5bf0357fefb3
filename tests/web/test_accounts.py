from playwright.async_api import expect

from tests.support.browser import NARROW
from tests.web.pages import button, choose, link, seat_label, shows, take, visit

PASSWORD = "correct horse"


async def test_a_password_takes_a_guests_tables_to_another_device(server, ada, bob, open_page):
    mine = await server.table("pile", [ada, bob], public=False)
    theirs = await server.table("pile", [ada, bob], public=False)
    await (await server.connect(theirs, ada)).act(take(1))
    laptop = await open_page(server.url, ada)
    await button(laptop, "Ada").click()
    await button(laptop, "Add a password").click()
    await laptop.get_by_label("Password", exact=True).fill("correct horse")
    await button(laptop, "Keep this name").click()
    await expect(laptop.get_by_role("dialog")).to_contain_text("you sign in as ada.")

    phone = await open_page(server.url, viewport=NARROW)
    await phone.locator("#tools .me").click()
    await button(phone, "Sign in").click()
    await phone.get_by_label("Name", exact=True).fill("Ada")
    await phone.get_by_label("Password").fill("wrong horse")
    await phone.keyboard.press("Enter")
    await expect(phone.get_by_role("alert")).to_contain_text("password")
    await phone.get_by_label("Password").fill("correct horse")
    await phone.keyboard.press("Enter")
    await expect(phone.locator(".toast")).to_have_text("Welcome back, Ada.")
    await link(phone, "My tables").click()
    await expect(phone.locator(".table-row .button")).to_have_text(["Your move", "Open"])
    await expect(phone.locator(".table-row").first).to_have_attribute("href", f"/t/{mine}")

    await button(phone, "Ada").click()
    await button(phone, "Sign out").click()
    await expect(phone.get_by_text("You have not sat at a table yet.")).to_be_visible()


async def test_a_nickname_on_an_invitation_leaves_the_sign_in_name(server, ada, bob, open_page):
    await server.post("/api/accounts", {"password": PASSWORD}, ada)
    page = await visit(open_page, server, await server.table("pile", [bob, None]), ada)
    await page.get_by_label("Your name").fill("Countess")
    await button(page, "Take a seat").click()
    await expect(seat_label(page, 1)).to_contain_text("Countess")
    signed_in = await server.post("/api/sessions", {"name": "Ada", "password": PASSWORD})
    assert signed_in["id"] == ada.id
    await page.goto(server.url)
    await button(page, "Countess").click()
    await expect(page.get_by_role("dialog")).to_contain_text("you sign in as ada.")


async def test_a_refused_password_renames_nobody(server, ada, open_page):
    page = await open_page(server.url, ada)
    await button(page, "Ada").click()
    await button(page, "Add a password").click()
    await page.get_by_role("dialog", name="Add a password").get_by_label("Name").fill("Countess")
    await page.get_by_label("Password", exact=True).fill("x")
    await button(page, "Keep this name").click()
    await expect(page.get_by_role("alert")).to_contain_text("password")
    assert (await server.get("/api/me", ada))["name"] == "Ada"


async def test_a_visitor_plays_although_an_account_has_taken_their_name(server, ada, open_page):
    await server.post("/api/accounts", {"password": PASSWORD}, ada)
    page = await open_page(server.url)
    await page.evaluate("localStorage.setItem('tavola.name', 'Ada')")
    await button(page.locator('[data-game="pile"]'), "Play against a bot").click()
    await shows(page, status="playing", seat=0)


async def test_one_signs_in_at_a_table_and_keeps_ones_name(server, ada, bob, open_page):
    await server.post("/api/accounts", {"password": PASSWORD}, ada)
    playing, waiting = [await server.table("pile", [bob, other]) for other in (ada, None)]

    async def sign_in():
        await button(page, "Sign in").click()
        await page.get_by_label("Name", exact=True).fill("Ada")
        await page.get_by_label("Password").fill(PASSWORD)
        await page.keyboard.press("Enter")

    page = await visit(open_page, server, playing)
    await button(page, "Watching").click()
    await sign_in()
    await shows(page, seat=1)
    await choose(page, "Account")
    await button(page, "Sign out").click()
    await shows(page, seat="")

    await page.goto(f"{server.url}/t/{waiting}")
    await sign_in()
    await expect(page.get_by_label("Your name")).to_have_value("Ada")
    await button(page, "Take a seat").click()
    await expect(seat_label(page, 1)).to_contain_text("Ada")


async def test_ones_rating_goes_from_the_leaderboard_on_signing_out(server, ada, bob, open_page):
    await server.post("/api/accounts", {"password": PASSWORD}, ada)
    table = await server.table("pile", [ada, bob], options={"stones": 2}, rated=True)
    for player in (ada, bob):
        await (await server.connect(table, player)).act(take(1))
    await server.events_heard()
    page = await open_page(f"{server.url}/#leaderboard/pile", ada)
    await expect(page.get_by_text("You are rated")).to_be_visible()
    await button(page, "Ada").click()
    await button(page, "Sign out").click()
    await expect(page.get_by_text("You are rated")).to_have_count(0)
