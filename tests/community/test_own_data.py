"""A recovery code, downloading one's data, and deleting one's account."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from tavola.community import user_content
from tavola.community.housekeeping import tidy
from tavola.store import StoreError
from tavola.table.replay import read_record, verify
from tests.support.playing import CARDS, party, refusal
from tests.support.server import Player
from tests.support.site import SITE, Receiver, admin, chat_at, listed, say, user

LOGIN = {"name": "Zenobia", "password": "long enough"}


@pytest.fixture
async def server(local):
    return await local(SITE, CARDS)


def stored(server):
    with closing(sqlite3.connect(server.settings["db"])) as file:
        names = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return str([file.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names]).lower()


def delete(server, player, **body):
    return server.request("DELETE", "/api/me", body, player)


async def test_a_recovery_code_sets_a_password_once_and_gives_the_next_code(server):
    zen = await server.player()
    code = (await server.post("/api/accounts", LOGIN, zen))["recovery_code"]
    assert code.lower()[:9] not in stored(server)
    short = {"code": code, "password": "short"}
    assert await refusal(server.post("/api/recovery", short)) == (400, "bad_request")
    request = {"code": f" {code.lower().replace('-', ' ')}\n", "password": "a new password"}
    both = (server.post("/api/recovery", request) for _ in range(2))
    (back,) = [r for r in await asyncio.gather(*both, return_exceptions=True) if type(r) is dict]
    assert (back["id"], back["sign_in_name"]) == (zen.id, "zenobia")
    assert await refusal(server.get("/api/me", zen)) == (401, "unauthorized")
    assert await refusal(server.post("/api/sessions", LOGIN)) == (401, "unauthorized")

    change = {"password": "a third one", "current_password": "a new password"}
    changed = await server.post("/api/accounts", change, Player(zen.id, "", back["token"]))
    for old in code, back["recovery_code"], "":
        attempt = server.post("/api/recovery", request | {"code": old})
        assert await refusal(attempt) == (401, "unauthorized")
    assert await server.post("/api/recovery", request | {"code": changed["recovery_code"]})


async def test_a_download_has_ones_own_data_and_no_secret_of_others(server):
    game = await party(server, rated=True)
    ada, ben = game.players
    await say(game.sockets[0], "good luck")
    await say(game.sockets[1], "thanks")
    await game.finish()
    await server.events_heard()
    going = await party(server, players=game.players)
    await say(await server.connect(going.table, await server.player()), "he has the ace")
    await server.post("/api/reports", {"table": going.table, "line": 1, "reason": "why"}, ada)
    await server.post("/api/reports", {"player": ada.id, "reason": "in confidence"}, ben)
    await admin(server, f"players/{ada.id}/mute", reason="spam")
    data = await server.get("/api/me/data", ada)
    assert data["player"] == await server.get("/api/me", ada)
    assert [table["id"] for table in data["tables"]] == [going.table, game.table]
    assert [each["line"]["text"] for each in data["chat"]] == ["good luck"]
    assert [each["reason"] for each in data["reports"] + data["moderation"]] == ["why", "spam"]
    assert not [s for s in ("has the ace", "thanks", "in confidence") if s in json.dumps(data)]
    await server.get("/api/me/data", ada), await server.get("/api/me/data", ada)
    assert await refusal(server.get("/api/me/data", ada)) == (429, "rate_limited")


async def test_deleting_leaves_no_name_or_line_and_the_record_still_verifies(local):
    async with Receiver() as receiver:
        receiver.answer = lambda body: 503
        server = await local(SITE | receiver.settings, CARDS)
        players = zen, ben = await server.player("Zenobia"), await server.player("Ben")
        await server.post("/api/accounts", LOGIN, zen)
        over, others = await party(server, players=players, rated=True), await party(server)
        for socket in over.sockets[0], await server.connect(others.table, zen):
            await say(socket, "palmyra")
        await say(over.sockets[0], "palmyra again")
        await say(over.sockets[1], "hello")
        await over.finish()
        await server.post("/api/reports", {"table": over.table, "line": 1}, ben)
        await admin(server, f"tables/{over.table}/lines/2", "DELETE")
        before = await server.get(f"{over.path}/record")
        await server.restart()
        going = await party(server, players=players, rated=True)
        await going.move(0, 1)
        waiting = await server.table("cards", [zen, ben, None])

        assert await refusal(delete(server, zen, password="a guess")) == (403, "forbidden")
        await delete(server, zen, password=LOGIN["password"])
        assert (await going.sockets[0].next("error"))["code"] == "unauthorized"
        assert await refusal(server.get("/api/me", zen)) == (401, "unauthorized")
        assert not [word for word in ("zenobia", "palmyra", "argon2") if word in stored(server)]
    assert (await going.info())["result"]["winners"] == [1]
    left = await server.get(f"/api/tables/{waiting}", ben)
    assert (left["seats"][0], left["yours"]) == (None, True)
    assert await chat_at(server, over.table) == [("Ben", "hello")]
    assert await chat_at(server, others.table) == []
    record = await server.get(f"{over.path}/record")
    assert [each["name"] for each in record["players"]] == ["Deleted player", "Ben"]
    for each in record, before:
        verify(read_record(json.dumps(each)), [server.runtime.boxes["cards"].rules])
    await tidy(server.runtime, server.services.settings)
    assert await server.runtime.store.fetch("SELECT player, games FROM ratings") == [(ben.id, 2)]
    assert await server.post("/api/accounts", LOGIN, await server.player("Zenobia"))


async def test_a_deletion_that_was_cut_short_is_finished_later(server, monkeypatch):
    game = await party(server, players=[await server.player("Zenobia"), await server.player()])

    async def fail(*arguments):
        raise StoreError("the database is away")

    with monkeypatch.context() as patch:
        patch.setattr(user_content, "erase", fail)
        await delete(server, game.players[0])
    await server.restart()
    assert "zenobia" in stored(server)
    await tidy(server.runtime, server.services.settings)
    assert "zenobia" not in stored(server)


async def test_a_deleted_user_of_the_site_comes_back_as_a_new_player_but_not_to_shed_a_mute(server):
    ada = await user(server)
    await admin(server, f"players/{ada.id}/mute")
    assert await refusal(delete(server, ada)) == (403, "forbidden")
    await admin(server, f"players/{ada.id}", "DELETE")
    assert await listed(server, "players") == []
    assert await refusal(admin(server, f"players/{ada.id}/ban", "DELETE")) == (404, "not_found")
    assert (await user(server)).id != ada.id


async def test_a_legacy_game_keeps_the_name_that_old_clients_know_until_it_ends(server):
    players = [await server.player(name) for name in ("Zenobia", "Ben", "Cleo")]
    table = await server.table("renaissance", players, legacy=True)
    await delete(server, players[0])
    await tidy(server.runtime, server.services.settings)
    info = await server.get(f"/api/tables/{table}")
    assert (info["status"], info["seats"][0]["name"]) == ("playing", "Zenobia")
    await admin(server, f"tables/{table}/close")
    await tidy(server.runtime, server.services.settings)
    assert "zenobia" not in stored(server)
