"""Leaving, pause, forfeit and expiry, on a fake clock."""

import pytest

from tests.games.brawl.old_client import new_game, over, running, seated, socket, watcher

NO_SCORE = {"p1": 0, "p2": 0}


async def test_a_socket_that_joined_without_connect_frees_its_seat_by_closing(server):
    game = await new_game(server)
    first, heir = await socket(server, game), await socket(server, game)
    await first.join(0)
    await first.close()
    await heir.until_free(0)
    assert (await heir.join(0))["started"] is False


@pytest.mark.parametrize("rival_seated", [False, True])
async def test_a_character_leaves_the_lobby_with_its_player(server, rival_seated):
    game = await new_game(server)
    first, second, heir = [await socket(server, game) for _ in range(3)]
    await first.join(0, "joined character_chosen", deck="gina")
    if rival_seated:
        await second.join(1)
    await first.close()
    await heir.until_free(0)
    await heir.join(0)
    if not rival_seated:
        await second.join(1)
    await second.ask("choose_character", "character_chosen", character="rent")
    assert await second.heard() == []
    started = await heir.ask("choose_character", "character_chosen started", character="tess")
    assert started["player1Deck"] == "tess"


async def test_a_lobby_that_both_have_left_forfeits_nobody_and_takes_new_players(server):
    first, second = await seated(server)
    spectator = await watcher(server, first.game)
    for seat, client in enumerate((first, second)):
        await client.close()
        await spectator.until_free(seat)
    await server.advance(300)
    first, second = await socket(server, first.game), await socket(server, first.game)
    await first.join(0, "joined character_chosen", deck="gina")
    await second.join(1, "joined character_chosen started", deck="rent")
    assert await spectator.heard() == ["started"]


async def test_a_round_pauses_for_an_empty_seat_until_someone_takes_over_its_cards(server):
    first, second = await running(server)
    before = await first.move("deck", "hand")
    await first.close()
    await second.expect("game_state", "pause")
    assert await second.move("deck", "hand") == before
    await server.advance(119)
    heir = await socket(server, first.game)
    assert (await heir.join(0, deck="tess"))["started"] is True
    assert (await heir.expect("started"))["player1Deck"] == "chris"
    assert heir.state == before
    await server.advance(500)
    assert await heir.heard() == await second.heard() == ["resume"]
    assert (await heir.move("hand", "discard"))["p1"]["discard"] == before["p1"]["hand"]


async def test_the_pause_goes_on_while_the_other_seat_is_empty_too(server):
    first, second = await running(server)
    spectator = await socket(server, first.game)
    await first.close()
    await second.expect("pause")
    await spectator.ask("get_game_state", "started game_state pause")
    await second.close()
    await spectator.until_free(1)
    heir = await socket(server, first.game)
    await heir.join(1, "joined started pause")
    assert await heir.heard() == await spectator.heard() == []


async def test_two_minutes_of_pause_forfeit_the_round_to_the_seated_player(server):
    first, second = await running(server)
    await first.close()
    await second.expect("pause")
    await server.advance(119)
    assert await second.heard() == []
    await server.advance(2)
    result = await second.expect("game_over")
    assert result == {"winner": "p2", "score": NO_SCORE, "reason": "forfeit"}
    heir = await socket(server, first.game)
    assert await heir.join(0, "joined started game_over") == result
    for client in (heir, second):
        await client.send("rematch")
    await second.expect("started")
    assert await heir.heard() == ["started"]


async def test_a_forfeit_with_both_seats_empty_has_no_winner(server):
    first, second = await running(server)
    spectator = await watcher(server, first.game)
    await first.close()
    await spectator.expect("pause")
    await second.close()
    await spectator.until_free(1)
    await server.advance(121)
    result = await spectator.expect("game_over")
    assert result == {"winner": "no_winner", "score": NO_SCORE, "reason": "forfeit"}


async def test_a_vote_leaves_with_its_player_and_the_character_stays(server):
    first, second = await over(server)
    await first.send("rematch")
    await first.close()
    await second.until_free(0)
    heir = await socket(server, first.game)
    await heir.join(0, "joined started game_over")
    await second.send("rematch")
    assert await second.heard() == []
    assert (await heir.ask("rematch", "started"))["player1Deck"] == "chris"


async def test_a_game_that_was_never_used_goes_after_ten_minutes(server):
    kept, lost = [await socket(server, await new_game(server)) for _ in range(2)]
    await server.advance(599)
    await kept.ask("connect", "connected")
    await server.advance(2)
    assert await lost.error("connect") == "game_not_found"
    await server.advance(1000)
    await kept.join(0)


@pytest.mark.parametrize("stage", [seated, running, over])
@pytest.mark.parametrize(("seconds", "answer"), [(590, "connected"), (610, "error")])
async def test_a_game_outlasts_its_last_socket_by_ten_minutes(server, stage, seconds, answer):
    pair = await stage(server)
    [table] = (await server.get("/api/tables?game=brawl"))["tables"]
    native = await server.connect(table["id"])
    for client in pair:
        await client.close()
    await native.next("table", lambda m: not any(s["connected"] for s in m["table"]["seats"]))
    await server.advance(seconds)
    await (await socket(server, pair[0].game)).ask("connect", answer)


async def test_both_times_are_settings(local):
    server = await local({"dialects.brawl.forfeit_s": 5, "dialects.brawl.expiry_s": 60})
    unused = await socket(server, await new_game(server))
    first, second = await running(server)
    await first.close()
    await second.expect("pause")
    await server.advance(6)
    await second.expect("game_over")
    await server.advance(60)
    assert await unused.error("connect") == "game_not_found"


async def test_a_round_goes_on_after_a_restart_once_both_have_joined_again(server):
    first, _ = await running(server)
    before = await first.move("deck", "hand")
    await server.restart()
    first, second = await socket(server, first.game), await socket(server, first.game)
    await first.join(0, "joined started pause")
    await second.join(1, "joined started resume")
    await first.expect("resume")
    assert first.state == before
