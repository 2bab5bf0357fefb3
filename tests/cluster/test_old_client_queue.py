from tests.games.hexbattle.old_client import OldClient, end, queue, state


async def test_hex_clients_on_two_nodes_share_one_queue_from_game_to_game(pair):
    owner, other = pair
    first, second, third, fourth = [await OldClient.arrive(via) for via in (owner, other) * 2]
    assert (third.greeting, fourth.greeting) == (queue(3, 3, True), queue(4, 4, True))
    await first.leave()
    for place, client in enumerate((third, fourth, second), 1):
        assert (await client.hear_until("end"))[-1] == end("disconnected", client is second)
        await client.expect(queue(3, place))
    await second.send("start_game")
    await third.hear_until(state("action"))
    await third.send("skip_turn")
    await fourth.hear_until(state("action"))
