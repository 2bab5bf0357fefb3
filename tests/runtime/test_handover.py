"""Whoever takes a seat sees its hand."""

import pytest

from tests.support.local import eventually
from tests.support.playing import CARDS, news, party, refusal


async def leave(game, seat, for_s=0):
    await game.sockets[seat].close()

    async def is_offline():
        return not (await game.info())["seats"][seat]["connected"]

    await eventually(is_offline)
    await game.server.advance(for_s)


async def claim(game, code, name="Cem"):
    player = await game.server.player(name)
    await game.server.post(f"{game.path}/claim", code, player)
    return player


@pytest.fixture
async def server(local):
    return await local({"tables.handover_after_s": 600}, CARDS)


@pytest.mark.parametrize("gone_s", [0, 3600])
async def test_a_creator_cannot_take_the_seat_of_an_opponent_who_has_just_dropped(local, gone_s):
    game = await party(await local({}, CARDS))
    await leave(game, 1, gone_s)
    assert await refusal(game.do(0, "handover", {"seat": 1})) == (409, "conflict")


async def test_a_seat_is_given_away_only_when_all_the_others_agree_and_all_see_to_whom(server):
    game = await party(server, 3)
    await leave(game, 2, 631)
    code = await game.do(0, "handover", {"seat": 2})
    assert (await game.info())["seats"][2]["offer_awaits"] == [1]
    assert await refusal(claim(game, code)) == (409, "conflict")
    await game.do(0, "consent", {"seat": 2})
    stranger = server.post(f"{game.path}/consent", {"seat": 2}, await server.player())
    assert await refusal(stranger) == (403, "forbidden")
    assert await refusal(claim(game, code)) == (409, "conflict")
    await server.restart()
    watcher = await game.reconnect(1)
    await game.do(1, "consent", {"seat": 2})
    await claim(game, code)
    tables = [message["table"] for message in await news(watcher) if "table" in message]
    assert tables[-1]["seats"][2]["name"] == "Cem"


@pytest.mark.parametrize("how", ["refusal", "return"])
async def test_a_refusal_or_the_players_return_voids_the_code(server, how):
    game = await party(server, 3)
    await leave(game, 2, 631)
    code = await game.do(0, "handover", {"seat": 2})
    await game.do(1, "consent", {"seat": 2, "agree": how != "refusal"})
    if how == "return":
        await game.reconnect(2)
    assert await refusal(claim(game, code)) == (404, "not_found")


async def test_being_away_for_a_turn_of_a_slow_clock_is_no_long_absence(server):
    game = await party(server, clock={"move_s": 3000})
    await leave(game, 1, 2000)
    assert await refusal(game.do(0, "handover", {"seat": 1})) == (409, "conflict")


@pytest.mark.parametrize("seat", [0, 1])
async def test_a_player_moves_their_own_seat_at_once_and_a_creator_stays_one(server, seat):
    game = await party(server)
    hand = game.sockets[seat].state["view"]["hand"]
    code = await game.do(seat, "handover", {"seat": seat})
    await game.reconnect(seat)
    state = (await server.connect(game.table, await claim(game, code))).state
    assert (state["view"]["hand"], state["table"]["yours"]) == (hand, seat == 0)
    await news(game.sockets[seat])
    assert game.sockets[seat].state["view"]["hand"] is None


@pytest.mark.parametrize("game_ends", [False, True])
async def test_a_code_for_ones_own_seat_runs_out(server, game_ends):
    game = await party(server)
    code = await game.do(1, "handover", {"seat": 1})
    if game_ends:
        await game.do(0, "resign")
    await server.advance(15 * 60)
    assert await refusal(claim(game, code)) == (404, "not_found")


async def test_no_rated_seat_is_passed_on_and_no_stranger_asks_for_one(server):
    rated, game = await party(server, rated=True), await party(server)
    assert await refusal(rated.do(1, "handover", {"seat": 1})) == (403, "forbidden")
    await leave(game, 1, 631)
    stranger = server.post(f"{game.path}/handover", {"seat": 1}, await server.player())
    assert await refusal(stranger) == (403, "forbidden")
