"""People stored in format 1, which had other rules for names and ratings."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from argon2 import PasswordHasher

from tavola.store import players
from tavola.store.schema import MIGRATIONS
from tavola.store.sqlite import APPLICATION_ID
from tests.community.test_accounts import PASSWORD, sign_in
from tests.support.playing import CARDS, refusal
from tests.support.server import Player

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
ACCOUNTS = ["Ada", "Ada\u200b", "\u0410da", "\u200eAda", "\u3164", "Bob", "B0b"]
HASH = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


@pytest.fixture
async def upgraded(local, tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as file, file:
        marks = f"PRAGMA application_id = {APPLICATION_ID}", "PRAGMA user_version = 1"
        file.executescript(";".join((*MIGRATIONS[0], *marks)))
        rows = [(f"p{n}", name, name.casefold(), HASH) for n, name in enumerate(ACCOUNTS)]
        rows.append(("guest", "Bob", None, None))
        file.executemany("INSERT INTO players VALUES (?, ?, 0, 1.8e9, ?, ?)", rows)
        file.execute("INSERT INTO tokens VALUES (?, 'guest')", (players.token_hash("token"),))
    return await local({"db": str(path)}, CARDS)


async def test_every_account_still_signs_in_by_its_own_name(upgraded):
    signed_in = [await sign_in(upgraded, name) for name in ACCOUNTS]
    assert [(each.id, each.name) for each in signed_in] == [
        (f"p{n}", name) for n, name in enumerate(ACCOUNTS)
    ]


async def test_accounts_that_look_alike_keep_their_names_and_change_their_passwords(upgraded):
    for name in ("Bob", "B0b"):
        player = await sign_in(upgraded, name)
        for shown in ("Robert", name):
            assert (await upgraded.post("/api/me", {"name": shown}, player))["name"] == shown
    for name in ("B0b", "\u0410da"):
        player = await sign_in(upgraded, name)
        change = {"password": "something new", "current_password": PASSWORD}
        await upgraded.post("/api/accounts", change, player)
        assert (await sign_in(upgraded, name, "something new")).id == player.id


async def test_stored_accounts_names_are_protected_from_guests(upgraded):
    assert await refusal(upgraded.player("Ad\u0251")) == (409, "name_taken")
    me = await upgraded.get("/api/me", Player("guest", "Bob", "token"))
    assert me["name"] == "Bob (guest)"


@pytest.fixture
def stored(tmp_path):
    """Ada and Zoë have played four rated games, and Cem and Dora joined them for Watten."""
    return shutil.copy(FORMAT_1 / "database.sqlite", tmp_path)


async def opponents_needed(server):
    ada = Player(**json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))["players"][0])
    rated = (await server.get("/api/me", ada))["ratings"]
    return {rating["game"]: rating["opponents_needed"] for rating in rated}


async def test_opponents_are_counted_from_the_stored_tables(local, stored):
    server = await local({"db": stored, "players.leaderboard_opponents": 2})
    needed = await opponents_needed(server)
    assert needed == {"brawl": 1, "hexbattle": 1, "renaissance": 1, "watten": 0}
    assert len((await server.get("/api/leaderboard?game=watten"))["players"]) == 4


async def test_a_stored_opponent_who_never_moved_is_not_counted(local, stored):
    with closing(sqlite3.connect(stored)) as file, file:
        file.execute("""DELETE FROM entries WHERE seq > 1
            AND table_id IN (SELECT id FROM tables WHERE game = 'hexbattle' AND status = 'finished')
        """)
    needed = await opponents_needed(await local({"db": stored}))
    assert (needed["hexbattle"], needed["brawl"]) == (3, 2)


async def test_a_stored_players_chat_is_theirs_to_download_and_to_delete(local, stored):
    server = await local({"db": stored})
    ada = Player(**json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))["players"][0])
    assert len((await server.get("/api/me/data", ada))["chat"]) == 8
    await server.services.own_data.delete(ada.id)
    assert await server.runtime.store.fetch("SELECT 1 FROM chat") == []
    headers = await server.runtime.store.fetch("SELECT header FROM tables")
    assert headers and not [header for (header,) in headers if b'"Ada"' in header]
