"""A real server under a memory cap, while its disk, its bots or its clients fail it."""

import asyncio
import json
import os
import signal
import sys

import psutil
import pytest

from tests.support.local import eventually
from tests.support.playing import CARDS, LAY, party, refusal
from tests.support.raw import raw_socket, short_frame

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
resource = pytest.importorskip("resource")

MEMORY_CAP = 700 << 20
ENDLESS = {"moves": 10**6}


def limit(server, kind, most):
    resource.prlimit(server.process.pid, kind, (most, resource.RLIM_INFINITY))


@pytest.fixture
async def capped(serve):
    server = await serve({"limits.hello_s": 120}, "--game", CARDS)
    limit(server, resource.RLIMIT_DATA, MEMORY_CAP)
    yield server
    assert server.process.returncode is None
    assert "MemoryError" not in server.log


async def test_a_full_disk_refuses_moves_loses_nothing_and_play_resumes(capped):
    game = await party(capped, 1, ENDLESS)
    socket = game.sockets[0]
    limit(capped, resource.RLIMIT_FSIZE, (capped.folder / "tavola.db-wal").stat().st_size + 50_000)
    acknowledged = 0
    while (answer := await socket.act(LAY, f"move{acknowledged}"))["type"] == "state":
        acknowledged += 1
    assert answer["code"] == "retry"
    assert await refusal(capped.get("/healthz")) == (503, "retry")
    assert await refusal(capped.player()) == (503, "retry")
    assert (await socket.next())["view"]["moves"] == acknowledged

    limit(capped, resource.RLIMIT_FSIZE, resource.RLIM_INFINITY)

    async def resent():
        return (await socket.act(LAY, f"move{acknowledged}"))["type"] == "state"

    await eventually(resent)
    await capped.get("/healthz")
    await capped.kill()
    await capped.start()
    assert (await game.reconnect(0)).state["view"]["moves"] == acknowledged + 1


def bot_processes(server):
    return [child.pid for child in psutil.Process(server.process.pid).children()]


async def test_play_goes_on_when_a_bots_process_dies(capped):
    ada = await capped.player()
    table = await capped.table("cards", [ada, "pondering"], options=ENDLESS)
    socket = await capped.connect(table, ada)

    async def exchange():
        await socket.act(LAY)
        await socket.until(lambda state: state["legal"])

    await exchange()
    (first,) = bot_processes(capped)
    os.kill(first, signal.SIGKILL)
    for _ in range(3):
        await exchange()
    (second,) = bot_processes(capped)
    assert second != first
    assert socket.state["view"]["moves"] == 8


async def test_clients_that_never_read_or_send_a_byte_at_a_time_trouble_nobody(capped):
    game = await party(capped, 1, ENDLESS | {"padding": 50_000})
    hello = short_frame(json.dumps({"type": "hello", "table": game.table}))
    deaf = [(await raw_socket(capped))[1] for _ in range(10)]
    slow = [(await raw_socket(capped))[1] for _ in range(50)]
    for writer in deaf:
        writer.write(hello)
    for number in range(300):
        for writer in slow:
            writer.write(hello[:-1][number : number + 1])
        await game.move(0)
    metrics = await (await capped.http.get(capped.url + "/metrics")).text()
    assert 'tavola_limit_refusals_total{limit="outbox_bytes"} 10.0' in metrics
    for writer in deaf + slow:
        writer.close()


async def test_5000_clients_reconnect_at_once_while_another_table_plays(capped):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    games = await asyncio.gather(*(party(capped, 2, ENDLESS) for _ in range(50)))
    await asyncio.gather(*(game.move(0) for game in games))
    await capped.kill()
    await capped.start()
    limit(capped, resource.RLIMIT_DATA, MEMORY_CAP)
    bystander = await party(capped, 1, ENDLESS)

    async def come_back(number):
        game = games[number % 50]
        hello = {"type": "hello", "table": game.table, "token": game.players[0].token}
        reader, writer = await raw_socket(capped)
        writer.write(short_frame(json.dumps(hello)))
        await reader.readuntil(b'"type":"state","seq":2,"seat":0')
        return writer

    crowd = asyncio.gather(*map(come_back, range(5000)))
    while not crowd.done():
        await bystander.move(0)
    assert bystander.sockets[0].state["seq"] > 2
    for writer in await crowd:
        writer.close()
    await bystander.move(0)
