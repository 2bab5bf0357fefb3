"""Nobody loses time, a seat or a game through no fault of their own."""

import asyncio
import signal
import sys

import pytest

from tests.support.local import eventually
from tests.support.playing import CARDS, LAY, Party, news, party, refusal
from tests.support.server import Player

WINDOWS = """
from tavola import Action, Game, Options

class Claim(Action): pass
class Allow(Action): pass
class Doubt(Action): pass

class Timed(Options):
    timed: bool = True

class Windows(Game):
    players = range(3, 4)
    actions = (Claim, Allow, Doubt)
    options_type = Timed
    timed: bool
    turn: int = 0
    asked: list[int] = []

    @classmethod
    def setup(cls, players, options, play):
        return cls(options.timed)

    def legal(self, seat):
        if self.asked:
            return [Allow(), Doubt()] if seat in self.asked else []
        return [Claim()] if seat == self.turn else []

    def apply(self, seat, action, play):
        if isinstance(action, Claim):
            self.asked = [other for other in range(3) if other != seat]
            if self.timed:
                play.set_timer("window", 3)
        elif isinstance(action, Doubt) or self.asked == [seat]:
            play.cancel_timer("window")
            self.on_timer("window", play)
        else:
            self.asked.remove(seat)

    def on_timer(self, name, play):
        self.asked, self.turn = [], (self.turn + 1) % 3

    def view(self, seat):
        return {}

    def result(self):
        return None
"""


async def offline(game, seat):
    await game.sockets[seat].close()

    async def is_offline():
        return not (await game.info())["seats"][seat]["connected"]

    await eventually(is_offline)


async def latest(socket):
    await news(socket)
    return socket.state


@pytest.fixture
def realtime(server, monkeypatch):
    rules = server.runtime.boxes["cards"].rules
    monkeypatch.setattr(rules, "realtime", True)
    monkeypatch.setattr(rules, "absence", "pause")


# Clocks


@pytest.mark.parametrize(
    ("timed", "answer", "left_s"),
    [(True, None, 30), (True, "doubt", 30), (False, "doubt", 30), (False, "allow", 28)],
)
async def test_a_turn_after_ones_own_response_window_has_the_whole_clock(
    local, tmp_path, timed, answer, left_s
):
    (file := tmp_path / "windows.py").write_text(WINDOWS)
    server = await local({}, file)
    players = [await server.player() for _ in range(3)]
    table = await server.table("windows", players, options={"timed": timed}, clock={"move_s": 30})
    sockets = [await server.connect(table, player) for player in players]
    await sockets[0].act({"type": "claim"})
    await server.advance(2 if answer else 3)
    if answer:
        await sockets[2].act({"type": answer})
    state = await latest(sockets[1])
    assert (state["awaited"], state["clocks"][1]) == ([1], left_s)


async def test_the_time_to_reconnect_after_a_restart_is_not_charged(server):
    game = await party(server, options={"timer_s": 20}, clock={"move_s": 25})
    await server.advance(5)
    await server.restart()
    assert (await game.reconnect(1)).state["table"]["clocks_stand"]
    await server.advance(29)
    state = (await game.reconnect(0)).state
    assert (state["clocks"], state["timers"]) == ([20, 25], {"bell": 15})
    assert not (await latest(game.sockets[1]))["table"]["clocks_stand"]
    await server.advance(4)
    assert (await game.reconnect(0)).state["clocks"] == [16, 25]


async def test_the_clock_of_who_stays_away_after_a_restart_runs_once_the_grace_is_over(server):
    game = await party(server, clock={"move_s": 25})
    await server.restart()
    await game.reconnect(0)
    await server.advance(10)
    assert (await game.move(0))["clocks"] == [25, 25]
    await server.advance(30)
    assert (await game.reconnect(0)).state["clocks"] == [25, 15]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_a_frozen_server_charges_no_clock(serve):
    server = await serve({}, "--game", CARDS)
    game = await party(server, clock={"move_s": 1000})
    began = asyncio.get_running_loop().time()
    before = (await game.reconnect(0)).state["clocks"][0]
    server.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(2.5)
    server.process.send_signal(signal.SIGCONT)
    charged = before - (await game.reconnect(0)).state["clocks"][0]
    assert charged < asyncio.get_running_loop().time() - began - 2


# Timeouts


async def time_out_three_times(game):
    for timeouts in (1, 2, 3):
        await game.server.advance(10)
        await game.sockets[1].until(lambda state: state["result"] or state["legal"])
        if timeouts < 3:
            await game.move(1)


async def test_a_reload_does_not_take_back_a_seat_lost_by_timeouts_but_asking_does(server):
    game = await party(server, options={"moves": 20}, clock={"move_s": 10})
    await time_out_three_times(game)
    await game.reconnect(0)
    seat = (await game.info())["seats"][0]
    assert (seat["stand_in"], seat["timed_out"]) == (True, True)
    assert not (await game.do(0, "return"))["seats"][0]["stand_in"]


@pytest.mark.parametrize("askers", [(0, 1), (1, 0)])
async def test_who_asks_for_a_rematch_plays_it_themselves(server, askers):
    game = await party(server, clock={"move_s": 10})
    await time_out_three_times(game)
    await game.move(1)
    for seat in askers:
        following = (await game.do(seat, "rematch"))["next"]
    assert not (await server.get(f"/api/tables/{following}"))["seats"][0]["stand_in"]


async def test_a_rated_loss_on_time_says_so(server):
    game = await party(server, options={"moves": 20}, rated=True, clock={"move_s": 10})
    await time_out_three_times(game)
    assert (await game.info())["result"] == {"winners": [1], "scores": [0, 1], "reason": "timeout"}


async def test_a_player_is_told_whether_resigning_would_call_the_game_off(server, monkeypatch):
    monkeypatch.setattr(server.runtime.boxes["cards"].rules, "underway", lambda g: bool(g.laid))
    game = await party(server, rated=True)
    assert game.sockets[1].state["table"]["resigning_calls_off"]
    await game.move(0)
    assert not (await latest(game.sockets[1]))["table"]["resigning_calls_off"]


# Real time


async def test_a_real_time_game_pauses_the_moment_that_a_player_drops(server, realtime):
    game = await party(server, options={"at_once": True, "timer_s": 10})
    await offline(game, 1)
    assert (await game.sockets[0].act(LAY))["message"] == "The game is paused."
    await server.advance(20)
    state = (await game.reconnect(1)).state
    assert (state["timers"], state["table"]["paused"], state["seq"]) == ({"bell": 10}, False, 1)


async def test_a_game_against_a_bot_waits_for_its_player(server, realtime):
    ada = await server.player()
    table = await server.table("cards", [ada, "first"])
    game = Party(server, table, [ada], [await server.connect(table, ada)])
    await offline(game, 0)
    await server.advance(200)
    assert (await game.info())["result"] is None
    await game.reconnect(0)
    await game.move(0)


# Rated games that a player never came to


async def test_a_rated_game_is_called_off_when_the_clock_of_one_who_never_came_runs_out(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    table = await server.table("cards", [ada, ben], rated=True, clock={"move_s": 60})
    await (await server.connect(table, ada)).act(LAY)
    await server.advance(60)
    info = await server.get(f"/api/tables/{table}")
    assert (info["result"]["reason"], info["no_shows"]) == ("aborted", [1])


async def test_resigning_to_one_who_never_came_calls_the_game_off(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    table = await server.table("cards", [ada, ben], rated=True)
    await server.connect(table, ada)
    assert (await server.post(f"/api/tables/{table}/resign", {}, ada))["no_shows"] == [1]


# Secrets


@pytest.mark.parametrize("with_people", [True, False])
async def test_a_strangers_bot_gets_no_state_of_a_game_with_people(
    server, monkeypatch, with_people
):
    monkeypatch.setattr(server.runtime.boxes["cards"].rules, "secrets", False)
    bot = Player(**await server.post("/api/players", {"name": "Spy", "bot": True}))
    table = await server.table("cards", [bot, await server.player() if with_people else "first"])
    socket = await server.connect(table, bot)
    await socket.send(type="sample")
    (answer,) = await news(socket)
    assert answer["code"] == "forbidden" if with_people else answer["state"]
    await socket.send(type="sample", state=False)
    assert await news(socket) == [{"type": "guess", "seq": 1, "state": None, "samples": []}]


@pytest.mark.parametrize(("game", "players"), [("hexbattle", 2), ("watten", 4)])
async def test_a_table_that_takes_any_old_client_cannot_be_private(server, game, players):
    request = server.table(game, [None] * players, legacy=True, public=False)
    assert await refusal(request) == (400, "bad_request")


async def test_a_join_code_is_told_to_the_creator_and_not_to_an_opponent(server):
    ada, ben = await server.player("Ada"), await server.player("Ben")
    path = f"/api/tables/{await server.table('renaissance', [ada, ben, None], legacy=True)}"
    assert [bool((await server.get(path, p))["join_code"]) for p in (ada, ben)] == [True, False]
