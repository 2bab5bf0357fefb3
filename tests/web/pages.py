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
SIZES = [(1280, 900), (390, 720), (375, 553), (844, 390)]
_LAYOUT_FAULTS = """async (inSight) => {
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
  const faults = [];
  const name = (element) => element?.ariaLabel ?? element?.outerHTML.slice(0, 90);
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (element) => element.checkVisibility({ visibilityProperty: true }));
  const check = (element, whole) => {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const above = document.elementFromPoint(left + width / 2, top + height / 2);
    const beyond = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    if (!above || (whole && beyond)) faults.push(`${name(element)} is out of sight`);
    else if (!element.contains(above)) faults.push(`${name(element)} is under ${name(above)}`);
  };
  if (!shown(inSight).length) faults.push(`no ${inSight} is shown`);
  for (const element of shown(`#prompt, ${inSight}`)) check(element, true);
  const panes = [...document.querySelectorAll("html, #board *")].map(
    (pane) => [pane, pane.scrollLeft, pane.scrollTop]);
  for (const element of shown(":is(#tools, .play) :is(button, input, select, [data-does])")) {
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    check(element, false);
  }
  for (const [pane, left, top] of panes) pane.scrollTo(left, top);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  return faults;
}"""

expect.set_options(timeout=PATIENCE_S * 1000)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def seat_label(page, seat):
    return page.locator(f'.seat-label[data-seat="{seat}"]')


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
    opener = button(page, "Table") if seat is None else seat_label(page, seat).get_by_role("button")
    await opener.click()
    await page.locator("dialog .choice").filter(has=page.get_by_text(entry, exact=True)).click()


async def say(page, text):
    await page.get_by_label("Say something").fill(text)
    await page.keyboard.press("Enter")


async def stop_time(page):
    """From here on the page's time stands still, except as the test adds to `now`."""
    await page.evaluate("""() => {
      window.now = performance.now();
      performance.now = () => now;
      Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
    }""")


async def centre_of(element):
    box = await element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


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


async def faults_at_each_size(page, in_sight):
    """Controls that are covered, and whatever matches `in_sight` but takes scrolling to see."""
    faults, usual = [], page.viewport_size
    for width, height in SIZES:
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate("scrollTo(0, 0)")
        faults += [
            (width, height, fault) for fault in await page.evaluate(_LAYOUT_FAULTS, in_sight)
        ]
    await page.set_viewport_size(usual)
    return faults
