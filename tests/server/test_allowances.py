"""What one address may make the server store, with the default settings."""

import asyncio

from tavola.server.settings import Limits
from tests.support.playing import CARDS, news, party, refusal

DEFAULTS = {"limits.requests_per_s": Limits().requests_per_s}
TOO_MANY = 429, "rate_limited"


async def test_new_guests_do_not_multiply_what_an_address_may_say(local):
    server = await local(DEFAULTS, CARDS)
    game, errors = await party(server), []
    for _ in range(40):
        socket = await server.connect(game.table, await server.player())
        for _ in range(8):
            await socket.send(type="chat", text="李" * 500)
        errors += [message["message"] for message in await news(socket) if "code" in message]
        await socket.close()
    stored = await server.runtime.store.fetch("SELECT line FROM chat")
    assert 100_000 < sum(len(row[-1]) for row in stored) < 250_000
    assert "limits.chat_bytes_per_hour" in errors[-1]
    await game.move(0)


async def test_an_address_makes_only_so_many_tables_by_any_way(local):
    server = await local(DEFAULTS | {"limits.tables_per_hour": 8}, CARDS)
    game = await party(server, 1)
    await game.finish()
    for _ in range(10):
        assert await refusal(server.table("chess", [None])) == (404, "not_found")
    await server.table("cards", [None, None])
    await server.get("/new_game")
    await server.get("/brawl/new_game")
    assert await refusal(server.table("cards", [None, None])) == TOO_MANY
    assert await refusal(server.get("/new_game")) == TOO_MANY
    assert await refusal(game.do(0, "rematch")) == TOO_MANY
    queue = server.post("/api/queue", {"game": "cards", "players": 2}, game.players[0])
    assert await refusal(queue) == TOO_MANY
    await server.advance(451)
    await game.do(0, "rematch")


async def test_an_address_has_only_so_many_moves_searched_for_secrets(local):
    server = await local(DEFAULTS, CARDS)
    game = await party(server)
    answers = [await refusal(game.do(0, "undo")) for _ in range(31)]
    assert answers == [(409, "conflict")] * 30 + [TOO_MANY]
    await game.do(0, "draw")
    await server.advance(0.5)
    assert await refusal(game.do(0, "undo")) == (409, "conflict")


async def test_waiting_in_the_queue_costs_nothing(local):
    server = await local(DEFAULTS | {"limits.tables_per_hour": 2}, CARDS)
    player = await server.player()
    for _ in range(5):
        await server.post("/api/queue", {"game": "cards", "players": 2}, player)


async def test_guests_and_old_clients_are_counted_together(local):
    server = await local(DEFAULTS | {"limits.guests_per_hour": 4}, CARDS)
    await server.player()
    first = await server.http.ws_connect(server.url + "/ws/")
    await first.receive()
    assert await refusal(server.player()) == TOO_MANY
    async for _ in await server.http.ws_connect(server.url + "/ws/"):
        pass
    assert server.services.limiter.refusals["guests_per_hour"] == 2


async def test_behind_a_proxy_each_client_and_each_ipv6_network_has_its_own_allowance(local):
    settings = {"limits.tables_per_hour": 2, "trusted_proxies": ["127.0.0.1"]}
    server = await local(DEFAULTS | settings)
    statuses = []
    for client in ("203.0.113.1", "203.0.113.1", "2001:db8::1", "2001:db8::2", "2001:db8:1::1"):
        reply = await server.http.get(server.url + "/new_game", headers={"X-Forwarded-For": client})
        statuses.append(reply.status)
    assert statuses == [200, 429, 200, 429, 200]


async def test_a_class_of_forty_behind_one_address_signs_up_chats_and_plays(local):
    defaults = {f"limits.{name}": getattr(Limits(), name) for name in Limits.__struct_fields__}
    server = await local(defaults, CARDS)
    pairs = await asyncio.gather(*(party(server, options={"moves": 2}) for _ in range(20)))

    async def chat_and_play(game):
        for socket in game.sockets:
            for _ in range(8):
                await socket.send(type="chat", text="Good luck, and may the better of us win!")
            assert not [message for message in await news(socket) if "code" in message]
        await game.move(0, 1)
        await game.do(0, "rematch")
        game.table = (await game.do(1, "rematch"))["next"]
        for seat in (0, 1):
            await game.reconnect(seat)
        if game.sockets[0].state["seat"]:
            game.sockets.reverse()
            game.players.reverse()

    for _ in range(4):
        await asyncio.gather(*map(chat_and_play, pairs))
        await server.advance(120)
    assert not +server.services.limiter.refusals
