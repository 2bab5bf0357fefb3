"""The game in Chromium."""

from collections import Counter

import pytest
from msgspec import to_builtins
from playwright.async_api import expect

from tavola import Chance, Decision
from tavola.games.renaissance.bots import Apprentice
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.components import LEADERS, PILE_AT
from tests.games.renaissance.client import turn
from tests.games.renaissance.positions import (
    FULL,
    GOLD_DISCOUNT,
    SHIELD_POWER,
    STONE_DEPOT,
    WHITE_GOLD,
    WHITE_SERVANT,
    clear,
    furnish,
    hold,
    offer,
)
from tests.support.browser import NARROW, unpainted
from tests.support.local import eventually
from tests.web.pages import accessibility_faults, button, shows, visit


def control(page, key):
    return page.locator(f'button[data-key="{key}"]')


def keys_for(action, hand):
    """The controls that a player presses for this action, in order."""
    match action:
        case do.ChooseResources(resources):
            return [f"start-{','.join(resources)}"] if resources else []
        case do.ReturnLeaders(returned):
            return [*(f"keep-{leader}" for leader in hand if leader not in returned), "keep"]
        case do.TakeMarbles(line, index):
            return [f"{line}-{index}"]
        case do.PlaceMarble(index):
            return [f"place-{index}"]
        case do.DiscardMarble(index):
            return [f"waste-{index}"]
        case do.ConvertWhite(leader):
            return [f"take-{LEADERS[leader].resource}"]
        case do.BuyCard(level, colour, slot):
            return [f"pile-{PILE_AT[level, colour]}", f"buy-{slot}"]
        case do.ProduceCard(slot):
            return [f"produce-{slot}"]
        case do.ProduceBase(inputs, output):
            return ["produce-base", f"pay-{','.join(inputs)}", f"make-{output}"]
        case do.ProduceLeader(leader, output):
            return [f"produce-leader-{leader}", f"make-{output}"]
        case do.ActivateLeader(leader):
            return [f"hand-{leader}", "activate"]
        case do.DiscardLeader(leader):
            return [f"hand-{leader}", "discard"]
        case do.EndTurn():
            return ["end"]


def advice(match, seat):
    return Apprentice().choose(Decision.at(match, seat, Apprentice, Chance(0)))


async def play_a_step(page, match, seat):
    """Do by the keyboard what the apprentice would do."""
    seq, action = match.seq, advice(match, seat)
    if keys := keys_for(action, match.game.hands[seat]):
        await shows(page, seq=seq)
    for key in keys:
        await control(page, key).press("Enter")
    await eventually(lambda: match.seq > seq)


async def rigged_table(server, *names):
    players = [await server.player(name) for name in names]
    table = await server.table("renaissance", players)
    return table, clear(server.runtime.tables[table].table.match.game), *players


@pytest.mark.firefox
async def test_a_solo_game_is_played_to_its_end_and_replayed(local, open_page):
    server = await local()
    ada = await server.player("Ada")
    table = await server.table("renaissance", [ada])
    match = server.runtime.tables[table].table.match
    page = await visit(open_page, server, table, ada)
    # Each kind of move is made twice on the page. After that, the page only follows them.
    socket, made = await server.connect(table, ada), Counter()
    while not match.result:
        made[type(advice(match, 0))] += 1
        await play_a_step(page, match, 0)
        async with unpainted(page):
            while not match.result and made[type(action := advice(match, 0))] >= 2:
                assert "ack" in await socket.act(to_builtins(action))
    await expect(page.locator("#result")).to_be_visible()
    score = match.game.scores[0]
    parts = [score.cards, score.faith, score.tiles, score.leaders, score.resources, score.total]
    await expect(page.locator(".mr-scores td")).to_have_text([str(part) for part in parts])
    verdict = "Lorenzo is beaten" if match.result.winners else "Lorenzo wins"
    await expect(page.locator(".mr-scores caption")).to_contain_text(verdict)
    await expect(page.locator("#result h2")).to_have_text(
        "You win!" if match.result.winners else "You lose"
    )
    await expect(page.locator("#log")).to_contain_text("Lorenzo removes two")
    await page.goto(f"{server.url}/t/{table}/replay")
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".mr-scores caption")).to_contain_text(verdict)


async def test_every_kind_of_choice_can_be_made_on_a_phone(local, open_page):
    server = await local()
    table, game, ada, _ = await rigged_table(server, "Ada", "Bruno")
    leaders = [WHITE_GOLD, WHITE_SERVANT]
    furnish(game, 0, FULL, {"shield": 1}, slots=[[1]], leaders=leaders, hand=[])
    hold(game, "white", "grey", "blue")
    page = await visit(open_page, server, table, ada, viewport=NARROW, has_touch=True)
    await expect(page.locator(".mr-in-hand").nth(1)).to_contain_text("No room")
    assert await accessibility_faults(page) == []
    await button(page, "Take all").tap()
    await button(page, "Take 1 servant").tap()
    await expect(button(page, "End turn")).to_be_visible()
    assert game.boards[1].faith == 3

    game.phase, game.boards[0].leaders, game.hands[0] = "start", [SHIELD_POWER], [STONE_DEPOT]
    await page.reload()
    for name in ("Produce with the base power", "Pay 2 gold", "Make 1 stone"):
        await button(page, name).tap()
    await expect(page.locator(".mr-used")).to_be_in_viewport()
    await control(page, f"hand-{STONE_DEPOT}").tap()
    await expect(page.locator("#prompt")).to_contain_text("Playing a leader ends your production.")
    await button(page, "Cancel").tap()
    await control(page, f"produce-leader-{SHIELD_POWER}").tap()
    await button(page, "Make 1 stone").tap()
    await expect(page.get_by_role("img", name="with 2 stone to come")).to_be_visible()
    await control(page, f"leader-{STONE_DEPOT}").tap()
    await button(page, "Discard for 1 faith").tap()
    await expect(page.get_by_role("img", name="Ada on 2, Bruno on 3")).to_be_visible()


async def test_marbles_that_fit_singly_but_not_together_are_left_to_the_player(local, open_page):
    server = await local()
    table, game, ada, _ = await rigged_table(server, "Ada", "Bruno")
    furnish(game, 0, {"gold": 1, "servant": 1})
    hold(game, "grey", "blue", "yellow")
    page = await visit(open_page, server, table, ada)
    await expect(page.locator("#prompt")).to_contain_text("Not all of these fit.")
    await expect(button(page, "Take all")).to_have_count(0)
    await control(page, "place-1").click()
    await expect(page.locator(".mr-in-hand").first).to_contain_text("No room")
    await button(page, "Take all").click()
    await expect(button(page, "End turn")).to_be_visible()
    assert game.boards[0].stock() == {"gold": 2, "servant": 1, "shield": 1, "stone": 0}


async def test_what_is_affordable_is_marked_and_a_watcher_sees_it_held_but_no_leader(
    local, open_page
):
    server = await local({"presence.mouse_per_s": 0})
    table, game, ada, *_ = await rigged_table(server, "Ada", "Bruno", "Clara", "<b>Dino</b>")
    furnish(game, 0, {"gold": 1}, leaders=[GOLD_DISCOUNT], hand=[STONE_DEPOT])
    offer(game, 3)
    page, watcher = [await visit(open_page, server, table, who) for who in (ada, None)]
    await expect(page.locator(".mr-pile:has(.mr-affordable)")).to_have_count(1)
    await page.get_by_role("button", name="Buy the blue level 1 card").click()
    await control(page, "slot-0-2").hover()
    await expect(watcher.locator('.pointing[data-kind="held"]')).to_have_attribute(
        "data-target", "1"
    )
    await expect(
        watcher.locator('.pointing[data-kind="arrow"][data-target="102"]')
    ).to_be_attached()
    await expect(watcher.get_by_role("img", name="A face-down leader")).to_have_count(7)
    await expect(watcher.get_by_role("heading", name="<b>Dino</b>")).to_be_visible()
    assert await accessibility_faults(page) == []
    await control(page, "slot-0-2").click()
    await expect(watcher.locator('[data-piece="102"] [data-card="3"]')).to_be_visible()
    await expect(watcher.locator("#log")).to_contain_text("Ada buys a blue level 1 card, 1 point.")


async def test_a_tap_on_a_card_that_cannot_be_bought_says_why(local, open_page):
    server = await local()
    table, game, ada, _ = await rigged_table(server, "Ada", "Bruno")
    furnish(game, 0, {"gold": 1})
    offer(game, 3)
    page = await visit(open_page, server, table, ada, viewport=NARROW, has_touch=True)
    await control(page, f"pile-{PILE_AT[1, 'blue']}").tap()
    await expect(page.locator(".mr-dock")).to_contain_text("You lack 1 gold.")
    await control(page, f"pile-{PILE_AT[3, 'green']}").tap()
    await expect(page.locator(".mr-dock")).to_contain_text("It goes on a level 2 card.")
    await control(page, "row-0").tap()
    await expect(button(page, "Take all")).to_be_visible()


async def test_the_marbles_of_a_line_slide(local, open_page):
    server = await local()
    table, _, ada = await rigged_table(server, "Ada")
    page = await visit(open_page, server, table, ada, reduced_motion="no-preference")
    await page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.moved = [];
        Element.prototype.animate = function (...how) {
            moved.push(this.closest("[data-cell]")?.dataset.cell);
            return animate.apply(this, how);
        };
    }""")
    await control(page, "column-2").click()
    await expect(button(page, "Take all")).to_be_visible()
    assert await page.evaluate("moved.filter(Boolean)") == ["0,2", "1,2", "2,2", "slide"]


async def test_an_old_client_a_browser_and_a_bot_play_at_one_table(open_hall, open_page):
    hall = await open_hall({"dialects.renaissance.silence_s": 0})
    server, ada = hall.server, await hall.create("ada", 3)
    table, zoe = hall.table(), await server.player("Zoe")
    page = await visit(open_page, server, table.header.id, zoe)
    await button(page, "Take a seat").click()
    await eventually(lambda: table.header.seats[1])
    await server.post(f"/api/tables/{table.header.id}/seats", {"bot": "apprentice"}, zoe)
    heard = await ada.until("GAME_STARTED")
    match, game = table.match, table.match.game
    while game.round < 3:
        await eventually(lambda: game.turn != 2)
        if game.turn == 1:
            await play_a_step(page, match, 1)
            continue
        heard += await ada.unread()
        tag, fields = {
            "setup_resources": (
                "SETUP_CHOOSE_RESOURCES",
                {"resources": {"GOLD": min(game.order.index(0), 1)}},
            ),
            "setup_leaders": (
                "SETUP_DISCARD_LEADERS",
                dict(zip(("leaderCardID1", "leaderCardID2"), game.hands[0], strict=False)),
            ),
            "start": ("SHOP_MARKET", {"inRow": False, "index": 0}),
            "marbles": ("INSERT_MARBLE", {"marbleIndex": 0}),
            "end": ("END_TURN", {}),
        }[game.phase]
        heard += await ada.act(tag, **fields)
        assert heard[-1].kind == "NEXT_TURN_STATE"
    heard += await ada.unread()
    assert turn("Zoe", "SHOPPING") in heard
    assert {m.username for m in heard if m.kind == "MARKET_UPDATED"} == {"ada", "Zoe", "Apprentice"}
    await expect(page.locator("#log")).to_contain_text("ada takes column 1")
    await expect(page.locator("#log")).to_contain_text("Apprentice takes")
    await control(page, "pile-8").click()
    order = await page.locator(".mr-fan [data-card]").evaluate_all(
        "c => c.map(c => +c.dataset.card)"
    )
    assert order == game.piles[8][::-1]


async def test_a_phone_cuts_no_name_short_and_asks_one_thing_at_the_start(local, open_page):
    server = await local()
    players = [await server.player(name) for name in ("Alessandra", "Bartolomeo", "Caterina")]
    table = await server.table("renaissance", players)
    first = server.runtime.tables[table].table.match.game.turn
    page = await visit(open_page, server, table, players[first], viewport=NARROW)
    await expect(page.locator("#prompt")).to_have_text("Keep two of your four leaders.")
    await expect(page.locator("#board")).not_to_contain_text("to play")
    cut = "all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)"
    assert await page.locator("h1, .mr-scores tbody th").evaluate_all(cut) == []
