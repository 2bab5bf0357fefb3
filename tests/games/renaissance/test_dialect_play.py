"""The old client's actions, their updates and their errors."""

from tests.games.renaissance.client import kinds, turn
from tests.games.renaissance.positions import (
    FULL,
    SHIELD_POWER,
    STONE_DEPOT,
    WHITE_GOLD,
    WHITE_SERVANT,
    furnish,
    hold,
    leave_only,
    offer,
)

MERGED = ("CHEST_MERGED", "ada", None)


def shelf(level, kind, count):
    return "WAREHOUSE_UPDATE", "ada", {"resourceType": kind, "quantity": count, "level": level}


def chest(kind, count, message="CHEST_UPDATE"):
    return message, "ada", {"resourceType": kind, "quantity": count}


def pending(kind, count):
    return chest(kind, count, "TEMP_CHEST_UPDATE")


def track(space, owner="ada", message="TRACK_UPDATED"):
    return message, owner, {"playerPosition": space}


async def test_the_setup_is_checked_in_the_protocols_order(hall):
    clients = await hall.start(2)
    game = hall.table().match.game
    first, second = (clients[seat] for seat in game.order)
    choose = "SETUP_CHOOSE_RESOURCES"
    assert await second.refused(choose, resources={"WOOD": 1}) == "INVALID_ACTION"
    assert await second.refused(choose, resources={"GOLD": -1}) == "WRONG_PLAYER"
    await first.act(choose, resources={})
    assert await first.refused(choose, resources={"GOLD": -1}) == "WRONG_ACTION"
    one, other, *_ = game.hands[game.turn]
    discard = "SETUP_DISCARD_LEADERS"
    assert (
        await first.refused(discard, leaderCardID1=one, leaderCardID2=one) == "INVALID_LEADERCARD"
    )
    answer = await first.act(discard, leaderCardID1=one, leaderCardID2=other)
    assert answer == [turn(second.name, "SETUP_CHOOSING_RESOURCES")]
    await second.unread()
    assert await second.refused(choose, resources={"GOLD": 2, "STONE": -1}) == "NEGATIVE_QUANTITY"
    assert await second.refused(choose, resources={"GOLD": 10**12}) == "WRONG_RESOURCES_NUMBER"
    assert await second.refused(choose, resources={"FAITH": 1}) == "ABUSE_OF_FAITH"
    stored, _ = await second.act(choose, resources={"STONE": 1, "GOLD": 0})
    assert stored.payload == {"resourceType": "STONE", "quantity": 1, "level": 2}


async def test_each_refusal_has_its_error_name_and_only_the_sender_hears_it(hall):
    game, ada, bruno = await hall.first_turn(2)
    furnish(
        game, 0, strongbox={"shield": 2}, slots=[[2]], leaders=[WHITE_GOLD], hand=[SHIELD_POWER, 3]
    )
    offer(game, 1)
    await ada.act("DISCARD_LEADER", leaderCardID=3)
    await bruno.answer()
    green = {"row": 0, "column": 0}
    stones = {"resource1": "STONE", "resource2": "STONE"}
    before = game.copy()
    for tag, fields, error in [
        ("END_TURN", {}, "WRONG_ACTION"),
        ("SHOP_MARKET", {"inRow": True}, "INVALID_ACTION"),
        ("SHOP_MARKET", {"inRow": True, "index": 3}, "INVALID_ROW_OR_COLUMN"),
        ("SHOP_MARKET", {"inRow": False, "index": -1}, "INVALID_ROW_OR_COLUMN"),
        ("BUY_CARD", {"row": 0, "column": -1, "cardSlotIndex": 1}, "INVALID_DEVELOP_CARD"),
        ("BUY_CARD", {"row": 3, "column": 0, "cardSlotIndex": 1}, "INVALID_DEVELOP_CARD"),
        ("BUY_CARD", {"row": 2, "column": 0, "cardSlotIndex": 1}, "NOT_BUYABLE"),
        ("BUY_CARD", green | {"cardSlotIndex": 0}, "INVALID_CARD_PLACEMENT"),
        ("PRODUCE", {"cardIndex": 9}, "INVALID_CARD_PLACEMENT"),
        ("PRODUCE", {"cardIndex": 0}, "NOT_ACTIVATABLE_PRODUCTION"),
        ("PRODUCE", {"cardIndex": 1}, "NOT_ACTIVATABLE_PRODUCTION"),
        ("BASE_PRODUCE", stones | {"product": None}, "INVALID_ACTION"),
        ("BASE_PRODUCE", stones | {"product": "FAITH"}, "ABUSE_OF_FAITH"),
        ("BASE_PRODUCE", stones | {"product": "GOLD"}, "NOT_ENOUGH_RESOURCES"),
        ("LEADER_PRODUCE", {"leaderId": 16, "product": "GOLD"}, "INVALID_LEADERCARD"),
        (
            "LEADER_PRODUCE",
            {"leaderId": WHITE_GOLD, "product": "GOLD"},
            "NOT_ACTIVATABLE_PRODUCTION",
        ),
        ("ACTIVATE_LEADER", {"leaderCardID": WHITE_GOLD}, "INVALID_LEADERCARD"),
        ("ACTIVATE_LEADER", {"leaderCardID": SHIELD_POWER}, "NOT_ENOUGH_RESOURCES"),
        ("DISCARD_LEADER", {"leaderCardID": WHITE_GOLD}, "CANNOT_DISCARD_ACTIVE_LEADER"),
    ]:
        assert await ada.act(tag, **fields) == [("ERROR", "ada", error)], (tag, fields)
    assert await ada.ask("ACTION", None) == await ada.ask("ACTION", "null") == "INVALID_ACTION"
    assert (game, await bruno.unread()) == (before, [])


async def test_the_connection_and_not_the_inner_name_decides_who_acts(hall):
    game, _, bruno = await hall.first_turn(2)
    for leader in (game.hands[0][0], 16):
        error = await bruno.refused("DISCARD_LEADER", leaderCardID=leader, username="ada")
        assert error == "WRONG_PLAYER"


async def test_a_shelf_swap_is_one_update_and_a_discard_moves_the_others(hall):
    game, ada, bruno = await hall.first_turn(2)
    furnish(game, 0, stored={"gold": 1, "servant": 1, "shield": 1})
    furnish(game, 1, faith=7)
    game.market.tray[1] = ["white", "grey", "yellow", "red"]
    taken = ("MARKET_UPDATED", "ada", {"isRow": True, "index": 1})
    shopping = turn("ada", "SHOPPING")
    assert await ada.act("SHOP_MARKET", inRow=True, index=1) == [taken, shopping]
    assert await bruno.answer() == [taken, shopping]
    assert await ada.refused("INSERT_MARBLE", marbleIndex=4) == "MARBLE_NOT_EXIST"
    assert await ada.act("INSERT_MARBLE", marbleIndex=2) == [shelf(1, "GOLD", 2), shopping]
    assert await ada.act("INSERT_MARBLE", marbleIndex=0) == [shopping]
    assert await ada.act("INSERT_MARBLE", marbleIndex=0) == [
        track(8, "bruno"),
        ("VATICAN_REPORT", "ada", {"zone": 0, "active": False}),
        ("VATICAN_REPORT", "bruno", {"zone": 0, "active": True}),
        shopping,
    ]
    assert await ada.act("INSERT_MARBLE", marbleIndex=0) == [track(1), turn("ada", "FINAL")]
    assert await ada.act("END_TURN") == [MERGED, turn("bruno", "INITIAL")]


async def test_a_white_marble_with_two_leaders_asks_for_a_leaders_id(hall):
    game, ada = await hall.first_turn(1)
    furnish(game, 0, leaders=[WHITE_SERVANT, WHITE_GOLD])
    hold(game, "white")
    assert await ada.act("INSERT_MARBLE", marbleIndex=0) == [turn("ada", "SHOPPING_LEADER")]
    assert await ada.refused("CHOOSE_WHITE_LEADER", leaderIndex=0) == "INVALID_LEADERCARD"
    answer = await ada.act("CHOOSE_WHITE_LEADER", leaderIndex=WHITE_GOLD)
    assert answer == [shelf(2, "GOLD", 1), turn("ada", "FINAL")]


async def test_a_purchase_tells_the_payment_the_slot_and_the_pile(hall):
    game, ada = await hall.first_turn(1)
    furnish(
        game, 0, stored={"stone": 3}, strongbox={"stone": 5}, leaders=[STONE_DEPOT], slots=[[1]]
    )
    offer(game, 20)
    assert await ada.act("BUY_CARD", row=1, column=2, cardSlotIndex=0) == [
        shelf(2, "STONE", 0),
        shelf(3, "STONE", 0),
        chest("STONE", 4),
        ("CARD_SLOT_UPDATE", "ada", {"devCardID": 20, "slotNumber": 0}),
        ("DEVELOP_CARD_DECK_UPDATED", "ada", {"row": 1, "column": 2}),
        turn("ada", "FINAL"),
    ]


async def test_production_repeats_a_pending_count_that_the_client_would_forget(hall):
    game, ada = await hall.first_turn(1)
    furnish(game, 0, strongbox={"stone": 3, "shield": 1}, leaders=[SHIELD_POWER], slots=[[1, 17]])
    producing = turn("ada", "PRODUCING")
    answer = await ada.act("LEADER_PRODUCE", leaderId=SHIELD_POWER, product="STONE")
    assert answer == [chest("SHIELD", 0), track(1), pending("STONE", 1), producing]
    answer = await ada.act("PRODUCE", cardIndex=0)
    assert answer == [chest("STONE", 2), pending("STONE", 1), track(2), track(3), producing]
    assert await ada.refused("PRODUCE", cardIndex=0) == "ALREADY_PRODUCED"
    answer = await ada.act("BASE_PRODUCE", resource1="STONE", resource2="STONE", product="STONE")
    assert answer[-2:] == [pending("STONE", 2), producing]


async def test_activating_a_depot_tells_of_the_shelf_before_the_depot(hall):
    game, ada = await hall.first_turn(1)
    furnish(game, 0, stored={"stone": 3}, strongbox={"gold": 5}, hand=[STONE_DEPOT])
    assert await ada.act("ACTIVATE_LEADER", leaderCardID=STONE_DEPOT) == [
        ("ACTIVATED_LEADERCARD_UPDATE", "ada", {"cardId": STONE_DEPOT}),
        shelf(0, "STONE", 1),
        shelf(3, "STONE", 2),
        turn("ada", "INITIAL"),
    ]


async def test_the_others_get_minus_one_for_a_discarded_leader(hall):
    game, ada, bruno = await hall.first_turn(2)
    furnish(game, 0, hand=[WHITE_GOLD])
    own = await ada.act("DISCARD_LEADER", leaderCardID=WHITE_GOLD)
    for heard, card_id in ((own, WHITE_GOLD), (await bruno.answer(), -1)):
        discarded = ("DISCARDED_LEADERCARD", "ada", {"cardId": card_id})
        assert heard == [MERGED, track(1), discarded, turn("ada", "INITIAL")]


async def test_lorenzos_moves_are_told_and_his_win_names_nobody(hall):
    game, ada = await hall.first_turn(1)
    furnish(game, 0, stored=FULL)
    hold(game, "grey")
    moved, _ = await ada.act("INSERT_MARBLE", marbleIndex=0)
    assert moved == track(1, message="LORENZO_TRACK_UPDATE")
    game.tokens.append("shuffle")
    told = ["CHEST_MERGED", "LORENZO_TRACK_UPDATE", "LORENZO_SHUFFLE_UPDATE", "NEXT_TURN_STATE"]
    assert kinds(await ada.act("END_TURN")) == told
    leave_only(game, 19, 35)
    game.phase, game.tokens = "end", ["blue"]
    assert await ada.act("END_TURN") == [
        MERGED,
        ("LORENZO_DECK_UPDATE", "ada", {"row": 1, "column": 1}),
        ("LORENZO_DECK_UPDATE", "ada", {"row": 2, "column": 1}),
        ("GAME_ENDED", "ada", {"key": "", "value": 1}),
    ]
    assert await ada.refused("END_TURN") == "WRONG_ACTION"


async def test_a_shared_win_names_the_earliest_in_turn_order(hall):
    game, ada, _ = await hall.first_turn(2)
    game.order, game.ending, game.phase = [1, 0], "faith", "end"
    assert (await ada.act("END_TURN"))[-1] == ("GAME_ENDED", "ada", {"key": "bruno", "value": 0})
