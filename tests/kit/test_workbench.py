"""The workbench's commands, with no process or page around them."""

import msgspec
import pytest

from tavola.kit.dev.session import Act, Choose, Command, Look, Session
from tavola.kit.dev.worker import respond
from tests.kit.games import EXAMPLES, MARKED_NIM, NIM, line_of, write


class Author:
    def __init__(self, folder, game):
        self.folder, self.game, self.session = folder, game, Session()

    def save(self, text):
        """A new file stands for the new process that a save brings."""
        self.game = write(self.folder / f"draft{len(list(self.folder.iterdir()))}.py", text)
        return self.do("look")

    def do(self, kind, **fields):
        command = msgspec.convert({"type": kind, **fields}, Command)
        answer = respond(str(self.game), self.session, command)
        plain = msgspec.json.decode(msgspec.json.encode(answer))
        self.session = msgspec.convert(plain["session"], Session)
        self.problem, self.refusal = answer.problem, answer.refusal
        self.picture = plain["picture"]
        return self.picture and self.picture["position"]

    def take(self, *amounts):
        for stones in amounts:
            seat = self.picture["position"]["awaited"][0]
            position = self.do("act", seat=seat, action={"type": "take", "stones": stones})
        return position


@pytest.fixture
def desk(tmp_path):
    desk = Author(tmp_path, None)
    desk.save(NIM)
    return desk


def test_a_save_replays_the_table_under_the_new_rules(desk):
    desk.take(1, 2)
    assert desk.save(NIM.replace("= 10", "= 20"))["state"]["stones"] == 17


def test_moves_that_no_longer_replay_are_kept_for_when_they_do(desk):
    desk.take(1, 3, 1)
    assert desk.save(NIM.replace("(1, 2, 3)", "(1, 2)"))["state"]["stones"] == 9
    assert desk.problem == "Move 2 (Seat 1: take stones=3) is refused: You cannot do that now."
    assert desk.save(NIM)["state"]["stones"] == 5
    assert desk.problem is None


def test_a_move_that_crashes_shows_the_line_and_is_played_once_that_is_mended(desk):
    faulty = NIM.replace("self.turn = 1 - seat", "self.turn = 1 - seet")
    desk.save(faulty)
    assert desk.take(2)["state"]["stones"] == 10
    assert f"line {line_of(faulty, 'seet')}, in apply" in desk.problem
    assert desk.save(NIM)["state"]["stones"] == 8


def test_a_file_that_does_not_load_loses_no_move(desk):
    desk.take(3)
    assert desk.save(NIM + "def") is None
    assert "SyntaxError" in desk.problem
    assert desk.save(NIM)["state"]["stones"] == 7


def test_a_view_that_crashes_still_leaves_the_state_on_show(desk):
    desk.save(NIM.replace('"stones": self.stones', '"stones": 1 / (self.stones - 9)'))
    position = desk.take(1)
    assert (position["state"]["stones"], position["viewers"]) == (9, [])
    assert "ZeroDivisionError" in desk.problem


def test_a_move_after_stepping_back_replaces_what_followed(desk):
    desk.take(1, 1, 1)
    assert desk.do("seek", cursor=1)["state"]["stones"] == 9
    desk.take(3)
    assert desk.picture["log"] == ["Seat 0: take stones=1", "Seat 1: take stones=3"]


def test_a_state_that_is_no_json_is_shown_all_the_same(desk):
    desk.save(MARKED_NIM)
    assert desk.take(1)["state"]["marks"] == {"[0, 0]": ["a", "b", "c", "d"]}


def test_a_refused_move_changes_nothing(desk):
    desk.take(1, 1)
    desk.do("seek", cursor=0)
    desk.take(4)
    assert (desk.refusal, len(desk.picture["log"])) == ("You cannot do that now.", 2)


def test_new_rules_that_drop_the_tables_size_get_one_that_fits(desk):
    desk.save(NIM.replace("secrets =", "players = range(2, 4)\n    secrets ="))
    desk.do("restart", players=3, options={}, seed=1)
    desk.save(NIM)
    assert desk.picture["players"] == 2


def test_timers_bots_and_resignations_are_entries_like_any_other(tmp_path):
    desk = Author(tmp_path, EXAMPLES / "great_minds.py")
    desk.do("restart", players=3, options={"rounds": 2}, seed=4)
    desk.do("bot_move", seat=1, bot="random")
    assert desk.do("fire_timer")["timers"] == {"round": 30}
    assert desk.do("happen", seat=0, what="resign")["result"] is None
    assert desk.do("play_out")["result"]
    assert desk.picture["log"][1:3] == ["Timer: round", "Seat 0: (resign)"]


def test_a_move_of_several_choices_is_asked_choice_by_choice():
    game, chosen = str(EXAMPLES / "hearts.py"), []
    answer = respond(game, Session(), Look())
    choice = answer.picture.position.viewers[2].choices["pass_cards"]
    assert respond(game, answer.session, Choose(9, "pass_cards")).refusal
    while choice:
        chosen.append(choice.values[0])
        answer = respond(game, answer.session, Choose(2, "pass_cards", chosen))
        choice = answer.choice
    assert answer.action["cards"] == chosen
    assert respond(game, answer.session, Act(2, answer.action)).picture.position.awaited == [
        0,
        1,
        3,
    ]


NOTHING_TO_CHOOSE = """
from tavola.parts import Tabletop, move

class Gifts(Tabletop):
    def begin(self):
        self.take_turns(self.give)

    @move(coin=[None], to=[None])
    def give(self, seat, coin: int | None, to: int | None):
        self.end([seat])
"""


def test_a_move_whose_choices_do_not_apply_is_listed_as_at_a_table(tmp_path):
    viewer = Author(tmp_path, None).save(NOTHING_TO_CHOOSE)["viewers"][0]
    assert [action["type"] for action in viewer["legal"]] == ["give"]
