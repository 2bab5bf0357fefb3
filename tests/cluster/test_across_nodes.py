import asyncio
import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from tavola.dialect import old_client
from tests.cluster.tables import ENDLESS, spread
from tests.games.brawl import old_client as brawl
from tests.runtime.test_changed_rules import NIM, played
from tests.support.local import eventually
from tests.support.playing import LAY, emotes, news, refusal
from tests.support.server import PATIENCE_S

PAIRS = Path(__file__).with_name("pairs.py")
QUICK_EVICTION = {"tables.evict_s": 0.05, "tables.grace_s": 0.05}


async def test_a_relayed_seat_plays_and_sees_only_its_own_cards(pair):
    owner, other = pair
    game = await spread(owner, owner, other, options={"moves": 4})
    watcher = await other.connect(game.table)
    assert (await game.move(0, 1, 0, 1))["result"]["winners"] == [1]
    await watcher.until(lambda state: state["status"] == "finished")
    await news(game.sockets[0])
    assert (list(owner.runtime.tables), list(other.runtime.tables)) == ([game.table], [])
    for card in game.sockets[0].state["view"]["hand"]:
        assert card not in json.dumps([game.sockets[1].received, watcher.received])
    assert (await other.get(f"{game.path}/record"))["table"] == game.table


async def test_refusals_come_back_as_the_owner_gave_them(pair):
    owner, other = pair
    game = await spread(owner, owner, other)
    assert (await game.sockets[1].act(LAY))["code"] == "illegal"
    assert (await game.sockets[1].act(LAY, seq=10**30))["code"] == "stale"
    assert (await game.sockets[1].act(LAY, id="x" * 65))["code"] == "bad_request"
    late = other.post(f"{game.path}/seats", {}, await other.player())
    assert await refusal(late) == (409, "conflict")
    assert await refusal(other.get("/api/tables/abc123")) == (404, "not_found")


async def test_chat_emotes_and_leaving_cross_nodes(pair):
    owner, other = pair
    game = await spread(owner, owner, other)
    near, far = game.sockets
    await far.send(type="chat", text="Grüß dich")
    assert (await near.next("chat"))["lines"][0]["text"] == "Grüß dich"
    await near.send(type="kettle:types/user_ui", user_ui={"playerID": 0, "emote": 1})
    await news(near)
    assert (0, 1) in emotes(await news(far))
    assert (await (await other.connect(game.table)).next("chat"))["lines"][0]["seat"] == 1
    await far.close()
    await near.next("table", lambda message: not message["table"]["seats"][1]["connected"])


async def test_the_lobby_shows_another_nodes_table_as_it_is_now(pair):
    owner, other = pair
    game = await spread(owner, owner, owner)
    await game.move(0, 1, 0)

    async def is_shown():
        [listed] = (await other.get("/api/tables"))["tables"]
        return (listed["seq"], listed["awaited"], listed["seats"][0]["connected"]) == (4, [1], True)

    await eventually(is_shown)
    assert not other.runtime.tables


async def test_a_rematch_is_reached_from_either_node(pair):
    owner, other = pair
    game = await spread(owner, owner, other, options={"moves": 1})
    await game.move(0)
    await game.do(0, "rematch")
    following = (await game.do(1, "rematch"))["next"]
    sockets = [await other.connect(following, player) for player in game.players]
    [first] = (socket for socket in sockets if socket.state["legal"])
    assert (await first.act(LAY))["status"] == "finished"


async def test_clearing_a_table_away_ends_its_relayed_sockets(pair):
    owner, other = pair
    ada = await owner.player()
    table = await owner.table("cards", [ada, None])
    socket = await other.connect(table, ada)
    await other.post(f"/api/tables/{table}/abort", {}, ada)
    assert (await socket.next("error"))["code"] == "not_found"


async def test_signing_out_closes_the_tokens_sockets_on_every_node(pair):
    owner, other = pair
    game = await spread(owner, owner, other)
    await owner.request("DELETE", "/api/sessions", None, game.players[1])
    assert (await game.sockets[1].next("error"))["code"] == "unauthorized"
    await game.move(0)


async def test_a_token_that_is_revoked_twice_is_announced_twice(node):
    runtime, heard = (await node()).runtime, []
    runtime.on_revoke.append(heard.append)
    for times in (1, 2):
        await runtime.store.fetch("INSERT INTO revoked VALUES ('abc', now())")
        await eventually(lambda times=times: heard == ["abc"] * times)


async def test_a_state_larger_than_a_nats_message_arrives_whole(node):
    owner, other = await node(), await node({"limits.outbox_bytes": 0})
    game = await spread(owner, other, options=ENDLESS | {"padding": 2_500_000})
    assert len((await game.move(0))["view"]["padding"]) == 2_500_000


async def test_an_idle_table_is_given_up_and_any_node_then_keeps_its_deadline(node):
    first = await node(QUICK_EVICTION)
    ada = await first.player()
    table = await first.table("cards", [ada], options=ENDLESS | {"timer_s": 3})
    await eventually(lambda: not first.runtime.tables)
    await first.stop()
    second = await node(QUICK_EVICTION)
    store = second.runtime.store
    await eventually(lambda: store.fetch("SELECT FROM entries WHERE seq = 2"))

    async def is_given_up():
        return not await store.fetch("SELECT FROM leases")

    await eventually(is_given_up)
    assert (await second.get(f"/api/tables/{table}"))["seq"] == 2


async def test_nodes_share_the_running_clock(node):
    first = await node()
    first.runtime.time.resume_from(5000)
    second = await node()
    await eventually(lambda: second.runtime.time.now() >= 5000)
    await eventually(lambda: abs(first.runtime.time.now() - second.runtime.time.now()) < 0.5)


async def test_brawls_old_clients_meet_by_id_and_play_on_after_a_handover(pair):
    owner, other = pair
    game = await brawl.new_game(owner)
    first, second = [await brawl.socket(other, game) for _ in range(2)]
    for seat, client in enumerate((first, second)):
        await client.join(seat)
    for client in (first, second):
        await client.ask("choose_character", "character_chosen", character="hale")
    await first.expect("started")
    await second.expect("started")
    await owner.stop()
    await eventually(lambda: [t for t in other.runtime.tables.values() if len(t.links) == 2])
    for client in (first, second):  # The first to be back waits for the other.
        assert await client.heard() in ([], ["pause", "resume"])
    assert (await first.move("deck", "hand"))["p1"]["hand"]
    assert await second.heard() == ["game_state"]


async def test_renaissances_old_clients_meet_by_id(pair):
    async def speak(via, name, *requests):
        reader, writer = await asyncio.open_connection("127.0.0.1", via.ports["renaissance"])
        for kind, payload in requests:
            message = {"username": name, "messageType": kind, "payload": payload}
            writer.write(json.dumps(message).encode() + b"\n")
        return reader, writer

    async def hear(reader, wanted):
        async with asyncio.timeout(PATIENCE_S):
            while wanted not in (line := await reader.readline()):
                assert line
                assert b"ERROR" not in line

    ada = await speak(pair[0], "Ada", ("CREATE_MATCH", "ours"), ("NUMBER_OF_PLAYERS", "2"))

    async def is_waiting():
        return [t for t in (await pair[1].get("/api/tables"))["tables"] if t["seats"][0]]

    [table] = await eventually(is_waiting)
    bob = await speak(pair[1], "Bob", ("JOIN_MATCH", "ours"))
    await hear(ada[0], b"Bob")
    await hear(bob[0], b"Ada")
    assert (await pair[1].get(f"/api/tables/{table['id']}"))["status"] == "playing"
    for _, writer in (ada, bob):
        writer.close()


@pytest.mark.parametrize("change", ["changed", "missing"])
async def test_a_table_that_is_set_aside_is_called_off_through_another_node(node, tmp_path, change):
    def install(name, source):
        (tmp_path / name).mkdir()
        (file := tmp_path / name / f"{name}_{change}.py").write_text(source)
        return {"games": [str(file)]}

    first = await node(install("before", NIM))
    game = await played(first, [3] * 6)
    await first.stop()
    after = install("after", NIM.replace("21", "16")) if change == "changed" else {}
    owner = await node(after)
    await eventually(lambda: game.table in owner.runtime.tables)
    game.server = other = await node(after)
    why = "rules have changed" if change == "changed" else "which this server lacks"
    assert why in (await game.info())["set_aside"]
    assert why in (await game.reconnect(1)).state["table"]["set_aside"]
    await game.do(0, "abort")
    assert (await game.sockets[1].until(lambda s: s["result"]))["result"]["reason"] == "aborted"
    assert not other.runtime.tables


async def test_a_move_of_several_choices_is_put_together_through_another_node(node):
    owner, other = [await node({"games": [str(PAIRS)]}) for _ in range(2)]
    ada = await owner.player()
    socket = await other.connect(await owner.table("pairs", [ada]), ada)
    assert socket.state["choices"]["pick"]["values"] == [1, 2, 3]
    await socket.send(type="choose", id="a", action="pick", chosen=[2])
    assert (await socket.next("choice"))["choice"]["values"] == [1, 3]
    await socket.send(type="choose", id="b", action="pick", chosen=[2, 3])
    assert (await socket.act((await socket.next("choice"))["action"]))["view"] == [2, 3]


async def test_old_clients_who_arrive_at_two_nodes_at_once_share_a_table(pair):
    def arrive(via, name):
        dialect = via.server.dialects.by_game["watten"]
        return dialect.sit_anywhere(4, old_client(name), Mock())

    visits = await asyncio.gather(*map(arrive, pair, ("Ada", "Ben")))
    assert len({visit.table.id for visit in visits}) == 1
    assert len((await pair[0].get("/api/tables"))["tables"]) == 1
