from math import inf

import pytest

from tavola import Chance, Decision, Match
from tavola.bots import MctsBot, RandomBot
from tavola.kit.arena import Contest, play_matches, standings
from tavola.loading import find_game
from tests.kit.games import EXAMPLES, TICTACTOE


class Counted(MctsBot):
    """Limited by playouts and not by time, so that a busy machine changes nothing."""

    playouts = 2000


class Hasty(MctsBot):
    playouts = 30


def choice(match, seat, bot=Counted, seed=0):
    return bot().choose(Decision.at(match, seat, bot, Chance(seed), budget_s=inf))


@pytest.mark.parametrize("seat", [0, 1])
def test_no_line_of_play_beats_it_at_tic_tac_toe(seat):
    rules, answers = find_game(TICTACTOE).rules, {}

    def winners_after(moves):
        match = Match(rules)
        for number, move in enumerate(moves):
            match.act(number % 2, move)
        if match.result:
            return set(match.result.winners)
        options = match.legal(1 - seat)
        if not options:
            board = match.game.board
            options = answers[board] = answers.get(board) or [choice(match, seat)]
        return set().union(*(winners_after([*moves, move]) for move in options))

    assert winners_after([]) == {seat}


def test_it_beats_random_play_where_there_are_secrets():
    contest = Contest(find_game(EXAMPLES / "hoax.py").rules, [Hasty, RandomBot], 2, think_s=inf)
    assert standings(contest, play_matches(contest, 20))[0].wins >= 16


def test_its_move_does_not_depend_on_what_it_cannot_see():
    rules = find_game(EXAMPLES / "hoax.py").rules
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
    assert server.host.bots._pool is not None
