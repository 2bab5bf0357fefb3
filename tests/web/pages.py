"""Using the page as a player does."""

from pathlib import Path

from playwright.async_api import expect

from tests.support.browser import require
from tests.support.server import PATIENCE_S

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
PILE = Path(__file__).with_name("games") / "pile.py"
BAZAAR = PILE.with_name("bazaar.py")
AXE = ROOT / "node_modules/axe-core/axe.min.js"
_QUICKLY = {"preload": False, "resultTypes": ["violations"]}

expect.set_options(timeout=PATIENCE_S * 1000)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def plate(page, seat):
    return page.locator(f'.plate[data-seat="{seat}"]')


def table_id(page):
    return page.url.split("/t/")[1]


async def shows(page, **marks):
    """Wait until the board has drawn this `seq`, `status` or `seat`."""
    selector = "".join(f'[data-{name}="{value}"]' for name, value in marks.items())
    await page.locator(f"#table{selector}").wait_for()


async def visit(open_page, server, table, player=None, **options):
    page = await open_page(f"{server.url}/t/{table}", player, **options)
    await page.locator("#table[data-status]").wait_for()
    return page


async def choose(page, entry, seat=None):
    """Pick from the table's menu, or from a seat's."""
    opener = button(page, "Table") if seat is None else plate(page, seat).get_by_role("button")
    await opener.click()
    await page.locator("dialog .choice").filter(has=page.get_by_text(entry, exact=True)).click()


async def say(page, text):
    await page.get_by_label("Say something").fill(text)
    await page.keyboard.press("Enter")


def take(stones):
    return {"type": "take", "stones": stones}


async def accessibility_faults(page, schemes=("light", "dark")):
    """What axe-core finds, at any level of severity, and any sideways scrolling."""
    if not await page.evaluate("'axe' in window"):
        script = require(AXE.exists() and AXE, "axe-core (npm ci)").read_text()
        await page.evaluate(script + ";null")
    faults = []
    for scheme in schemes:
        only = {} if scheme == schemes[0] else {"runOnly": ["color-contrast"]}
        await page.emulate_media(color_scheme=scheme)
        broken = await page.evaluate("async o => (await axe.run(o)).violations", only | _QUICKLY)
        faults += [(scheme, rule["id"], node["html"]) for rule in broken for node in rule["nodes"]]
    if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    return faults
