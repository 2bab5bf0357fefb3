from tavola.community import housekeeping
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
