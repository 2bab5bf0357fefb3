import aiohttp
import pytest

from tavola import Emote
from tests.support.playing import CARDS, LAY, emotes, news, party

KIND = "kettle:types/user_ui"


def m(arrow, held, hover):
    return {"arrow_origin": arrow, "held_card": held, "hover_card": hover}


async def trio(server, options=None, **table):
    """Seat 1 sends."""
    game = await party(server, 3, {"at_once": True, **(options or {})}, **table)
    for socket in reversed(game.sockets):
        await news(socket)
    return game


async def send(game, **body):
    """What the sender got back."""
    await game.sockets[1].send(type=KIND, user_ui={"playerID": 1, **body})
    return await news(game.sockets[1])


async def pointing(socket):
    return [x["user_ui"]["mouse_info"] for x in await news(socket) if "mouse_info" in str(x)]


def test_there_are_34_emotes_and_players_may_send_eight():
    assert [emote.value for emote in Emote] == list(range(34))
    assert [emote for emote in Emote if emote.from_player] == [1, 2, 3, 4, 5, 6, 13, 33]


async def test_an_emote_reaches_the_others_unchanged_and_takes_no_entry(server):
    game = await trio(server)
    watcher = await server.connect(game.table)
    assert await send(game, emote=33) == []
    frame = {"type": KIND, "user_ui": {"playerID": 1, "emote": 33}}
    assert await news(game.sockets[0]) == await news(watcher) == [frame]
    assert (await game.info())["seq"] == 1


async def test_invalid_presence_earns_its_sender_an_error_and_nothing_else(server):
    game = await trio(server)
    bodies = [
        {"playerID": 2, "emote": 1},
        {"emote": 1},
        {"playerID": "kettle:games/7/players/1", "emote": 1},
        {"playerID": 1},
        {"playerID": 1, "emote": 1, "mouse_info": m(-1, -1, -1)},
        {"playerID": 1, "emote": 1, "more": 1},
        *({"playerID": 1, "emote": e} for e in (0, 34, -1, True, 2.0, "2", "Wow", None, 7, 17)),
        {"playerID": 1, "mouse_info": {"held_card": 1, "hover_card": 1}},
        *({"playerID": 1, "mouse_info": m(-1, -1, bad)} for bad in (None, -2, "17")),
    ]
    messages = [{"user_ui": body} for body in bodies] + [{"data": {"playerID": 1, "emote": 1}}]
    for message in messages:
        await game.sockets[1].send(type=KIND, **message)
        assert [answer["code"] for answer in await news(game.sockets[1])] == ["bad_request"], (
            message
        )
    assert await news(game.sockets[0]) == []
    assert (await game.info())["status"] == "playing"


async def test_a_frame_over_a_kibibyte_is_invalid(server):
    game = await trio(server)
    padded = '{"type":"kettle:types/user_ui","user_ui":{"playerID":1,"emote":1}}' + " " * 1024
    await game.sockets[1].ws.send_str(padded)
    assert "1024 bytes" in (await game.sockets[1].next("error"))["message"]
    assert await news(game.sockets[0]) == []


async def test_a_spectator_sends_none(server):
    game = await trio(server)
    watcher = await server.connect(game.table)
    await watcher.send(type=KIND, user_ui={"playerID": 1, "emote": 1})
    assert (await watcher.receive())["code"] == "bad_request"


async def test_each_recipient_gets_its_own_id_for_a_face_up_card(server):
    game = await trio(server)
    await send(game, mouse_info=m(-1, -1, 17))
    assert await pointing(game.sockets[0]) == [m(-1, -1, 17)]
    assert await pointing(game.sockets[2]) == [m(-1, -1, 117)]


async def test_a_hidden_card_shows_as_its_back_and_starts_no_arrow(server):
    game = await trio(server)
    await send(game, mouse_info=m(40, 40, -1))
    assert await pointing(game.sockets[2]) == [m(-1, 903, -1)]


@pytest.mark.parametrize("options", [{"backs": False}, {"secret_choice": True}])
async def test_what_a_recipient_cannot_know_sends_it_nothing(server, options):
    game = await trio(server, options)
    await send(game, mouse_info=m(40, 40, -1))
    assert await news(game.sockets[2]) == []


async def test_frames_are_the_same_in_deals_that_differ_only_in_secret(server):
    heard = []
    for _ in range(2):
        game = await trio(server)
        for mouse in (m(-1, -1, 40), m(41, 41, 17), m(-1, -1, -1)):
            await send(game, mouse_info=mouse)
            await server.advance(0.2)
        heard.append(await news(game.sockets[2]))
    assert heard[0] == heard[1]
    assert len(heard[0]) == 3


async def test_an_id_that_does_not_exist_is_nothing_and_no_error(server):
    game = await trio(server)
    await send(game, mouse_info=m(-1, -1, 17))
    await server.advance(0.2)
    assert await send(game, mouse_info=m(-1, -1, 99999)) == []
    assert await pointing(game.sockets[0]) == [m(-1, -1, 17), m(-1, -1, -1)]


async def test_three_of_ten_emotes_pass_and_reconnecting_does_not_refill(server):
    game = await trio(server)
    for _ in range(10):
        assert await send(game, emote=1) == []
    await game.sockets[1].close()
    await game.reconnect(1)
    await send(game, emote=2)
    await server.advance(2)
    await send(game, emote=3)
    assert emotes(await news(game.sockets[0])) == [(1, 1)] * 3 + [(1, 3)]


async def test_200_hovers_in_a_second_are_thinned_and_cost_no_move(local):
    server = await local({"limits.messages_per_s": 20}, CARDS)
    game = await trio(server)
    for number in range(200):
        mouse = m(-1, -1, 17 if number == 199 else 40 + number % 3 % 2)
        await game.sockets[1].send(type=KIND, user_ui={"playerID": 1, "mouse_info": mouse})
        if number % 10 == 9:
            await news(game.sockets[1])
            await server.advance(0.05)
    assert (await game.sockets[1].act(LAY))["type"] == "state"
    await server.advance(0.1)
    heard = await pointing(game.sockets[0])
    assert 2 <= len(heard) <= 11
    assert heard[-1] == m(-1, -1, 17)


async def test_over_500_frames_in_five_seconds_close_the_socket_and_keep_the_seat(server):
    game = await trio(server)
    for _ in range(501):
        await game.sockets[1].send(type=KIND, user_ui={})
    await game.sockets[1].next("error", lambda error: error["code"] == "rate_limited")
    assert (await game.sockets[1].ws.receive()).type is aiohttp.WSMsgType.CLOSE
    assert (await game.reconnect(1)).state["seat"] == 1


async def test_a_held_card_is_put_down_when_its_holder_disconnects(server):
    game = await trio(server)
    await send(game, mouse_info=m(-1, 40, -1))
    await game.sockets[1].close()
    await game.sockets[2].next("table")
    await server.advance(0.2)
    assert await pointing(game.sockets[0]) == [m(-1, 903, -1), m(-1, -1, -1)]


async def test_who_reconnects_gets_the_present_pointing_and_no_past_emotes(server):
    game = await trio(server)
    await send(game, emote=1)
    await send(game, mouse_info=m(-1, 40, -1))
    heard = await news(await game.reconnect(2))
    assert heard == [{"type": KIND, "user_ui": {"playerID": 1, "mouse_info": m(-1, 903, -1)}}]


async def test_a_muted_seat_is_not_heard_and_not_told(server):
    game = await trio(server)
    await game.sockets[0].send(type="mute", seat=1)
    await game.sockets[0].next("muted")
    assert await send(game, emote=1) == []
    assert await news(game.sockets[0]) == []
    assert emotes(await news(game.sockets[2])) == [(1, 1)]


async def test_a_table_can_turn_presence_off(server):
    game = await trio(server, presence=False)
    assert [answer["type"] for answer in await send(game, emote=1)] == ["error"]
    await game.do(2, "resign")
    assert emotes(await news(game.sockets[0])) == []


async def test_the_core_announces_the_start_a_refusal_and_a_concession(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    table = await server.table("cards", [ada, None])
    first, second = await server.connect(table, ada), await server.connect(table, ben)
    await server.post(f"/api/tables/{table}/seats", {}, ben)
    assert emotes(await news(second)) == [(0, Emote.START), (1, Emote.START)]
    assert (await second.act(LAY))["code"] == "illegal"
    assert emotes(await news(second)) == [(1, Emote.ERROR_GENERIC)]
    await server.post(f"/api/tables/{table}/resign", {}, ben)
    assert emotes(await news(first))[2:] == [(1, Emote.CONCEDE)]


async def test_rules_may_raise_an_emote(server):
    game = await trio(server, {"timer_s": 5})
    await server.advance(5)
    assert emotes(await news(game.sockets[2])) == [(0, Emote.THINK1)]
