import asyncio
from collections import Counter

from tests.support.local import eventually
from tests.support.playing import LAY

WISH = {"game": "cards", "players": 2}


async def matched(via, player):
    async def table():
        return (await via.post("/api/queue", WISH, player))["table"]

    return await eventually(table)


async def match_across(pair):
    players = [await each.player(name) for each, name in zip(pair, "AB", strict=True)]
    [table] = set(await asyncio.gather(*map(matched, pair, players)))
    return table, players


async def test_a_quick_match_between_nodes_is_rated_once(pair):
    table, players = await match_across(pair)
    sockets = [await via.connect(table, each) for via, each in zip(pair, players, strict=True)]
    for socket in sorted(sockets, key=lambda socket: socket.state["seat"]):
        await socket.act(LAY)
    await pair[0].post(f"/api/tables/{table}/resign", {}, players[0])

    async def ratings():
        return [each for p in players for each in (await pair[1].get("/api/me", p))["ratings"]]

    await eventually(ratings)
    loser, winner = await ratings()
    assert loser["rating"] < 1000 < winner["rating"]
    assert loser["games"] == winner["games"] == 1


async def test_a_pairing_is_declined_through_either_node(pair):
    for via in pair:
        table, players = await match_across(pair)
        await via.request("DELETE", "/api/queue", None, players[0])
        assert (await via.get(f"/api/tables/{table}"))["result"]["reason"] == "aborted"


async def test_a_crowd_at_two_nodes_gets_one_table_each(pair):
    nodes = pair * 15
    players = [await via.player() for via in nodes]
    tables = await asyncio.gather(*map(matched, nodes, players))
    assert list(Counter(tables).values()) == [2] * 15
    assert len((await pair[0].get("/api/tables"))["tables"]) == 15
