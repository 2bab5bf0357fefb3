import json

import pytest

from tavola import Bot, Result
from tavola.bots import RandomBot
from tavola.catalog.loading import find_game
from tavola.kit.arena import Contest, Outcome, Standing, play_matches, standings
from tests.kit.broken import Endless
from tests.kit.games import NIM, PERFECT, Duel, Lay, line_of, tavola, write


class Spender(Bot):
    def choose(self, decision):
        return Lay(decision.view["hand"].pop())


def results(*arguments):
    return json.loads(tavola("arena", *arguments, "--json").stdout)


def test_each_deal_is_played_from_both_sides():
    contest = Contest(Duel, [RandomBot, RandomBot], players=2)
    outcomes = list(play_matches(contest, 40))
    assert [outcome.lineup for outcome in outcomes[:2]] == [[0, 1], [1, 0]]
    assert [standing.wins for standing in standings(contest, outcomes)] == [20, 20]


def test_partners_are_the_same_bot():
    contest = Contest(find_game("watten").rules, [RandomBot, RandomBot], 4, max_moves=1)
    assert [o.lineup for o in play_matches(contest, 2)] == [[0, 1, 0, 1], [1, 0, 1, 0]]


def test_a_bot_may_change_the_view_that_it_is_given():
    assert next(play_matches(Contest(Duel, [Spender], players=2), 1)).result


def test_the_interval_is_wilsons():
    assert Standing(wins=81, losses=182).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Standing(losses=20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_shared_win_and_a_match_that_is_cut_off_are_draws():
    contest = Contest(Endless, [RandomBot, RandomBot], players=2, max_moves=5)
    shared = Outcome([0, 1], Result([0, 1], [1, 1]), [0, 0], [1, 1])
    table = standings(contest, [*play_matches(contest, 1), shared])
    assert [(s.wins, s.draws, s.losses) for s in table] == [(0, 2, 0), (0, 2, 0)]


def test_a_seed_gives_the_same_results_in_one_process_or_two(tmp_path):
    file = write(tmp_path / "contested.py", NIM + PERFECT)
    alone = results(file, file, "random", "--matches", 59)
    assert alone == results(file, file, "random", "--matches", 59, "--jobs", 2)
    assert alone["matches"] == 60
    assert alone["bots"][0]["wins"] > 50


def test_in_real_time_the_faster_of_two_like_bots_wins():
    fast, slow = results("brawl", "champion", "rookie", "--matches", 10, "--own-pace")["bots"]
    assert fast["wins"] > slow["wins"]


def test_the_table_shows_rates_with_their_intervals(tmp_path):
    ran = tavola("arena", write(tmp_path / "shown.py", NIM + PERFECT), "perfect", "perfect")
    assert "perfect 100 0 100 50.0 % 43.1-56.9 %" in " ".join(ran.output.split())


def test_an_illegal_move_stops_the_arena_at_the_bots_line(tmp_path):
    text = NIM + PERFECT.replace(" or 1", " + 9")
    file = write(tmp_path / "cheating.py", text)
    ran = tavola("arena", file, "perfect", "random")
    assert ran.exit_code == 1
    assert f"Match 1: {file}:{line_of(text, 'def choose')}: chose Take(stones=11)" in ran.output


def test_a_lone_bot_needs_an_opponent_unless_it_plays_alone():
    ran = tavola("arena", "hexbattle", "random")
    assert (ran.exit_code, "needs an opponent" in ran.output) == (1, True)
    assert results("renaissance", "random", "--matches", 1, "--max-moves", 1)["players"] == 1


def test_an_unknown_bot_is_answered_with_the_known_ones():
    ran = tavola("arena", "brawl", "mcts", "random")
    assert ran.exit_code == 1
    assert "champion" in ran.output
