import asyncio
import os
import sys

from tavola.store.backup import back_up
from tavola.store.sqlite import SqliteStore
from tests.cli.commands import failure, run
from tests.support.playing import CARDS, party


async def test_a_backup_made_amid_play_can_be_served(server, local, tmp_path):
    game = await party(server, 1, {"moves": 10**6})
    before = (await game.move(0, 0, 0))["seq"]
    copy = tmp_path / "copy.db"
    command = sys.executable, "-m", "tavola", "backup", copy, "--db", server.settings["db"]
    backing_up = asyncio.ensure_future(run(*command))
    while not backing_up.done():
        await game.move(0)
    assert backing_up.result()[0] == 0
    views = {m["seq"]: m["view"] for m in game.sockets[0].received if m["type"] == "state"}
    game.server = await local({"db": str(copy)}, CARDS)
    state = (await game.reconnect(0)).state
    assert state["seq"] >= before
    assert state["view"] == views[state["seq"]]
    await game.move(0)


async def test_a_backup_overwrites_nothing_and_invents_nothing(server, tmp_path):
    taken = tmp_path / "taken"
    taken.write_text("mine")
    assert "exists already" in await failure("backup", taken, "--db", server.settings["db"])
    assert "no database" in await failure("backup", "copy.db", cwd=tmp_path)
    assert taken.read_text() == "mine"
    assert not list(tmp_path.glob("*.db"))


async def test_a_backup_s_folder_is_synced_once_the_copy_has_its_name(tmp_path, monkeypatch):
    await SqliteStore(tmp_path / "live.db").close()
    (folder := tmp_path / "backups").mkdir()
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, [*folder.iterdir()]))
    )
    back_up(tmp_path / "live.db", folder / "copy.db")
    assert synced[-1] == (folder.stat().st_ino, [folder / "copy.db"])
