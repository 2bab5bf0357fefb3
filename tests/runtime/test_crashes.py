"""SIGKILL, at moments that the server cannot choose."""

import asyncio
import sqlite3
from contextlib import closing, suppress

import aiohttp

from tests.support.local import eventually
from tests.support.playing import CARDS, LAY, party

LOST = (aiohttp.ClientError, aiohttp.WSMessageTypeError, ConnectionError)


async def test_every_acknowledged_move_survives_and_a_resent_one_applies_once(serve):
    server = await serve({}, "--game", CARDS)
    games = await asyncio.gather(*(party(server, options={"moves": 10**6}) for _ in range(30)))
    acknowledged = {game.table: [] for game in games}

    async def play(game):
        states = acknowledged[game.table]
        with suppress(*LOST):
            while True:
                states.append(await game.sockets[len(states) % 2].act(LAY, f"move{len(states)}"))

    playing = asyncio.gather(*map(play, games))
    await eventually(lambda: min(map(len, acknowledged.values())) > 70)
    await server.kill()
    await playing
    await server.start()
    for game in games:
        states = acknowledged[game.table]
        count = len(states)
        last, pending = await game.reconnect((count - 1) % 2), await game.reconnect(count % 2)
        assert last.state["seq"] in (count + 1, count + 2)
        assert last.state["view"]["hand"] == states[-1]["view"]["hand"]
        assert (await last.act(LAY, f"move{count - 1}"))["seq"] == last.state["seq"] <= count + 2
        for _ in range(2):
            assert (await pending.act(LAY, f"move{count}"))["view"]["moves"] == count + 1


async def test_a_kill_around_the_end_of_rated_games_neither_loses_nor_doubles_a_change(serve):
    server = await serve({}, "--game", CARDS)
    players = [await server.player(name) for name in ("Ada", "Ben")]
    games, cut_between = [], 0
    # On a busy machine the ratings may get in before the kill, so it gets further tries.
    for tries, ends_before_kill in enumerate((1, 8, 15) * 8):
        if tries >= 3 and cut_between:
            break
        batch = [await party(server, 2, {"moves": 2}, players, rated=True) for _ in range(15)]
        await asyncio.gather(*(game.move(0) for game in batch))
        ends = [asyncio.ensure_future(game.sockets[1].act(LAY, "end")) for game in batch]
        await ends[ends_before_kill - 1]
        await server.kill()
        await asyncio.gather(*ends, return_exceptions=True)
        with closing(sqlite3.connect(server.folder / "tavola.db")) as database:
            cut_between += database.execute("SELECT count(*) FROM events").fetchone()[0]
        await server.start()
        for game in batch:
            assert (await (await game.reconnect(1)).act(LAY, "end"))["result"]
        games += batch

    async def counts():
        with closing(sqlite3.connect(server.folder / "tavola.db")) as database:
            if not database.execute("SELECT count(*) FROM events").fetchone()[0]:
                return [count for (count,) in database.execute("SELECT games FROM ratings")]
        return None

    assert await eventually(counts) == [len(games)] * 2
    assert cut_between, "no kill fell between a game's end and its ratings"
