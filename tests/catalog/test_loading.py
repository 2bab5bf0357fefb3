import pytest

from tavola.catalog.loading import DefinitionError, all_games, find_bot, find_game, load_file
from tests.kit.games import NIM, PERFECT, line_of, write

MISTAKES = [
    ("    turn: int = 0", "    turn: int = ", "turn: int", "SyntaxError"),
    ("stones: int = 10", "stones: int = TEN", "TEN", "NameError"),
    ("actions = (Take,)", "actions = (Take)", "actions =", "as in `actions = (Take,)`"),
    ("secrets = False", "players = 2", "players =", "must be a range"),
    ("secrets = False", "secrets: bool = False", "secrets:", "is a setting of `Game`"),
    ("secrets = False", 'name = "My Nim"', "name =", "lower-case letters"),
    ("turn: int = 0", "team: int = 0", "team:", "hides a method"),
    ("stones: int = 10", "stones: list[int] = [10]", "[10]", "pass the value in `setup`"),
    ("turn: int = 0", "turn: int", "turn: int", "without a default first"),
    ("stones: int = 10", "stones: int", "stones: int\n    turn", "give it a default, or write"),
    ("    def legal", "    def __init__(self): ...\n    def legal", "class Nim", "fill them in"),
    ("    stones: int\n", "    type: int\n", "class Take", "call the field `kind`"),
    ("stones: int = 10", "stones: object = object()", "stones: object", "a `msgspec.Struct`"),
    (
        "    stones: int\n",
        "    stones: list[dict[tuple[int, int], int]]\n",
        "stones: list",
        "of pairs",
    ),
    ("secrets =", "secret =", "secret =", "Did you mean `secrets`?"),
    ("    def legal", "    def midturn(self, seat): ...\n    def legal", "def mid", "`mid_turn`?"),
    ("def legal(", "def legal_moves(", "def legal", "is `legal_moves` meant to be it?"),
    ("[Take(n) for", "[Take for", "def legal", "write `Take()`"),
    ("self.stones}", "self.stone}", "self.stone}", "Did you mean `stones`?"),
    ("1 - self.turn])", "0])" + PERFECT.replace("choose", "chose"), "def chose", "`choose`?"),
    (
        "    secrets = False",
        "    class options(__import__('tavola').Options): ...",
        "class options",
        "`options_type = options`",
    ),
    ("stones: int = 10", "stones: int = 'ten'", "'ten'", "`stones` does not fit its type"),
    ("def view(", "def show(", "class Nim", "needs a `view` method"),
    ("action, play):", "action):", "def apply", "must take (self, seat, action, play)"),
    (
        "    def legal",
        "    def setup(cls, players, options, play): ...\n    def legal",
        "def setup",
        "@classmethod",
    ),
    ('{"stones": self.stones}', "self.pile", "self.pile", "`view` fails for a spectator"),
    ("return [Take", "if seat: return [Take", "def legal", "must return a list"),
    ("[Take(n) for", "[n for", "actions =", "1 is legal, but not in `actions`"),
    (
        "return None if self.stones",
        "return False if self.stones",
        "def result",
        "None or a `Result`",
    ),
]


@pytest.mark.parametrize(("right", "wrong", "at", "words"), MISTAKES, ids=[m[3] for m in MISTAKES])
def test_a_mistake_is_reported_at_load_with_its_file_and_line(tmp_path, right, wrong, at, words):
    text = NIM.replace(right, wrong)
    file = write(tmp_path / "mistaken.py", text)
    with pytest.raises(DefinitionError) as caught:
        load_file(file)
    assert str(caught.value).startswith(f"{file}:{line_of(text, at)}: ")
    assert words in str(caught.value)


def test_a_helper_may_resemble_a_hook(tmp_path):
    helpers = "    def teams(self): ...\n    def piece(self, square): ...\n    def view"
    text = NIM.replace("    def view", helpers).replace("self.stones}", "self.piece(0)}")
    assert load_file(write(tmp_path / "helped.py", text)).name == "nim"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_is_asked_for_as_utf_8(tmp_path, encoding):
    (tmp_path / "old.py").write_text(f'"""Città."""\n{NIM}', encoding=encoding)
    with pytest.raises(DefinitionError, match="Save the file as UTF-8"):
        load_file(tmp_path / "old.py")


def test_a_class_brings_what_its_file_or_package_has_for_it(tmp_path):
    for game in (write(tmp_path / "classy.py", NIM + PERFECT), "watten"):
        box = find_game(game)
        assert find_game(box.rules) == box


@pytest.mark.parametrize("file", ["nim.py", "nim/src/nim/game.py"])
def test_a_name_that_is_nearly_a_file_is_answered_with_the_file(tmp_path, file):
    write(tmp_path / file, NIM)
    with pytest.raises(DefinitionError) as caught:
        find_game(tmp_path / "nim")
    assert str(caught.value).endswith(f"Did you mean {tmp_path / file}?")


def test_a_file_brings_its_bots_its_sentence_and_its_ui(tmp_path):
    write(tmp_path / "whole_ui/index.js", "")
    box = load_file(write(tmp_path / "whole.py", '"""Take the last stone."""\n' + NIM + PERFECT))
    assert (box.name, box.about, box.ui) == ("nim", "Take the last stone.", tmp_path / "whole_ui")
    assert list(box.all_bots()) == ["perfect", "mcts", "random"]


def test_a_file_saved_on_windows_loads_like_any_other(tmp_path):
    file = tmp_path / "Nim Game.PY"
    file.write_text(f'"""Città."""\n{NIM}', encoding="utf-8-sig", newline="\r\n")
    assert find_game(str(file)).about == "Città."


def test_a_file_named_like_a_standard_module_does_not_replace_it(tmp_path):
    assert load_file(write(tmp_path / "colorsys.py", NIM)).name == "nim"
    assert hasattr(__import__("colorsys"), "rgb_to_hsv")


def test_a_bot_in_another_file_shares_the_games_classes(tmp_path):
    box = load_file(write(tmp_path / "shared_nim.py", NIM))
    text = "from tavola import Bot\nfrom shared_nim import Take\n" + PERFECT
    bot = find_bot(str(write(tmp_path / "neighbour.py", text)), box)
    assert bot.choose.__globals__["Take"] is box.rules.actions[0]


def test_one_of_two_bots_must_be_named(tmp_path):
    file = write(tmp_path / "two.py", NIM + PERFECT + PERFECT.replace("Perfect", "Other"))
    with pytest.raises(DefinitionError, match=r"CLASS \(Perfect, Other\)"):
        find_bot(str(file))
    assert find_bot(f"{file}:Other").__name__ == "Other"


@pytest.mark.parametrize(
    ("text", "words"),
    [("x = 1", "no subclass of `Game`"), (NIM + "class Other(Game): ...", "a second game")],
    ids=["none", "two"],
)
def test_a_file_must_hold_one_game(tmp_path, text, words):
    with pytest.raises(DefinitionError, match=words):
        load_file(write(tmp_path / "unclear.py", text))


def test_a_variant_of_an_installed_game_is_served_beside_it(tmp_path):
    text = "import tavola.catalog.loading as l\nclass HexDuel(l.find_game('hexbattle').rules): ..."
    games = all_games([write(tmp_path / "hex_duel.py", text)])
    assert (games["hex_duel"].rules.title, games["hexbattle"].rules.title) == (
        "Hex duel",
        "Hex battle",
    )


@pytest.mark.parametrize("name", ["nim", "watten"])
def test_two_games_with_one_name_are_refused(tmp_path, name):
    named = NIM.replace("secrets = False", f"secrets = False\n    name = {name!r}")
    files = [write(tmp_path / "first_nim.py", NIM), write(tmp_path / "second_nim.py", named)]
    with pytest.raises(DefinitionError, match=f"also called `{name}`") as caught:
        all_games(files)
    assert "second_nim.py" in str(caught.value)


def test_a_game_that_is_named_twice_or_succeeded_by_its_next_version_is_one_game(tmp_path):
    first = write(tmp_path / "old_nim.py", NIM)
    text = "from tavola import Box\nfrom old_nim import Nim\nclass Nim2(Nim):\n    version = 2\n"
    second = write(tmp_path / "new_nim.py", text + "box = Box(Nim2, older=[Nim])")
    assert list(all_games([first, first])["nim"].versions()) == [1]
    for files in ([first, second], [second, first]):
        assert list(all_games(files)["nim"].versions()) == [1, 2]
