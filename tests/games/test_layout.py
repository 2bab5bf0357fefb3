"""The four games on a desktop and on phones, at the player's own turn, in English and German."""

import re

import pytest
from msgspec import to_builtins

from tavola import Chance, Decision
from tavola.games.brawl.bots import Champion
from tavola.games.hexbattle.bots import Walker
from tavola.games.renaissance.bots import Apprentice
from tavola.games.watten.bots import Novice
from tests.web.pages import faults_at_each_size, shows

NAMES = ["Alessandra", "Bartolomeo", "Caterina", "Domenico"]
CLOCK = {"clock": {"move_s": 600}}
# The seats, the table, who makes the moves, what must be in sight, and the moments to look at.
GAMES = {
    "watten": (
        4,
        CLOCK | {"options": {"preset": "tirol-open", "target": 99}},
        Novice,
        ".wt-hand .wt-card, .wt-button",
        [
            lambda game: game.deal.phase == "naming",
            lambda game: game.deal.phase == "playing" and game.deal.tricks and game.deal.trick,
        ],
    ),
    "brawl": (
        2,
        {"options": {"countdown_s": 0, "characters": ["chris", "hale"]}},
        Champion,
        ".brawl-corner .brawl-pile, .brawl-lane > *",
        [lambda game: game.fighters[0].deck_size < 20 and game.fighters[0].hand],
    ),
    "hexbattle": (
        2,
        CLOCK | {"options": {"width": 12, "height": 10, "army": 5}},
        Walker,
        ".stage, .end-turn",
        [lambda game: game.moved is None and any(u.hp < u.max_hp for u in game.units)],
    ),
    "renaissance": (
        4,
        CLOCK,
        Apprentice,
        ".mr-dock, .mr-dock button, .mr-dealt button",
        [
            lambda game: game.phase == "setup_leaders",
            lambda game: game.phase == "marbles",
            lambda game: game.phase == "start" and game.round > 5,
        ],
    ),
}

# All that the board shows, or tells a screen reader.
TEXTS = """() => [...document.querySelectorAll("#board *")].flatMap((element) => [
  element.ariaLabel, element.getAttribute("title"), element.dataset.kind,
  ...[...element.childNodes].map((node) => node.nodeValue),
]).filter(Boolean)"""
ALIKE = """Schlag Eichel Herz König Ober Unter Weli Rechter Linker Schönere
    EICHEL HERZ KÖNIG OBER UNTER WELI Chris Hale BLOCK Zoom III"""


async def moments(local, open_page, game, **browser):
    """The first seat's page, at each of the game's moments."""
    seats, table, bot, _, wanted = GAMES[game]
    server = await local()
    players = [await server.player(name) for name in NAMES[:seats]]
    table = await server.table(game, players, **table)
    sockets = [await server.connect(table, player) for player in players]
    match, chance = server.runtime.tables[table].table.match, Chance(0)
    page = await open_page("about:blank", players[0], **browser)
    for has_come in wanted:
        await page.goto("about:blank")
        while not (has_come(match.game) and 0 in match.awaited()):
            seat = chance.choice(match.awaited())
            action = bot().choose(Decision.at(match, seat, bot, chance))
            assert "ack" in await sockets[seat].act(to_builtins(action))
        await page.goto(f"{server.url}/t/{table}")
        await shows(page, seq=match.seq)
        yield page


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.firefox
async def test_no_control_is_covered_and_the_hand_is_in_sight(local, open_page, game):
    async for page in moments(local, open_page, game):
        assert await faults_at_each_size(page, GAMES[game][3]) == []
        english = set(await page.evaluate(TEXTS))
        await page.goto(f"{page.url}?lang=de")
        await shows(page, status="playing")
        assert await faults_at_each_size(page, GAMES[game][3]) == []
        german = await page.evaluate(TEXTS)
        assert [text for text in german if re.search(r"[{}]|undefined|false", text)] == []
        kept = re.findall(r"[^\W\d]{3,}", " ".join(english.intersection(german)))
        assert set(kept) - {*NAMES, *ALIKE.split()} == set()
