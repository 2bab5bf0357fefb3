"""A second tap does not land on whatever the first one, or a rival, has moved under the finger."""

import pytest

from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.row import Base
from tests.games.renaissance.positions import clear, hold
from tests.support.browser import NARROW
from tests.web.pages import centre_of, shows, stop_time, visit


async def sit_down(local, open_page, game, seats, prepare, **options):
    """The first seat's page, the others' sockets and the match."""
    server = await local()
    players = [await server.player(f"Player {seat}") for seat in range(seats)]
    table = await server.table(game, players, options=options)
    others = [await server.connect(table, player) for player in players[1:]]
    match = server.runtime.tables[table].table.match
    prepare(match.game)
    page = await visit(open_page, server, table, players[0], viewport=NARROW, hurried=True)
    await stop_time(page)
    return page, others, match


async def gets_through(page, spot, after_ms):
    """Whether a tap reaches a button at this spot."""
    await page.evaluate(f"now += {after_ms}")
    await page.evaluate("() => { window.hit = false; onclick = () => (hit = true); }")
    assert await page.evaluate(
        "([x, y]) => !!document.elementFromPoint(x, y).closest('button')", spot
    )
    await page.mouse.click(*spot)
    return await page.evaluate("hit")


@pytest.mark.firefox
async def test_showing_a_card_in_watten_does_not_lead_one_too(local, open_page):
    page, others, match = await sit_down(local, open_page, "watten", 4, lambda game: None)
    dealer = others[2]
    await dealer.act({"type": "keep"})
    await dealer.act({"type": "show_card", "card": match.game.view(3).hand[0]})
    await shows(page, seq=(seq := match.seq))
    spot = await centre_of(page.locator('.wt-hand [aria-disabled="false"]').first)
    assert await gets_through(page, spot, 1000)
    await shows(page, seq=seq + 1)
    assert not await gets_through(page, spot, 180)
    assert await gets_through(page, spot, 1000)
    await page.locator(".wt-trick .wt-card").wait_for()


async def test_a_double_tap_in_renaissance_discards_one_marble(local, open_page):
    def prepare(game):
        hold(clear(game), "grey", "blue", "yellow", "purple")

    page, _, match = await sit_down(local, open_page, "renaissance", 2, prepare)
    seq = match.seq
    x, y = await centre_of(page.locator('[data-key="waste-1"]'))
    assert await gets_through(page, (x + 15, y), 1000)
    await shows(page, seq=seq + 1)
    assert not await gets_through(page, (x + 15, y), 180)
    assert len(match.game.marbles) == 3


async def test_a_tap_in_brawl_does_not_go_to_a_base_that_the_rival_has_just_added(local, open_page):
    def prepare(game):
        game.fighters[0].hand, game.fighters[1].hand = Card.FREEZE, Card.BASE
        game.bases = [Base.of(1, 0), Base.of(2, 1)]

    options = {"countdown_s": 0, "characters": ["chris", "hale"]}
    page, [rival], match = await sit_down(local, open_page, "brawl", 2, prepare, **options)
    await page.wait_for_selector(".brawl-playing")
    x, y = await centre_of(page.locator(".brawl-base").first)
    await page.evaluate("now += 1000")
    assert "ack" in await rival.act({"type": "add_base", "end": "left"})
    await shows(page, seq=match.seq)
    assert not await gets_through(page, (x - 30, y), 170)
    assert await gets_through(page, (x - 30, y), 400)
