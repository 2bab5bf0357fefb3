"""Being told of one's turn by Web Push."""

from tavola.protocol import Done
from tavola.protocol.push import PushKey, PushSubscription
from tavola.server.api.endpoint import Endpoints
from tavola.server.services import Services
from tavola.table.records import Person

endpoints = Endpoints()


@endpoints.at("GET", "/api/push")
async def push_key(services: Services) -> PushKey:
    """The key with which a browser subscribes to this server's messages."""
    return PushKey(await services.push.public_key())


@endpoints.at("POST", "/api/me/push")
async def subscribe(services: Services, player: Person, token: str, body: PushSubscription) -> Done:
    """Send this browser word of your turns, for as long as this token lasts."""
    await services.push.subscribe(player, token, body)
    return Done()


@endpoints.at("DELETE", "/api/me/push")
async def unsubscribe(services: Services, player: Person, token: str) -> Done:
    """Drop the subscription that was made with this token."""
    await services.push.unsubscribe(token)
    return Done()
