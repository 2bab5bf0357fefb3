"""What every board gets from the frame, with no code of its own."""

import pytest
from playwright.async_api import expect

from tests.web.pages import PILE, button, centre_of, shows, stop_time, visit

# Every move puts another button first. A press on "Next" does the same, with no move.
BOARD = """
import { fill, html } from "/web/dom.js";
export function mount(root, table) {
  let names = ["A", "B", "Next", "Deck", "Take"];
  window.pressed = [];
  const press = (name) => {
    pressed.push(name);
    if (name === "Next") draw();
    if (name === "Take") table.act({ type: "take", stones: 1 });
  };
  function draw() {
    names = [...names.slice(1), names[0]];
    const style = { width: "100px" };
    fill(root, names.map((name) => html(
      "button", { style, "data-repeats": name === "Deck", onclick: () => press(name) }, name)));
  }
  return { update: draw };
}
"""


@pytest.fixture
async def table(local, open_page, tmp_path):
    (tmp_path / "pile.py").write_text(PILE.read_text())
    (tmp_path / "pile_ui").mkdir()
    (tmp_path / "pile_ui/index.js").write_text(BOARD)
    server = await local({}, tmp_path / "pile.py")
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("pile", [bob, ada])
    page = await visit(open_page, server, table, ada, hurried=True)
    await stop_time(page)
    return page, await server.connect(table, bob)


async def tap(page, spot, after_ms):
    """What is pressed by a tap at this spot."""
    await page.evaluate(f"now += {after_ms}")
    await page.mouse.click(*spot)
    return await page.evaluate("pressed.splice(0)")


@pytest.mark.firefox
async def test_a_tap_does_what_it_was_aimed_at_once_or_nothing(table):
    page, rival = table
    for name, twice in (("A", []), ("Deck", ["Deck"]), ("Next", [])):
        spot = await centre_of(button(page, name))
        assert await tap(page, spot, 1000) == [name]
        assert await tap(page, spot, 180) == twice

    spot = await centre_of(button(page, "A"))
    await page.evaluate("now += 1000")
    await rival.act({"type": "take", "stones": 1})
    await shows(page, seq=2)
    assert await tap(page, spot, 170) == []
    assert await tap(page, spot, 400) == ["B"]

    await button(page, "Take").press("Enter")
    await shows(page, seq=3)
    await expect(button(page, "Take")).to_be_focused()
