"""The old protocol's lobby, moves and spectators."""

import pytest

from tavola.games.brawl.rules.characters import DECKS
from tests.games.brawl.old_client import new_game, over, running, seated, socket, watcher

DRAW = {"from": "deck", "to": "hand"}
EMPTY = {"hand": None, "discard": None}


@pytest.mark.parametrize("prefix", ["", "/brawl"])
async def test_a_new_game_is_an_empty_lobby(server, prefix):
    async with server.http.get(f"{server.url}{prefix}/new_game") as reply:
        assert reply.headers["Cache-Control"] == "no-store"
        client = await socket(server, (await reply.json())["gameID"], f"{prefix}/play")
    lobby = await client.ask("connect", "connected")
    assert lobby == {"started": False, "player1": True, "player2": True, "decks": list(DECKS)}
    await client.ask("get_game_state", "game_state")
    assert client.state == {"bases": [], "p1": EMPTY, "p2": EMPTY, "P1": EMPTY, "P2": EMPTY}


async def test_neither_ids_nor_shuffles_follow_from_a_clock_that_stands_still(server):
    games, orders = set(), set()
    for _ in range(3):
        first, _ = await running(server)
        order = []
        for _ in range(12):
            order.append(str((await first.move("deck", "hand"))["p1"]["hand"]))
            await first.move("hand", "discard")
        games.add(first.game)
        orders.add(tuple(order))
    assert len(games) == len(orders) == 3
    assert max(games) - min(games) > 10**6


async def test_the_published_shape_plays_against_the_browsers(server):
    game = await new_game(server)
    published, browser = await socket(server), await socket(server, f" {game} ")
    await published.ask("connect", "connected", data=game)
    seat = {"playerType": "player2", "deck": "tess"}
    await published.ask("join", "joined character_chosen", playerType="player1", data=seat)
    await browser.join(0)
    chosen = await browser.ask("choose_character", "character_chosen", character="random")
    for client in (published, browser):
        started = await client.expect("started")
        assert (started["player1Deck"], started["player2Deck"]) == (chosen["character"], "tess")
    await published.ask("card_move", "game_state", data=DRAW | {"playerID": 1, "toBase": 7})
    await browser.expect("game_state")
    assert browser.state == published.state
    assert browser.state["P2"] == browser.state["p2"] != EMPTY


async def test_the_last_character_chosen_before_the_deal_counts(server):
    game = await new_game(server)
    first, second = await socket(server, game), await socket(server, game)
    await first.join(0, "joined character_chosen", deck="gina")
    await first.ask("choose_character", "character_chosen", character="rent")
    started = await second.join(1, "joined character_chosen started", deck="alex")
    assert (started["player1Deck"], started["player2Deck"]) == ("rent", "alex")
    assert await first.heard() == ["started"]


async def test_a_state_shows_owners_piles_and_the_top_discard_and_nothing_of_a_deck(server):
    first, _ = await running(server)
    await first.dig(hit=("base_p2", "2"))
    await first.dig(freeze=("base", 1))
    state, freeze = first.state, {"cardType": "freeze", "color": "none"}
    [hit] = state["bases"][1]["p2"]
    assert hit["cardType"] == "hit" and hit["color"] in ("red", "green", "blue")
    assert state["bases"] == [
        {"id": 1, "owner": "p1", "modifiers": [freeze], "p1": [], "p2": [], "P1": [], "P2": []},
        {"id": 2, "owner": "p2", "modifiers": [], "p1": [], "p2": [hit], "P1": [], "P2": [hit]},
    ]
    assert set(state["p1"]) == {"hand", "discard"}
    assert set(state["p1"]["discard"]) == {"cardType", "color"}


async def test_two_players_at_full_speed_lose_no_move_and_hear_the_same_states(server):
    pair = await running(server)
    for _ in range(20):
        for client in pair:
            await client.send("card_move", **DRAW)
            await client.send("card_move", **{"from": "hand", "to": "discard"})
    heard = [[await client.expect("game_state") for _ in range(80)] for client in pair]
    assert heard[0] == heard[1]
    assert all(before != after for before, after in zip(heard[0], heard[0][1:], strict=False))


@pytest.mark.parametrize(
    ("source", "target", "base"),
    [
        ("hand", "hand", None),
        ("hand", "deck", None),
        ("deck", "hand", None),
        ("deck", "base_p1", 1),
        ("hand", "base_p1", None),
        ("hand", "base_p1", 99),
        ("hand", "base_p1", True),
    ],
)
async def test_a_refused_move_earns_its_sender_alone_the_same_state(server, source, target, base):
    first, second = await running(server)
    while (await first.move("deck", "hand"))["p1"]["hand"]["cardType"] != "hit":
        await first.move("hand", "discard")
    before = first.state
    await second.heard()
    assert await first.move(source, target, base) == before
    assert await first.heard() == await second.heard() == []


async def test_the_last_freeze_is_shown_and_ends_the_round_once(server):
    first, second = await running(server)
    while (await second.move("deck", "hand"))["p2"]["hand"]["cardType"] != "hit":
        await second.move("hand", "discard")
    await first.dig(freeze=("base", 1))
    await first.dig(freeze=("base", 2))
    final = first.state
    assert final["p1"]["hand"] is None and final["bases"][1]["modifiers"]
    result = await first.expect("game_over")
    assert result == {"winner": "no_winner", "score": {"p1": 1, "p2": 1}, "reason": "frozen"}
    assert (await second.heard())[-2:] == ["game_state", "game_over"]
    assert await second.move("hand", "base_p2", 1) == await first.move("hand", "base", 2) == final
    assert await first.heard() == await second.heard() == []


@pytest.mark.parametrize(
    ("modifier", "answer", "winner"),
    [("reverse", {}, "p2"), ("null", {"press": ("base", 2)}, "p1")],
)
async def test_a_reverse_works_and_a_press_cancels_a_null(server, modifier, answer, winner):
    first, second = await running(server, ("tess", "darwin"))
    await first.dig(clear=("base", 1), hit=("base_p1", 2), **{modifier: ("base", 2)})
    await second.dig(**answer)
    await first.dig(freeze=("base", 2))
    result = await first.expect("game_over")
    assert (result["winner"], result["score"][winner]) == (winner, 1)


async def test_no_card_moves_before_the_deal(server):
    first, second = await seated(server)
    assert await first.error("card_move", **DRAW) == "bad_move"
    assert await second.heard() == []


@pytest.mark.parametrize("fields", [{}, {"from": "deck"}, {"from": "deck", "to": ["hand"]}])
async def test_a_move_needs_two_locations(server, fields):
    first, _ = await running(server)
    assert await first.error("card_move", **fields) == "bad_move"


async def test_a_spectator_neither_chooses_nor_moves(server):
    first, _ = await running(server)
    spectator = await socket(server, first.game)
    assert await spectator.error("choose_character", character="tess") == "bad_request"
    assert await spectator.error("card_move", playerID=1, **DRAW) == "bad_move"
    assert await first.heard() == []


@pytest.mark.parametrize("game", [None, 12345, "", "12x", 1.5, True, [1], 10**40, "9" * 5000])
async def test_a_request_that_names_no_live_game_is_told_so(server, game):
    client = await socket(server, game)
    assert await client.error("card_move", **DRAW) == "game_not_found"


async def test_a_late_spectator_gets_the_decks_and_the_table_when_it_asks(server):
    first, _ = await running(server)
    await first.move("deck", "hand")
    spectator = await watcher(server, first.game)
    assert await spectator.heard() == []
    started = await spectator.ask("get_game_state", "started")
    assert started == {"player1Deck": "chris", "player2Deck": "hale", "gameState": first.state}
    await spectator.expect("game_state")
    await spectator.send("get_game_state")
    assert await spectator.heard() == ["game_state"]


async def test_a_spectator_who_comes_after_the_end_hears_the_result(server):
    first, _ = await over(server)
    spectator = await socket(server, first.game)
    await spectator.send("get_game_state")
    assert await spectator.heard() == ["started", "game_state", "game_over"]


async def test_choosing_in_mid_round_names_the_deck_in_use_and_tells_nobody_else(server):
    first, second = await running(server)
    chosen = await first.ask("choose_character", "character_chosen", character="tess")
    assert chosen == {"character": "chris"}
    assert await first.heard() == await second.heard() == []


async def test_a_socket_gets_one_free_seat_of_the_two(server):
    game = await new_game(server)
    first, second = await socket(server, game), await socket(server, game)
    await first.join(0)
    assert await first.error("join", playerType="player2") == "join_failed"
    assert await first.error("join", playerType="player1") == "join_failed"
    assert await second.error("join", playerType="player1") == "join_failed"
    assert await second.error("join", playerType="spectator") == "join_failed"


async def test_only_connect_moves_a_socket_to_another_game_and_that_frees_its_seat(server):
    first, second = await running(server)
    first.game = await new_game(server)
    assert await first.error("get_game_state") == "bad_request"
    assert (await first.ask("connect", "connected"))["started"] is False
    await second.expect("pause")
    await first.join(1)


async def test_a_rematch_takes_both_votes_and_keeps_the_decks_but_no_base_id(server):
    first, second = await over(server)
    spectator = await watcher(server, first.game)
    for client in (first, first, spectator):
        await client.send("rematch")
        assert await client.heard() == []
    await second.send("rematch")
    for client in (first, second, spectator):
        started = await client.expect("started")
        assert (started["player1Deck"], started["player2Deck"]) == ("chris", "hale")
        assert [base["id"] for base in client.state["bases"]] == [3, 4]
    assert (await first.move("deck", "hand"))["p1"]["hand"]
    latecomer = await socket(server, first.game)
    await latecomer.ask("get_game_state", "started game_state")
    assert latecomer.state == first.state


async def test_votes_in_mid_round_count_for_nothing(server):
    first, second = await running(server)
    for client in (first, second):
        await client.send("rematch")
        assert await client.heard() == []
    await first.dig(freeze=("base", 1))
    await first.dig(freeze=("base", 2))
    await first.send("rematch")
    assert await first.heard() == ["game_over"]
