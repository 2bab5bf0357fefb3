import pytest
from msgspec import msgpack

from tavola import Match, Refusal, Seat
from tavola.parts import Decline, Tabletop, move
from tavola.rules import log


class Circle(Tabletop):
    players = range(4, 5)

    def begin(self):
        self.take_turns(self.do)

    @move(what=["nothing", "reverse", "skip", "again", "leave", "twice", "auction", "cut"])
    def do(self, seat, what: str):
        match what:
            case "reverse":
                self.turns.reverse()
            case "skip":
                self.turns.skip()
            case "again":
                self.turns.go_to(seat)
            case "leave":
                self.knock_out(seat)
            case "twice":
                self.ask_again()
                self.ask_again()
            case "auction":
                self.take_turns(self.do, first=self.next_seat(seat), rounds=1)
                self.ask_again()
            case "cut":
                self.turns.cut_short()


def movers(*deeds):
    match, seats = Match(Circle), []
    for what in deeds:
        [seat] = match.awaited()
        match.act(seat, Circle.Do(what))
        seats.append(seat)
        assert msgpack.decode(msgpack.encode(match.game), type=Circle) == match.game
    return match, [*seats, *match.awaited()]


@pytest.mark.parametrize(
    ("deeds", "order"),
    [
        ("nothing nothing nothing nothing", [0, 1, 2, 3, 0]),
        ("nothing reverse nothing", [0, 1, 0, 3]),
        ("skip again nothing", [0, 2, 2, 3]),
        ("nothing leave nothing nothing nothing", [0, 1, 2, 3, 0, 2]),
        ("leave nothing nothing skip", [0, 1, 2, 3, 2]),
        ("twice nothing nothing", [0, 0, 0, 1]),
        ("twice cut", [0, 0, 1]),
        ("auction nothing leave nothing nothing nothing", [0, 1, 2, 3, 0, 0, 1]),
    ],
)
def test_the_order_of_turns(deeds, order):
    assert movers(*deeds.split())[1] == order


def test_a_turn_goes_on_through_a_follow_up_but_an_extra_turn_is_a_new_one():
    assert movers("twice")[0].game.mid_turn(0)
    assert not movers("again")[0].game.mid_turn(0)


def test_the_turn_comes_back_after_an_inner_round():
    assert movers("auction", "nothing")[0].game.turn == 2
    assert movers("nothing", "auction", "nothing", "nothing", "nothing", "skip")[0].game.turn == 1


def test_the_last_seat_in_play_wins():
    match, _ = movers("leave", "nothing", "leave", "leave")
    assert (match.result.winners, match.game.in_play(0), match.game.awaits(1)) == (
        [1],
        False,
        False,
    )


class Duel(Tabletop):
    """An attack may be blocked, and each block may be blocked in turn."""

    players = range(3, 4)
    in_order: bool = False
    story: list[str] = []

    def begin(self):
        self.take_turns(self.attack)

    @move
    def attack(self, seat):
        self.open_window(seat, 1)
        self.then(self.note, "turn over")

    @move(prompt="Block {attacker}?")
    def block(self, seat, attacker: Seat, depth: int):
        self.open_window(seat, depth + 1)

    def open_window(self, seat, depth):
        window = self.react(
            self.others(seat),
            self.block,
            attacker=seat,
            depth=depth,
            seconds=10,
            in_order=self.in_order,
        )
        window.otherwise(self.note, f"depth {depth} stands")

    def note(self, line):
        self.story.append(line)


def attacked(in_order=False):
    match = Match(Duel)
    match.game.in_order = in_order
    match.act(0, Duel.Attack())
    return match


def test_windows_nest_and_the_rest_of_the_turn_waits_for_them():
    match = attacked()
    match.act(2, match.game.action("block"))
    question = match.game.view(None).question
    assert (question.seats, question.facts) == ([0, 1], {"attacker": 2, "depth": 2})
    assert question.prompt == "Block {attacker:seat}?"
    match.act(1, match.game.action("decline"))
    assert match.game.story == []
    match.act(0, match.game.action("decline"))
    assert (match.game.story, match.timers) == (["depth 2 stands", "turn over"], {})


@pytest.mark.parametrize("late", [Duel.Block(window=1), Decline(window=1), Duel.Block()])
def test_a_late_answer_cannot_hit_the_next_window(late):
    match = attacked()
    match.act(2, Duel.Block(window=1))
    with pytest.raises(Refusal):
        match.act(1, late)


def test_a_window_closes_when_its_time_is_up_and_a_decline_does_not_extend_it():
    match = attacked()
    match.advance(6)
    match.act(1, Decline(1))
    match.advance(4)
    assert (match.game.story[0], match.awaited()) == ("depth 1 stands", [1])


def test_a_window_in_order_asks_one_seat_at_a_time_and_gives_each_the_whole_time():
    match = attacked(in_order=True)
    with pytest.raises(Refusal):
        match.act(2, Duel.Block(1))
    match.advance(19)
    assert (match.awaited(), match.game.story) == ([2], [])
    match.advance(1)
    assert match.game.story[0] == "depth 1 stands"


def test_an_absent_seat_declines():
    match = attacked()
    match.enter(log.Skip(0, 1))
    assert (match.awaited(), match.game.view(0).question.facts["depth"]) == ([2], 1)


def test_a_snapshot_in_a_window_plays_on_alike_and_a_copy_is_its_own():
    match = attacked()
    twin = Match.restore(Duel, 3, None, match.seed, match.snapshot())
    copy, before = match.game.copy(), msgpack.encode(match.game)
    for each in (match, twin):
        each.act(1, Decline(1))
        each.act(2, Decline(1))
    assert twin.snapshot() == match.snapshot()
    assert msgpack.encode(copy) == before


class Vote(Tabletop):
    players = range(3, 4)
    votes: list[tuple[Seat, bool]] = []

    def begin(self):
        self.together(self.seats, self.vote, seconds=5).otherwise(self.end, reason="silence")
        self.ask(0, self.vote, seconds=5)
        self.then(self.end, 0, scores=[2, 1, 0])

    @move(aye=[True, False])
    def vote(self, seat, aye: bool):
        self.votes.append((seat, aye))


def test_sealed_moves_are_played_in_seat_order_once_the_last_is_in():
    match = Match(Vote)
    for seat in (2, 0):
        match.act(seat, match.game.action("vote", seat == 2))
    assert (match.game.votes, match.awaited()) == ([], [1])
    match.act(1, match.game.action("vote", True))
    assert match.game.votes == [(0, False), (1, True), (2, True)]


def test_when_time_is_up_the_slow_make_no_sealed_move_and_a_lone_seat_moves_at_random():
    match = Match(Vote)
    match.act(2, match.game.action("vote", True))
    match.advance(10)
    assert [seat for seat, _ in match.game.votes] == [2, 0]
    assert match.result.scores == [2, 1, 0]


def test_otherwise_runs_if_nobody_has_chosen():
    match = Match(Vote)
    match.advance(5)
    assert match.result.reason == "silence"


class Hurry(Tabletop):
    def begin(self):
        self.ask(0, self.step, seconds=5).otherwise(self.end, reason="too slow")
        self.then(self.end, reason="done")

    @move
    def step(self, seat):
        self.ask_again()


def test_a_question_that_is_asked_again_keeps_its_otherwise():
    match = Match(Hurry)
    match.act(0, match.game.action("step"))
    match.advance(5)
    assert match.result.reason == "too slow"


@pytest.mark.parametrize(("teams", "winners"), [([0, 1, 2], [1]), ([0, 1, 0], [0, 2])])
def test_the_best_score_wins_for_a_whole_side_that_is_still_in_play(teams, winners):
    class Scored(Tabletop):
        players = range(3, 4)

        def begin(self):
            self.ask(0, self.concede)

        def team(self, seat):
            return teams[seat]

        @move
        def concede(self, seat):
            self.knock_out(seat)
            self.end_by_score([9, 5, 1])

    match = Match(Scored)
    match.act(0, match.game.action("concede"))
    assert (match.result.winners, match.result.scores) == (winners, [9, 5, 1])
