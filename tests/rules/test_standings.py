"""Results where seats resign or are knocked out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavola import Action, Game, Match, Result
from tavola.rules import log


class Hit(Action):
    seat: int


class End(Action):
    scores: list[int]
    fewest_wins: bool = False


class Melee(Game):
    """Anyone may knock anyone out, or end the game with any scores."""

    players = range(2, 6)
    actions = (Hit, End)

    seats: int
    out: list[int] = []
    end: End | None = None

    @classmethod
    def setup(cls, players, options, play):
        return cls(players)

    def legal(self, seat):
        return [Hit(other) for other in range(self.seats) if self.in_play(other)]

    def open_actions(self, seat):
        return [End]

    def apply(self, seat, action, play):
        if isinstance(action, Hit):
            self.out.append(action.seat)
        else:
            self.end = action

    def in_play(self, seat):
        return seat not in self.out

    def result(self):
        if self.end:
            scores = self.end.scores
            best = min(scores) if self.end.fewest_wins else max(scores)
            return Result([seat for seat, score in enumerate(scores) if score == best], scores)
        left = [seat for seat in range(self.seats) if self.in_play(seat)]
        return Result(left) if len(left) == 1 else None


def after(players, *steps):
    """A number resigns that seat."""
    match = Match(Melee, players)
    for step in steps:
        match.enter(log.Resign(0, step) if isinstance(step, int) else log.Act(0, 0, step))
    return match


def test_the_last_side_left_wins_at_once_when_a_knockout_follows_a_resignation():
    assert after(3, 0, Hit(1)).result == Result([2], [0, 1, 2], "resigned")


def test_who_was_knocked_out_earlier_comes_behind_who_resigns_later():
    assert after(3, Hit(0), 1).result == Result([2], [0, 1, 2], "resigned")
    assert after(4, Hit(3), Hit(0), 1).result.scores == [1, 2, 3, 0]


def test_a_resignation_between_two_reads_one_to_nothing():
    assert after(2, 0).result == Result([1], [0, 1], "resigned")


@pytest.mark.parametrize(
    ("end", "result"),
    [
        (End([90, 20, 30]), Result([2], [20, 20, 30])),
        (End([5, 20, 30], fewest_wins=True), Result([1], [30, 20, 30])),
        (End([10, 20, 30]), Result([2], [10, 20, 30])),
    ],
)
def test_a_resigner_does_not_outrank_those_who_played_on_however_the_rules_score(end, result):
    match = after(3, 0, end)
    assert (match.result, match.places[0]) == (result, 2)


def test_logs_of_format_1_keep_the_results_that_they_had():
    match = Match(Melee, 3)
    match.format_1_entries = 4
    for entry in (log.Resign(0, 0), log.Act(0, 0, Hit(1)), log.Act(0, 0, Hit(2))):
        match.enter(entry)
    assert match.result == Result([], [0, 0, 0])


@given(st.data())
def test_every_game_has_a_winner_and_no_resigner_is_above_one_who_outlasted_them(data):
    players = data.draw(st.integers(2, 5))
    match, outlasted = Match(Melee, players), []
    scores = st.lists(st.integers(0, 3), min_size=players, max_size=players)
    while match.result is None:
        match = Match.restore(Melee, players, None, match.seed, match.snapshot())
        left = [s for s in range(players) if match.game.in_play(s) and s not in match.resigned]
        assert len(left) > 1
        step = data.draw(
            st.sampled_from(left)
            | st.sampled_from(match.legal(0))
            | st.builds(End, scores, st.booleans())
        )
        if isinstance(step, int):
            outlasted += [(other, step) for other in left if other != step]
        match.enter(log.Resign(0, step) if isinstance(step, int) else log.Act(0, 0, step))
    winners, places = match.result.winners, match.places
    assert winners and not set(winners) & set(match.resigned)
    assert all(places[seat] == 0 for seat in winners)
    assert all(places[stayer] < places[resigner] for stayer, resigner in outlasted)
