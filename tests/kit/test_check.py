import shlex
from importlib.metadata import version

import pytest

from tavola import Match, Options
from tavola.cli.shared import read_pairs
from tavola.kit import Fault, check
from tests.examples.files import PARTS_EXAMPLES
from tests.kit import broken
from tests.kit.games import EXAMPLES, FOUR, MARKED_NIM, NIM, Duel, Lay, line_of, tavola, write

FAULTS = [
    ("Crashes", "crash", "IndexError"),
    ("CrashesOnItsTimer", "crash", "KeyError: 'hurry'"),
    ("CrashesWhenOneResigns", "crash", "IndexError"),
    ("DeadEnd", "dead end", "nobody can act"),
    ("Endless", "endless", "no result"),
    ("RefusesALegalAction", "legality", "but refused: Not the seven."),
    ("AcceptsAnIllegalAction", "legality", "`legal` does not list"),
    ("RefusesTooLate", "legality", "refused too late"),
    ("ShufflesWithRandom", "unseeded chance", "state.hands"),
    ("ReadsTheClock", "unseeded chance", "state.moved_at"),
    ("DrawsFromASet", "unseeded chance", "another process"),
    ("StateChangesType", "snapshot", "state.last"),
    ("HoldsAPlainObject", "snapshot", "cannot be saved"),
    ("ViewChangesTheState", "side effect", "state.looks"),
    ("ViewCannotBeSent", "wire format", "does not travel"),
    ("HasNotOneView", "wire format", "`one_view` is set, but seat 0"),
    ("ViewLeaks", "leak", "view['totals']"),
    ("SpectatorsSeeHands", "leak", "a spectator's view"),
    ("EventLeaks", "leak", "events[1].card"),
    ("DealIsAnnounced", "leak", "hears of a draw"),
    ("LegalActionsLeak", "leak", "legal actions"),
    ("RefusalLeaks", "leak", "a refusal"),
    ("PieceIdsLeak", "leak", "pieces"),
    ("ResampleChangesNothing", "resample", "changed nothing"),
    ("ResampleDoublesACard", "resample", "breaks the invariant"),
    ("LosesACard", "invariant", "doubled or lost"),
    ("WinnerHasNoSeat", "result", "a winner has no seat"),
    ("ResultIsASeat", "result", "a list of winners"),
    ("ResampleSharesAList", "resample", "changed the true one"),
    ("ChoiceLeadsNowhere", "dead end", "cannot finish Lay"),
    ("ChoicesEndInARefusal", "legality", "Lay(card=12) is offered"),
    ("LaterChoiceLeaks", "leak", "a choice within a move"),
    ("ILLEGAL_BOT", "bot", "Guesser chose Lay(card=0)"),
    ("MEDDLING_BOT", "bot", "it changed one"),
    ("SHARED_INDEX", "encoder", "share index"),
]


# The examples that are made of parts are checked among the examples' own tests.
BY_HOOKS = sorted({*EXAMPLES.rglob("*.py")} - {*PARTS_EXAMPLES, *EXAMPLES.glob("site/*")})


@pytest.mark.parametrize("game", [*FOUR, *BY_HOOKS], ids=lambda g: str(g).rpartition("/")[2])
def test_the_games_and_the_examples_have_no_fault(game):
    report = check(game)
    assert report.finished == report.matches > 0
    assert [note for note in report.notes if not note.startswith("Never played")] == []


def test_the_game_that_the_broken_ones_start_from_has_no_fault():
    report = check(Duel)
    assert report.notes == []
    assert report.redrawn > 1000


@pytest.mark.parametrize(("name", "kind", "words"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_broken_game_is_caught_with_its_fault_and_place(name, kind, words):
    with pytest.raises(Fault) as caught:
        check(getattr(broken, name), max_moves=200)
    assert caught.value.kind == kind
    assert words in caught.value.message
    assert "tests/kit/" in caught.value.place.replace("\\", "/")


def test_the_replay_is_python_that_reaches_the_crash():
    with pytest.raises(Fault) as caught:
        check(broken.Crashes)
    replay = caught.value.trial.replay()
    assert len(replay) <= 6
    with pytest.raises(IndexError):
        exec("\n".join(replay), {"Match": Match, "Crashes": broken.Crashes, "Lay": Lay})


def test_each_choice_of_an_option_is_tried():
    class Variant(Options):
        sudden_death: bool = False

    class Fragile(Duel):
        options_type = Variant

        @classmethod
        def setup(cls, players, options, play):
            assert not options.sudden_death
            return super().setup(players, options, play)

    with pytest.raises(Fault, match=r"options=\{'sudden_death': True\}"):
        check(Fragile)


def test_sets_and_a_board_keyed_by_tuples_are_no_fault(tmp_path):
    assert check(write(tmp_path / "marked.py", MARKED_NIM), matches=2).notes == []


def test_what_could_not_be_checked_is_noted(tmp_path):
    rules = NIM.replace("    secrets = False\n", "").replace('{"stones": self.stones}', "(1, 2)")
    notes = " ".join(check(write(tmp_path / "quiet.py", rules), matches=2).notes)
    assert "Leaks were not looked for" in notes
    assert "Annotate what `view` returns" in notes


def test_the_command_names_the_line_fails_and_says_how_to_repeat_it(tmp_path):
    rules = NIM.replace("self.turn = 1 - seat", "self.turn = 1 - seat + 0 // (self.stones - 4)")
    file = write(tmp_path / "my game.py", rules)
    ran = tavola("check", file)
    assert ran.exit_code == 1
    assert "crash: ZeroDivisionError" in ran.output
    assert f"{file}:{line_of(rules, '0 //')}" in ran.output
    again = tavola(*shlex.split(ran.output.partition("Again, in full: tavola")[2]))
    assert again.exit_code == 1
    assert ran.output.partition("Replay:")[2] in again.output


def test_repeating_a_check_keeps_its_limit_on_moves(tmp_path):
    ran = tavola("check", write(tmp_path / "nim.py", NIM), "--max-moves=2", "--matches=2")
    again = tavola(*shlex.split(ran.output.partition("Again, in full: tavola")[2]))
    assert "endless" in ran.output
    assert "endless" in again.output


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("turn: int = 0", "turn = 0", "'turn' is read-only. Give it a type"),
        ("self.turn = 1 - seat", "self.phase = 1", "declare `phase` in the class"),
        ("-= action.stones", "-= play.chance.randint(1, 3)", "It has `below`, `between`"),
        ("self.stones -= action", "action.stones -= action", "are frozen"),
        ("self.turn = 1 - seat", "self.turn = object()", "`turn` does not fit its type"),
        ("return [Take", "if self.stones > 9: return [Take", "must return a list"),
        ("[Take(n) for", "[Take(n) if self.stones > 9 else Take for", "write `Take()`"),
    ],
)
def test_a_slip_that_shows_only_in_play_is_explained(tmp_path, right, wrong, words):
    with pytest.raises(Fault) as caught:
        check(write(tmp_path / "slip.py", NIM.replace(right, wrong)), matches=1)
    assert words in caught.value.message


def test_a_timer_that_calls_nothing_is_noted(tmp_path):
    rules = NIM.replace("1 - seat", "1 - seat; play.set_timer('hurry', 5)")
    assert "no `on_timer" in check(write(tmp_path / "timed.py", rules), matches=1).notes[0]


def test_an_option_may_be_written_as_python_does():
    assert read_pairs(["a=True", "b=false", "c=None", "d=Ada"]) == {
        "a": True,
        "b": False,
        "c": None,
        "d": "Ada",
    }


def test_the_command_tells_its_version():
    assert tavola("--version").output == f"tavola {version('tavola')}\n"


def test_the_command_passes_a_sound_game(tmp_path):
    ran = tavola("check", write(tmp_path / "sound.py", NIM), "--matches", 3)
    assert (ran.exit_code, ran.output.split("\n")[0]) == (0, "Nim: no fault found.")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chess"], "neither a .py file nor an installed game"),
        (["missing.py"], "there is no such file"),
        (["hexbattle", "--players", 99], "not 99"),
        (["hexbattle", "-o", "colour=red"], "no option `colour`; it has "),
        (["hexbattle", "-o", "colour"], "NAME=VALUE"),
    ],
)
def test_a_wrong_argument_gets_a_sentence(arguments, words):
    ran = tavola("check", *arguments)
    assert ran.exit_code != 0
    assert words in ran.output
