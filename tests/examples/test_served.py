"""The games of parts on a server."""

import pytest

from tavola import Bot
from tavola.catalog.loading import find_game
from tavola.client import Client, play
from tests.examples.files import PARTS_EXAMPLES
from tests.kit.games import EXAMPLES

each_example = pytest.mark.parametrize("file", PARTS_EXAMPLES, ids=lambda file: file.stem)


class Guessing(Bot):
    searches = True

    def choose(self, decision):
        guess = decision.sample()
        assert guess.view(decision.seat) == decision.view
        return guess.random_action(decision.seat, decision.chance)


@each_example
async def test_a_strangers_bot_plays_it_to_the_end_from_guesses(file, local):
    server, rules = await local({}, file), find_game(file).rules
    async with Client(server.url) as stranger:
        await stranger.sign_up("Ada", bot=True)
        table = (await stranger.create_table(rules.name, rules.players[0])).id
        await stranger.sit(table)
        for _ in range(rules.players[0] - 1):
            await stranger.add_bot(table, "random")
        async with stranger.connect(table, rules) as connection:
            result = await play(connection, Guessing)
    assert result.reason != "aborted"


@pytest.mark.parametrize("restarts", [False, True])
async def test_three_cards_are_chosen_one_by_one_and_stay_sealed(local, restarts):
    server = await local({}, EXAMPLES / "hearts.py")
    players = [await server.player(name) for name in ("Ada", "Ben", "Cem", "Dee")]
    table = await server.table("hearts", players)
    ada, chosen = await server.connect(table, players[0]), []
    state = ada.received[0]
    assert (state["legal"], state["choices"]["pass_cards"]["values"]) == (
        [],
        state["view"]["hands"][0],
    )
    step = {"choice": state["choices"]["pass_cards"]}
    while "choice" in step:
        chosen.append(step["choice"]["values"][0])
        await ada.send(type="choose", id="1", action="pass_cards", chosen=chosen)
        while (step := await ada.receive())["type"] != "choice":
            pass
    assert (await ada.act(step["action"]))["seq"] == 2
    if restarts:
        await server.restart()
    views = [(await server.connect(table, each)).received[0]["view"] for each in players[:2]]
    assert [view["question"].get("sealed") for view in views] == [step["action"], None]
    assert step["action"]["cards"] == chosen == views[0]["hands"][0][:3]
