"""Browsers' push subscriptions. Each lasts only as long as the token that it was made with."""

from urllib.parse import urlsplit

from tavola.protocol.moderation import OwnDevice
from tavola.protocol.push import PushKeys, PushSubscription
from tavola.store.base import Statement, Store

_SIGNED_OUT = "NOT EXISTS (SELECT 1 FROM tokens WHERE hash = token)"


def add(
    player: str, token_hash: str, subscription: PushSubscription, unix_time: float
) -> list[Statement]:
    """It replaces any other of this token, or of this browser."""
    keys = subscription.keys
    row = subscription.endpoint, keys.p256dh, keys.auth, subscription.language, unix_time
    insert = "INSERT INTO subscriptions VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING"
    return [
        delete_of_token(token_hash),
        delete(subscription.endpoint),
        Statement(f"DELETE FROM subscriptions WHERE player = $1 AND {_SIGNED_OUT}", (player,)),
        Statement(insert, (token_hash, player, *row)),
    ]


def delete(endpoint: str) -> Statement:
    return Statement("DELETE FROM subscriptions WHERE endpoint = $1", (endpoint,))


def delete_of_token(token_hash: str) -> Statement:
    return Statement("DELETE FROM subscriptions WHERE token = $1", (token_hash,))


async def of_player(store: Store, player: str, unix_time: float) -> list[PushSubscription]:
    """None while the player is banned."""
    sql = f"""SELECT endpoint, language, p256dh, auth FROM subscriptions JOIN players ON id = player
        WHERE player = $1 AND banned_until <= $2 AND NOT {_SIGNED_OUT}"""
    found = await store.fetch(sql, player, unix_time)
    return [PushSubscription(url, PushKeys(*keys), language) for url, language, *keys in found]


async def all_of_player(store: Store, player: str) -> list[OwnDevice]:
    sql = "SELECT made, endpoint, language FROM subscriptions WHERE player = $1 ORDER BY made"
    found = await store.fetch(sql, player)
    return [OwnDevice(at, urlsplit(url).hostname or "", language) for at, url, language in found]


async def subscribers(store: Store, since: float) -> list[str]:
    return await store.select(str, "SELECT player FROM subscriptions WHERE made >= $1", since)


async def signing_key(store: Store, if_none: str) -> str:
    """Of several nodes that make the first at once, all get the same."""
    await store.execute("INSERT INTO secrets VALUES ('push', $1) ON CONFLICT DO NOTHING", if_none)
    return (await store.select(str, "SELECT value FROM secrets WHERE name = 'push'"))[0]
