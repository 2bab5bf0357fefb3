"""A tournament on two nodes that are killed in turn. `make fuzz` runs it with 64 pairs."""

import asyncio
import os
from contextlib import AsyncExitStack

import pytest

from tavola.bots import RandomBot
from tavola.client import Client, play_tournament
from tests.cluster.tables import SHORT_LEASE
from tests.tournaments.cups import cup, games_of, prize_standings, prize_standings_from_records

IS_FULL = os.environ.get("HYPOTHESIS_PROFILE") == "fuzz"
PAIRS, TARGET = (64, 15) if IS_FULL else (6, 4)


@pytest.mark.fuzz
async def test_every_result_counts_once_though_nodes_are_killed(process_node, postgres, db):
    nodes = await asyncio.gather(process_node(SHORT_LEASE), process_node(SHORT_LEASE))
    terms = {"game": "watten", "preset": "prize", "options": {"target": TARGET}, "pause_s": 1}
    made = await cup(nodes[0], bots=PAIRS // 2, **terms)

    async def until(fits):
        while True:
            if fits(info := await made.info()):
                return info
            await asyncio.sleep(0.1)

    async def kill(number):
        made.server = nodes[1 - number]
        await nodes[number].kill()
        await nodes[number].start()

    async with AsyncExitStack() as opened, asyncio.TaskGroup() as playing:
        clients, code = [], None
        for number in range(PAIRS):  # The other half play from afar, a partner on each node.
            clients.append(
                client := await opened.enter_async_context(Client(nodes[number % 2].url))
            )
            await client.sign_up(f"Remote {number}", bot=True)
            code = (await client.enter(made.id, partner=code)).partner_code
        await made.do("start")
        for client in clients[1:]:
            playing.create_task(play_tournament(client, made.id, RandomBot))
        # One player comes only after the kill, which is therefore in mid-round.
        info = await until(lambda info: any(g["result"] for g in games_of(info["rounds"][0])))
        assert not info["rounds"][0]["over"]
        await kill(0)
        playing.create_task(play_tournament(clients[0], made.id, RandomBot))
        info = await until(lambda info: info["round"] > 1 and info["rounds"][1]["over"])
        assert info["round"] == 2 or not IS_FULL  # A busy machine may miss the pause.
        await kill(1)
        if IS_FULL:
            await until(lambda info: info["round"] == 4)
            await kill(0)  # while the round is being seated
    info = await until(lambda info: info["status"] == "finished")
    assert [len(each["tables"]) for each in info["rounds"]] == [PAIRS // 2] * 4
    assert int(postgres.sql(db, "SELECT count(*) FROM tables")) == 2 * PAIRS
    games = [game for each in info["rounds"] for game in games_of(each)]
    assert len({frozenset(game["entries"]) for game in games}) == len(games)
    assert {game["result"]["how"] for game in games} == {"played"}
    assert prize_standings(info) == await prize_standings_from_records(nodes[0], info)
    assert await nodes[0].get(made.path) == await nodes[1].get(made.path)
    assert all("Traceback" not in node.log for node in nodes)
