from unittest.mock import Mock

from tavola.community import housekeeping
from tavola.store import history
from tests.community.test_accounts import account
from tests.support.local import eventually
from tests.support.playing import CARDS, party, refusal

DAY_S = 86400


async def days_later(server, days):
    await server.restart(down_s=days * DAY_S)
    await housekeeping.tidy(server.runtime, server.services.settings)


async def test_an_abandoned_waiting_table_expires_and_an_attended_one_does_not(local):
    server = await local({"tables.waiting_expiry_s": 100}, CARDS)
    ada = await server.player()
    abandoned, attended = [await server.table("cards", [ada, None]) for _ in range(2)]
    socket = await server.connect(attended, ada)

    async def only_one_is_left():
        await server.advance(20)
        return len((await server.get("/api/tables"))["tables"]) == 1

    await eventually(only_one_is_left)
    assert server.time.now() >= 100
    assert await refusal(server.get(f"/api/tables/{abandoned}")) == (404, "not_found")
    assert (await server.get(f"/api/tables/{attended}"))["seats"][0]["connected"]
    await socket.close()


async def test_only_guests_who_are_long_gone_and_have_nothing_expire(server):
    unused, back, member = [await server.player(name) for name in ("A", "B", "C")]
    await server.post("/api/accounts", {"password": "a long password"}, member)
    game = await party(server)
    await game.finish()
    await days_later(server, 20)
    await server.get("/api/me", back)
    await days_later(server, 11)
    assert await refusal(server.get("/api/me", unused)) == (401, "unauthorized")
    for player in (back, member, *game.players):
        assert (await server.get("/api/me", player))["id"] == player.id


async def test_finished_tables_stay_unless_a_retention_is_set(server):
    finished, playing = await party(server), await party(server)
    await finished.finish()
    await days_later(server, 5000)
    assert (await server.get(f"{finished.path}/record"))["table"] == finished.table
    recent = await party(server)
    await recent.finish()
    server.settings["tables.retention_days"] = 30
    await days_later(server, 29)
    assert await refusal(finished.info()) == (404, "not_found")
    assert [(await game.info())["status"] for game in (playing, recent)] == ["playing", "finished"]
    rows = await server.runtime.store.fetch(
        "SELECT 1 FROM entries WHERE table_id = $1", finished.table
    )
    assert not rows


async def test_the_server_tidies_by_itself(server):
    unused = await server.player()
    await server.restart(down_s=31 * DAY_S)
    await server.advance(61)
    sql = "SELECT 1 FROM tokens WHERE player = $1"

    async def it_is_gone():
        return not await server.runtime.store.fetch(sql, unused.id)

    assert await eventually(it_is_gone)


async def is_kept(game):
    store = game.server.runtime.store
    columns = {"tables": "id", "entries": "table_id", "members": "table_id", "chat": "table_id"}
    found = [
        bool(await store.fetch(f"SELECT 1 FROM {name} WHERE {column} = $1", game.table))
        for name, column in columns.items()
    ]
    assert len(set(found)) == 1
    return found[0]


async def chatty(server, **more):
    game = await party(server, **more)
    await game.sockets[0].send(type="chat", text="Hello")
    await game.sockets[1].next("chat", lambda message: message["lines"])
    return game


async def all_leave(server, *games):
    """Waits until the tables are out of memory."""
    for socket in (socket for game in games for socket in game.sockets):
        await socket.close()

    async def are_unloaded():
        await server.advance(600)
        return not server.runtime.tables

    await eventually(are_unloaded)


async def test_guests_tables_that_were_never_played_go_after_a_week_with_their_chat(server):
    member = await account(server)
    games = [await chatty(server) for _ in range(6)]
    aborted, resigned, untouched, played, given_up, paused = games
    members = await chatty(server, players=[member, await server.player("Ben")])
    await resigned.do(0, "resign")
    await played.finish()
    await given_up.move(0)
    await given_up.do(1, "resign")
    await paused.move(0)
    for game in (aborted, members):
        await game.do(0, "abort")
    await all_leave(server, *games, members)
    await days_later(server, 6)
    assert all([await is_kept(game) for game in games])
    await days_later(server, 2)
    assert not any([await is_kept(game) for game in (aborted, resigned, untouched)])
    assert all([await is_kept(game) for game in (played, given_up, paused, members)])
    await days_later(server, 30)
    assert await refusal(server.get("/api/me", aborted.players[0])) == (401, "unauthorized")


async def test_a_game_that_bots_played_to_its_end_stays(server):
    table = await server.table("cards", ["first", "first"])

    async def has_ended():
        return (await server.get(f"/api/tables/{table}"))["result"]

    await eventually(has_ended)
    await days_later(server, 8)
    assert (await server.get(f"/api/tables/{table}/record"))["table"] == table


async def test_an_unplayed_table_that_someone_is_looking_at_goes_later(server):
    game = await chatty(server)
    await game.do(0, "abort")
    await server.restart(down_s=8 * DAY_S)
    await server.connect(game.table)
    await housekeeping.tidy(server.runtime, server.services.settings)
    assert await is_kept(game)
    await days_later(server, 8)
    assert not await is_kept(game)


async def test_a_played_table_is_looked_at_only_once(server, monkeypatch):
    await (await party(server)).finish()
    read = Mock(wraps=history.entries)
    monkeypatch.setattr(history, "entries", read)
    for _ in range(3):
        await days_later(server, 8)
    assert read.call_count == 1
