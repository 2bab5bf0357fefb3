"""Taking moves back, agreeing on draws, and what a table's creator and a rematch can change."""

from os import urandom

import pytest

from tests.support.playing import CARDS, Party, news, party, refusal
from tests.support.server import Player, Refused

STROLL = """
from tavola import Action, Bot, Game, Options

class Step(Action): pass
class Stop(Action): pass
class Roll(Action): pass
class Peek(Action): pass

class Length(Options):
    goal: int = 50

class Stroll(Game):
    players = range(2, 5)
    actions = (Step, Stop, Roll, Peek)
    options_type = Length
    seats: int
    secret: int
    peeked: list[int] = []
    steps: int = 0
    die: int = 0
    turn: int = 0

    @classmethod
    def setup(cls, players, options, play):
        return cls(players, play.chance.below(1000))

    def legal(self, seat):
        return [Step(), Stop(), Roll(), Peek()] if seat == self.turn else []

    def apply(self, seat, action, play):
        match action:
            case Step(): self.steps += 1
            case Roll(): self.die = play.chance.below(10**9)
            case Peek(): self.peeked.append(seat)
            case Stop(): self.turn = (seat + 1) % self.seats

    def mid_turn(self, seat):
        return seat == self.turn

    def team(self, seat):
        return seat // 2 if self.seats == 4 else seat

    def view(self, seat):
        return {"steps": self.steps, "die": self.die, "secret": seat in self.peeked and self.secret}

    def resample(self, seat, chance):
        game = self.copy()
        game.secret = self.secret if seat in self.peeked else chance.below(1000)
        return game

    def result(self):
        return None

class Stopper(Bot):
    instant = True

    def choose(self, decision):
        return Stop()
"""


@pytest.fixture
async def server(local, tmp_path):
    (file := tmp_path / "stroll.py").write_text(STROLL)
    return await local({}, file, CARDS)


async def stroll(server, size=2, **table):
    players = [await server.player(f"Player {seat}") for seat in range(size)]
    table = await server.table("stroll", players, **table)
    return Party(server, table, players, [await server.connect(table, p) for p in players])


async def make(game, seat, *moves):
    for move in moves:
        state = await game.sockets[seat].act({"type": move})
        assert state["type"] == "state", state
    return state


async def seen(game, seat=0):
    await news(game.sockets[seat])
    return game.sockets[seat].state


async def why_not(request):
    with pytest.raises(Refused) as caught:
        await request
    assert caught.value.status == 409
    return caught.value.message


async def test_steps_within_ones_own_turn_go_back_at_once_and_the_record_shows_it(server):
    game = await stroll(server)
    await make(game, 0, "step", "step")
    await server.restart()
    await game.reconnect(0)
    for steps in (1, 0):
        await game.do(0, "undo")
        assert (await seen(game))["view"]["steps"] == steps
    assert game.sockets[0].state["seq"] == 5
    await why_not(game.do(0, "undo"))
    await game.do(0, "resign")
    kinds = [entry["kind"] for entry in (await server.get(f"{game.path}/record"))["log"]]
    assert kinds == ["start", "act", "act", "undo", "undo", "resign"]
    frames = (await server.get(f"{game.path}/replay"))["frames"]
    assert [frame["view"]["steps"] for frame in frames] == [0, 1, 2, 1, 0, 0]


async def test_a_finished_move_goes_back_once_all_people_agree(server):
    game = await stroll(server, 3)
    await make(game, 0, "stop")
    assert (await game.do(0, "undo"))["wish"]["awaits"] == [1, 2]
    assert (await game.do(2, "undo"))["awaited"] == [1]
    info = await game.do(1, "undo")
    assert (info["awaited"], info["wish"]) == ([0], None)


async def test_a_bot_agrees_and_its_reply_goes_back_too(server):
    ada = await server.player()
    table = await server.table("stroll", [ada, "stopper"])
    game = Party(server, table, [ada], [await server.connect(table, ada)])
    await make(game, 0, "step", "stop")
    await game.sockets[0].until(lambda state: state["seq"] == 4)
    await game.do(0, "undo")
    await game.do(0, "undo")
    assert (await seen(game))["view"]["steps"] == 0


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([], "no move"),
        ([(0, "step"), (0, "roll")], "Chance"),
        ([(0, "peek")], "secret"),
        ([(0, "stop"), (1, "step")], "Another player"),
    ],
)
async def test_a_refusal_says_what_stands_in_the_way(server, moves, reason):
    game = await stroll(server)
    for seat, move in moves:
        await make(game, seat, move)
    assert reason in await why_not(game.do(0, "undo"))


@pytest.mark.parametrize("table", [{"rated": True}, {"undo": False}])
async def test_a_rated_table_has_no_undo_and_any_other_can_do_without(server, table):
    game = await stroll(server, **table)
    await make(game, 0, "step")
    await why_not(game.do(0, "undo"))
    assert not (await game.info())["undo"]


async def test_undoing_and_moving_again_brings_no_other_roll(server, monkeypatch):
    ada = await server.player()
    monkeypatch.setattr(
        "secrets.token_bytes", lambda size: bytes(32) if size == 32 else urandom(size)
    )
    rolls = set()
    for undos in (0, 2):
        table = await server.table("stroll", [ada, "stopper"])
        game = Party(server, table, [ada], [await server.connect(table, ada)])
        for _ in range(undos):
            await make(game, 0, "step")
            await game.do(0, "undo")
        rolls.add((await make(game, 0, "roll"))["view"]["die"])
    assert len(rolls) == 1


@pytest.mark.parametrize("clock", [{"move_s": 60}, {"initial_s": 60, "increment_s": 30}])
async def test_an_undo_wins_no_time_back(server, clock):
    game = await stroll(server, clock=clock)
    await server.advance(45)
    await make(game, 0, "stop")
    for seat in (0, 1):
        await game.do(seat, "undo")
    assert (await seen(game))["clocks"] == [15, 60]


async def test_no_undo_goes_past_a_timeout(server):
    game = await stroll(server, clock={"move_s": 60})
    await make(game, 0, "step")
    await server.advance(60)
    await game.sockets[0].until(lambda state: state["awaited"] == [1])
    await why_not(game.do(0, "undo"))


@pytest.mark.parametrize("kind", ["undo", "draw"])
async def test_a_wish_expires_at_the_next_move(server, kind):
    game = await stroll(server, 3)
    await make(game, 0, "stop")
    seq = (await game.do(0, kind))["seq"]
    await game.do(1, kind)
    await make(game, 1, "step")
    assert "expired" in await why_not(game.do(2, kind, {"seq": seq}))
    info = await game.info()
    assert (info["wish"], info["result"], info["seq"]) == (None, None, seq + 1)


async def test_a_draw_needs_everyone_has_no_winner_and_is_rated(server):
    game = await stroll(server, rated=True)
    for seat in (0, 1):
        await make(game, seat, "stop")
    assert (await game.do(0, "draw"))["result"] is None
    assert (await game.do(0, "draw"))["result"] is None
    assert (await game.do(1, "draw"))["result"] == {
        "winners": [],
        "scores": [0, 0],
        "reason": "draw",
    }
    await server.events_heard()
    assert (await server.get("/api/me", game.players[0]))["ratings"][0]["games"] == 1


async def test_nobody_can_nag(server):
    game = await stroll(server)
    for _ in range(2):
        await game.do(0, "draw")
        assert (await server.request("DELETE", f"{game.path}/draw", None, game.players[1]))[
            "wish"
        ] is None
    assert "asked often" in await why_not(game.do(0, "draw"))
    await make(game, 0, "step")
    await game.do(0, "draw")
    await make(game, 0, "step", "step")
    assert "asked often" in await why_not(game.do(0, "draw"))


async def waiting(server, *names):
    players = [await server.player(name) for name in names]
    return Party(server, await server.table("stroll", [*players, None]), players, [])


def names(info):
    return [seat and seat["name"] for seat in info["seats"]]


async def test_the_creator_removes_someone_who_then_stays_out(server):
    game = await waiting(server, "Ada", "Ben")
    assert await refusal(game.do(1, "remove", {"seat": 0})) == (403, "forbidden")
    assert names(await game.do(0, "remove", {"seat": 1})) == ["Ada", None, None]
    await server.restart()
    assert await refusal(game.do(1, "seats")) == (403, "forbidden")


async def test_the_creator_swaps_and_shuffles_seats(server):
    game = await waiting(server, "Ada", "Ben")
    assert names(await game.do(0, "arrange", {"order": [2, 1, 0]})) == [None, "Ben", "Ada"]
    assert await refusal(game.do(0, "arrange", {"order": [0, 0, 1]})) == (400, "bad_request")
    assert len({tuple(names(await game.do(0, "arrange"))) for _ in range(12)}) > 1


async def test_the_role_passes_on_and_a_table_that_all_have_left_is_not_listed(server):
    game = await waiting(server, "Ada", "Ben")
    assert (await game.do(0, "creator", {"seat": 1}))["creator_seat"] == 1
    await server.request("DELETE", f"{game.path}/seats", None, game.players[1])
    assert (await game.info(game.players[0]))["yours"]
    await server.request("DELETE", f"{game.path}/seats", None, game.players[0])
    assert (await server.get("/api/tables"))["tables"] == []
    await game.do(1, "seats")
    assert len((await server.get("/api/tables"))["tables"]) == 1
    await server.request("DELETE", f"{game.path}/seats", None, game.players[1])
    assert (await server.get("/api/tables"))["tables"] == []


async def test_a_game_is_listed_only_while_one_of_its_players_attends(server):
    game = await stroll(server)
    for socket, listed in zip(game.sockets, (1, 0), strict=True):
        await socket.close()
        await server.advance(31)
        assert len((await server.get("/api/tables"))["tables"]) == listed
    await server.connect(game.table, game.players[1])
    assert len((await server.get("/api/tables"))["tables"]) == 1


async def test_a_new_name_shows_at_ones_tables(server):
    game = await stroll(server)
    await server.post("/api/me", {"name": "Zoë"}, game.players[1])
    assert names(
        (await game.sockets[0].next("table", lambda m: "Zoë" in names(m["table"])))["table"]
    )


async def test_a_name_that_is_chosen_with_a_password_shows_too(server):
    game = await stroll(server)
    await server.post("/api/accounts", {"name": "Zoë", "password": "long enough"}, game.players[1])
    assert names(await game.info())[1] == "Zoë"


async def test_a_new_name_shows_in_chat_on_connections_that_were_open(server):
    game, watcher = await stroll(server), await server.player("Cy")
    await game.do(0, "abort")
    watching = await server.connect(game.table, watcher)
    for player, socket, name in (
        (game.players[1], game.sockets[1], "Zoë"),
        (watcher, watching, "Yo"),
    ):
        await server.post("/api/me", {"name": name}, player)
        await socket.send(type="chat", text="Hello")
        assert (await game.sockets[0].next("chat"))["lines"][0]["name"] == name


async def test_a_rematch_has_the_names_that_were_taken_after_the_game(server):
    game = await stroll(server)
    await game.do(0, "abort")
    await server.post("/api/me", {"name": "Yo"}, game.players[1])
    await game.do(0, "rematch")
    await server.post("/api/me", {"name": "Zoë"}, game.players[0])
    following = (await game.do(1, "rematch"))["next"]
    assert names(await server.get(f"/api/tables/{following}")) == ["Yo", "Zoë"]


@pytest.mark.parametrize(("size", "order"), [(2, "10"), (3, "120"), (4, "2301")])
async def test_a_rematch_rotates_who_starts_and_keeps_partners(server, size, order):
    game = await stroll(server, size)
    await game.do(0, "abort")
    for seat in range(size):
        following = (await game.do(seat, "rematch"))["next"]
    assert (
        "".join(name[-1] for name in names(await server.get(f"/api/tables/{following}"))) == order
    )


async def test_new_terms_for_a_rematch_need_everyones_agreement_anew(server):
    game = await stroll(server, clock={"move_s": 60})
    await game.do(0, "abort")
    await game.do(0, "rematch")
    for bad in ({"options": {"goal": "x"}}, {"seats": [0]}, {"clock": {}}):
        assert await refusal(game.do(1, "rematch", bad)) == (400, "bad_request")
    terms = {"options": {"goal": 9}, "clock": None, "seats": [0, 1]}
    info = await game.do(1, "rematch", terms)
    assert (info["next"], info["rematch_terms"], info["seats"][0]["rematch"]) == (
        None,
        terms,
        False,
    )
    await server.restart()
    info = await server.get(f"/api/tables/{(await game.do(0, 'rematch', terms))['next']}")
    assert (info["options"], info["clock"], names(info)[0]) == ({"goal": 9}, None, "Player 0")


async def test_a_plain_request_for_a_rematch_agrees_to_no_change(server):
    game = await stroll(server, clock={"move_s": 60})
    await game.do(0, "abort")
    await game.do(1, "rematch", {"clock": {"move_s": 1}})
    info = await game.do(0, "rematch")
    assert (info["next"], info["rematch_terms"]) == (None, {})
    assert [seat["rematch"] for seat in info["seats"]] == [True, False]
    await server.restart()
    following = (await game.do(1, "rematch"))["next"]
    assert (await server.get(f"/api/tables/{following}"))["clock"] == {"move_s": 60}


@pytest.mark.parametrize("step", [1, -1])
async def test_a_program_that_stays_for_rematches_agrees_to_any_terms(server, step):
    ada = await server.player()
    program = Player(**await server.post("/api/players", {"name": "Robo", "bot": True}))
    game = Party(server, await server.table("stroll", [ada, program]), [ada, program], [])
    await game.do(0, "abort")
    for seat, terms in [(1, {}), (0, {"options": {"goal": 9}})][::step]:
        following = (await game.do(seat, "rematch", terms))["next"]
    assert (await server.get(f"/api/tables/{following}"))["options"] == {"goal": 9}


async def test_no_rematch_starts_with_a_player_who_has_been_deleted(server):
    game = await stroll(server)
    await game.do(0, "abort")
    await game.do(1, "rematch")
    await server.request("DELETE", "/api/me", {}, game.players[1])
    assert (await game.do(0, "rematch"))["next"] is None


async def test_terms_that_cannot_be_stored_are_refused(server):
    game = await party(server)
    await game.do(0, "abort")
    terms = {"options": {"timer_s": 10**30}}
    assert await refusal(game.do(0, "rematch", terms)) == (400, "bad_request")
    assert (await game.do(0, "rematch"))["rematch_terms"] is None


@pytest.mark.parametrize(("seats", "rounds"), [([0, 1], [3, 1]), ([1, 0], [])])
async def test_what_carries_over_by_seat_never_goes_to_another_player(local, seats, rounds):
    server = await local({})
    players = [await server.player(name) for name in ("Ada", "Ben")]
    table = await server.table("watten", players, options={"target": 7, "rounds": [3, 1]})
    game = Party(server, table, players, [])
    await game.do(0, "abort")
    for seat in (0, 1):
        following = (await game.do(seat, "rematch", {"seats": seats}))["next"]
    options = (await server.get(f"/api/tables/{following}"))["options"]
    assert (options["target"], options["rounds"]) == (7, rounds)
