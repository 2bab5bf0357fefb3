import asyncio
from collections import Counter
from unittest.mock import patch

import pytest

from tavola.protocol import QueueRequest
from tavola.store import Statement
from tavola.table.records import Person
from tests.support.playing import refusal

WISH = QueueRequest("cards", 2)


async def rated(server, rating):
    player = await server.player(f"Rated {rating}")
    row = player.id, 25 + (rating - 1000) / 40
    sql = "INSERT INTO ratings VALUES ($1, 'cards', $2, 25.0 / 3, 1, 0, '', 0)"
    await server.runtime.store.transact(Statement(sql, row))
    return player


def ask(server, player, players=2, **more):
    return server.post("/api/queue", {"game": "cards", "players": players, **more}, player)


async def keep_asking(server, players, seconds):
    for _ in range(seconds // 2):
        await server.advance(2)
        answers = [await ask(server, player) for player in players]
    return answers


async def test_two_who_ask_get_one_rated_table_with_a_clock(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    assert (await ask(server, ada))["table"] is None
    table_id = (await ask(server, ben))["table"]
    await server.restart()
    assert (await ask(server, ada))["table"] == table_id
    table = await server.get(f"/api/tables/{table_id}")
    assert (table["status"], table["rated"], table["clock"]) == ("playing", True, {"move_s": 120})
    assert {seat["name"] for seat in table["seats"]} == {"Ada", "Ben"}
    assert (await ask(server, ada))["table"] is None


async def test_each_size_has_its_own_queue(server):
    await ask(server, await server.player(), 3)
    answer = await ask(server, await server.player(), 2)
    assert (answer["table"], answer["waiting"]) == (None, 1)


async def test_the_closest_rating_is_paired(server):
    low, high, middle = [await rated(server, rating) for rating in (1000, 1200, 1140)]
    await ask(server, low)
    await ask(server, high)
    table = (await ask(server, middle))["table"]
    assert table is not None
    assert [(await ask(server, player))["table"] for player in (high, low)] == [table, None]


async def test_the_gap_that_is_allowed_widens_with_time(server):
    pair = [await rated(server, 1000), await rated(server, 1390)]
    assert [answer["table"] for answer in await keep_asking(server, pair, 10)] == [None, None]
    first, second = await keep_asking(server, pair, 2)
    assert first["table"] == second["table"] is not None


async def test_bots_are_offered_after_a_wait_and_make_a_private_unrated_table(server):
    ada = await server.player()
    assert not (await keep_asking(server, [ada], 16))[0]["offer_bots"]
    assert (await keep_asking(server, [ada], 2))[0]["offer_bots"]
    table = await server.get("/api/tables/" + (await ask(server, ada, bots=True))["table"])
    assert (table["rated"], sorted(seat["bot"] for seat in table["seats"])) == (
        False,
        [False, True],
    )
    assert (await server.get("/api/tables"))["tables"] == []


async def test_who_stops_asking_or_leaves_is_dropped(server):
    silent, leaver, last = [await server.player() for _ in range(3)]
    await ask(server, silent)
    await server.advance(6)
    assert (await ask(server, leaver))["table"] is None
    await server.request("DELETE", "/api/queue", None, leaver)
    assert (await ask(server, last))["table"] is None


def leave(server, player):
    return server.request("DELETE", "/api/queue", None, player)


@pytest.mark.parametrize("told", [False, True])
async def test_leaving_once_paired_calls_the_table_off_and_the_other_waits_on(server, told):
    ada, ben, cleo = [await server.player(name) for name in ("Ada", "Ben", "Cleo")]
    await keep_asking(server, [ada], 12)
    table = (await ask(server, ben))["table"]
    if told:
        assert (await ask(server, ada))["table"] == table
        await server.connect(table, ada)
    await leave(server, ben)
    info = await server.get(f"/api/tables/{table}")
    assert (info["status"], info["result"]["reason"]) == ("finished", "aborted")
    await server.restart()
    again = await ask(server, ada)
    assert (again["table"], again["waited_s"]) == (None, 10)
    assert (await ask(server, cleo))["table"] == (await ask(server, ada))["table"] is not None
    assert (await ask(server, ben))["waited_s"] == 0


async def test_who_never_comes_loses_their_place_and_the_other_does_not(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    await keep_asking(server, [ben], 8)
    table = (await ask(server, ada))["table"]
    await server.connect(table, ada)
    await server.advance(120)
    assert (await server.get(f"/api/tables/{table}"))["result"]["reason"] == "aborted"
    assert (await ask(server, ben))["waited_s"] == 0
    assert (await server.get("/api/me", ben))["ratings"] == []


async def test_leaving_the_queue_is_no_way_out_of_a_game_that_one_has_come_to(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    await ask(server, ada)
    table = (await ask(server, ben))["table"]
    await server.connect(table, ben)
    await leave(server, ben)
    assert (await server.get(f"/api/tables/{table}"))["status"] == "playing"


async def test_a_crowd_that_asks_at_once_gets_one_table_each(server):
    waiting, tables = [await server.player() for _ in range(20)], []
    while waiting:
        answers = await asyncio.gather(*(ask(server, player) for player in waiting))
        tables += [answer["table"] for answer in answers if answer["table"]]
        waiting = [p for p, answer in zip(waiting, answers, strict=True) if not answer["table"]]
    assert len(set(tables)) == len((await server.get("/api/tables"))["tables"]) == 10


async def test_a_size_that_the_game_lacks_is_refused(server):
    assert await refusal(ask(server, await server.player(), 9)) == (400, "bad_request")


async def pair_crowd(server, size):
    """Gives the rows read and the statements run while that many players enter at once."""
    store, matchmaker, work = server.runtime.store, server.services.matchmaker, 0
    waiting = [Person(f"{size}x{number}", "Ada") for number in range(size)]
    sql = "INSERT INTO players (id, name, bot, seen) VALUES ($1, 'Ada', 0, 0)"
    await store.transact(*(Statement(sql, (person.id,)) for person in waiting))
    fetch, transact = store.fetch, store.transact

    async def counted_fetch(*query):
        nonlocal work
        rows = await fetch(*query)
        work += 1 + len(rows)
        return rows

    async def counted_transact(*statements):
        nonlocal work
        work += len(statements)
        await transact(*statements)

    with patch.multiple(store, fetch=counted_fetch, transact=counted_transact):
        answers = await asyncio.gather(*(matchmaker.ask(each, WISH) for each in waiting))
        # The odd one of a round is paired in the next, and hears of it on asking again.
        tables = [
            answer.table or (await matchmaker.ask(each, WISH)).table
            for each, answer in zip(waiting, answers, strict=True)
        ]
    assert None not in tables and set(Counter(tables).values()) == {2}
    return work


async def test_ten_times_the_crowd_is_paired_at_once_with_ten_times_the_work(server):
    assert await pair_crowd(server, 300) <= 11 * await pair_crowd(server, 30)


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_a_quick_match_has_the_options_that_the_lobby_proposes(local, players):
    server = await local({})
    wish = {"game": "watten", "players": players, "bots": True}
    status = await server.post("/api/queue", wish, await server.player("Ada"))
    table = await server.get(f"/api/tables/{status['table']}")
    assert (table["status"], table["options"]["preset"]) == ("playing", "tirol-open")
