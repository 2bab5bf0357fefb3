"""Playing a game of parts as a person does: by what is lit up on the board."""

from pathlib import Path

from tests.support.server import PATIENCE_S
from tests.web.pages import EXAMPLES, visit

GAMES = Path(__file__).with_name("games")
CHEAP = {"device_scale_factor": 0.25}  # Most of a browser's time would go into pixels.
PHONE = {"width": 390, "height": 720}

IN_SIGHT = ".tt-seat.near :is(.tt-name, .hand .tt-slot), .tt-button, [data-lit]"
_OPTIONS = "[data-lit], .tt-button:not(.quiet)"
_NEXT_OPTIONS = """async ([selector, patience]) => {
  const table = document.getElementById("table");
  const look = () => table.dataset.seq + table.querySelector(".tt").outerHTML;
  const anyChange = { subtree: true, childList: true, attributes: true };
  // A click that comes late may take back a pick. The board is then as it was, but is new.
  window.forgetting ??= new MutationObserver(() => {
    if (window.lastSeen && look() !== window.lastSeen) window.lastSeen = null;
  });
  window.forgetting.observe(table, anyChange);
  for (const end = Date.now() + patience; Date.now() < end; ) {
    if (table.dataset.status === "finished") return [];
    const options = [...table.querySelectorAll(selector)];
    const now = look();
    if (options.length && now !== window.lastSeen && !table.querySelector("[aria-busy=true]")) {
      window.lastSeen = now;
      return options.map((option) => {
        const { x, y, width, height } = option.getBoundingClientRect();
        const words = option.querySelector(".visually-hidden") ?? option;
        const name = option.ariaLabel ?? words.textContent;
        const focused = option === document.activeElement;
        return { name, focused, x: x + width / 2, y: y + height / 2, ...option.dataset };
      });
    }
    await new Promise((changed) => {
      const observer = new MutationObserver(() => changed(observer.disconnect()));
      observer.observe(table, anyChange);
      setTimeout(changed, 500);
    });
  }
  throw new Error(`Nothing new is offered: ${table.innerText}`);
}"""


async def sit_down(local, open_page, game, others, options=None, **browser):
    """Ada's page at a new table of an example, or of a file, with these bots after her."""
    file = game if isinstance(game, Path) else EXAMPLES / f"{game}.py"
    server = await local({}, file)
    ada = await server.player("Ada")
    table = await server.table(file.stem, [ada, *others], options=options or {})
    browser = {"viewport": PHONE, **CHEAP, **browser}
    page = await visit(open_page, server, table, ada, **browser)
    await skip_pauses(page)
    return page


async def skip_pauses(page):
    """The pauses in which a player looks take no time."""
    await page.evaluate("""() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...how) {
        return Object.assign(animate.apply(this, how), { playbackRate: 1000 });
      };
      for (const running of document.getAnimations()) running.playbackRate = 1000;
    }""")


async def options_of(page):
    """What is offered once the board has changed. Empty at the end of the game."""
    return await page.evaluate(_NEXT_OPTIONS, [_OPTIONS, PATIENCE_S * 1000])


async def click_on(page, pick, clicks=2000):
    """Click what `pick` takes of the options. True if the game is then over."""
    for _ in range(clicks):
        if not (options := await options_of(page)):
            return True
        option = pick(options)
        await page.mouse.click(option["x"], option["y"])
    return False


def preferring(chance, *names):
    def pick(options):
        liked = [option for name in names for option in options if option["name"] == name]
        return liked[0] if liked else chance.choice(options)

    return pick
