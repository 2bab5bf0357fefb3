import asyncio
import json
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from ifaddr import IP, Adapter

from tavola.server.addresses import lan_address
from tavola.server.server import Server
from tavola.store.sqlite import SqliteStore
from tests.cli.commands import failure
from tests.support.playing import CARDS, LAY_SECOND, party


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_stops_the_server_cleanly(serve, how):
    server = await serve({}, "--game", CARDS)
    game = await party(server)
    await game.move(0)
    _, old_client = await asyncio.open_connection("127.0.0.1", server.ports["watten"])
    assert await server.stop(how) == 0
    assert server.log == ""
    assert not (server.folder / "tavola.db-wal").exists()
    old_client.close()


async def test_a_busy_port_or_database_gets_one_line_and_the_first_server_plays_on(serve, tmp_path):
    server = await serve({}, "--game", CARDS)
    assert all(game in server.banner for game in ("hexbattle", "watten", "brawl", "renaissance"))
    line = await failure("serve", "--port", server.port, cwd=tmp_path)
    assert f"port {server.port}: the port is in use" in line
    busy = {"TAVOLA_DIALECTS__WATTEN__PORT": str(server.ports["watten"])}
    assert "dialects.watten.port" in await failure("serve", cwd=tmp_path, **busy)
    assert "in use by another server" in await failure("serve", "--db", server.settings["db"])
    await (await party(server)).finish()


async def test_a_bad_setting_gets_one_line_and_no_database(tmp_path):
    assert "limits.speed" in await failure("serve", cwd=tmp_path, TAVOLA_LIMITS__SPEED="1")
    assert not list(tmp_path.iterdir())


def execute(path, sql):
    with closing(sqlite3.connect(path)) as database:
        database.execute(sql)


def damage(path):
    data = bytearray(path.read_bytes())
    data[8192:20480] = b"\xff" * 12288
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("a letter, not a database"), "corrupt"),
        (damage, "corrupt"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer Tavola"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "another program's"),
    ],
)
async def test_a_database_that_cannot_be_used_is_left_as_it_is(tmp_path, spoil, message):
    path = tmp_path / "tavola.db"
    await SqliteStore(path).close()
    spoil(path)
    before = path.read_bytes()
    assert message in await failure("serve", "--db", path)
    assert path.read_bytes() == before


async def test_the_log_is_json_on_request_and_holds_no_secret(serve):
    server = await serve({"log.format": "json", "log.level": "debug"}, "--game", CARDS)
    game = await party(server, options={"fault": "apply"})
    token = game.players[0].token
    await server.post("/api/accounts", {"password": "my own password"}, game.players[0])
    await game.sockets[0].act(LAY_SECOND)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET / HTTP/1.1\r\nAuthorization: Bearer {token}\0\r\n\r\n".encode())
    assert b"400" in await reader.readline()
    writer.close()
    log = server.log
    await game.finish()
    seed = (await server.get(f"{game.path}/record"))["seed"]
    (event,) = map(json.loads, log.splitlines())
    assert (event["level"], "planted" in event["error"]) == ("error", True)
    assert not any(secret in log for secret in (token, "my own password", seed))


async def test_the_banner_has_the_public_address_and_its_qr_code(serve):
    server = await serve({"public_url": "https://games.example"})
    assert "Others open https://games.example\n" in server.banner
    assert "█" in server.banner


def test_the_lan_address_is_the_one_that_phones_can_reach(monkeypatch):
    addresses = ["127.0.0.1", "169.254.3.4", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.20"]
    adapters = [Adapter("a", "a", [IP(address, 24, "a")]) for address in addresses]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert lan_address() == "192.168.1.20"
    del adapters[2:]
    assert lan_address() is None


async def test_on_a_lan_invitations_carry_that_address(local, monkeypatch):
    monkeypatch.setattr("tavola.server.addresses.lan_address", lambda: "192.168.1.20")
    server = await local({"lan": True})
    assert server.server.address == "0.0.0.0"
    assert (await server.get("/api/server"))["public_url"] == f"http://192.168.1.20:{server.port}"


@pytest.mark.skipif(sys.platform == "win32", reason="has no such permissions")
@pytest.mark.parametrize("name", ["tavola.db", ":memory:"])
async def test_a_new_database_is_a_file_that_only_its_owner_reads(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    store = SqliteStore(Path(name))
    modes = [(tmp_path / f"{name}{ending}").stat().st_mode & 0o777 for ending in ("", "-wal")]
    await store.close()
    assert modes == [0o600, 0o600]


@pytest.mark.skipif(sys.platform != "linux", reason="needs the address 127.0.0.2")
async def test_a_picked_port_that_is_busy_on_an_alias_is_picked_again(local, monkeypatch):
    listen, squatters = Server._listen, []

    async def squat_once(server, protocol, host, port, setting):
        if host == "127.0.0.2" and not squatters:
            squatters.append(await asyncio.start_server(None, host, port))
        return await listen(server, protocol, host, port, setting)

    monkeypatch.setattr(Server, "_listen", squat_once)
    server = await local()
    assert server.ports["watten"] != squatters[0].sockets[0].getsockname()[1]
    squatters[0].close()
