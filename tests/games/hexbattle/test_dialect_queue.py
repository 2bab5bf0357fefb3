"""Who plays and when: the queue, leaving, timers, and tables shared with browsers and bots."""

import asyncio

import pytest
from aiohttp import WSMsgType

from tavola.store import StoreError
from tests.games.hexbattle.old_client import PAGE, OldClient, at, deselecting, end, queue, state
from tests.support.local import eventually
from tests.support.server import Refused


@pytest.fixture(autouse=True)
def field(deal):
    """Seat 0 can kill seat 1's only unit at once."""
    deal(" A a . 1", a={"hp": 1})


async def kill_seat_1(first):
    await first.click(0, 0)
    await first.click(1, 0)
    await first.hear_until("die")


async def expect_start(client, opening):
    phase, board = await client.hear(2)
    assert (phase, board["cmd"]) == (state(opening), "field")


async def tables(server, status):
    return (await server.get(f"/api/tables?game=hexbattle&status={status}"))["tables"]


async def waiting_table(server, client):
    """The one waiting table, once this client has its seat there."""
    await client.expect_nothing("wait")
    [table] = await tables(server, "waiting")
    return table


async def test_nothing_can_be_played_or_started_alone(endpoint):
    alone = await OldClient.arrive(await endpoint())
    await alone.send("skip_turn")
    await alone.expect_refusal("wait", "No game")
    await alone.click(0, 0)
    await alone.expect_refusal("wait", "No game")
    await alone.send("start_game")
    await alone.expect_refusal("wait", "2 to 5 players")


async def test_without_auto_start_anyone_starts_and_only_the_first_are_seated(endpoint):
    server = await endpoint(auto_start=False)
    first, second, third = [await OldClient.arrive(server) for _ in range(3)]
    await first.expect(queue(2, 1), queue(3, 1))
    await second.expect(queue(3, 2))
    await third.send("start_game")
    for client, opening in ((first, "wait"), (second, "wait"), (third, "watch")):
        await expect_start(client, opening)
    await third.send("start_game")
    await third.expect_refusal("watch", "started already")


async def test_those_behind_move_up_when_someone_leaves_the_lobby(endpoint):
    server = await endpoint(auto_start=False)
    first, second, third = [await OldClient.arrive(server) for _ in range(3)]
    await first.leave()
    await second.expect(queue(3, 2), queue(2, 1))
    await third.expect(queue(2, 2))
    await third.send("start_game")
    await expect_start(third, "wait")
    await expect_start(second, "wait")
    await second.expect(state("action"))


async def test_a_latecomer_sees_the_present_position_and_leaves_unmissed(battle):
    server, first, second, third = await battle(3, seats=3)
    await kill_seat_1(first)
    await third.hear_until(state("action"))
    late = await OldClient.arrive(server)
    watching, board = await late.hear(2)
    assert (late.greeting, watching) == (queue(4, 4, started=True), state("watch"))
    assert ["unit" in place for place in board["field"]["hexes"]] == [True, False, False, True]
    await late.leave()
    await third.expect(queue(4, 3, started=True), queue(3, 3, started=True))
    await second.hear_until("die")
    await second.expect(state("watch"))


async def test_an_eliminated_player_who_leaves_aborts_nothing(battle):
    _, first, second, third = await battle(3, seats=3)
    await kill_seat_1(first)
    await second.leave()
    await first.expect(state("wait"), queue(2, 1, started=True))
    await third.send("skip_turn")
    await first.expect(state("action"))


async def test_the_one_who_stays_wins_an_aborted_game_of_two(battle):
    _, first, second, spectator = await battle(3)
    await second.leave()
    await first.expect(end("disconnected", True), queue(2, 2))
    await spectator.expect(end("disconnected", False), queue(2, 1))


async def test_a_page_whose_opponent_reloads_is_shown_the_win_that_is_recorded(battle):
    server, first, second, spectator = await battle(3, origin=PAGE)
    await second.leave()
    await first.expect(end("win", True))
    await spectator.expect(end("disconnected", False))
    [table] = await tables(server, "finished")
    assert table["result"]["winners"] == [0]


async def test_a_page_that_only_watched_is_not_told_that_it_lost(battle):
    server, first, second, early = await battle(3, origin=PAGE)
    late = await OldClient.arrive(server, origin=PAGE)
    await kill_seat_1(first)
    endings = [(await client.hear_until("end"))[-1] for client in (first, second, early, late)]
    assert endings == [end("win", True), end("lose", False), *[end("watch", False)] * 2]


async def test_after_a_game_of_three_stops_on_the_last_seat_seat_0_begins_the_next(battle):
    _, first, second, third = await battle(3, seats=3)
    await first.send("skip_turn")
    await second.expect(state("action"))
    await second.send("skip_turn")
    await third.expect(state("action"))
    await third.leave()
    await first.expect(state("wait"), end("disconnected", False), queue(2, 1))
    await first.send("start_game")
    await expect_start(first, "wait")
    await first.expect(state("action"))


async def test_a_finished_game_takes_no_more_moves(battle):
    _, first, _ = await battle()
    await kill_seat_1(first)
    await first.expect(end("win", True), queue(2, 1))
    await first.send("skip_turn")
    await first.expect_refusal("wait")
    await first.click(0, 0)
    await first.expect_refusal("wait")


async def test_the_next_game_starts_after_the_delay_with_the_spectator_in_seat_0(battle):
    server, first, second, spectator = await battle(3, rematch_delay_s=8)
    await kill_seat_1(first)
    for client in (first, second, spectator):
        await client.hear_until("queue")
    await server.advance(7.9)
    await spectator.expect_nothing("wait")
    await server.advance(0.2)
    for client, opening in ((spectator, "wait"), (first, "wait"), (second, "watch")):
        await expect_start(client, opening)
    await spectator.expect(state("action"))


async def test_an_arrival_cuts_the_delay_short(battle):
    server, first, _ = await battle()
    await kill_seat_1(first)
    await first.hear_until("queue")
    newcomer = await OldClient.arrive(server)
    assert newcomer.greeting == queue(3, 3)
    await expect_start(newcomer, "watch")


async def test_a_slow_turn_is_skipped_and_the_third_in_a_row_closes_the_connection(battle):
    server, silent, rival = await battle(turn_timeout_s=30)
    await silent.click(0, 0)
    await silent.hear(2)
    await server.advance(29)
    await silent.expect_nothing("action")
    await server.advance(1.1)
    await silent.expect(deselecting(0, 0), state("wait"))
    for _ in range(2):
        await rival.expect(state("action"))
        await rival.send("skip_turn")
        await rival.expect(state("wait"))
        await silent.expect(state("action"))
        await server.advance(30.1)
        await silent.expect(state("wait"))
    assert (await silent.ws.receive()).type is WSMsgType.CLOSE
    await rival.expect(state("action"), end("disconnected", True), queue(1, 1))


async def test_a_turn_played_starts_the_count_of_timeouts_again(battle):
    server, slow, rival = await battle(turn_timeout_s=30)
    for plays in (False, False, True, False, False):
        await (slow.send("skip_turn") if plays else server.advance(30.1))
        await rival.hear_until(state("action"))
        await rival.send("skip_turn")
        await slow.expect(state("wait"), state("action"))


async def test_a_timeout_of_0_is_never(battle):
    server, first, _ = await battle(turn_timeout_s=0)
    await server.advance(600)
    await first.expect_nothing("select")


async def test_a_native_player_takes_the_free_seat_and_may_drop_out_and_return(endpoint):
    server = await endpoint()
    old = await OldClient.arrive(server)
    table, ada = await waiting_table(server, old), await server.player()
    assert [seat and seat["old_client"] for seat in table["seats"]] == [True, None]
    await server.post(f"/api/tables/{table['id']}/seats", {}, ada)
    await old.expect(queue(2, 1))
    await expect_start(old, "wait")
    await (await server.connect(table["id"], ada)).close()
    await server.advance(60)
    await old.send("skip_turn")
    await old.expect(state("action"), state("wait"))
    socket = await server.connect(table["id"], ada)
    await socket.act({"type": "move", "unit": 6, "x": 2, "y": 0})
    await old.expect({"cmd": "moving", "coords": [at(1, 0), at(2, 0)]})
    await server.post(f"/api/tables/{table['id']}/resign", {}, ada)
    await old.expect(end("win", True), queue(1, 1))


async def test_a_bot_takes_the_free_seat_and_plays(endpoint):
    server = await endpoint()
    old = await OldClient.arrive(server)
    table = await waiting_table(server, old)
    await server.post(f"/api/tables/{table['id']}/seats", {"bot": "walker"}, await server.player())
    await old.hear_until(state("action"))
    await old.send("skip_turn")
    assert (await old.hear_until("attacking"))[-1]["to"] == at(0, 0)


async def test_the_next_to_arrive_takes_a_legacy_table_and_then_joins_the_queue(battle):
    server, first, _ = await battle()
    ada = await server.player()
    await server.table("hexbattle", [ada, None])
    table = await server.table("hexbattle", [ada, None], legacy=True)
    old = await OldClient.arrive(server)
    assert old.greeting == queue(2, 2)
    await expect_start(old, "wait")
    await first.expect_nothing("select")
    await (await server.connect(table, ada)).act({"type": "attack", "unit": 0, "target": 6})
    await old.hear_until("die")
    await old.expect(end("lose", False), queue(3, 3, started=True))
    await expect_start(old, "watch")


async def test_a_client_whose_waiting_table_is_closed_gets_another(endpoint):
    server = await endpoint()
    ada = await server.player()
    table = await server.table("hexbattle", [ada, None, None], legacy=True)
    old = await OldClient.arrive(server)
    await old.expect_nothing("wait")
    await server.post(f"/api/tables/{table}/abort", {}, ada)
    await old.expect(queue(1, 1))
    await OldClient.arrive(server)
    await old.hear_until(state("action"))


@pytest.mark.parametrize(("dialect", "news"), [("both", "die"), ("published", "field")])
async def test_the_army_of_a_native_player_who_resigns_leaves_the_board(endpoint, dialect, news):
    server = await endpoint(dialect=dialect)
    ada = await server.player()
    table = await server.table("hexbattle", [ada, None, "walker"], legacy=True)
    old = await OldClient.arrive(server)
    await expect_start(old, "wait")
    await server.post(f"/api/tables/{table}/resign", {}, ada)
    message, phase = await old.hear(2)
    assert (message["cmd"], phase) == (news, state("action"))
    assert message.get("field", message)["hexes"][0] == at(0, 0)


async def test_a_table_goes_with_its_last_old_client(battle):
    server, first, second = await battle()
    [played] = await tables(server, "playing")
    await first.leave()
    await second.hear_until("queue")
    await second.send("start_game")
    await second.expect_refusal("wait")
    watcher = await server.connect((await waiting_table(server, second))["id"])
    await second.leave()
    assert (await watcher.next("error"))["code"] == "not_found"
    assert [table["id"] for table in (await server.get("/api/tables"))["tables"]] == [played["id"]]


@pytest.mark.parametrize("opponent", ["old client", "browser"])
async def test_a_restart_calls_the_game_off_at_once_and_nobody_wins(endpoint, opponent):
    server = await endpoint()
    old = await OldClient.arrive(server)
    table = (await waiting_table(server, old))["id"]
    if opponent == "browser":
        await server.post(f"/api/tables/{table}/seats", {}, await server.player())
    else:
        rival = await OldClient.arrive(server)
        await expect_start(rival, "wait")
    await old.hear_until(state("action"))
    await server.restart()
    [cut] = await eventually(lambda: tables(server, "finished"))
    assert (cut["id"], cut["result"]["reason"], cut["result"]["winners"]) == (table, "aborted", [])
    first, second = await OldClient.arrive(server), await OldClient.arrive(server)
    assert (first.greeting, second.greeting) == (queue(1, 1), queue(2, 2))
    await first.hear_until(state("action"))


async def test_a_killed_server_leaves_no_game_playing(serve):
    server = await serve({"tables.grace_s": 600})
    clients = [await OldClient.arrive(server) for _ in range(2)]
    await clients[0].hear_until(state("action"))
    await server.kill()
    await server.start()
    await eventually(lambda: tables(server, "finished"))
    assert await tables(server, "playing") == []


async def test_clients_that_arrive_together_share_one_queue(endpoint):
    server = await endpoint()
    clients = await asyncio.gather(*(OldClient.arrive(server) for _ in range(6)))
    assert sorted(client.greeting["your_number"] for client in clients) == [1, 2, 3, 4, 5, 6]
    assert len((await server.get("/api/tables"))["tables"]) == 1


async def test_a_waiting_client_moves_up_into_a_seat_that_a_browser_gives_up(endpoint):
    server = await endpoint(auto_start=False)
    first, ada = await OldClient.arrive(server), await server.player()
    table = (await waiting_table(server, first))["id"]
    await server.post(f"/api/tables/{table}/seats", {}, ada)
    third = await OldClient.arrive(server)
    assert third.greeting == queue(3, 3)
    await server.request("DELETE", f"/api/tables/{table}/seats", None, ada)
    await third.expect(queue(2, 2))
    await third.send("start_game")
    await expect_start(third, "wait")


async def test_clients_that_go_as_the_next_table_opens_leave_no_places_behind(battle):
    server, *everyone = await battle(5)
    await asyncio.gather(*(client.leave() for client in everyone))
    await server.settle()

    async def nobody_waits():
        return not await tables(server, "waiting")

    await eventually(nobody_waits)
    assert (await OldClient.arrive(server)).greeting == queue(1, 1)


async def test_the_queue_keeps_its_order_when_a_write_fails(battle, monkeypatch, caplog):
    server, first, second, third, fourth = await battle(4)

    async def fail(changes):
        raise StoreError("the disk is full")

    await first.click(0, 0)
    await first.hear(2)
    with monkeypatch.context() as outage:
        outage.setattr(server.runtime.store, "commit", fail)
        await first.click(1, 0)
        await first.expect_refusal("action")
    await eventually(lambda: any(len(each.links) == 4 for each in server.runtime.tables.values()))
    assert caplog.messages == ["commit failed: the disk is full"]
    caplog.clear()
    await first.click(1, 0)
    for place, client in enumerate((third, fourth, first, second), 1):
        await client.hear_until("end")
        await client.expect(queue(4, place))


async def test_a_client_that_is_removed_from_a_table_gets_another(endpoint):
    server = await endpoint()
    ada = await server.player()
    table = await server.table("hexbattle", [ada, None, None], legacy=True)
    old = await OldClient.arrive(server)
    await old.expect_nothing("wait")
    await server.post(f"/api/tables/{table}/remove", {"seat": 1}, ada)
    await old.hear_until(queue(1, 1))
    assert (await server.get(f"/api/tables/{table}"))["seats"][1] is None


async def test_no_move_goes_back_while_an_old_client_watches(endpoint):
    server = await endpoint(auto_start=False)
    first = await OldClient.arrive(server)
    table, ada = (await waiting_table(server, first))["id"], await server.player()
    await server.post(f"/api/tables/{table}/seats", {}, ada)
    await first.leave()
    await server.post(f"/api/tables/{table}/seats", {}, await server.player("Ben"))
    await server.post(f"/api/tables/{table}/start", {}, ada)
    watcher, hers = await OldClient.arrive(server), await server.connect(table, ada)
    await expect_start(watcher, "watch")
    await hers.act({"type": "end_turn"})
    with pytest.raises(Refused, match="watching"):
        await server.post(f"/api/tables/{table}/undo", {}, ada)
