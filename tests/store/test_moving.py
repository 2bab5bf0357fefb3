import asyncio
import sys

import pytest

from tavola.store import StoreError
from tavola.store.postgres import PostgresStore
from tavola.store.transfer import transfer
from tests.support.local import eventually
from tests.support.playing import CARDS, party
from tests.support.services import PASSWORD, program
from tests.tournaments.cups import cup, points

LONG_LEASE = {"cluster.lease_s": 60}


async def command(*words):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*words, stdout=pipe, stderr=pipe)
    out, err = await process.communicate()
    return process.returncode, (out + err).decode()


def quietly(*progress):
    pass


@pytest.fixture
async def used(server):
    """A stopped server's file, with a game under way."""
    game = await party(server)
    await game.move(0)
    await server.stop()
    return server.folder / "tavola.db"


async def test_a_tournament_moves_in_mid_round_and_is_played_to_its_end(server, db):
    made = await cup(server, people=4, rounds=2)
    await made.do("start")
    done, going = await made.round(1)
    await made.play(done)
    await server.stop()
    await transfer(server.folder / "tavola.db", db, quietly)
    server.settings |= LONG_LEASE | {"db": db}
    await server.start()
    await made.play(going)
    await server.events_heard()
    for game in await made.round(2):
        await made.play(game)
    assert sorted(points(await made.finished()).values()) == [0, 1, 1, 2]


async def test_a_server_goes_on_from_postgres_where_it_stopped_on_sqlite(local, db):
    server = await local({"players.leaderboard_opponents": 1}, CARDS)
    rated, going = await party(server, rated=True), await party(server, clock={"move_s": 60})
    await server.post("/api/accounts", {"password": "a long password"}, rated.players[0])
    await rated.finish()
    await going.sockets[0].send(type="chat", text="Grüß dich")
    await going.move(0)
    await server.advance(20)
    paths = [f"{rated.path}/record", "/api/leaderboard?game=cards", "/api/me"]

    async def all_that_is_kept():
        answers = [await server.get(path, rated.players[0]) for path in paths]
        return answers[1]["players"] and answers

    before = await eventually(all_that_is_kept)
    await server.stop()
    file = server.settings["db"]
    status, said = await command(sys.executable, "-m", "tavola", "migrate", file, db)
    assert (status, PASSWORD in said) == (0, False)
    assert "4 players, 2 tables and 9 log entries" in said
    server.settings |= LONG_LEASE | {"db": db}
    await server.start()
    assert await all_that_is_kept() == before
    assert await server.post("/api/sessions", {"name": "Player 0", "password": "a long password"})
    socket = await going.reconnect(1)
    assert socket.state["clocks"] == [60, 40]
    assert (await socket.next("chat"))["lines"][0]["text"] == "Grüß dich"
    assert (await going.move(1))["seq"] == 3


async def test_progress_reaches_the_end_of_both_passes(used, db):
    shown = {}
    counts = await transfer(used, db, lambda doing, *rows: shown.update({doing: rows}))
    rows = sum(counts.values())
    assert shown == {"Copying": (rows, rows), "Verifying": (rows, rows)}
    with pytest.raises(StoreError, match="is not empty"):
        await transfer(used, db, quietly)


async def test_a_copy_that_reads_back_differently_is_not_kept(used, db):
    store = await PostgresStore.open(db)
    await store.fetch("ALTER TABLE players ALTER name TYPE CHAR(20)")
    with pytest.raises(StoreError, match="players reads back differently"):
        await transfer(used, db, quietly)
    assert not await store.fetch("SELECT FROM tables")
    await store.close()


async def test_neither_end_may_be_in_use(server, joined, db, tmp_path):
    file = server.folder / "tavola.db"
    with pytest.raises(StoreError, match="in use by another server"):
        await transfer(file, db, quietly)
    await server.stop()
    await joined()
    with pytest.raises(StoreError, match="in use by a server"):
        await transfer(file, db, quietly)
    with pytest.raises(StoreError, match="there is no database"):
        await transfer(tmp_path / "misspelt.db", db, quietly)


async def test_a_dump_of_a_running_server_is_served_once_restored(local, postgres, tmp_path):
    url, restored, dump = postgres.new_database(), postgres.new_database(), tmp_path / "dump"
    server = await local(LONG_LEASE | {"db": url}, CARDS)
    game = await party(server)
    await game.move(0)
    leaves_out = "--exclude-table-data=nodes", "--exclude-table-data=leases"
    assert await command(program("pg_dump"), "-Fc", *leaves_out, "-f", dump, url) == (0, "")
    assert await command(program("pg_restore"), "--no-owner", "-d", restored, dump) == (0, "")
    server.settings["db"] = restored
    await server.restart()
    await game.reconnect(1)
    assert (await game.move(1))["seq"] == 3
