"""Tables of the server's own bots: how many play at once, and at what pace."""

from tests.support.local import eventually
from tests.support.playing import CARDS, LAY
from tests.tournaments.cups import cup, games_of, hold_bots, points

PACED = {"bots.pause_s": 0.7}


def live(info):
    return [game for game in games_of(info["rounds"][-1]) if not game["result"]]


async def test_bots_alone_get_eight_tables_at_a_time_and_people_wait_for_none(server, monkeypatch):
    _, go = hold_bots(monkeypatch)
    made = await cup(server, people=1, bots=21, rounds=1)
    playing = live(await made.do("start"))
    assert sorted(1 in game["entries"] for game in playing) == [False] * 8 + [True]
    await server.restart()
    await server.advance(5)
    assert live(await made.info()) == playing
    go.set()
    await made.remove(1)
    assert sum(points(await made.finished()).values()) == 11


async def test_bots_that_still_wait_for_a_table_at_the_time_limit_draw(local, monkeypatch):
    hold_bots(monkeypatch)
    server = await local({"bots.tournament_tables": 2}, CARDS)
    made = await cup(server, bots=6, rounds=1, round_s=60, mirrored=True)
    await made.do("start")
    info = await made.finished(step_s=10)
    assert (len(info["rounds"][0]["tables"]), [*points(info).values()]) == (2, [1] * 6)


async def test_pairings_of_bots_take_turns_deal_by_deal(local, monkeypatch):
    thinking, go = hold_bots(monkeypatch)
    go.set()
    made = await cup(await local({"bots.tournament_tables": 1}, CARDS), bots=4, rounds=1, deals=2)
    await made.do("start")
    await made.finished()
    assert [table[-4:] for table in thinking] == ["t1g1", "t2g1", "t1g2", "t2g2"]


async def test_many_tournaments_leave_a_bot_free_for_those_who_play_it(server, monkeypatch):
    thinking, go = hold_bots(monkeypatch)
    cups = [await cup(server, bots=12, rounds=1) for _ in range(3)]
    for made in cups:
        await made.do("start")
    await server.settle()
    assert len(thinking) == 16
    mixed = await cup(server, people=1, bots=1, options={"at_once": True})
    (table,) = (await mixed.do("start"))["rounds"][0]["tables"]
    await eventually(lambda: table in thinking)
    go.set()
    for made in cups:
        assert sum(points(await made.finished()).values()) == 6


async def test_bots_pause_only_where_a_person_sits_or_watches(local):
    server = await local(PACED, CARDS)
    alone = await cup(server, bots=2)
    await alone.do("start")
    await alone.finished()  # The clock has not moved.
    for is_program, is_watched in (True, False), (False, False), (True, True):
        made = await cup(server, bots=1, options={"moves": 9})
        player, _ = await made.enter("Ada", bot=is_program)
        (table,) = (await made.do("start"))["rounds"][0]["tables"]
        _spectator = is_watched and await server.connect(table)
        socket = await server.connect(table, player)
        await server.advance(1)
        await socket.until(lambda state: state["legal"])
        seq = (await socket.act(LAY))["seq"]
        pause_s = 0.02 if is_program and not is_watched else 0.7
        await server.advance(pause_s - 0.01)
        assert (await server.get(f"/api/tables/{table}"))["seq"] == seq
        await server.advance(0.02)
        await socket.until(lambda state: state["legal"])


async def test_other_tournaments_do_not_slow_a_bots_reactions_in_real_time(local, monkeypatch):
    thinking, go = hold_bots(monkeypatch)
    go.set()
    server = await local({**PACED, "bots.tournament_tables": 1})
    for _ in range(3):
        await (await cup(server, bots=2, game="brawl", players=2)).do("start")
    await server.advance(0.8)
    await server.settle()
    assert len(thinking) == 6
