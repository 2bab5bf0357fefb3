"""No failure of a server costs a player time. Nodes share the real clock, so these tests wait."""

import asyncio
import signal
import time
from contextlib import asynccontextmanager

import pytest
from aiohttp import WSMsgType

from tests.cluster.tables import SHORT_LEASE, insist, spread, until_acquainted, until_health
from tests.support.local import eventually
from tests.support.playing import news, notices
from tests.support.server import PATIENCE_S

BANK = {"initial_s": 600}
FAILURE_S = 2
ROUNDING_S = 0.5  # A heartbeat dates the start of a failure.


async def time_left(socket):
    """Seat 0's bank, which the answer to its move shows."""
    state = await insist(socket, f"move {time.monotonic()}")
    assert state["type"] == "state", state
    return state["clocks"][0]


class Stopwatch:
    """Seat 0 of each game is awaited. It may be charged for any time but the failure's."""

    def __init__(self, *games):
        self.games = games

    @asynccontextmanager
    async def failure(self):
        self._began, self._before = time.monotonic(), []
        for game in self.games:
            self._before.append((await game.server.connect(game.table)).state["clocks"][0])
        failed_at = time.monotonic()
        yield
        self._failure_s = time.monotonic() - failed_at

    async def check(self):
        for game, before in zip(self.games, self._before, strict=True):
            charged = before - await time_left(game.sockets[0])
            assert charged < time.monotonic() - self._began - self._failure_s + ROUNDING_S


@pytest.mark.parametrize("lease_s", [60, 3], ids=["less than its lease", "more than its lease"])
async def test_a_frozen_node_charges_nobody(process_node, node, lease_s):
    frozen, other = await process_node({"cluster.lease_s": lease_s}), await node()
    await until_acquainted(other)
    pairs = [(frozen, frozen), (frozen, other), (other, frozen)]
    watch = Stopwatch(*[await spread(owner, via, other, clock=BANK) for owner, via in pairs])
    hurried = await spread(frozen, frozen, other, clock={"move_s": 3.5})
    async with watch.failure():
        frozen.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(2.5)
    await asyncio.sleep(1.5)  # After a takeover, those on the other node can move again.
    frozen.process.send_signal(signal.SIGCONT)
    assert ((await insist(hurried.sockets[0], "in time"))["seq"]) == 2
    assert notices(hurried.sockets[0]) == []
    await watch.check()


async def test_a_takeover_charges_nobody(crashable, node):
    doomed, survivor = await crashable(SHORT_LEASE), await node()
    await until_acquainted(doomed, survivor)
    taken = await spread(doomed, survivor, survivor, clock=BANK)
    relayed = await spread(survivor, doomed, survivor, clock=BANK)
    watch = Stopwatch(taken, relayed)
    async with watch.failure():
        doomed.to_database.cut()
        doomed.to_nats.cut()
        await asyncio.sleep(FAILURE_S)
    await eventually(lambda: taken.table in survivor.runtime.tables)
    await relayed.reconnect(0)
    await watch.check()


async def test_an_outage_of_the_database_shorter_than_a_lease_charges_nobody(
    node, tcp_proxy, postgres, db
):
    proxy = await tcp_proxy(postgres, db)
    alone = await node({"db": proxy.url, "nats": None})
    watch = Stopwatch(await spread(alone, alone, alone, clock=BANK))
    async with watch.failure():
        proxy.cut()
        await asyncio.sleep(FAILURE_S)
    proxy.restore()
    await watch.check()


async def test_an_outage_of_nats_charges_only_those_who_could_move(pair, nats):
    owner, other = pair
    near, far = [await spread(owner, via, owner, clock=BANK) for via in (owner, other)]
    watch = Stopwatch(far)
    async with watch.failure():
        nats.process.send_signal(signal.SIGSTOP)  # No connection closes, so only silence tells.
        await asyncio.sleep(FAILURE_S)
    nats.process.send_signal(signal.SIGCONT)
    await watch.check()
    assert await time_left(near.sockets[0]) < 600 - ROUNDING_S
    far.sockets[1] = await owner.connect(far.table, far.players[1])
    before = far.sockets[1].state["clocks"][1]

    async def runs_again():
        return (await owner.connect(far.table)).state["clocks"][1] < before

    await eventually(runs_again)


async def test_time_given_back_in_an_outage_of_nats_outlasts_the_tables_owner(pair, nats):
    owner, other = pair
    watch = Stopwatch(await spread(owner, other, other, clock=BANK))
    async with watch.failure():
        nats.stop()
        await asyncio.sleep(FAILURE_S)
    await owner.stop()
    await asyncio.to_thread(nats.start)
    await watch.check()


async def test_a_node_that_alone_loses_the_database_sends_its_players_elsewhere_uncharged(
    crashable, node
):
    cut_off, owner = await crashable(SHORT_LEASE), await node({"tables.grace_s": PATIENCE_S})
    await until_acquainted(cut_off, owner)
    game = await spread(owner, cut_off, owner, clock=BANK)
    watch = Stopwatch(game)
    async with watch.failure():
        cut_off.to_database.cut()
        assert (await game.sockets[0].next("error"))["code"] == "retry"
    assert (await game.sockets[0].ws.receive(PATIENCE_S)).type is WSMsgType.CLOSE
    await game.reconnect(0)
    await watch.check()


@pytest.mark.parametrize("lost", ["to_database", "to_nats"])
async def test_an_old_client_that_waits_on_an_isolated_node_keeps_its_seat(crashable, node, lost):
    cut_off, owner = await crashable(SHORT_LEASE), await node(SHORT_LEASE | {"tables.grace_s": 1})
    await until_acquainted(cut_off, owner)
    ada = await owner.player()
    table = await owner.table("hexbattle", [ada, None], legacy=True)
    socket = await owner.connect(table, ada)
    old = await cut_off.http.ws_connect(f"{cut_off.url}/ws/")
    await socket.until(lambda state: state["status"] == "playing")
    await cut_off.get(f"/api/tables/{table}")  # Its answer comes behind the old client's seat.
    getattr(cut_off, lost).cut()
    await socket.next("table", lambda message: not message["table"]["seats"][1]["connected"])
    await asyncio.sleep(4)  # well past the grace
    getattr(cut_off, lost).restore()
    await until_health(cut_off, "ok")
    await eventually(lambda: len(owner.runtime.tables[table].links) == 2)
    await news(socket)
    assert (socket.state["status"], notices(socket)) == ("playing", [])
    await old.close()
