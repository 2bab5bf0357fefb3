"""A client of these tests answers pings only while it reads, so one that is left alone is dead."""

import asyncio

from tests.games.brawl.old_client import running
from tests.support.local import eventually
from tests.support.playing import CARDS, party

QUICK_PINGS = {"limits.realtime_ping_s": 0.05, "limits.ping_s": 3600}
BY_HAND = {"limits.realtime_ping_s": 3600}


async def test_a_realtime_players_dead_link_is_found_by_the_quick_pings(local):
    server = await local(QUICK_PINGS, CARDS)
    players = [await server.player(name) for name in ("Ada", "Bo")]
    table = await server.table("brawl", players)
    watcher = await server.connect(table)
    _dead = await server.connect(table, players[0])
    await watcher.next("table", lambda message: message["table"]["seats"][0]["connected"])
    await watcher.next("table", lambda message: not message["table"]["seats"][0]["connected"])
    assert server.services.limiter.refusals["realtime_ping_s"] == 1


async def test_the_quick_pings_drop_nobody_else(local):
    server = await local(BY_HAND, CARDS)
    sockets = server.services.sockets
    ada, bo = [await server.player(name) for name in ("Ada", "Bo")]
    table = await server.table("brawl", [ada, bo])
    _turn_based, _watching = await party(server), await server.connect(table)
    _waiting = await server.connect(await server.table("brawl", [ada, None]), ada)
    alive = await server.connect(table, ada)
    reading = asyncio.ensure_future(alive.next("never"))
    (playing,) = sockets.realtime
    for _ in range(8):
        await sockets.ping_the_silent(realtime=True)
        await eventually(lambda: (playing.silences or 0) < 2)
    assert len(sockets.open) == 5
    await server.post(f"/api/tables/{table}/resign", {}, bo)
    await eventually(lambda: not sockets.realtime)
    reading.cancel()


async def test_an_old_clients_dead_link_pauses_its_realtime_game(local):
    server = await local(BY_HAND)
    sockets = server.services.sockets
    first, _dead = await running(server)
    await eventually(lambda: len(sockets.realtime) == 2)
    paused = asyncio.ensure_future(first.expect("pause"))
    for _ in range(4):
        await sockets.ping_the_silent(realtime=True)
        await eventually(
            lambda: any(not socket.silences or socket.silences < 2 for socket in sockets.realtime)
        )
    await paused
