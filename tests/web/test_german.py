"""The page in another language."""

import re
import shutil

import pytest
from playwright.async_api import expect

from tavola.catalog import translations
from tests.support.browser import NARROW
from tests.web.pages import BAZAAR, EXAMPLES, PILE, button, shows, take, visit
from tests.web.tabletop.playing import CHEAP, click_on, skip_pauses

HOAX = EXAMPLES / "hoax.py"
GERMAN = {"locale": "de-AT", "viewport": NARROW, **CHEAP}
# Notes each word that the page ever shows or speaks.
NOTE_WORDS = r"""
  const note = (text) => {
    for (const word of text?.match(/\p{L}{2,}/gu) ?? []) sessionStorage["word " + word] = text;
  };
  const look = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return note(node.data);
    if (!node.getAttribute || node.matches("head, noscript, code, time, option[lang]")) return;
    for (const name of ["aria-label", "title", "placeholder", "alt"]) note(node.getAttribute(name));
    node.childNodes.forEach(look);
  };
  const lookAt = (changes) => new Set(changes.map(({ target }) => target)).forEach(look);
  new MutationObserver((changes) => document.documentElement.lang === "de" && lookAt(changes))
    .observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""
HOOKS = """
msgid "Take"
msgstr "Nehmen"

msgid "Stones"
msgstr "Steine"

msgctxt "event took"
msgid "{seat} took {stones}."
msgstr "{seat} nimmt {stones} vom Haufen."
"""
OWN_UI = """
import { html } from "/web/dom.js";
import { t, tc, tn } from "/web/words.js";

const CLOSE = t("Close");
export function mount(root, table) {
  const draw = ({ view }) => root.replaceChildren(
    html("p", {}, tn("{count} stone", "{count} stones", view.stones)),
    html("p", {}, tc("noun", "Take"), " / ", CLOSE, " / ", t("Not yet {done}", { done: 1.5 })),
  );
  return { update: draw };
}
"""
POLISH = """
msgid "{count} stone"
msgid_plural "{count} stones"
msgstr[0] "{count} kamień"
msgstr[1] "{count} kamienie"
msgstr[2] "{count} kamieni"

msgctxt "noun"
msgid "Take"
msgstr "Łup"

msgid "Close"
msgstr "Blisko"
"""


@pytest.fixture
def blanked(monkeypatch):
    """German with its letters blanked out, so that any word left on the page was never marked."""

    def blank(text):
        if isinstance(text, dict):
            return {key: blank(each) for key, each in text.items()}
        return re.sub(r"(\{.*?\})|[^\W\d]", lambda found: found[1] or "•", text)

    read = translations._messages_in
    monkeypatch.setattr(translations, "_messages_in", lambda file: blank(read(file)))


def copy_of(game, folder, **files):
    for name, text in files.items():
        file = folder / f"{game.stem}_translations" / f"{name}.po"
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, "utf-8")
    return shutil.copy(game, folder)


async def test_no_word_from_the_lobby_to_a_replay_escapes_translation(blanked, local, open_page):
    server = await local({}, HOAX)
    ada, bob = await server.player("Ada"), await server.player("Bob")
    waiting = await server.table("hoax", [ada, "random", None], clock={"move_s": 86400})
    playing = await server.table("hoax", [ada, "random"])
    await server.table("hoax", [bob, "random"])
    page = await open_page("about:blank", ada, **GERMAN)
    await page.add_init_script(NOTE_WORDS)

    async def open_dialogs(*selectors):
        for selector in selectors:
            await page.locator(selector).click()
            await page.locator("dialog[open]").wait_for()
            await page.keyboard.press("Escape")

    await page.goto(server.url)
    await page.locator(".table-row").nth(3).wait_for()
    await open_dialogs("[data-game=hoax] .small >> nth=0", "[data-game=hoax] .small >> nth=1")
    await open_dialogs("#tools button >> nth=0", "#tools .me")
    await page.locator("#tools a").first.click()
    await page.locator(".narrow .table-row").first.wait_for()
    await page.goto(f"{server.url}/#leaderboard")
    await page.locator(".narrow .nothing").wait_for()
    await page.goto(f"{server.url}/t/{waiting}")
    await open_dialogs("button.chair >> nth=1", "#tools button >> nth=0", "#tools button >> nth=1")
    await page.goto(f"{server.url}/t/{playing}")
    await shows(page, status="playing")
    await skip_pauses(page)
    await click_on(page, lambda options: options[-1], clicks=3)
    await open_dialogs("#tools button >> nth=1", ".seat-label-menu >> nth=1")
    await server.post(f"/api/tables/{playing}/resign", {}, ada)
    await open_dialogs("#result button >> nth=1")
    await page.goto(f"{server.url}/t/{playing}/replay")
    await page.locator(".transport button").last.click()
    await shows(page, status="finished")

    stored = await page.evaluate("({ ...sessionStorage })")
    words = {key[5:]: text for key, text in stored.items() if key.startswith("word ")}
    assert words.keys() - {"und"} == {"Ada", "Bob", "Tavola"}, words


async def test_the_browser_decides_and_the_menu_overrides_it(local, open_page):
    server = await local({}, HOAX)
    page = await open_page(server.url, **GERMAN)
    await expect(page.locator("[data-game=hoax] h2")).to_have_text("Schwindel")
    await expect(page.locator("html")).to_have_attribute("lang", "de")

    await page.locator("#tools .me").click()
    await page.get_by_label("Dein Name").fill("x" * 200)
    await button(page, "Speichern").click()
    refusal = page.get_by_role("alert")
    await expect(refusal).to_have_text("Ein Name darf höchstens 40 Zeichen lang sein.")
    await page.keyboard.press("Escape")

    await button(page, "Sprache").click()
    await expect(page.locator("dialog")).to_contain_text("stammt von einem Sprachmodell")
    await page.get_by_label("Sprache auf diesem Gerät").select_option("English")
    await button(page, "Speichern").click()
    await expect(page.locator("[data-game=hoax] h2")).to_have_text("Hoax")
    await expect(page.locator("html")).to_have_attribute("lang", "en")


async def test_a_game_of_hooks_is_translated_and_what_players_wrote_is_not(
    local, open_page, tmp_path
):
    server = await local({}, copy_of(PILE, tmp_path, de=HOOKS))
    odd, namesake = await server.player("{stones} $&"), await server.player("Random")
    table = await server.table("pile", [odd, namesake, "random"])
    page = await visit(open_page, server, table, odd, **GERMAN)
    await expect(page.locator(".seat-label-name bdi")).to_have_text(
        [odd.name, "Random", "Zufallsbot 2"]
    )
    await button(page, "Nehmen 2").click()
    await expect(page.locator("#log p")).to_have_text(["{stones} $& nimmt 2 vom Haufen."])
    await expect(page.locator("#board dt").first).to_have_text("Steine")
    other = await server.connect(table, namesake)
    await other.send(type="chat", text="It is not your move.")
    await expect(page.locator("#chat bdi")).to_have_text("It is not your move.")


async def test_a_number_in_a_bots_title_is_not_said_twice(server, open_page):
    page = await open_page(server.url, **GERMAN)
    names = await page.evaluate("""async () => {
      const { withBotsTitles } = await import("/web/sdk/board.js");
      const seats = ["Level 3", "Level 3 2"].map((name) => ({ name, server_bot: "third" }));
      const game = { bots: [{ name: "third", title: "Stufe 3" }] };
      return withBotsTitles(withBotsTitles({ seats }, game), game).seats.map(({ name }) => name);
    }""")
    assert names == ["Stufe 3", "Stufe 3 2"]


async def test_a_games_refusal_is_translated_in_the_page_alone(local, open_page, tmp_path):
    german = 'msgctxt "server"\nmsgid "No camel carries {amount} {goods} (yet)."\n'
    german += 'msgstr "Kein Kamel trägt {amount} Sack {goods:t}."\n\n'
    german += 'msgctxt "value"\nmsgid "salt"\nmsgstr "Salz"\n'
    file = tmp_path / BAZAAR.name
    copy_of(BAZAAR, tmp_path, de=german)
    refusal = 'f"No camel carries {action.amount} {action.goods} (yet)."'
    file.write_text(file.read_text().replace('"The camel cannot carry that much."', refusal))
    server = await local({}, file)
    ada = await server.player("Ada")
    table = await server.table("bazaar", [ada])
    page = await visit(open_page, server, table, ada, **GERMAN)
    await page.get_by_label("Amount").fill("101")
    await button(page, "Order").click()
    await expect(page.locator(".toast")).to_have_text("Kein Kamel trägt 101 Sack Salz.")
    program = await server.connect(table, ada)
    answer = await program.act({"type": "order", "amount": 101, "goods": "salt"})
    assert (answer["code"], answer["message"]) == ("illegal", "No camel carries 101 salt (yet).")


async def test_a_games_own_board_brings_a_language_with_three_plurals(local, open_page, tmp_path):
    (tmp_path / "pile_ui").mkdir()
    (tmp_path / "pile_ui" / "index.js").write_text(OWN_UI)
    server = await local({}, copy_of(PILE, tmp_path, pl=POLISH))
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("pile", [ada, bob], options={"stones": 5})
    page = await visit(open_page, server, table, ada, **GERMAN | {"locale": "pl"})
    lines = page.locator("#board p")
    await expect(lines).to_have_text(["5 kamieni", "Łup / Blisko / Not yet 1,5"])
    for player, stones, left in ((ada, 2, "3 kamienie"), (bob, 2, "1 kamień")):
        await (await server.connect(table, player)).act(take(stones))
        await expect(lines.first).to_have_text(left)
    await button(page, "Rules").click()
    await button(page, "Close").click()  # The game's word for it does not reach the frame.


async def test_the_element_follows_its_lang_under_a_path(local, open_page, site):
    server = await local({"allowed_origins": [site], "public_url": "http://127.0.0.1/games"}, PILE)
    server.url += "/games"
    table = await server.table("pile", [await server.player("Ada"), None])
    page = await open_page(site, **GERMAN | {"locale": "en-US"})
    await page.evaluate(
        """async ([url, table]) => {
          await import(`${url}/web/element.js`);
          document.body.innerHTML = `<tavola-table lang="de" table="${table}"></tavola-table>
            <tavola-table lang="de" table="${table}" jwt="x"></tavola-table>`;
        }""",
        [server.url, table],
    )
    await expect(button(page.frame_locator("[title=Spieltisch]"), "Platz nehmen")).to_be_visible()
    await expect(page.locator("[jwt]")).to_have_text(
        "Dieser Server nimmt keine Tokens von Websites an."
    )
