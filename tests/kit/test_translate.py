"""`tavola translate`, and .po files as people save them."""

import shutil

import pytest
from typer.testing import CliRunner

from tavola.catalog.definition import DefinitionError
from tavola.catalog.loading import all_games, find_game
from tavola.catalog.translations import messages_for
from tavola.cli import app
from tavola.kit.translating.sources import Text, texts_in
from tests.web.pages import EXAMPLES

GERMAN = (EXAMPLES / "hoax_translations" / "de.po").read_text("utf-8")
DOUBT = 'msgstr "{seat} zweifelt daran."'
LINE = GERMAN.splitlines().index(DOUBT) + 1


@pytest.fixture
def game(tmp_path):
    (tmp_path / "hoax_translations").mkdir()
    return tmp_path / shutil.copy(EXAMPLES / "hoax.py", tmp_path)


def save(game, content, name="de.po"):
    file = game.with_name("hoax_translations") / name
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def translate(*arguments):
    return CliRunner().invoke(app, ["translate", *map(str, arguments)])


def test_a_new_language_gets_every_text_and_the_check_fails_until_they_are_translated(game):
    assert "Name a language" in translate(game).output
    assert "'german' is no language" in translate(game, "german").output
    assert translate(game, "pt-br").output.endswith("pt_BR.po: 0 of 22 translated.\n")
    checked = translate(game, "--check")
    assert checked.exit_code == 1
    assert "'{seat} claims to be the {role}.'" in checked.output


def test_an_update_changes_nothing_but_what_the_game_changed_and_loses_no_translation(game):
    file = save(game, GERMAN)
    assert (translate(game).exit_code, file.read_text("utf-8")) == (0, GERMAN)

    edited = game.with_name("edited.py")
    edited.write_text(game.read_text().replace("{seat} doubts it.", "{seat} objects."))
    file.parent.rename(game.with_name("translations"))
    file = game.with_name("translations") / "de.po"
    assert "21 of 22" in translate(edited).output
    assert f"#~ {DOUBT}" in file.read_text("utf-8")
    assert (translate(game).exit_code, file.read_text("utf-8")) == (0, GERMAN)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + GERMAN,
        GERMAN.replace("\n", "\r\n"),
        GERMAN.replace("\n", "\r"),
        GERMAN.replace("\n", " \t\n").rstrip(),
        GERMAN.replace("\n\n", "\n"),
        GERMAN.replace('msgstr "', 'msgstr\t"'),
        GERMAN.replace("charset=UTF-8", "charset=CHARSET"),
        GERMAN.partition("\n\n")[2],
    ],
    ids=["BOM", "CRLF", "CR", "spaces", "no gaps", "tabs", "a template's header", "no header"],
)
def test_a_file_reads_the_same_however_it_was_saved(game, saved):
    save(game, saved)
    found = messages_for("de", find_game(game))
    assert found["Coins"] == "Münzen"
    assert found == messages_for("de", find_game(EXAMPLES / "hoax.py"))


def test_a_fuzzy_entry_is_left_out_and_a_region_falls_back_to_its_language(game):
    save(game, GERMAN.replace('msgid "Coins"', '#, fuzzy\nmsgid "Coins"'))
    save(game, 'msgid "Hoax"\nmsgstr "Schmäh"', "de_AT.po")
    save(game, b"\0\5\26\7", "._de.po")
    found = messages_for("de-AT", find_game(game))
    assert (found["Hoax"], found["Deck"], "Coins" in found) == ("Schmäh", "Stapel", False)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('msgstr "{Platz} zweifelt."', "the translation has {Platz}; the English has {seat}"),
        ('msgstr "Jemand zweifelt."', "the translation lacks {seat}"),
        ('msgstr "{seat} zweifelt.', "this line cannot be read"),
        ('msgstr "{seat} sagt "nein"."', "this line cannot be read"),
        ("msgstr „{seat} zweifelt.“", "this line cannot be read"),
        ("<<<<<<< HEAD", "this line cannot be read"),
        (f'{DOUBT}\nmsgid "Coins"\nmsgstr "Geld"', "'Coins' has an entry already"),
    ],
)
def test_a_mistake_stops_the_server_with_its_file_and_line(game, line, message):
    saved = GERMAN.replace(DOUBT, line)
    file = save(game, saved)
    with pytest.raises(DefinitionError) as raised:
        all_games([game])
    place, _, said = str(raised.value).partition(": ")
    assert place in [f"{file}:{LINE + near}" for near in (-1, 0, 1)]
    assert said.startswith(message)
    assert (translate(game).exit_code, file.read_text("utf-8")) == (1, saved)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named(game, encoding):
    save(game, GERMAN.encode(encoding))
    assert "this is not UTF-8" in translate(game).output


def test_calls_are_found_within_calls_and_templates(tmp_path):
    file = tmp_path / "index.js"
    file.write_text(r"""
        t("A {b}", { b: t('It\'s ' + "\u00e4") }); `${tn("one", "many", n)}`;
        [...tc("verb", `Draw`)]; text.split("no"); at("no"); t(variable);
    """)
    wanted = [Text("A {b}"), Text("It's ä"), Text("one", "many"), Text("Draw", context="verb")]
    assert list(texts_in(file)) == wanted
    file.write_text("\nt(`${name} wins`)")
    with pytest.raises(DefinitionError, match=r"index\.js:2: write the whole sentence"):
        list(texts_in(file))


def test_python_gives_its_sentences_but_not_those_for_programmers(tmp_path):
    file = tmp_path / "rules.py"
    file.write_text('''
"""A docstring is no text."""
WHY = "That is too far."
COLOURS = ["red", "dark_red"]  # translate
NOTE = "Only for the log."  # do not translate
logger.info("It went well.")
raise ValueError("That cannot be.")
raise Refusal(f"Pay {self.price} of {len(self.hand)}", "illegal")
Result([0], reason="checkmate")
''')
    assert set(texts_in(file)) == {
        *map(Text, ("That is too far.", "red", "Checkmate")),
        Text("Pay {price} of {hand}", context="server"),
    }
