"""The interface for a game's own UI, by way of the example in its manual."""

import re

import pytest
from playwright.async_api import expect

from tests.web.pages import ROOT, button, choose, seat_label, shows, visit

POINTER = """
export function mount(root, table) {
  for (const id of [0, 1]) {
    const piece = Object.assign(document.createElement("button"), { textContent: `Piece ${id}` });
    piece.dataset.piece = id;
    piece.onclick = () => table.point({ held: id, arrow: id });
    root.append(piece);
  }
  return { update() {} };
}
"""


def example(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/ui.md").read_text(), re.S)[1]


@pytest.fixture
def towers(local, open_page, tmp_path):
    async def both_players(module):
        (tmp_path / "towers.py").write_text(example("python"))
        (tmp_path / "towers_ui").mkdir()
        (tmp_path / "towers_ui/index.js").write_text(module)
        server = await local({"presence.mouse_per_s": 0}, tmp_path / "towers.py")
        players = [await server.player(name) for name in ("Ada", "Bob")]
        table = await server.table("towers", players)
        return [await visit(open_page, server, table, player) for player in players]

    return both_players


async def test_the_manuals_example_is_playable(towers):
    first, second = await towers(example("js"))
    await button(first, "3").click()
    await expect(first.locator("#prompt")).to_have_text("Choose a square")
    await button(first, "Square 5: empty").click()
    await shows(second, seq=2)
    await expect(second.get_by_label("Square 5: Ada, 3")).to_be_visible()
    await expect(second.locator("#log")).to_have_text("Ada built a 3.")
    await expect(seat_label(second, 0)).to_contain_text("1 on top")
    await button(second, "Rules").click()
    await expect(second.get_by_role("heading", name="Building")).to_be_visible()
    overflow = """async () => {
      const { grid } = await import("/web/pieces.js");
      const board = grid([[{ face: "meadow" }, { face: "fish" }, { face: 7 }]]);
      document.querySelector("#board").append(board);
      return [...board.children].map((cell) => cell.scrollHeight - cell.clientHeight);
    }"""
    assert await first.evaluate(overflow) == [0, 0, 0]


async def test_hover_held_piece_and_arrow_are_drawn_for_those_who_have_not_muted_them(towers):
    first, second = await towers(POINTER)

    def mark(kind, piece):
        return second.locator(f'.pointing[data-kind="{kind}"][data-target="{piece}"]')

    await button(first, "Piece 0").click()
    await button(first, "Piece 1").hover()
    for kind, piece in (("held", 0), ("hover", 1), ("arrow", 1)):
        await expect(mark(kind, piece)).to_be_visible()
    under = await button(second, "Piece 1").bounding_box()
    assert await mark("hover", 1).bounding_box() == pytest.approx(under, abs=1)
    await choose(second, "Mute", seat=0)
    await expect(second.locator(".pointing")).to_have_count(0)
    await choose(second, "Unmute", seat=0)
    await button(first, "Piece 0").hover()
    await expect(mark("held", 0)).to_be_visible()
    await first.close()
    await expect(second.locator(".pointing")).to_have_count(0)
