import asyncio
from contextlib import suppress

import pytest

from tavola import Action, Choice
from tavola.catalog.loading import load_module
from tavola.client import Client, Refused, Unreachable
from tavola.client.api import split_table_url
from tavola.protocol import Chat
from tests.kit.games import EXAMPLES, TICTACTOE
from tests.support.local import eventually

tictactoe, minds = load_module(TICTACTOE), load_module(EXAMPLES / "great_minds.py")
Mark, TicTacToe = tictactoe.Mark, tictactoe.TicTacToe


async def table_of(*players, game="tictactoe", options=None):
    table = (await players[0].create_table(game, len(players), options)).id
    for player in players:
        await player.sit(table)
    return table


async def test_two_clients_play_a_game_that_a_third_watches(client, server):
    ada, bob = await client("Ada"), await client("Bob")
    table = await table_of(ada, bob)

    async def play(player):
        async with player.connect(table, TicTacToe) as connection:
            async for state in connection.turns():
                await connection.act(state.legal[0])
            return connection.state.result.winners

    async def watch(connection):
        return [state.seq async for state in connection.states()]

    async with Client(server.url) as stranger, stranger.connect(table) as watching:
        seen, *results = await asyncio.gather(watch(watching), play(ada), play(bob))
    assert (seen, results) == ([*range(1, 9)], [[0], [0]])
    assert len((await ada.record(table))["log"]) == 8
    assert [info.id async for info in bob.tables(status="finished")] == [table]


async def test_with_the_rules_a_view_has_the_games_own_type(client):
    ada = await client("Ada")
    table = await table_of(ada, await client("Bob"), game="great_minds", options=minds.Length(2))
    async with ada.connect(table, minds.GreatMinds) as connection:
        state = await connection.act(minds.Answer("tea"))
    assert (type(state.view), state.view.your_answer, state.view.rounds_left) == (
        minds.View,
        "tea",
        2,
    )


@pytest.mark.parametrize("typed", [True, False])
async def test_a_move_is_put_together_choice_by_choice(client, typed):
    players = [await client(name) for name in ("Ada", "Bob", "Cy", "Di")]
    table, chosen = await table_of(*players, game="hearts"), []
    rules = load_module(EXAMPLES / "hearts.py").Hearts if typed else None
    async with players[0].connect(table, rules) as connection:
        step = connection.state.choices["pass_cards"]
        with pytest.raises(Refused):
            await connection.choose("pass_cards", ["no card"])
        while isinstance(step, Choice):
            chosen.append(step.values[0])
            step = await connection.choose("pass_cards", chosen)
        state = await connection.act(step)
    assert (len(chosen), isinstance(step, Action), state.awaited) == (3, typed, [1, 2, 3])


async def test_a_refusal_is_raised_and_the_connection_goes_on(client):
    ada = await client("Ada")
    async with ada.connect(await table_of(ada, await client("Bob"))) as connection:
        for action, seq, code in ((Mark(9), None, "illegal"), (Mark(0), 7, "stale")):
            with pytest.raises(Refused) as caught:
                await connection.act(action, seq)
            assert caught.value.code == code
        assert (await connection.act({"type": "mark", "square": 4})).seq == 2


async def test_a_turn_comes_again_after_a_refusal_that_was_caught(client):
    ada = await client("Ada")
    table, squares = await table_of(ada, await client("Bob")), [9, 10, 4]
    async with asyncio.timeout(10), ada.connect(table) as connection:
        async for _ in connection.turns():
            with suppress(Refused):
                await connection.act(Mark(squares.pop(0)))
                break
    assert (squares, connection.state.seq) == ([], 2)


async def test_an_action_whose_answer_is_lost_is_sent_again_and_applied_once(client, network):
    ada = await client("Ada", network.url)
    async with ada.connect(await table_of(ada, await client("Bob"))) as connection:
        network.lose = b'"ack"'
        state = await connection.act(Mark(4))
    assert (network.losses, state.seq, state.view["board"][1]) == (1, 2, [".", "X", "."])


async def test_events_that_were_missed_arrive_after_a_reconnection(client, network):
    ada, bob = await client("Ada", network.url), await client("Bob")
    table = await table_of(ada, bob, game="great_minds")
    async with ada.connect(table) as hers, bob.connect(table) as his:
        network.lose = b'"answered"'
        await his.act(minds.Answer("tea"))
        await hers.wait_for(lambda: hers.state.seq == 2)
    assert (network.losses, hers.state.events) == (1, [{"type": "answered", "seat": 1}])


async def test_an_action_sent_while_the_server_is_down_is_made_when_it_is_back(client, server):
    ada = await client("Ada")
    async with ada.connect(await table_of(ada, await client("Bob"))) as connection:
        await server.stop()
        await eventually(lambda: not connection.connected)
        acting = asyncio.create_task(connection.act(Mark(0)))
        await server.start()
        assert (await acting).seq == 2


async def test_it_gives_up_when_its_patience_runs_out(client, server):
    ada = await client("Ada", patience_s=0)
    async with ada.connect(await table_of(ada, await client("Bob"))) as connection:
        await server.stop()
        with pytest.raises(Unreachable):
            await connection.act(Mark(0))
    with pytest.raises(Unreachable, match="Cannot reach"):
        await ada.games()


@pytest.mark.parametrize("size", [70_000, 300_000])
async def test_an_action_that_is_too_large_is_refused_and_not_sent_for_ever(client, size):
    ada = await client("Ada")
    table = await table_of(ada, await client("Bob"), game="great_minds")
    async with ada.connect(table) as connection:
        with pytest.raises(Refused, match="too large"):
            await connection.act(minds.Answer("x" * size))
        assert (await connection.act(minds.Answer("tea"))).seq == 2


async def test_a_wrong_token_or_table_is_refused_at_once(client, server):
    ada = await client("Ada")
    table = await table_of(ada, await client("Bob"))
    for token, where, code in (("wrong", table, "unauthorized"), (ada.token, "no", "not_found")):
        with pytest.raises(Refused) as caught:
            async with Client(server.url, token) as other, other.connect(where):
                pass
        assert caught.value.code == code


async def test_chat_arrives_among_the_messages(client):
    ada = await client("Ada")
    async with ada.connect(await table_of(ada, await client("Bob"))) as connection:
        chat = (m.lines async for m in connection.messages() if isinstance(m, Chat) and m.lines)
        lines, _ = await asyncio.gather(anext(chat), connection.say("Ciao"))
    assert [(line.name, line.text) for line in lines] == [("Ada", "Ciao")]


def test_a_tables_address_is_read_as_people_paste_it():
    assert split_table_url(" https://a.example/play/t/x1/?from=qr\n") == (
        "https://a.example/play",
        "x1",
    )
    with pytest.raises(ValueError, match="http://HOST/t/ID"):
        split_table_url("https://a.example/")
