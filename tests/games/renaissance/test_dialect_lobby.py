"""The old client's connection and lobby."""

import pytest

from tests.games.renaissance.client import Message, kinds, turn
from tests.support.local import eventually

SETUP = ["STARTING_GAME_SETUP", "DECK_SETUP", "MARKET_SETUP", "LEADERCARD_SETUP", "GAME_STARTED"]
MALFORMED = Message("ERROR", None, "MALFORMED_MESSAGE")


async def test_players_are_told_of_arrivals_and_then_of_the_deal(hall):
    ada = await hall.create("ada", 3)
    bruno = await hall.join("bruno")
    assert await bruno.receive() == ("YOU_JOINED", "bruno", "1")
    assert await ada.receive() == ("OTHER_USER_JOINED", "ada", "1")
    await hall.join("clara")
    joined, *setup, faith = await ada.until("TRACK_UPDATED")
    game = hall.table().match.game
    order = [["ada", "bruno", "clara"][seat] for seat in game.order]
    assert (joined, kinds(setup)) == (("OTHER_USER_JOINED", "ada", "0"), SETUP)
    assert setup[1].payload["devDeck"] == [game.piles[:4], game.piles[4:8], game.piles[8:]]
    assert setup[3] == ("LEADERCARD_SETUP", "ada", {"leaderList": game.hands[0]})
    assert setup[4].payload == order
    assert faith == ("TRACK_UPDATED", order[2], {"playerPosition": 1})
    assert await ada.unread() == []


async def test_an_action_sent_before_the_game_is_even_announced_is_accepted(hall):
    ada = await hall.connect()
    ada.send("CREATE_MATCH", "m1")
    ada.send("NUMBER_OF_PLAYERS", "1")
    *_, started, answer = await ada.act("SETUP_CHOOSE_RESOURCES", resources={})
    assert (started.kind, answer) == ("GAME_STARTED", turn("ada", "SETUP_DISCARDING_LEADERS"))


async def test_a_refused_connection_may_try_again(hall):
    ada, bruno = await hall.connect("ada"), await hall.connect("bruno")
    assert await bruno.ask("JOIN_MATCH", "m1") == "CANNOT_JOIN_MATCH"
    assert await bruno.refused("END_TURN") == "WRONG_ACTION"
    ada.send("CREATE_MATCH", "m1")
    await ada.until("NUMBER_OF_PLAYERS")
    assert await bruno.ask("CREATE_MATCH", "m1") == "MATCH_ALREADY_EXISTS"
    assert await bruno.ask("JOIN_MATCH", "m1") == "WAIT_FOR_LOBBY_CREATION"
    for size in ("two", "0", "5", None):
        assert await ada.ask("NUMBER_OF_PLAYERS", size) == "INVALID_NUMBER_OF_PLAYERS"
    assert await ada.ask("NUMBER_OF_PLAYERS", "2") == "LOBBY_CREATED"
    for name in ("ada", "", None, "a\nb", "x" * 65, 7):
        assert await bruno.ask("JOIN_MATCH", "m1", username=name) == "INVALID_LOGIN_USERNAME"
    assert await bruno.ask("JOIN_MATCH", "m1", username="Ada") == "LOGIN_SUCCESSFUL"


async def test_an_empty_name_creates_no_match(hall):
    ada = await hall.connect()
    assert await ada.ask("CREATE_MATCH", "m1", username="") == "INVALID_LOGIN_USERNAME"
    assert await ada.ask("CREATE_MATCH", "m1") == "LOGIN_SUCCESSFUL"


async def test_an_accounts_name_is_refused_unless_its_seat_is_older_than_the_account(hall):
    (ada,) = await hall.start(1)
    await hall.create("bruno", 2, "m2")
    account = {"name": "ada", "password": "correct horse"}
    await hall.server.post("/api/accounts", account, await hall.server.player("ada"))
    stranger = await hall.connect("ada")
    assert await stranger.ask("CREATE_MATCH", "m3") == "INVALID_LOGIN_USERNAME"
    assert await stranger.ask("JOIN_MATCH", "m2") == "INVALID_LOGIN_USERNAME"
    ada.close()
    await eventually(lambda: hall.table().match.away)
    assert await stranger.ask("JOIN_MATCH", "m1") == "LOGIN_SUCCESSFUL"


async def test_leaving_a_lobby_frees_the_seat_and_an_empty_lobby_frees_its_id(hall):
    ada = await hall.create("ada", 3)
    bruno = await hall.join("bruno")
    await bruno.receive()
    ada.send("QUIT")
    assert await bruno.receive() == ("DISCONNECTED", "ada", "ada")
    bruno.close()
    await eventually(lambda: not hall.server.runtime.tables)
    await hall.server.settle()
    await hall.create("clara", 2)


async def test_a_stranger_is_turned_away_from_a_running_game_and_so_is_a_present_name(hall):
    await hall.start(1)
    for name in ("eve", "ada"):
        late = await hall.connect(name)
        assert await late.ask("JOIN_MATCH", "m1") == "GAME_ALREADY_STARTED"
        assert await late.receive() is None


async def test_what_is_not_awaited_is_ignored(hall):
    game, ada = await hall.first_turn(1)
    before = game.copy()
    for kind, payload in (("NUMBER_OF_PLAYERS", "1"), ("CREATE_MATCH", "m2"), ("CHEAT", None)):
        ada.send(kind, payload)
    ada.send("GAME_ENDED")
    ada.send("ACTION", "{type:SHOP_MARKET,inRow:true,index:0}", username="bruno")
    assert await ada.unread() == []
    assert hall.table().match.game == before


async def test_matches_do_not_hear_each_other(hall):
    (_, first), (_, second) = await hall.first_turn(1, "m1"), await hall.first_turn(1, "m2")
    assert (await first.act("SHOP_MARKET", inRow=True, index=0))[-1] == turn("ada", "SHOPPING")
    assert await second.unread() == []


async def test_only_a_second_bad_line_in_a_row_closes_the_connection(hall):
    (ada,) = await hall.start(1)
    assert await ada.ask("ACTION", "{type:FLY}") == "MALFORMED_MESSAGE"
    ada.writer.write(b'{"username":"ada","messageType":"PING"}\r\n')
    assert await ada.ask("ACTION", {"type": "END_TURN"}) == "MALFORMED_MESSAGE"
    ada.writer.write(b"\n")
    assert [await ada.receive(), await ada.receive()] == [MALFORMED, None]


async def test_hostile_lines_earn_an_error_and_disturb_nobody(hall):
    _, ada = await hall.first_turn(1)
    lines = [b"{u}", b'{"messageType":"PI', b"\x00\x01\x02", b"[" * 10_000, b"x" * 100_000]
    lines += [b'{"username":%s}' % bad for bad in (b'"\\ud800"', b"1e999", b'"\xff\xfe"')]
    for line in lines:
        eve = await hall.connect()
        eve.writer.write(line + b"\n")
        assert await eve.receive() in (MALFORMED, None), line[:20]
    halfway = await hall.connect()
    halfway.writer.write(b'{"messageType":')
    halfway.writer.write_eof()
    assert await halfway.receive() is None
    assert (await ada.act("SHOP_MARKET", inRow=True, index=0))[-1] == turn("ada", "SHOPPING")


async def test_the_server_pings_every_two_seconds_and_drops_a_client_silent_for_six(hall):
    ada = await hall.connect()
    await ada.unread()
    assert ada.pings == 1
    await hall.server.advance(5.9)
    await ada.unread()
    assert ada.pings == 3
    await hall.server.advance(6.1)
    assert await ada.receive() is None


async def test_the_published_dialect_keeps_the_documents_spelling(open_hall):
    hall = await open_hall({"dialects.renaissance.dialect": "published"})
    ada = await hall.connect()
    ada.send("CREATE_MATCH", "m1")
    ada.send("NUMBER_OF_PLAYERS", "1")
    greeting = ["LOGIN_SUCCESFUL", "NUMBER_OF_PLAYERS", "LOBBY_CREATED", *SETUP[1:]]
    assert kinds(await ada.until("GAME_STARTED")) == greeting


async def test_an_old_clients_table_is_in_the_lobby_and_a_newcomers_name_is_made_safe(hall):
    ada = await hall.create("Zoe", 2)
    (table,) = (await hall.server.get("/api/tables?status=waiting"))["tables"]
    assert (table["options"], table["join_code"]) == ({"open_piles": True}, None)
    assert "piles" in table["notice"]
    await hall.server.post(
        f"/api/tables/{table['id']}/seats", {}, await hall.server.player("Zoë 李")
    )
    assert sorted((await ada.until("GAME_STARTED"))[-1].payload) == ["Zoe", "Zoe2"]


@pytest.fixture
async def beside_a_browser(hall):
    zoe = await hall.server.player("Zoe")
    table = await hall.server.table("renaissance", [zoe, None], legacy=True)
    code = (await hall.server.get(f"/api/tables/{table}", zoe))["join_code"]
    ada = await hall.join("ada", code)
    await ada.until("GAME_STARTED")
    return zoe, table, code, ada


async def test_an_old_client_cannot_take_the_seat_of_a_token_that_is_away(hall, beside_a_browser):
    _, _, code, _ = beside_a_browser
    assert await (await hall.connect("Zoe")).ask("JOIN_MATCH", code) == "GAME_ALREADY_STARTED"


async def test_a_resignation_reaches_an_old_client_as_the_end_of_the_game(hall, beside_a_browser):
    zoe, table, _, ada = beside_a_browser
    await hall.server.post(f"/api/tables/{table}/resign", {}, zoe)
    assert (await ada.answer())[-1].payload == {"key": "ada", "value": 0}


async def test_a_browser_opponent_is_not_told_the_match_id(hall):
    ada = await hall.create("ada", 2, "hunter2")
    (table,) = (await hall.server.get("/api/tables?status=waiting"))["tables"]
    zoe = await hall.server.player("Zoe")
    await hall.server.post(f"/api/tables/{table['id']}/seats", {}, zoe)
    await ada.until("GAME_STARTED")
    socket = await hall.server.connect(table["id"], zoe)
    told = [
        await hall.server.get(path, zoe) for path in ("/api/tables", f"/api/tables/{table['id']}")
    ]
    assert "hunter2" not in str([socket.state, told])


@pytest.mark.parametrize("restart", [False, True])
async def test_the_creator_cannot_take_a_dropped_clients_seat_with_the_code(
    hall, beside_a_browser, other_address, restart
):
    zoe, table, code, ada = beside_a_browser
    ada.close()
    await eventually(lambda: hall.table(code).match.away)
    if restart:
        await hall.server.restart()
    assert "127.0.0.1" not in str(await hall.server.get(f"/api/tables/{table}", zoe))
    impostor = await hall.connect("ada", other_address)
    assert await impostor.ask("JOIN_MATCH", code) == "GAME_ALREADY_STARTED"
    assert await impostor.receive() is None
    assert (await (await hall.join("ada", code)).receive()).kind == "RECONNECTED"
