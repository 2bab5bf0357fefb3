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
