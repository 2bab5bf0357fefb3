"""A game's code changes between two runs of a server. No stored game may change with it."""

import itertools
import logging
import re

import pytest

from tests.support.local import eventually
from tests.support.playing import Party, news, refusal

NIM = """
from tavola import Action, Bot, Box, Game, Result

class Take(Action):
    stones: int

class Nim(Game):
    actions = (Take,)
    secrets = False

    stones: int = 21
    turn: int = 0

    def legal(self, seat):
        return [Take(n) for n in (1, 2, 3) if seat == self.turn and n <= self.stones]

    def apply(self, seat, action, play):
        self.stones -= action.stones
        self.turn = 1 - seat

    def view(self, seat):
        return {"stones": self.stones}

    def result(self):
        return None if self.stones else Result(winners=[1 - self.turn])
"""
LONG_NIM = NIM.replace("21", "500")
NEWER = """
class Nim2(Nim):
    version = 2
    stones: int = 9

class Careful(Bot):
    instant = True

    def choose(self, decision):
        return decision.legal[0]

box = Box(Nim2, bots={"careful": Careful}, older=[Nim])
"""
names = itertools.count()


@pytest.fixture
async def server(local, tmp_path):
    """`await server.install(source)` restarts it with that game."""
    server = await local()

    async def install(source):
        file = tmp_path / f"game{next(names)}" / f"nim{next(names)}.py"
        file.parent.mkdir()
        file.write_text(source)
        server.settings["games"] = [str(file)]
        await server.restart()

    server.install = install
    return server


async def played(server, takes, **table):
    players = [await server.player(name) for name in ("Ada", "Ben")]
    table = await server.table("nim", players, **table)
    game = Party(server, table, players, [await server.connect(table, p) for p in players])
    for number, stones in enumerate(takes):
        assert "ack" in await game.sockets[number % 2].act({"type": "take", "stones": stones})
    return game


@pytest.mark.parametrize("stones", ["16", "24"])
async def test_a_table_that_its_code_no_longer_rebuilds_is_neither_shown_nor_played(server, stones):
    await server.install(NIM)
    game = await played(server, [3] * 6)
    await server.install(NIM.replace("21", stones))
    state = (await game.reconnect(0)).state
    assert (state["view"], state["legal"], state["seq"]) == (None, [], 7)
    assert "rules have changed" in state["table"]["set_aside"]
    assert (await game.sockets[0].act({"type": "take", "stones": 1}))["type"] == "error"
    assert await refusal(game.do(0, "resign")) == (409, "conflict")
    await server.install(NIM)
    state = (await game.reconnect(0)).state
    assert (state["view"], state["table"]["set_aside"]) == ({"stones": 3}, None)
    assert (await game.sockets[0].act({"type": "take", "stones": 3}))["result"]["winners"] == [0]


async def test_a_finished_table_keeps_its_result_and_record_but_is_not_replayed(server):
    await server.install(NIM)
    game = await played(server, [3] * 7, rated=True)
    record = await server.get(f"{game.path}/record")
    await server.install(NIM.replace("21", "24"))
    state = (await game.reconnect(1)).state
    assert (state["status"], state["result"]["winners"], state["legal"]) == ("finished", [0], [])
    assert await server.get(f"{game.path}/record") == record
    assert await refusal(server.get(f"{game.path}/replay")) == (409, "conflict")


@pytest.mark.parametrize("moves", [63, 71], ids=["at a snapshot", "after one"])
@pytest.mark.parametrize(
    "edit", [(r"\bturn\b", "mover"), ("500", "600")], ids=["renamed", "set up"]
)
async def test_a_snapshot_does_not_hide_a_change(server, moves, edit):
    await server.install(LONG_NIM)
    game = await played(server, [1] * moves)
    await server.install(re.sub(*edit, LONG_NIM))
    info = await game.info()
    assert (info["awaited"], info["seq"], bool(info["set_aside"])) == ([], moves + 1, True)


async def test_a_harmless_edit_changes_nothing(server, caplog):
    await server.install(LONG_NIM)
    game = await played(server, [1] * 71, clock={"initial_s": 60})
    await server.install(
        f"# A comment.\n{LONG_NIM}\nclass New(Bot):\n    def choose(self, decision): pass\n"
    )
    assert (await game.reconnect(1)).state["view"] == {"stones": 429}
    assert "ack" in await game.sockets[1].act({"type": "take", "stones": 1})
    assert not [r for r in caplog.records if r.name == "tavola" and r.levelno >= logging.ERROR]


async def test_the_operator_and_the_players_are_told_before_anyone_opens_a_table(server, caplog):
    await server.install(NIM)
    games = [await played(server, takes) for takes in ([1], [2], [3] * 7)]
    for socket in (socket for game in games for socket in game.sockets):
        await socket.close()
    await server.advance(61)
    await server.install(NIM.replace("21", "22"))
    await eventually(lambda: "nim: 2 unfinished and 1 recently finished tables" in caplog.text)
    assert "`older`" in caplog.text

    async def listed():
        (table,) = (await server.get("/api/me/tables", games[0].players[1]))["tables"]
        return table["set_aside"] and table["can_call_off"]

    await eventually(listed)


@pytest.mark.parametrize(
    "edit",
    [("21", "22"), ("secrets = False", "version = 2"), ("class Nim", "class Other")],
    ids=["changed", "no older class", "no such game"],
)
async def test_either_player_can_call_such_a_table_off_unrated(server, edit):
    await server.install(NIM)
    game = await played(server, [1, 2], rated=True)
    await server.install(NIM.replace(*edit))
    watcher = await game.reconnect(0)
    stranger = server.post(f"{game.path}/abort", {}, await server.player())
    assert await refusal(stranger) == (403, "forbidden")
    await game.do(1, "abort")
    await news(watcher)
    assert watcher.state["result"] == {"winners": [], "scores": [0, 0], "reason": "aborted"}
    await server.install(NIM)
    await server.events_heard()
    assert (await server.get("/api/me", game.players[0]))["ratings"] == []
    frames = (await server.get(f"{game.path}/replay"))["frames"]
    assert (frames[-1]["view"], frames[-1]["result"]["reason"]) == ({"stones": 18}, "aborted")


async def test_no_clock_runs_while_a_table_is_set_aside(server):
    await server.install(NIM)
    game = await played(server, [1], clock={"move_s": 100})
    await server.install(NIM.replace("21", "22"))
    await game.reconnect(1)
    await server.advance(500)
    await server.install(NIM)
    assert (await game.reconnect(1)).state["clocks"] == [100, 100]


async def test_an_old_table_plays_on_by_its_rules_and_its_rematch_by_the_newest(server):
    await server.install(NIM)
    game = await played(server, [3] * 6)
    await server.install(NIM + NEWER)
    assert (await (await game.reconnect(0)).act({"type": "take", "stones": 3}))["result"]
    await game.do(0, "rematch")
    state = (await server.connect((await game.do(1, "rematch"))["next"])).state
    assert (state["view"], state["table"]["version"]) == ({"stones": 9}, 2)


async def test_an_old_table_is_not_given_bots_that_were_written_for_newer_rules(server):
    await server.install(NIM)
    ada = await server.player()
    seats = f"/api/tables/{await server.table('nim', [ada, None])}/seats"
    await server.install(NIM + NEWER)
    assert await refusal(server.post(seats, {"bot": "careful"}, ada)) == (400, "bad_request")
    assert await server.post(seats, {"bot": "random"}, ada) == {"seat": 1}
