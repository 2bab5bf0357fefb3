"""Old clients at one table with native players and bots."""

from contextlib import asynccontextmanager

import aiohttp
import pytest

from tests.games.brawl.old_client import OldClient, new_game, running, socket
from tests.support.server import Refused


async def waiting_old_client(server):
    old = await socket(server, await new_game(server))
    await old.join(0, "joined character_chosen", deck="gina")
    [table] = (await server.get("/api/tables?game=brawl&status=waiting"))["tables"]
    return old, table


async def against_ada(server):
    """Ada has made a legacy table, sat down in seat 0 and been joined by an old client."""
    ada = await server.player()
    table = await server.table("brawl", [ada, None], legacy=True, options={"countdown_s": 5})
    native = await server.connect(table, ada)
    old = await socket(server, native.state["table"]["join_code"])
    assert await old.error("join", playerType="player1") == "join_failed"
    await old.join(1)
    return old, native, lambda what: server.post(f"/api/tables/{table}/{what}", {}, ada)


async def deal(old, native):
    await old.ask("choose_character", "character_chosen", character="rent")
    await native.act({"type": "choose", "character": "tess"})
    await old.expect("started")


async def test_the_lobby_lists_a_waiting_old_client_and_a_native_player_takes_it_on(server):
    old, table = await waiting_old_client(server)
    assert table["seats"][0]["old_client"] and table["join_code"] is None
    ada = await server.player()
    await server.post(f"/api/tables/{table['id']}/seats", {}, ada)
    native = await server.connect(table["id"], ada)
    await native.act({"type": "choose", "character": "tess"})
    started = await old.expect("started")
    assert (started["player1Deck"], started["player2Deck"]) == ("gina", "tess")
    await native.act({"type": "draw"})
    assert (await old.expect("game_state"))["gameState"]["p2"]["hand"]


async def test_a_bot_takes_the_free_seat_and_moves_at_its_own_pace(server):
    old, table = await waiting_old_client(server)
    await server.post(f"/api/tables/{table['id']}/seats", {"bot": "rookie"}, await server.player())
    await server.advance(1.4)
    assert await old.heard() == []
    await server.advance(0.2)
    await old.expect("started")
    await server.advance(1.6)
    assert (await old.expect("game_state"))["gameState"]["p2"]["hand"]


async def test_a_native_players_seat_is_never_free_to_an_old_client(server):
    old, native, _ = await against_ada(server)
    await deal(old, native)
    await native.close()
    while not await old.heard():
        await server.advance(10)
    stranger = await socket(server, old.game)
    assert (await stranger.ask("connect", "connected"))["player1"] is False
    assert await stranger.error("join", playerType="player1") == "join_failed"


@asynccontextmanager
async def client_at(address, server, game):
    connector = aiohttp.TCPConnector(local_addr=(address, 0))
    async with aiohttp.ClientSession(connector=connector) as http:
        yield OldClient(await http.ws_connect(f"{server.url}/play"), game)


async def test_a_browser_that_takes_a_free_seat_is_not_told_the_game_id(server):
    old, table = await waiting_old_client(server)
    ada = await server.player()
    await server.post(f"/api/tables/{table['id']}/seats", {}, ada)
    native = await server.connect(table["id"], ada)
    assert str(old.game) not in str([native.state, await server.get("/api/tables", ada)])


async def test_the_creator_cannot_take_a_dropped_clients_seat_with_the_code(server, other_address):
    old, native, _ = await against_ada(server)
    await deal(old, native)
    await old.close()
    async with client_at(other_address, server, old.game) as impostor:
        await impostor.until_free(1)
        assert await impostor.error("join", playerType="player2") == "join_failed"
    await (await socket(server, old.game)).join(1, "joined started resume")


async def test_the_id_is_the_only_key_to_a_game_that_an_old_client_made(server, other_address):
    first, second = await running(server)
    await second.close()
    await first.expect("pause")
    async with client_at(other_address, server, first.game) as friend:
        await friend.join(1, "joined started resume")


async def test_a_resignation_is_a_forfeit_and_a_rematch_follows(server):
    old, native, ada_asks = await against_ada(server)
    await deal(old, native)
    await ada_asks("resign")
    result = await old.expect("game_over")
    assert result == {"winner": "p2", "score": {"p1": 0, "p2": 0}, "reason": "forfeit"}
    await old.send("rematch")
    await ada_asks("rematch")
    await old.expect("started")


async def test_a_character_chosen_during_the_creators_pause_counts_when_it_ends(server):
    old, native, ada_asks = await against_ada(server)
    await native.act({"type": "choose", "character": "tess"})
    await ada_asks("pause")
    await old.ask("choose_character", "character_chosen", character="rent")
    await ada_asks("resume")
    assert (await old.expect("started"))["player2Deck"] == "rent"


async def test_a_table_that_its_creator_aborts_before_the_deal_has_no_winner(server):
    old, _, ada_asks = await against_ada(server)
    await ada_asks("abort")
    assert (await old.expect("game_over"))["winner"] == "no_winner"


async def test_an_old_client_is_told_when_its_waiting_table_is_deleted(server):
    ada = await server.player()
    table = await server.post("/api/tables", {"game": "brawl", "players": 2, "legacy": True}, ada)
    old = await socket(server, table["join_code"])
    await old.join(0)
    await server.post(f"/api/tables/{table['id']}/abort", {}, ada)
    assert (await old.expect("error"))["errorType"] == "game_not_found"
    with pytest.raises(Refused):
        await server.get(f"/api/tables/{table['id']}")


async def test_an_old_client_keeps_the_side_that_it_chose_and_is_told_of_its_removal(server):
    ada = await server.player()
    table = await server.table("brawl", [None, None], ada, legacy=True)
    old = await socket(server, (await server.get(f"/api/tables/{table}", ada))["join_code"])
    await old.join(0)
    with pytest.raises(Refused, match="another seat"):
        await server.post(f"/api/tables/{table}/arrange", {"order": [1, 0]}, ada)
    await server.post(f"/api/tables/{table}/remove", {"seat": 0}, ada)
    assert "closed" in str(await old.expect("error"))
