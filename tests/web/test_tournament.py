"""A tournament in the page, as its organiser, its players and the room see it."""

import asyncio
import json
import re

from playwright.async_api import expect

from tests.games.watten.test_page import FINISHED, KEEP_PLAYING
from tests.support.browser import NARROW, unpainted
from tests.support.playing import CARDS
from tests.support.server import Player
from tests.tournaments.cups import Cup, cup, prize_standings, prize_standings_from_records
from tests.web.pages import accessibility_faults, button, link

PROJECTOR = {"width": 1920, "height": 1080}


async def look(page, selector):
    await page.locator(selector).first.wait_for()
    assert await accessibility_faults(page, ["light"]) == [], selector


async def enter(page, name, how="Enter"):
    await page.get_by_label("Your name").fill(name)
    await button(page, how).click()
    await expect(page.locator(".cup-card h2")).to_contain_text([name])


async def from_menu(page, opener, entry):
    await button(page, opener).click()
    await page.locator("dialog .choice").filter(has=page.get_by_text(entry, exact=True)).click()


async def play_by_socket(server, table, player):
    socket = await server.connect(table, player)
    while (state := await socket.until(lambda s: s["legal"] or s["result"]))["legal"]:
        await socket.act(state["legal"][0])


async def play_in_page(page):
    async with unpainted(page):
        await page.evaluate(KEEP_PLAYING, FINISHED)


async def test_an_evening_of_four_pairs_goes_from_the_lobby_to_its_winner(local, open_page):
    server = await local()
    olga = await open_page(server.url)
    await link(olga, "Tournaments").click()
    await look(olga, ".cup-offer")
    await button(olga, "Prize Watten").click()
    await olga.get_by_label("Name", exact=True).fill("Club <b>evening</b>")
    await olga.get_by_label("The next round starts").select_option("When I start it")
    await look(olga, "dialog")
    await olga.get_by_text("More rules").click()
    await olga.get_by_label("Target score").fill("3")
    await button(olga, "Make the tournament").click()
    address = await olga.get_by_label("Link to this tournament").input_value()
    await expect(olga.locator("h1")).to_have_text("Club <b>evening</b>")
    made = Cup(server, address.rpartition("/")[2], None, {})

    ada = await open_page(address, viewport=NARROW)
    await look(ada, ".cup-card form")
    await enter(ada, "Ada")
    await button(ada, "Invite a partner").click()
    ben = await open_page(await ada.get_by_label("Link for your partner").input_value())
    await enter(ben, "Ben", "Enter as their partner")
    others = [Player(**json.loads(await ben.evaluate("localStorage['tavola.player']")))]
    await ben.close()
    others += [(await made.enter(name))[0] for name in ("Cäcilia", "Dietmar", "Eva", "Franz")]
    await button(olga, "Add bots").click()
    await olga.get_by_label("Bot", exact=True).select_option("Random")
    await button(olga, "Add").click()
    await expect(olga.locator(".cup-entries li")).to_have_count(6)
    await look(olga, ".cup-entries")
    await button(olga, "Draw partners").click()
    await expect(olga.locator(".cup-entries li")).to_have_count(4)
    await button(olga, "Start…").click()
    await expect(olga.get_by_label("Rounds")).to_have_value("3")
    await button(olga, "Start the tournament").click()

    for number in (1, 2, 3):
        await ada.wait_for_url(re.compile(f"/t/{made.id}r{number}t"))
        await ada.locator('#table[data-status="playing"]').wait_for()
        if number == 1:
            await look(ada, ".cup-strip span:not(:empty)")
            await look(olga, ".pairing")
        tables = [(await made.info(player))["your_tables"][0] for player in others]
        await asyncio.gather(play_in_page(ada), *map(play_by_socket, [server] * 5, tables, others))
        if number == 1:
            await link(ada, "Standings").click()
            await look(ada, ".cup-standings")
        if number < 3:
            await button(olga, "Start the next round").click()

    info = await made.finished()
    assert prize_standings(info) == await prize_standings_from_records(server, info)
    await link(ada, "Standings").click()
    for page in (olga, ada):
        winner = info["standings"][0]["name"]
        await expect(page.locator(".cup-head h2")).to_have_text(f"Won by {winner}")
        shown = [f"{each['points']:g}" for each in info["standings"]]
        await expect(page.locator("td.points")).to_have_text(shown)

    await button(olga, "Correct").first.click()
    for field, score in zip(await olga.get_by_label("Score of").all(), ("0", "90"), strict=True):
        await field.fill(score)
    await olga.get_by_label("Reason").fill("Miscounted")
    await look(olga, "dialog")
    await button(olga, "Save the result").click()
    await look(olga, ".corrections li")
    await ada.reload()
    await expect(ada.locator(".corrections")).to_contain_text("Miscounted")
    await button(ada, "Tables").click()
    await look(ada, ".pairing")
    async with olga.expect_download() as download:
        await from_menu(olga, "Tournament", "Standings as CSV")
    assert '"Ada & Ben"' in (await (await download.value).path()).read_text("utf-8-sig")
    await link(ada, "Replay").first.click()
    await ada.locator(".replay[data-seq]").wait_for()


async def test_a_latecomer_a_bracket_and_the_big_screen_under_a_path_in_german(local, open_page):
    server = await local({"public_url": "http://den.example/games"}, CARDS)
    made = await cup(server, people=1, bots=6, rounds=2, top=4, by_hand=True, round_s=600)
    address = f"{server.url}/games/tournaments/{made.id}"
    screen = await open_page(f"{address}#screen", viewport=PROJECTOR, locale="de-DE")
    await look(screen, ".screen-invitation img")
    assert await screen.locator(".screen-invitation img").evaluate("i => i.decode().then(() => 1)")
    await made.remove(1)
    await made.do("start")
    olga = await open_page(address, viewport=NARROW)
    sign_in = "player => localStorage.setItem('tavola.player/games', player)"
    await olga.evaluate(sign_in, made.organiser.as_json())
    late, _ = await made.enter("Late")
    await from_menu(olga, "Manage Late", "Admit")
    await expect(olga.locator(".cup-standings")).to_contain_text("Late")
    await expect(olga.locator(".cup-standings")).to_contain_text("Tie broken by")
    await look(screen, ".pairing")
    await from_menu(olga, "Manage Late", "Remove")
    await button(olga, "Remove Late").click()
    for number in (2, 3):
        await button(olga, "Start the next round").click()
        await made.until(lambda info, n=number: info["round"] == n and info["rounds"][-1]["over"])
    await expect(screen.locator(".bracket h3")).to_have_text(["Halbfinale", "Finale"])
    await look(screen, ".bracket")
    await button(olga, "Bracket").click()
    await look(olga, ".bracket")
    await olga.locator(".bracket a").first.click()
    await olga.locator(".cup-strip").click()
    await olga.wait_for_url(address)
    assert (await made.info(late))["entries"][-1]["state"] == "removed"
