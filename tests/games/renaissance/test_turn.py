"""Setup, and what can be done in a turn."""

import pytest

from tavola import Match
from tavola.games.renaissance.rules import Reason, Renaissance
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.events import LeaderDiscarded
from tests.games.renaissance.positions import (
    FULL,
    GOLD_DEPOT,
    GOLD_DISCOUNT,
    SERVANT_DISCOUNT,
    SHIELD_POWER,
    STONE_DEPOT,
    WHITE_GOLD,
    WHITE_SERVANT,
    hold,
    offer,
    position,
    refusal,
    shelves,
)


def test_later_players_start_with_more_resources_and_faith():
    match = Match(Renaissance, 4)
    game = match.game
    for seat in game.order:
        match.act(seat, match.legal(seat)[0])
        match.act(seat, match.legal(seat)[0])
    boards = [game.boards[seat] for seat in game.order]
    assert [board.resource_count() for board in boards] == [0, 1, 1, 2]
    assert [board.faith for board in boards] == [0, 0, 1, 1]
    assert [len(hand) for hand in game.hands] == [2] * 4
    assert (game.turn, game.phase) == (game.order[0], "start")


def test_the_fourth_player_keeps_nothing_of_a_choice_that_includes_faith():
    match = Match(Renaissance, 4)
    last = match.game.turn = match.game.order[3]
    assert refusal(match, do.ChooseResources(("gold", "faith")), last) == Reason.FAITH_CHOSEN


def test_a_bad_or_repeated_second_leader_does_not_cost_the_first():
    match = Match(Renaissance, 1)
    match.act(0, do.ChooseResources(()))
    first = match.game.hands[0][0]
    assert refusal(match, do.ReturnLeaders((first, 99))) == Reason.NOT_IN_HAND
    assert refusal(match, do.ReturnLeaders((first, first))) == Reason.SAME_LEADER


def test_there_is_no_passing_and_no_second_main_action():
    match = position(strongbox={"shield": 9})
    assert refusal(match, do.EndTurn()) == Reason.WRONG_PHASE
    match.act(0, offer(match.game, 1))
    assert refusal(match, do.TakeMarbles("row", 0)) == Reason.WRONG_PHASE


def test_the_spare_marble_pushes_in_at_the_right_of_a_row_and_the_foot_of_a_column():
    match = position()
    market = match.game.market
    market.tray, market.slide = [list("abcd"), list("efgh"), list("ijkl")], "s"
    match.act(0, do.TakeMarbles("row", 0))
    assert (match.game.marbles, market.tray[0], market.slide) == (list("abcd"), list("bcds"), "a")
    match.game.phase = "start"
    match.act(0, do.TakeMarbles("column", 1))
    assert ([row[1] for row in market.tray], market.slide) == (list("fja"), "c")


def test_red_gives_faith_and_white_gives_nothing():
    match = position()
    hold(match.game, "white", "red")
    match.act(0, do.PlaceMarble(1))
    match.act(0, do.PlaceMarble(0))
    board = match.game.boards[0]
    assert (board.faith, board.resource_count(), match.game.phase) == (1, 0, "end")


def test_a_resource_that_does_not_fit_gives_everyone_else_faith():
    match = position(3, stored=FULL)
    hold(match.game, "grey")
    assert "stone" in match.game.view(0).no_room
    match.act(0, do.PlaceMarble(0))
    assert [board.faith for board in match.game.boards] == [0, 1, 1]


def test_a_resource_that_would_fit_may_be_discarded_but_faith_may_not():
    match = position()
    hold(match.game, "red", "grey")
    assert refusal(match, do.DiscardMarble(0)) == Reason.NOTHING_TO_DISCARD
    match.act(0, do.DiscardMarble(1))
    assert [(b.faith, b.resource_count()) for b in match.game.boards] == [(0, 0), (1, 0)]


def test_one_white_leader_converts_by_itself_and_two_give_a_choice():
    match = position(leaders=[WHITE_GOLD])
    hold(match.game, "white", "white")
    match.act(0, do.PlaceMarble(0))
    match.game.boards[0].leaders.append(WHITE_SERVANT)
    match.act(0, do.PlaceMarble(0))
    assert match.legal(0) == [do.ConvertWhite(WHITE_GOLD), do.ConvertWhite(WHITE_SERVANT)]
    match.act(0, do.ConvertWhite(WHITE_SERVANT))
    assert shelves(match.game) == [(None, 0), ("servant", 1), ("gold", 1)]


def test_a_new_depot_fills_from_the_shelf_so_that_another_kind_fits():
    stored = {"gold": 3, "stone": 2, "shield": 1}
    match = position(stored=stored, strongbox={"gold": 2}, hand=[STONE_DEPOT])
    match.act(0, do.ActivateLeader(STONE_DEPOT))
    hold(match.game, "purple")
    match.act(0, do.PlaceMarble(0))
    assert shelves(match.game) == [("gold", 3), ("servant", 1), ("shield", 1), ("stone", 2)]


def test_a_price_is_paid_from_the_shelf_then_the_depot_then_the_strongbox():
    for card, in_depot, in_strongbox in ((3, 1, 5), (11, 0, 5), (19, 0, 4)):
        match = position(
            stored={"gold": 3}, strongbox={"gold": 5}, leaders=[GOLD_DEPOT], slots=[[1]]
        )
        match.act(0, offer(match.game, card, slot=int(card != 19)))
        assert shelves(match.game) == [(None, 0)] * 3 + [("gold", in_depot)]
        assert match.game.boards[0].strongbox == {"gold": in_strongbox}


def test_two_discounts_combine():
    match = position(stored={"shield": 1}, leaders=[GOLD_DISCOUNT, SERVANT_DISCOUNT])
    match.act(0, offer(match.game, 6))
    assert match.game.boards[0].resource_count() == 0


def test_a_card_goes_only_on_the_level_below_it():
    match = position(strongbox={"gold": 20}, slots=[[1]])
    assert refusal(match, offer(match.game, 35)) == Reason.NO_SLOT_FITS
    assert refusal(match, offer(match.game, 3, slot=0)) == Reason.WRONG_SLOT
    assert refusal(match, offer(match.game, 19, slot=1)) == Reason.WRONG_SLOT
    match.act(0, offer(match.game, 19, slot=0))
    assert match.game.boards[0].slots[0] == [1, 19]


def test_card_39_makes_servants():
    match = position(stored={"gold": 1, "shield": 1}, slots=[[1, 17, 39]])
    match.act(0, do.ProduceCard(0))
    match.act(0, do.EndTurn())
    board = match.game.boards[0]
    assert (board.strongbox, board.faith) == ({"servant": 2, "stone": 2}, 1)


def test_output_cannot_be_spent_in_the_same_production():
    match = position(stored={"stone": 2}, slots=[[1]])
    match.act(0, do.ProduceBase(("stone", "stone"), "gold"))
    assert refusal(match, do.ProduceCard(0)) == Reason.INPUT_LACKING


def test_each_power_works_once_a_turn_even_after_a_refused_leader_action():
    match = position(strongbox={"gold": 9, "shield": 9}, slots=[[1]], leaders=[SHIELD_POWER])
    powers = [
        do.ProduceCard(0),
        do.ProduceBase(("gold", "gold"), "stone"),
        do.ProduceLeader(SHIELD_POWER, "stone"),
    ]
    for power in powers:
        match.act(0, power)
    assert refusal(match, do.ActivateLeader(match.game.hands[0][0])) == Reason.REQUIREMENT_UNMET
    assert [refusal(match, power) for power in powers] == [Reason.ALREADY_PRODUCED] * 3
    assert (match.game.boards[0].pending, match.game.boards[0].faith) == ({"stone": 2}, 2)


def test_only_an_active_leader_with_a_power_produces():
    match = position(strongbox={"gold": 1, "shield": 1}, leaders=[WHITE_GOLD], hand=[SHIELD_POWER])
    for leader in (WHITE_GOLD, SHIELD_POWER):
        assert refusal(match, do.ProduceLeader(leader, "stone")) == Reason.LEADER_CANNOT_PRODUCE


def test_asking_a_leader_for_faith_costs_nothing_and_gains_nothing():
    match = position(strongbox={"shield": 1}, leaders=[SHIELD_POWER])
    assert refusal(match, do.ProduceLeader(SHIELD_POWER, "faith")) == Reason.FAITH_CHOSEN


def test_pending_output_counts_for_a_leader_whose_activation_ends_the_production():
    match = position(strongbox={"gold": 4, "stone": 2}, slots=[[1]], hand=[STONE_DEPOT])
    match.act(0, do.ProduceBase(("stone", "stone"), "gold"))
    match.act(0, do.ActivateLeader(STONE_DEPOT))
    assert match.game.boards[0].strongbox == {"gold": 5}
    assert match.legal(0) == [do.EndTurn()]


@pytest.mark.parametrize(
    ("slots", "met"), [([[4]], False), ([[1, 17, 36]], False), ([[1, 20, 33]], True)]
)
def test_a_leader_that_asks_for_level_two_takes_no_other_level_but_a_covered_card(slots, met):
    match = position(slots=slots, hand=[SHIELD_POWER])
    assert (do.ActivateLeader(SHIELD_POWER) in match.legal(0)) == met


def test_an_active_leader_can_be_neither_activated_again_nor_discarded():
    match = position(leaders=[WHITE_GOLD])
    assert refusal(match, do.ActivateLeader(WHITE_GOLD)) == Reason.NOT_IN_HAND
    assert refusal(match, do.DiscardLeader(WHITE_GOLD)) == Reason.LEADER_IS_ACTIVE


def test_a_discarded_leader_gives_faith_and_stays_unknown_to_the_others():
    match = position(hand=[WHITE_GOLD])
    play = match.act(0, do.DiscardLeader(WHITE_GOLD))
    assert match.game.boards[0].faith == 1
    assert play.events(0)[-1] == LeaderDiscarded(0, WHITE_GOLD)
    assert play.events(1)[-1] == play.events(None)[-1] == LeaderDiscarded(0, None)


def test_only_the_tops_of_the_piles_show_unless_they_are_open():
    closed, opened = Match(Renaissance, 2), Match(Renaissance, 2, {"open_piles": True})
    assert closed.game.view(0).deal is None
    assert closed.game.view(0).grid == [pile[-1] for pile in closed.game.piles]
    assert opened.game.view(None).deal == opened.game.piles
