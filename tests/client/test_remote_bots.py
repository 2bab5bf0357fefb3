import asyncio
import re
import sys
import threading

import pytest

from tavola import Bot, Chance, Decision, Match
from tavola.bots import MctsBot, RandomBot
from tavola.catalog.loading import find_game
from tavola.client import Refused, play
from tests.kit.games import EXAMPLES, NIM, PERFECT, TICTACTOE, tavola, write
from tests.support.local import eventually


async def play_against_the_house(client, game, bot, typed=True, players=2, options=None):
    ada, box = await client("Ada", bot=True), find_game(game)
    table = (await ada.create_table(box.name, players, options)).id
    await ada.sit(table)
    for _ in range(players - 1):
        await ada.add_bot(table, "random")
    async with ada.connect(table, box.rules if typed else None) as connection:
        return await play(connection, bot, think_s=0.002), await ada.record(table)


async def test_a_bot_gets_from_afar_what_it_gets_in_the_arena(client):
    given = []

    class Noting(Bot):
        searches = True

        def choose(self, decision):
            given.append(decision)
            return decision.legal[0]

    rules = find_game(EXAMPLES / "hoax.py").rules
    _, record = await play_against_the_house(client, rules, Noting, players=3)
    match = Match(rules, 3, seed=bytes.fromhex(record["seed"]))
    here, afar = Decision.at(match, 0, Noting, Chance(0)), given[0]
    for name in ("seat", "players", "options", "view", "legal", "timers"):
        assert getattr(afar, name) == getattr(here, name)
    assert afar.sample().view(0) == here.view


@pytest.mark.parametrize(("bot", "typed"), [(MctsBot, True), (RandomBot, False)])
async def test_a_bot_plays_open_actions_at_the_same_time_as_others(client, bot, typed):
    game = EXAMPLES / "great_minds.py"
    result, _ = await play_against_the_house(client, game, bot, typed, players=4)
    assert result.winners


@pytest.mark.parametrize(("round_ends", "decisions"), [(True, 2), (False, 1)])
async def test_a_slow_bot_thinks_again_only_if_the_round_has_passed(
    client, server, round_ends, decisions
):
    asked, may_answer = [], threading.Event()

    class Slow(Bot):
        def choose(self, decision):
            asked.append(decision.view.question)
            may_answer.wait(30)
            return {"type": "answer", "text": decision.view.question}

    ada, bob, cy = await client("Ada", bot=True), await client("Bob"), await client("Cy")
    table = (await ada.create_table("great_minds", 3)).id
    for player in (ada, bob, cy):
        await player.sit(table)
    rules = find_game(EXAMPLES / "great_minds.py").rules
    async with ada.connect(table, rules) as hers, bob.connect(table) as his:
        playing = asyncio.create_task(play(hers, Slow))
        await eventually(lambda: asked)
        await (server.advance(30) if round_ends else his.act({"type": "answer", "text": "tea"}))
        await hers.wait_for(lambda: hers.state.seq > 1)
        may_answer.set()
        await hers.wait_for(lambda: hers.state.view.your_answer)
        playing.cancel()
    assert (hers.state.view.your_answer, len(asked)) == (hers.state.view.question, decisions)


async def test_two_bots_race_through_a_game_in_real_time(client, server):
    box = find_game("brawl")

    class Quick(box.bots["champion"]):
        reaction_s = 0

    players = [await client("Ada"), await client("Bob")]
    table = (await players[0].create_table("brawl", 2)).id

    async def race(player):
        await player.sit(table)
        async with player.connect(table, box.rules) as connection:
            return await play(connection, Quick)

    async def counting_down():
        return (await server.get(f"/api/tables/{table}"))["seq"] == 3

    racing = asyncio.gather(*map(race, players))
    await eventually(counting_down)
    await server.advance(10)
    first, second = await racing
    assert first == second is not None


async def test_a_bots_illegal_move_is_raised(client):
    class Clumsy(Bot):
        def choose(self, decision):
            return {"type": "mark", "square": 9}

    with pytest.raises(Refused, match="cannot do that"):
        await play_against_the_house(client, TICTACTOE, Clumsy)


async def test_the_command_seats_a_file_as_a_marked_bot_that_wins(local, tmp_path):
    file = write(tmp_path / "afar.py", NIM + PERFECT)
    server = await local({}, file)
    table = await server.table("nim", [None, "random"])
    ran = await asyncio.to_thread(tavola, "bot", file, "--join", f"{server.url}/t/{table}")
    info = await server.get(f"/api/tables/{table}")
    assert (info["seats"][0]["name"], info["seats"][0]["bot"]) == ("Perfect", True)
    assert (ran.exit_code, info["result"]["winners"]) == (0, [0])

    token, other = (
        re.search(r"--token=\S+", ran.output)[0],
        await server.table("nim", [None, "random"]),
    )
    again = await asyncio.to_thread(tavola, "bot", file, token, "--join", f"{server.url}/t/{other}")
    assert "Won" in again.output


async def test_the_command_stays_for_a_rematch(local, tmp_path):
    file = write(tmp_path / "again.py", NIM + PERFECT)
    server = await local({}, file)
    ada = await server.player()
    first = await server.table("nim", [None, ada])
    command = (sys.executable, "-m", "tavola", "bot", file, "--rematch")
    process = await asyncio.create_subprocess_exec(
        *command, "--join", f"{server.url}/t/{first}", stdout=asyncio.subprocess.PIPE
    )
    try:
        socket = await server.connect(first, ada)
        await socket.until(lambda state: state["legal"])
        await server.post(f"/api/tables/{first}/resign", {}, ada)
        await server.post(f"/api/tables/{first}/rematch", {}, ada)
        news = await socket.next("table", lambda news: news["table"]["next"])
        socket = await server.connect(news["table"]["next"], ada)
        await socket.act({"type": "take", "stones": 1})  # The seats have moved round.
        state = await socket.until(lambda state: state["legal"])
    finally:
        process.kill()
        await process.communicate()
    assert state["view"] == {"stones": 8}


async def test_the_command_explains_what_keeps_it_from_playing(server):
    ada = await server.player()
    free, full = [await server.table("tictactoe", [ada, bot]) for bot in (None, "random")]
    cases = {
        "needs the rules of tictactoe: use --game": ["mcts", "--join", f"{server.url}/t/{free}"],
        "is a person's": ["random", f"--token={ada.token}", "--join", f"{server.url}/t/{free}"],
        "plays tictactoe, but": ["random", "--game", "brawl", "--join", f"{server.url}/t/{free}"],
        "not a table's address": ["random", "--join", server.url],
        "no such table": ["random", "--join", f"{server.url}/t/none"],
        "no free seat": ["random", "--join", f"{server.url}/t/{full}"],
    }
    for words, arguments in cases.items():
        ran = await asyncio.to_thread(tavola, "bot", *arguments)
        assert ran.exit_code == 1
        assert words in ran.output


async def test_a_bot_that_searches_is_told_when_it_may_not_sample_among_people(
    client, local, tmp_path
):
    file = write(tmp_path / "unvouched.py", NIM)
    server = await local({}, file)
    table = await server.table("nim", [None, await server.player()])
    join = ("--game", file, "--join", f"{server.url}/t/{table}")
    ran = await asyncio.to_thread(tavola, "bot", "mcts", *join)
    assert (ran.exit_code, "safe_to_sample=True" in ran.output) == (1, True)
    ada = await client("Ada", server.url, bot=True)
    assert await ada.sit(table) == 0
    async with ada.connect(table, find_game(file).rules) as connection:
        with pytest.raises(Refused, match="a bot that does not search"):
            await play(connection, MctsBot)


async def test_a_bot_that_is_removed_from_its_table_stops(client):
    ada, robo = await client("Ada"), await client("Robo", bot=True)
    table = (await ada.create_table("great_minds", 3)).id
    await robo.sit(table)
    async with robo.connect(table) as connection:
        playing = asyncio.create_task(play(connection, RandomBot))
        await ada.request("POST", f"tables/{table}/remove", dict, {"seat": 0})
        with pytest.raises(Refused, match="removed"):
            await playing
