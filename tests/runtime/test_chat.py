from tavola.store import StoreError
from tests.support.playing import CARDS, news, party


async def say(socket, text):
    await socket.send(type="chat", text=text)
    return await news(socket)


def lines(messages):
    return [line["text"] for message in messages for line in message.get("lines", ())]


async def test_chat_is_stored_with_the_table_and_takes_no_entry(server):
    game = await party(server)
    assert lines(await say(game.sockets[0], "Good luck")) == ["Good luck"]
    await server.restart()
    (line,) = (await (await game.reconnect(1)).next("chat"))["lines"]
    assert (line["name"], line["seat"], line["text"]) == ("Player 0", 0, "Good luck")
    assert game.sockets[1].state["seq"] == 1


async def test_a_spectators_line_reaches_players_only_after_the_game(server):
    game = await party(server)
    watcher, other = [await server.connect(game.table, await server.player()) for _ in range(2)]
    await say(watcher, "Lay the second")
    assert lines(await news(other)) == ["Lay the second"]
    await say(game.sockets[1], "Hm")
    assert lines(await news(game.sockets[0])) == ["Hm"]
    assert lines([await (await game.reconnect(0)).next("chat")]) == ["Hm"]
    await game.finish()
    assert lines([await (await game.reconnect(0)).next("chat")]) == ["Lay the second", "Hm"]


async def test_a_mute_lasts_through_a_restart(server):
    game = await party(server)
    await game.sockets[0].send(type="mute", seat=1)
    await game.sockets[0].next("muted")
    await server.restart()
    await game.reconnect(0)
    await say(await game.reconnect(1), "Hurry up")
    assert lines(await news(game.sockets[0])) == []


async def test_chat_has_limits_of_length_rate_and_count(local):
    server = await local({"chat.burst": 2, "chat.lines_per_table": 3}, CARDS)
    game = await party(server)
    socket = game.sockets[0]
    await news(socket)
    assert "500 characters" in (await say(socket, "a" * 501))[0]["message"]
    assert lines(await say(socket, "1") + await say(socket, "2")) == ["1", "2"]
    assert "too fast" in (await say(socket, "3"))[0]["message"]
    await server.advance(5)
    assert lines(await say(socket, "3")) == ["3"]
    assert "full" in (await say(socket, "4"))[0]["message"]


async def test_a_nameless_spectator_cannot_chat(server):
    watcher = await server.connect((await party(server)).table)
    assert (await say(watcher, "Hello"))[0]["code"] == "unauthorized"


async def test_spectators_cannot_use_up_the_players_chat(local):
    server = await local({"chat.lines_per_table": 4}, CARDS)
    game = await party(server)
    watcher = await server.connect(game.table, await server.player())
    for _ in range(4):
        await say(watcher, "Spam")
    assert lines(await say(game.sockets[0], "Still here")) == ["Still here"]


async def test_a_burst_of_0_turns_the_limit_off(local):
    game = await party(await local({"chat.burst": 0}, CARDS))
    for text in "12":
        assert lines(await say(game.sockets[0], text)) == [text]


async def test_a_line_that_cannot_be_stored_is_refused(server, monkeypatch):
    game = await party(server)
    await news(game.sockets[0])

    async def full_disk(changes):
        raise StoreError("the disk is full")

    monkeypatch.setattr(server.runtime.store, "commit", full_disk)
    for text in ("Lost in the commit", "Sent while the table is away"):
        await game.sockets[0].send(type="chat", text=text)
        assert (await game.sockets[0].receive())["code"] == "retry"


async def test_spectators_lines_neither_push_the_players_out_nor_wait_for_a_reload(local):
    server = await local({"chat.lines_per_s": 0}, CARDS)
    game = await party(server)
    await say(game.sockets[0], "Good luck")
    watcher = await server.connect(game.table, await server.player())
    for number in range(104):
        await watcher.send(type="chat", text=str(number))
    await news(watcher)
    await server.restart()
    await game.reconnect(0)
    assert lines(await news(await game.reconnect(1))) == ["Good luck"]
    await game.do(0, "resign")
    assert lines(await news(game.sockets[1])) == [str(number) for number in range(4, 104)]


async def test_a_mute_follows_its_person_when_the_seats_close_up(server):
    ada, ben, cem = [await server.player(name) for name in ("Ada", "Ben", "Cem")]
    table = await server.table("cards", [ada, None, ben, cem])
    own, *others = [await server.connect(table, player) for player in (ada, ben, cem)]
    await say(others[0], "Early")
    await own.send(type="mute", seat=2)
    await news(own)
    await server.post(f"/api/tables/{table}/start", {}, ada)
    assert {"type": "muted", "seats": [1]} in await news(own)
    await say(others[0], "From Ben")
    await say(others[1], "From Cem")
    assert lines(await news(own)) == ["From Cem"]
    assert lines(await news(await server.connect(table, ada))) == ["From Cem"]


async def test_a_mute_takes_the_seats_pointing_away_and_unmuting_brings_it_back(server):
    game = await party(server)
    pointer, muter = game.sockets

    async def hovers(after):
        await after
        await news(pointer)
        await server.advance(1)
        told = [m["user_ui"] for m in await news(muter) if "user_ui" in m]
        return [each["mouse_info"]["hover_card"] for each in told if "mouse_info" in each]

    def hover(piece):
        mouse = {"arrow_origin": -1, "held_card": -1, "hover_card": piece}
        return pointer.send(
            type="kettle:types/user_ui", user_ui={"playerID": 0, "mouse_info": mouse}
        )

    assert await hovers(hover(17)) == [17]
    assert await hovers(muter.send(type="mute", seat=0)) == [-1]
    assert await hovers(hover(40)) == []
    assert await hovers(muter.send(type="mute", seat=0, muted=False)) == [900]
