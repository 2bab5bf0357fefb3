import json
import re
import sys
from pathlib import Path

import pytest

from tavola.store import StoreError
from tests.cluster.tables import SHORT_LEASE, spread
from tests.fixtures.test_stored import holds
from tests.support.playing import CARDS
from tests.support.server import Player
from tests.support.services import PASSWORD, free_port


async def complaint(start):
    with pytest.raises(StoreError) as caught:
        await start
    assert "\n" not in str(caught.value)
    assert PASSWORD not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("first_is_alone", [True, False])
async def test_a_server_without_nats_shares_its_database_with_nobody(node, first_is_alone):
    first = await node({"nats": None} if first_is_alone else {})
    brief = {"cluster.lease_s": 0.5}
    second = node(brief if first_is_alone else brief | {"nats": None})
    assert "in use by another server" in await complaint(second)
    assert (await (await spread(first, first)).move(0))["seq"] == 2
    assert first.runtime.time.now() < 240


async def test_a_lone_server_that_was_killed_starts_again_with_its_tables(serve, db):
    server = await serve(SHORT_LEASE | {"db": db}, "--game", CARDS)
    game = await spread(server, server, server)
    await game.move(0)
    await server.kill()
    await server.start()
    assert (await game.reconnect(1)).state["seq"] == 2


async def test_nodes_that_cannot_relay_to_each_other_do_not_share(node):
    first = await node()
    await first.runtime.store.fetch("UPDATE nodes SET protocol = protocol + 1")
    assert "cannot relay to" in await complaint(node({"cluster.lease_s": 0.5}))


async def test_a_wrong_setting_gets_one_line_without_the_password(node, postgres, nats):
    url, closed = postgres.url(), str(free_port())
    for settings, expected in [
        ({"db": url.replace(str(postgres.port), closed)}, "nothing listens there"),
        ({"db": url.replace(PASSWORD, f"{PASSWORD}2")}, "password authentication failed"),
        ({"db": postgres.url("missing") + f"?password={PASSWORD}"}, '"missing" does not exist'),
        ({"db": url.replace(PASSWORD, f"{PASSWORD}/x")}, "percent-encode"),
        ({"db": url.replace(PASSWORD, f"12#{PASSWORD}")}, "percent-encode"),
        ({"db": url.replace(PASSWORD, f"12?{PASSWORD}")}, "percent-encode"),
        ({"db": url.replace(PASSWORD, f"x@{PASSWORD}")}, "percent-encode"),
        ({"db": url.replace(PASSWORD, f"x://{PASSWORD}")}, "percent-encode"),
        ({"db": url + "?sslmode=maybe"}, "sslmode"),
        ({"db": url.replace("postgresql", "mysql")}, "starts with postgresql://"),
        ({"db": "tavola.db"}, "add --db postgresql://"),
        ({"nats": nats.url.replace(str(nats.port), closed)}, "nothing listens there"),
        ({"nats": nats.url.replace(PASSWORD, f"{PASSWORD}2")}, "Authorization Violation"),
        ({"nats": nats.url.replace(PASSWORD, f"{PASSWORD},x")}, "percent-encode"),
        ({"nats": nats.url.replace("nats:", "http:")}, "cannot reach NATS"),
    ]:
        assert expected in await complaint(node(settings)), settings


async def test_any_one_of_several_nats_servers_will_do(node, nats):
    first = await node({"nats": f"nats://127.0.0.1:{free_port()}, {nats.url}"})
    assert first.runtime.trouble() is None


async def test_the_missing_extra_is_named(node, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("tavola.cluster.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "nats.aio.client", None)
    assert "pip install 'tavola[cluster]'" in await complaint(node())


async def test_a_nodes_metrics_tell_of_the_cluster_and_are_all_in_the_manual(pair):
    owner, other = pair
    game = await spread(owner, other)
    async with other.http.get(f"{other.url}/metrics") as reply:
        lines = (await reply.text()).splitlines()
    assert {"tavola_nodes 2.0", "tavola_relayed_links 1.0", "tavola_tables 0.0"} <= set(lines)
    manual = (Path(__file__).parents[2] / "docs" / "operations.md").read_text()
    served = {line.split()[2] for line in lines if line.startswith("# TYPE tavola_")}
    assert served == set(re.findall(r"^\| `(tavola_\w+)`", manual, re.MULTILINE))
    await game.sockets[0].close()


async def test_a_database_that_the_first_release_wrote_opens_and_plays_on(node, postgres):
    """Its one node was killed during a game. Never change this sample to make the test pass."""
    folder, url = Path(__file__).with_name("format-1"), postgres.new_database()
    postgres.sql(url, (folder / "database.sql").read_text("utf-8"))
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    nodes = [await node({"db": url}) for _ in expected["players"]]
    players = [Player(**player) for player in expected["players"]]
    sockets = [await n.connect(expected["table"], p) for n, p in zip(nodes, players, strict=True)]
    assert holds([socket.state for socket in sockets], expected["states"])
    assert (await sockets[1].next("chat"))["lines"][0]["text"] == "Glück auf"
    mover = next(socket for socket in sockets if socket.state["legal"])
    state = await mover.act(mover.state["legal"][0])
    assert state["seq"] == expected["states"][0]["seq"] + 1
    assert min(state["clocks"]) > 500
