from functools import cache
from itertools import count
from math import inf
from unittest.mock import Mock

import pytest

from tavola import Chance, Decision, Match
from tavola.bots import MctsBot, RandomBot, mcts
from tavola.catalog.loading import find_game
from tavola.kit.arena import Contest, play_matches, standings
from tests.kit.games import EXAMPLES, NIM, TICTACTOE, write


class Hasty(MctsBot):
    """Limited by playouts and not by time, so that a busy machine changes nothing."""

    playouts = 30


def choice(match, seat, bot, seed=0):
    return bot().choose(Decision.at(match, seat, bot, Chance(seed), budget_s=inf))


def candidates(match, seat):
    return MctsBot()._candidates(Decision.at(match, seat, MctsBot, Chance(0), budget_s=inf))


@pytest.mark.parametrize("seat", [0, 1])
def test_no_line_of_play_beats_it_at_tic_tac_toe_whatever_its_playouts_say(seat):
    rules = find_game(TICTACTOE).rules

    @cache
    def winners_from(board, turn):
        match = Match(rules)
        game = match.game = rules(board, turn)
        if result := game.result():
            return set(result.winners)
        winners = set()
        for move in candidates(match, seat) if turn == seat else game.legal(turn):
            after = game.copy()
            after.apply(turn, move, None)
            winners |= winners_from(after.board, after.turn)
        return winners

    assert winners_from("." * 9, 0) == {seat}


def test_with_no_time_at_all_it_still_answers_a_corner_with_the_centre():
    match = Match(find_game(TICTACTOE).rules)
    match.act(0, match.legal(0)[0])
    assert MctsBot().choose(Decision.at(match, 1, MctsBot, Chance(0), budget_s=0)).square == 4


def test_it_sees_a_forced_win_in_a_turn_of_several_steps(tmp_path):
    again = NIM.replace("1 - seat", "seat if action.stones == 3 and self.stones else 1 - seat")
    match = Match(find_game(write(tmp_path / "again.py", again)).rules)
    assert [take.stones for take in candidates(match, 0)] == [3]


def test_a_lucky_draw_is_not_taken_for_a_forced_win(tmp_path):
    luck = NIM.replace("-= action.stones", "-= play.chance.between(1, action.stones)")
    match = Match(find_game(write(tmp_path / "luck.py", luck)).rules)
    match.game.stones = 3
    assert candidates(match, 0) == match.legal(0)


def test_on_a_busy_machine_it_goes_on_to_its_least_playouts(monkeypatch):
    match = Match(find_game(EXAMPLES / "hooks/hoax.py").rules, players=2)
    decision = Decision.at(match, 0, MctsBot, Chance(0), budget_s=1)
    monkeypatch.setattr(mcts, "perf_counter", count(step=10).__next__)
    monkeypatch.setattr(mcts, "thread_time", lambda: 0)
    monkeypatch.setattr(mcts, "_Playout", playout := Mock(wraps=mcts._Playout))
    MctsBot().choose(decision)
    assert playout.call_count >= MctsBot.least_playouts


def test_it_beats_random_play_where_there_are_secrets():
    contest = Contest(
        find_game(EXAMPLES / "hooks/hoax.py").rules, [Hasty, RandomBot], 2, think_s=inf
    )
    assert standings(contest, play_matches(contest, 20))[0].wins >= 16


def test_its_move_does_not_depend_on_what_it_cannot_see():
    rules = find_game(EXAMPLES / "hooks/hoax.py").rules
    for seed in range(10):
        match = Match(rules, players=3, seed=seed)
        match.act(0, match.legal(0)[0])
        before = choice(match, 1, Hasty, seed)
        match.game = match.game.resample(1, Chance(seed + 100))
        assert choice(match, 1, Hasty, seed) == before


def test_it_plays_simultaneous_open_actions_with_a_timer():
    match = Match(find_game(EXAMPLES / "great_minds.py").rules, players=3)
    match.act(2, choice(match, 2, Hasty))
    assert match.awaited() == [0, 1]


def test_with_no_time_at_all_it_still_gives_a_legal_move():
    match = Match(find_game("hexbattle").rules, players=2)
    (seat,) = match.awaited()
    decision = Decision.at(match, seat, MctsBot, Chance(0), budget_s=0)
    assert MctsBot().choose(decision) in match.legal(seat)


def test_it_is_not_offered_for_a_game_in_real_time():
    assert "mcts" not in find_game("brawl").all_bots()
    assert "mcts" in find_game("watten").all_bots()


async def test_it_plays_a_game_from_a_file_in_the_servers_process_pool(local):
    server = await local({}, TICTACTOE)
    ada = await server.player()
    socket = await server.connect(await server.table("tictactoe", ["mcts", ada]), ada)
    state = await socket.until(lambda state: state["legal"])
    assert len(state["legal"]) == 8
    assert any(pool._workers for pool in server.runtime.bots._pools.values())
