"""Everything that Tavola and its games say to a player has its German."""

import pytest

from scripts.translate import entries_by_file
from tavola.catalog.box import installed_names
from tavola.catalog.loading import find_game
from tavola.catalog.translations import check_translations, folder_of, is_done, messages_for
from tavola.kit.translating.games import entries_of
from tests.web.pages import EXAMPLES


def test_every_text_of_the_page_and_the_server_has_its_german():
    lacking = [e.id for _, entries in entries_by_file("de") for e in entries if not is_done(e)]
    assert not lacking, "run `python scripts/translate.py`, and translate the new entries"
    assert messages_for("de")["It is not your move."] == "Du bist nicht am Zug."


@pytest.mark.parametrize(
    "game", [*installed_names(), pytest.param(EXAMPLES / "hoax.py", id="hoax")]
)
def test_every_text_of_a_game_has_its_german(game):
    box = find_game(game)
    file = folder_of(box) / "de.po"
    check_translations(box)
    lacking = [entry.id for entry in entries_of(box, file)[0] if not is_done(entry)]
    assert not lacking, f"run `tavola translate {game}`, and translate the new entries"
