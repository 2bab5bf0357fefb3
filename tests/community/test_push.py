"""Web Push, as a stand-in for the browsers' push services receives it."""

import pytest

from tavola.community.push import origin_if_known
from tavola.community.settings import PushSettings
from tests.support.local import eventually
from tests.support.playing import CARDS, party
from tests.support.push import PushService
from tests.support.server import Refused
from tests.support.site import MODERATED, admin
from tests.tournaments.cups import cup


@pytest.fixture
async def service():
    async with PushService() as service:
        yield service


@pytest.fixture
async def server(local, service):
    return await local(service.settings | MODERATED, CARDS)


@pytest.fixture
async def game(server, service):
    """Seat 1 has subscribed and gone. Seat 0 is to move."""
    game = await party(server)
    await server.post("/api/me/push", service.subscription, game.players[1])
    await game.sockets[1].close()
    await server.advance(5)
    return game


async def nothing_came(server, service):
    """A message that is sent later, for a new table, is the next to arrive."""
    await server.events_heard()
    other = await server.player("Other")
    subscription = service.subscription | {"endpoint": f"{service.origin}/other"}
    await server.post("/api/me/push", subscription, other)
    table = await server.table("cards", [other, await server.player()])
    await server.advance(5)
    return (await service.next(server))["table"] == table and service.requests.empty()


async def test_an_absent_player_is_told_once_of_a_turn_and_a_present_one_not(server, service, game):
    await game.move(0)
    message = await service.next(server)
    assert message == {"table": game.table, "title": "Cards", "body": "It is your move."}
    await game.reconnect(1)
    await game.move(1, 0)
    assert await nothing_came(server, service)


@pytest.mark.parametrize(
    ("seat", "text"),
    [(0, "Your game has started. It is your move."), (1, "Your game has started.")],
)
async def test_a_start_is_told_in_one_message(server, service, seat, text):
    players = [await server.player(), await server.player()]
    await server.post("/api/me/push", service.subscription, players[seat])
    await server.table("cards", players)
    await server.advance(5)
    assert (await service.next(server))["body"] == text
    assert await nothing_came(server, service)


async def test_a_tournaments_round_calls_a_player_to_their_table(server, service):
    made = await cup(server, people=2)
    await server.post("/api/me/push", service.subscription, made.players[1])
    info = await made.do("start")
    await server.advance(5)
    assert [(await service.next(server))["table"]] == info["rounds"][0]["tables"]


@pytest.mark.parametrize("seat", [0, 1])
async def test_a_player_on_the_way_to_a_new_table_is_not_told_of_it(server, service, seat):
    """So it is after a rematch, a quick match, or a press on the lobby's game against a bot."""
    ada = await server.player()
    await server.post("/api/me/push", service.subscription, ada)
    table = await server.table("cards", ["random", ada] if seat else [ada, "random"])
    await server.events_heard()
    await server.advance(2)
    socket = await server.connect(table, ada)
    assert await nothing_came(server, service)
    await socket.close()


async def test_a_message_is_in_the_language_of_its_subscription(server, service, game):
    german = service.subscription | {"language": "de-AT"}
    await server.post("/api/me/push", german, game.players[1])
    await game.move(0)
    assert (await service.next(server))["body"] == "Du bist am Zug."


async def test_the_key_and_the_subscriptions_outlast_a_restart(server, service, game):
    key = await server.get("/api/push")
    await server.restart()
    await game.reconnect(0)
    await game.move(0)
    assert (await service.next(server))["table"] == game.table
    assert await server.get("/api/push") == key


@pytest.mark.parametrize("status", [404, 410])
async def test_a_subscription_that_is_reported_gone_is_dropped(server, service, game, status):
    service.statuses = [status]
    await game.move(0)

    async def is_dropped():
        return not await server.runtime.store.fetch("SELECT 1 FROM subscriptions")

    await eventually(is_dropped)


async def test_a_busy_service_is_tried_again_and_a_redirect_is_not_followed(
    server, service, game, caplog
):
    service.statuses = [503, 307]
    await game.move(0)

    async def gave_up():
        await server.advance(1)
        return "failed: 307" in caplog.text

    await eventually(gave_up)
    assert await service.next(server) == await service.next(server)
    assert "phone" not in caplog.text
    assert await nothing_came(server, service)


@pytest.mark.parametrize("path", ["/api/me/push", "/api/sessions"])
async def test_turning_it_off_or_signing_out_ends_the_messages(server, service, game, path):
    await server.request("DELETE", path, None, game.players[1])
    await game.move(0)
    assert await nothing_came(server, service)


async def test_a_banned_player_is_sent_nothing(server, service, game):
    await admin(server, f"players/{game.players[1].id}/ban")
    await game.move(0)
    assert await nothing_came(server, service)


async def test_a_subscription_is_in_ones_data_and_goes_with_ones_account(server, game):
    [device] = (await server.get("/api/me/data", game.players[1]))["devices"]
    assert (device["service"], device["language"]) == ("127.0.0.1", "en")
    await server.request("DELETE", "/api/me", {}, game.players[1])
    assert not await server.runtime.store.fetch("SELECT 1 FROM subscriptions")


async def test_only_a_known_service_and_usable_keys_are_taken(server, service):
    ada, good = await server.player(), service.subscription
    endpoints = [f"{server.url}/x", f"{service.origin}@127.0.0.1/x", f"{service.origin}0/x", "x"]
    bad = [{"endpoint": endpoint} for endpoint in endpoints]
    bad += [{"keys": good["keys"] | {name: "AAAA"}} for name in good["keys"]]
    for change in bad:
        with pytest.raises(Refused) as refusal:
            await server.post("/api/me/push", good | change, ada)
        assert refusal.value.status == 400


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://web.push.apple.com/abc", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://fcm.googleapis.com/fcm/send/abc:def", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com.example/abc", False),
        ("https://a.example/.push.apple.com/abc", False),
        ("https://a.example#.push.apple.com/abc", False),
        ("https://web.push.apple.com:8443/abc", False),
    ],
)
def test_the_default_services_are_matched_by_origin(endpoint, is_known):
    assert (origin_if_known(endpoint, PushSettings().services) is not None) == is_known
