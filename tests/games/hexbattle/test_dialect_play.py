"""Turns, as old clients see them."""

import json
from contextlib import suppress

import pytest
from aiohttp import WSMsgType
from hypothesis import example, given
from hypothesis import strategies as st

from tavola.games.hexbattle.dialect import messages
from tavola.rules import Refusal
from tests.games.hexbattle.old_client import OldClient, at, deselecting, end, queue, state

FIELD = """
     A . . a
    B # # #
"""


@pytest.fixture(autouse=True)
def field(deal):
    deal(FIELD, a={"hp": 3})


def unit(x, y, player, hp):
    return at(x, y) | {"unit": {"player": player, "hp": hp, "damage": [2, 2], "speed": 2}}


def attacking(source, target, hurt=(), die=()):
    changes = {"hurt": list(hurt), "die": list(die)}
    return {"cmd": "attacking", "from": source, "to": target, "changes": changes}


async def select(client, x, y):
    await client.click(x, y)
    await client.hear_until(state("action"))


async def test_a_game_opens_with_a_state_then_the_board_by_columns_then_its_walls(endpoint):
    server = await endpoint()
    first, second = await OldClient.arrive(server), await OldClient.arrive(server, "/ws")
    walls = [at(x, 1) | {"content": "wall"} for x in (1, 2, 3)]
    hexes = [unit(0, 0, 0, 5), unit(0, 1, 0, 5), at(1, 0), walls[0], at(2, 0), walls[1]]
    hexes += [unit(3, 0, 1, 3), walls[2]]
    board = [
        {"cmd": "field", "num_x": 4, "num_y": 2, "field": {"hexes": hexes}},
        {"cmd": "update", "hexes": walls},
    ]
    assert (first.greeting, second.greeting) == (queue(1, 1), queue(2, 2))
    await first.expect(queue(2, 1), state("wait"), *board, state("action"))
    await second.expect(state("wait"), *board)
    await second.expect_nothing("wait")


async def test_selecting_is_private_and_takes_no_entry_in_the_log(battle):
    server, me, rival = await battle()
    await me.click(0, 0)
    reach = [at(1, 0), at(2, 0)]
    await me.expect(
        {"cmd": "selecting", "target": at(0, 0), "highlight_hexes": reach}, state("action")
    )
    await me.click(0, 1)
    hemmed_in = {"cmd": "selecting", "target": at(0, 1), "highlight_hexes": []}
    await me.expect(deselecting(0, 0), hemmed_in, state("action"))
    await me.click(0, 1)
    await me.expect(deselecting(0, 1), state("select"))
    await rival.expect_nothing("wait")
    assert [table["seq"] for table in (await server.get("/api/tables"))["tables"]] == [1]


async def test_a_move_a_wound_a_skip_and_a_kill_reach_everyone_in_order(battle):
    _, me, rival, spectator = await battle(3)
    await select(me, 0, 0)
    await me.click(2, 0)
    moving = {"cmd": "moving", "coords": [at(0, 0), at(2, 0)]}
    await me.expect(moving, state("attack"))
    await me.click(3, 0)
    wounded = [unit(3, 0, 1, 1)]
    wound = [attacking(at(2, 0), at(3, 0), hurt=wounded), {"cmd": "hurt", "hexes": wounded}]
    await me.expect(deselecting(2, 0), *wound, state("wait"))
    await rival.expect(moving, *wound, state("action"))

    await select(rival, 3, 0)
    await rival.send("skip_turn")
    await rival.expect(deselecting(3, 0), state("wait"))
    await me.expect(state("action"))

    await select(me, 2, 0)
    await me.click(3, 0)
    kill = [attacking(at(2, 0), at(3, 0), die=[at(3, 0)]), {"cmd": "die", "hexes": [at(3, 0)]}]
    await me.expect(deselecting(2, 0), *kill, end("win", True), queue(3, 2))
    await rival.expect(*kill, end("lose", False), queue(3, 3))
    await spectator.expect(moving, *wound, *kill, end("lose", False), queue(3, 1))


async def test_a_click_that_means_nothing_is_refused_with_the_present_state(battle):
    _, me, rival, spectator = await battle(3)
    useless = [(3, 0), (1, 1), (-1, 0), (0, 10**40)]
    for phase, clicks, step in [
        ("select", [*useless, (1, 0)], (0, 0)),
        ("action", useless, (1, 0)),
        ("attack", [*useless, (1, 0), (0, 1), (2, 0)], None),
    ]:
        for x, y in clicks:
            await me.click(x, y)
            await me.expect_refusal(phase)
        if step:
            await me.click(*step)
            await me.hear(2)
    for client, phase in ((rival, "wait"), (spectator, "watch")):
        await client.hear_until("moving")
        await client.click(3, 0)
        await client.expect_refusal(phase, "not your turn")
        await client.send("skip_turn")
        await client.expect_refusal(phase, "not your turn")


async def test_requests_sent_without_waiting_are_answered_in_order(battle):
    _, me, _ = await battle()
    for x, y in [(0, 0), (2, 0), (3, 0), (2, 0)]:
        await me.click(x, y)
    commands = [message["cmd"] for message in await me.hear_until("error")]
    assert " ".join(commands) == (
        "selecting state moving state deselecting attacking hurt state error"
    )


async def test_moving_can_list_every_step(battle):
    _, me, rival = await battle(moving="path")
    await select(me, 0, 0)
    await me.click(2, 0)
    await rival.expect({"cmd": "moving", "coords": [at(0, 0), at(1, 0), at(2, 0)]})


async def test_the_published_dialect_sends_only_what_was_published(deal, endpoint):
    deal(" A a #", a={"hp": 1})
    server = await endpoint(dialect="published")
    me, rival = await OldClient.arrive(server), await OldClient.arrive(server)
    await me.hear_until(state("action"))
    await me.click(0, 0)
    await me.click(1, 0)
    assert [message["cmd"] for message in await rival.hear(2)] == ["state", "field"]
    await rival.expect(
        attacking(at(0, 0), at(1, 0), die=[at(1, 0)]),
        {"cmd": "end", "you_win": False},
        {"cmd": "queue", "players_number": 2, "your_number": 2},
    )


NONSENSE = [
    "hello",
    "{u}",
    "",
    '{"cmd":"cli',
    "[]",
    "null",
    '{"cmd":"fly"}',
    '{"cmd":"click"}',
    '{"cmd":"click","target":{"x":0}}',
    '{"cmd":"click","target":{"x":"0","y":0}}',
    '{"cmd":"click","target":{"x":true,"y":0}}',
    '{"cmd":"click","target":{"x":0.5,"y":0}}',
    '{"cmd":"click","target":{"x":1e999,"y":0}}',
    '{"cmd":"\\ud800"}',
]
DEEP = b'{"more":' + b"[" * 10_000 + b"]" * 10_000 + b',"cmd":"click"}'


async def test_nonsense_is_refused_and_the_game_goes_on(battle):
    _, me, rival = await battle()
    for text in NONSENSE:
        await me.ws.send_str(text)
        await me.expect_refusal("select")
    await me.ws.send_bytes(b'{"cmd":"skip_turn"}')
    await me.expect_refusal("select")
    await me.send("skip_turn", unknown_key=[1])
    await rival.expect(state("action"))


@pytest.mark.parametrize("frame", [b'{"cmd":"\xff"}', DEEP], ids=["not UTF-8", "deep"])
async def test_an_unreadable_frame_costs_the_others_nothing(battle, frame):
    _, me, rival, spectator = await battle(3)
    await spectator.ws.send_frame(frame, WSMsgType.TEXT)
    answer = await spectator.ws.receive()
    assert answer.type is WSMsgType.CLOSE or answer.json()["cmd"] == "error"
    await me.send("skip_turn")
    await rival.hear_until(state("action"))


async def test_a_ping_gets_a_pong(endpoint):
    server = await endpoint()
    async with server.http.ws_connect(server.url + "/ws/", autoping=False) as ws:
        await ws.receive_json()
        await ws.ping(b"there?")
        pong = await ws.receive()
    assert (pong.type, pong.data) == (WSMsgType.PONG, b"there?")


WORDS = st.sampled_from(["cmd", "target", "x", "y", "click", "skip_turn", "start_game"])
JSON = st.recursive(
    WORDS | st.text() | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner),
    max_leaves=8,
)
CLICKS = st.fixed_dictionaries(
    {"cmd": st.just("click"), "target": st.fixed_dictionaries({"x": JSON, "y": st.integers()})}
)
FRAMES = (JSON | CLICKS).map(json.dumps).map(str.encode)


@given(FRAMES | st.binary() | st.binary().map(lambda tag: b'{"cmd":"%s"}' % tag))
@example(DEEP)
def test_reading_a_frame_gives_a_request_or_a_refusal(frame):
    with suppress(Refusal):
        assert isinstance(messages.read(frame), messages.Request)
