"""Faith, the last round, the score, and Lorenzo."""

import pytest

from tavola import Match, Result
from tavola.games.renaissance.rules import Renaissance
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.board import Score
from tavola.games.renaissance.rules.components import TOKENS
from tavola.games.renaissance.rules.events import CardRemoved
from tavola.rules import log
from tests.games.renaissance.positions import (
    FULL,
    SIX_CARDS,
    WHITE_GOLD,
    clear,
    end_turn,
    furnish,
    hold,
    leave_only,
    offer,
    position,
)


def place(match, marble):
    hold(match.game, marble)
    match.act(match.game.turn, do.PlaceMarble(0))


def draw(match, token):
    match.game.tokens.append(token)
    return end_turn(match)


@pytest.mark.parametrize(("space", "points"), [(0, 0), (4, 1), (7, 2), (22, 16), (24, 20)])
def test_the_track_pays_for_the_last_marked_space_reached(space, points):
    assert position(faith=space).game.scores[0].faith == points


def test_the_score_adds_cards_track_tiles_leaders_and_a_point_for_five_resources():
    match = position(
        stored=FULL, strongbox={"stone": 8}, slots=[[1, 17]], leaders=[WHITE_GOLD], faith=9
    )
    assert match.game.scores[0] == Score(6, 4, 2, 5, 2, total=19)


def test_a_report_favours_those_in_its_section_and_is_held_once():
    match = position(3, faith=7)
    furnish(match.game, 1, faith=5)
    furnish(match.game, 2, faith=4)
    place(match, "red")
    match.game.turn, match.game.boards[2].faith = 2, 7
    place(match, "red")
    assert [board.tiles for board in match.game.boards] == [[True], [True], [False]]


def test_all_markers_move_for_a_discard_before_the_report_is_judged():
    match = position(3, stored=FULL)
    furnish(match.game, 1, faith=7)
    furnish(match.game, 2, faith=4)
    place(match, "grey")
    assert [board.tiles for board in match.game.boards] == [[False], [True], [True]]


def test_a_marker_pushed_to_24_out_of_turn_ends_the_game_with_that_round():
    match = position(stored=FULL)
    furnish(match.game, 1, faith=23)
    place(match, "grey")
    end_turn(match)
    assert match.result is None
    end_turn(match)
    assert match.result == Result([1], [1, 29])


def test_buying_the_last_card_of_a_colour_does_not_cancel_the_last_round():
    match = position(slots=SIX_CARDS, strongbox={"gold": 4})
    furnish(match.game, 1, strongbox={"stone": 2})
    leave_only(match.game, 4)
    match.act(0, offer(match.game, 19, slot=2))
    match.act(0, do.EndTurn())
    match.act(1, offer(match.game, 4))
    match.act(1, do.EndTurn())
    assert match.result == Result([0], [27, 1])


def test_a_colour_running_out_ends_nothing_among_several_players():
    match = position(strongbox={"stone": 2})
    leave_only(match.game, 4)
    match.act(0, offer(match.game, 4))
    assert match.game.ending is None


@pytest.mark.parametrize(("gold", "winners"), [(1, [1]), (0, [0, 1])])
def test_a_tie_goes_to_the_most_resources_and_is_otherwise_shared(gold, winners):
    match = position()
    furnish(match.game, 1, stored={"gold": gold})
    match.game.ending, match.game.turn = "faith", 1
    end_turn(match)
    assert match.result.winners == winners


def test_a_player_who_resigned_cannot_win_on_points():
    match = position(3, faith=20)
    furnish(match.game, 1, faith=3)
    match.enter(log.Resign(0, 0))
    match.game.ending, match.game.turn = "faith", 2
    end_turn(match)
    assert match.result.winners == [1]


def test_lorenzo_gains_faith_for_a_discard_and_can_bring_on_a_report():
    match = position(1, stored=FULL, faith=4)
    match.game.lorenzo.faith = 7
    place(match, "grey")
    assert (match.game.lorenzo.faith, match.game.boards[0].tiles) == (8, [False])


def test_lorenzo_reveals_no_token_after_the_setup():
    match = Match(Renaissance, 1)
    match.act(0, match.legal(0)[0])
    match.act(0, match.legal(0)[0])
    assert (match.game.phase, len(match.game.tokens)) == ("start", 7)


def test_a_token_removes_two_cards_from_the_lowest_levels():
    match = position(1)
    leave_only(match.game, 1, 17, 33)
    events = draw(match, "green").events(0)
    assert events[-2:] == [CardRemoved(1), CardRemoved(17)]
    assert match.result is None


@pytest.mark.parametrize("last_cards", [(33, 37), (33,)])
def test_a_token_that_takes_the_last_of_a_colour_wins_for_lorenzo(last_cards):
    match = position(1)
    leave_only(match.game, *last_cards)
    draw(match, "green")
    assert match.result == Result([], [0], "lorenzo")


def test_lorenzo_wins_at_24():
    match = position(1)
    match.game.lorenzo.faith, match.game.boards[0].tiles = 23, [False, False]
    draw(match, "advance")
    assert (match.game.lorenzo.faith, match.result.winners) == (24, [])


def test_buying_the_last_card_of_a_colour_loses_alone_and_no_token_is_drawn():
    match = position(1, strongbox={"stone": 2})
    leave_only(match.game, 4)
    match.act(0, offer(match.game, 4))
    assert match.result is None
    match.act(0, do.EndTurn())
    assert (match.result, len(match.game.tokens)) == (Result([], [1], "lorenzo"), 7)


def test_a_seventh_card_wins_alone_even_as_the_last_of_its_colour():
    match = position(1, slots=SIX_CARDS, strongbox={"stone": 4})
    leave_only(match.game, 20)
    match.act(0, offer(match.game, 20, slot=2))
    match.act(0, do.EndTurn())
    assert match.result.winners == [0]


def test_the_first_to_reach_24_in_a_turn_decides_a_solo_game():
    for marbles, winners in ((("red", "grey"), [0]), (("grey", "red"), [])):
        match = position(1, stored=FULL, faith=23)
        match.game.lorenzo.faith = 23
        for marble in marbles:
            place(match, marble)
        end_turn(match)
        assert match.result.winners == winners


def test_the_shuffle_token_is_shuffled_in_with_the_other_six():
    places = set()
    for seed in range(60):
        match = Match(Renaissance, 1, seed=seed)
        clear(match.game).tokens = []
        draw(match, "shuffle")
        assert sorted(match.game.tokens) == sorted(TOKENS)
        assert match.game.lorenzo.faith == 1
        places.add(match.game.tokens.index("shuffle"))
    assert places == set(range(7))
