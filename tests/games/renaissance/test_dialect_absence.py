"""Old clients that go, and come back."""

from tests.games.renaissance.client import kinds, turn
from tests.games.renaissance.positions import (
    SHIELD_POWER,
    STONE_DEPOT,
    WHITE_GOLD,
    WHITE_SERVANT,
    furnish,
    hold,
)
from tests.support.local import eventually

REPLAY = [
    *("RECONNECTED", "STARTING_GAME_SETUP", "DECK_SETUP", "MARKET_SETUP"),
    *("LEADERCARD_SETUP", "GAME_STARTED"),
]


def gone(name):
    return "DISCONNECTED", name, name


async def leave(hall, client, seat):
    client.close()
    await eventually(lambda: seat in hall.table().match.away)


async def play_the_setup(hall, clients):
    """With nothing rigged, so that it survives a restart. Gives the clients in turn order."""
    game = hall.table().match.game
    for place, seat in enumerate(game.order):
        client, hand = clients[seat], game.hands[seat]
        await client.unread()
        await client.act("SETUP_CHOOSE_RESOURCES", resources={"GOLD": min(place, 1)})
        await client.act("SETUP_DISCARD_LEADERS", leaderCardID1=hand[0], leaderCardID2=hand[1])
    for client in clients:
        await client.unread()
    return [clients[seat] for seat in game.order]


async def test_a_waiting_players_leaving_is_told_alone_and_their_turn_is_skipped(hall):
    game, ada, bruno, _ = await hall.first_turn(3)
    await leave(hall, bruno, 1)
    assert await ada.unread() == [gone("bruno")]
    game.phase = "end"
    assert (await ada.act("END_TURN"))[-1] == turn("clara", "INITIAL")
    assert await ada.unread() == []


async def test_leaving_in_mid_turn_resolves_the_marbles_ends_the_turn_and_is_told_last(hall):
    game, ada, bruno = await hall.first_turn(2)
    furnish(game, 0, leaders=[WHITE_GOLD, WHITE_SERVANT])
    hold(game, "white", "red")
    ada.send("QUIT")
    assert await bruno.until("DISCONNECTED") == [
        ("WAREHOUSE_UPDATE", "ada", {"resourceType": "GOLD", "quantity": 1, "level": 2}),
        ("TRACK_UPDATED", "ada", {"playerPosition": 1}),
        ("CHEST_MERGED", "ada", None),
        turn("bruno", "INITIAL"),
        gone("ada"),
    ]


async def test_the_last_round_ends_without_an_absent_last_seat_which_can_still_win(hall):
    game, ada, bruno = await hall.first_turn(2)
    furnish(game, 1, faith=3)
    await leave(hall, bruno, 1)
    game.ending, game.phase = "seventh_card", "end"
    ended = (await ada.act("END_TURN"))[-1]
    assert (ended.kind, ended.payload) == ("GAME_ENDED", {"key": "bruno", "value": 1})
    ada.close()
    await eventually(
        lambda: all(r.table.header.legacy.closed for r in hall.server.runtime.tables.values())
    )
    await hall.server.settle()
    await hall.create("clara", 1)


async def test_an_absent_seats_setup_is_chosen_at_random(hall):
    clients = await hall.start(2)
    game = hall.table().match.game
    first, second = game.order
    await leave(hall, clients[second], second)
    client, hand = clients[first], game.hands[first]
    await client.act("SETUP_CHOOSE_RESOURCES", resources={})
    answer = await client.act("SETUP_DISCARD_LEADERS", leaderCardID1=hand[0], leaderCardID2=hand[1])
    assert (kinds(answer)[0], answer[1]) == ("WAREHOUSE_UPDATE", turn(client.name, "INITIAL"))
    assert len(game.hands[second]) == 2


async def test_a_returning_player_gets_the_whole_table_and_the_others_get_nothing(hall):
    game, ada, bruno = await hall.first_turn(2)
    furnish(game, 0, strongbox={"gold": 3})
    furnish(
        game, 1, {"stone": 3}, slots=[[1, 17]], leaders=[STONE_DEPOT], hand=[SHIELD_POWER], faith=9
    )
    await ada.act("BASE_PRODUCE", resource1="GOLD", resource2="GOLD", product="STONE")
    await leave(hall, bruno, 1)
    await ada.unread()
    replay = await (await hall.join("bruno")).answer()
    assert kinds(replay[:6]) == REPLAY
    assert [len(pile) for row in replay[2].payload["devDeck"] for pile in row] == [4] * 12
    assert replay[4].payload == {"leaderList": [SHIELD_POWER, STONE_DEPOT]}
    assert replay[6:] == [
        ("DEVELOP_CARD_DECK_UPDATED", "ada", {"row": 0, "column": 0}),
        ("DEVELOP_CARD_DECK_UPDATED", "ada", {"row": 1, "column": 0}),
        ("CHEST_UPDATE", "ada", {"resourceType": "GOLD", "quantity": 1}),
        ("TEMP_CHEST_UPDATE", "ada", {"resourceType": "STONE", "quantity": 1}),
        ("TRACK_UPDATED", "ada", {"playerPosition": 0}),
        ("VATICAN_REPORT", "ada", {"zone": 0, "active": False}),
        ("ACTIVATED_LEADERCARD_UPDATE", "bruno", {"cardId": STONE_DEPOT}),
        ("CARD_SLOT_UPDATE", "bruno", {"devCardID": 1, "slotNumber": 0}),
        ("CARD_SLOT_UPDATE", "bruno", {"devCardID": 17, "slotNumber": 0}),
        ("WAREHOUSE_UPDATE", "bruno", {"resourceType": "STONE", "quantity": 1, "level": 2}),
        ("WAREHOUSE_UPDATE", "bruno", {"resourceType": "STONE", "quantity": 2, "level": 3}),
        ("TRACK_UPDATED", "bruno", {"playerPosition": 9}),
        ("VATICAN_REPORT", "bruno", {"zone": 0, "active": True}),
        turn("ada", "PRODUCING"),
    ]
    assert await ada.unread() == []
    assert (await ada.act("END_TURN"))[-1] == turn("bruno", "INITIAL")


async def test_a_solo_game_waits_with_its_marbles_resolved_and_no_token_drawn(hall):
    game, ada = await hall.first_turn(1)
    hold(game, "red")
    await leave(hall, ada, 0)
    await hall.server.advance(5)
    assert (await (await hall.join("ada")).answer())[-3:] == [
        ("TRACK_UPDATED", "ada", {"playerPosition": 1}),
        ("LORENZO_TRACK_UPDATE", "ada", {"playerPosition": 0}),
        turn("ada", "FINAL"),
    ]
    assert len(game.tokens) == 7


async def test_an_absent_players_turn_ends_after_the_replay_to_whoever_returns_first(hall):
    _, ada, bruno = await hall.first_turn(2)
    await leave(hall, bruno, 1)
    await leave(hall, ada, 0)
    bruno = await hall.join("bruno")
    assert (await bruno.answer())[-1] == turn("ada", "INITIAL")
    assert (await bruno.answer())[-1] == turn("bruno", "INITIAL")


async def test_a_deserted_match_is_kept_for_the_set_time(open_hall):
    hall = await open_hall({"dialects.renaissance.keep_paused_s": 600})
    (ada,) = await hall.start(1)
    await leave(hall, ada, 0)
    await hall.server.advance(599)
    assert await (await hall.connect()).ask("CREATE_MATCH", "m1") == "MATCH_ALREADY_EXISTS"
    await hall.server.advance(30)
    assert await (await hall.connect()).ask("JOIN_MATCH", "m1") == "CANNOT_JOIN_MATCH"


async def test_a_match_goes_on_after_a_restart_that_caught_a_player_with_marbles(hall):
    first, second = await play_the_setup(hall, await hall.start(2))
    await first.act("SHOP_MARKET", inRow=True, index=0)
    await hall.server.restart(down_s=60)
    assert kinds([await first.receive()]) == ["SERVER_DOWN"]
    second = await hall.join(second.name)
    assert (await second.answer())[-1] == turn(first.name, "SHOPPING")
    first = await hall.join(first.name)
    replay = await first.answer()
    assert (kinds(replay[:6]), replay[-1]) == (REPLAY, turn(first.name, "FINAL"))
    assert (await second.unread())[-1] == turn(first.name, "FINAL")
    assert (await first.act("END_TURN"))[-1] == turn(second.name, "INITIAL")


async def test_a_seat_that_does_not_return_after_a_restart_is_skipped_after_the_grace(open_hall):
    hall = await open_hall({"dialects.renaissance.silence_s": 0, "tables.grace_s": 30})
    first, second = await play_the_setup(hall, await hall.start(2))
    await hall.server.restart()
    second = await hall.join(second.name)
    await second.answer()
    await hall.server.advance(29)
    assert await second.unread() == []
    await hall.server.advance(2)
    assert (await second.unread())[-2:] == [turn(second.name, "INITIAL"), gone(first.name)]


async def test_an_old_client_whose_clock_runs_out_has_its_turn_skipped(open_hall):
    hall = await open_hall({"dialects.renaissance.silence_s": 0})
    zoe = await hall.server.player("Zoe")
    table = await hall.server.table("renaissance", [None], zoe, legacy=True, clock={"move_s": 30})
    ada = await hall.join("ada", (await hall.server.get(f"/api/tables/{table}", zoe))["join_code"])
    await ada.until("GAME_STARTED")
    await hall.server.advance(31)
    assert await ada.unread() == [turn("ada", "INITIAL")]
