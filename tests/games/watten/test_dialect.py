import asyncio
import re

from tests.games.watten.pygame_client import NAMES, OldClient, all_play_until, framed, full_table
from tests.support.local import eventually

TRICK = "(UPDATE_TURN )*PLAYER_TURN (UPDATE_TURN )+TURN_WINNER "
DEAL = f"NEW_CARD (HIGHEST )?({TRICK}){{5}}POINT_WINNER "


def commands(client):
    return "".join(f"{message['command']} " for message in client.received)


async def the_table(server):
    return (await server.get("/api/tables?game=watten"))["tables"][0]


async def test_a_round_is_told_in_order_and_the_next_follows_with_rounds_and_forehand(start):
    clients = await full_table(await start())
    ending, *_ = await all_play_until(clients, "ROUND_WINNER")
    for client in clients:
        whole = f"CONNECTED CONNECTION PLAYER_NAMES ({DEAL}){{6,11}}ROUND_WINNER "
        assert re.fullmatch(whole, commands(client))
    team = "team1" if "Anna" in ending["winner"] else "team2"
    assert ending[team] == {"player": ending["winner"], "rounds": 1, "points": 12, "turns": 0}
    forehand = NAMES[commands(clients[0]).count("POINT_WINNER") % 4]
    await all_play_until(clients, "UPDATE_TURN")
    assert clients[0].last("UPDATE_TURN")["last_played"] == forehand
    following, *_ = await all_play_until(clients, "TURN_WINNER")
    assert (following[team]["rounds"], following[team]["points"]) == (1, 0)
    assert commands(clients[0]).count("PLAYER_NAMES") == 1


async def test_the_longest_names_fit_in_every_frame_and_can_be_told_apart(start):
    server = await start()
    names = ["😀" * 31 + last for last in "🌰🔔🍃💖"]
    clients = await full_table(server, names)
    await all_play_until(clients, "ROUND_WINNER")
    for client in clients:
        players, ending = client.last("PLAYER_NAMES")["players"], client.last("ROUND_WINNER")
        assert players[0] == ending["to"] == client.name and len(set(players)) == 4
        assert {*ending["team1"]["player"], *ending["team2"]["player"]} == set(players)


async def test_only_the_seers_hear_of_the_highest_card_and_tricks_decide_the_points(start):
    anna, bernd, cilli, dolf = clients = await full_table(await start())
    scored, *_ = await all_play_until(clients, "POINT_WINNER")
    first, dealers = (seer.last("NEW_CARD")["cards"][0] for seer in (anna, dolf))
    highest = 32 if first == 32 else dealers % 32 // 8 * 8 + first % 8
    assert [seer.last("HIGHEST")["highest"] for seer in (anna, dolf)] == [highest, highest]
    assert (
        anna.last("HIGHEST")["showed"] == dolf.last("HIGHEST")["showed"][::-1] == [dealers, first]
    )
    assert "HIGHEST" not in commands(bernd) + commands(cilli)
    team = "team1" if anna.last("TURN_WINNER")["team1"]["turns"] >= 3 else "team2"
    assert (scored["winner"], scored[team]["points"]) == (scored[team]["player"], 2)


async def test_a_bad_move_changes_nothing_and_the_same_turn_is_offered_again(start):
    server = await start()
    anna, bernd, *_ = await full_table(server)
    turn, theirs = await anna.next("PLAYER_TURN"), (await bernd.next("NEW_CARD"))["cards"][0]
    move = {"command": "PLAY_CARD", "from": "Anna", "card": anna.hand[0]}
    bad = [move | {"card": card} for card in (theirs, 99, "4", True, None, 10**30, "\ud800")]
    bad += [move | {"from": "Bernd", "card": theirs}, move | {"from": "Bernd"}]
    bad += [move | {"command": "DANCE"}, "{u}", "", "[" * 30, '{"card": 1e999}', b"\xff\xfe"]
    for body in bad:
        anna.send(body)
        assert [(await anna.receive())["command"], await anna.receive()] == ["ERROR", turn]
    for byte in framed(move):
        anna.writer.write(bytes([byte]))
        await asyncio.sleep(0)
    assert (await bernd.receive())["played"] == [move["card"]]


async def test_a_seated_client_that_passes_a_limit_is_hung_up_on_and_the_rest_play_on(start):
    anna, bernd, *others = await full_table(await start())
    anna.send("[" * 4096)
    bernd.send("[" * 10_000)
    assert "CONNECTION_REFUSED" not in await anna.rest() + await bernd.rest()
    await all_play_until(others, "TURN_WINNER")


async def test_a_card_out_of_turn_is_not_kept_for_later(start):
    server = await start()
    anna, bernd, *_ = await full_table(server)
    bernd.play((await bernd.next("NEW_CARD"))["cards"][0])
    assert (await bernd.receive())["command"] == "ERROR"
    anna.play((await anna.next("PLAYER_TURN"))["available"][0])
    assert len((await bernd.next("PLAYER_TURN"))["available"]) == 5
    assert (await the_table(server))["awaited"] == [1]


async def test_a_full_trick_stays_on_the_screen_for_a_moment(start):
    server = await start(trick_pause_s=1.5)
    clients = await full_table(server)
    for _ in range(4):
        await all_play_until(clients, "UPDATE_TURN")
    await server.advance(1.4)
    assert not clients[0].has_news()
    await server.advance(0.2)
    assert (await clients[0].receive())["command"] == "TURN_WINNER"


async def test_a_bot_plays_for_a_client_that_takes_too_long_whose_hand_is_then_put_right(start):
    server = await start(move_s=30)
    anna, *others = await full_table(server)
    await anna.next("PLAYER_TURN")
    await server.advance(31)
    (played,) = (await anna.receive())["played"]
    dealt = set(anna.hand)
    await all_play_until([anna, *others], "POINT_WINNER")
    assert commands(anna).count("NEW_CARD PLAYER_TURN") == 4
    hands = [m["cards"] for m in anna.received if m["command"] == "NEW_CARD"]
    assert set(hands[1]) == dealt - {played}


async def test_a_bot_takes_over_for_a_client_that_leaves(start):
    server = await start()
    anna, *others = await full_table(server)
    anna.writer.close()
    await all_play_until(others, "POINT_WINNER")
    assert (await the_table(server))["seats"][0]["stand_in"]


async def test_the_table_closes_when_the_last_client_has_left(start):
    server = await start()
    for client in await full_table(server):
        client.writer.close()

    async def has_ended():
        await server.advance(1)
        return (await the_table(server))["status"] == "finished"

    await eventually(has_ended)
    assert (await the_table(server))["next"] is None


async def hosted(server):
    """Ada's table, where three old clients have sat down and the first has been asked to lead."""
    ada = await server.player()
    table = await server.table("watten", [None, None, None, ada], legacy=True)
    await server.connect(table, ada)
    clients = await full_table(server, NAMES[:3])
    await clients[0].next("PLAYER_TURN")
    return (lambda what: server.post(f"/api/tables/{table}/{what}", {}, ada)), clients


async def test_a_card_that_was_clicked_during_a_pause_is_given_back(start):
    control, (anna, *_) = await hosted(await start())
    hand = sorted(anna.hand)
    await control("pause")
    anna.play(hand[0])
    await anna.next("ERROR")
    await control("resume")
    assert sorted((await anna.receive())["cards"]) == hand
    assert (await anna.receive())["command"] == "PLAYER_TURN"


async def test_a_resignation_clears_the_trick_and_ends_the_round(start):
    control, (anna, *_) = await hosted(await start())
    anna.play(anna.hand[0])
    await anna.next("UPDATE_TURN")
    await control("resign")
    await anna.next("NEW_CARD")
    assert commands(anna).endswith("UPDATE_TURN TURN_WINNER ROUND_WINNER NEW_CARD ")
    assert anna.last("ROUND_WINNER")["team1"]["rounds"] == 1


async def test_clients_are_hung_up_on_when_their_table_is_aborted(start):
    control, (anna, *_) = await hosted(server := await start())
    await control("abort")
    assert await anna.rest() == []
    await OldClient.log_in(server, "Anna")
