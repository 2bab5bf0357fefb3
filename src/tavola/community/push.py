"""Telling a player who is not at the table, by Web Push, that the game waits for them."""

import asyncio
import logging
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from importlib import import_module
from urllib.parse import urlsplit

import aiohttp
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from yarl import URL

from tavola.catalog.translations import messages_for, translated
from tavola.protocol.push import PushMessage, PushSubscription
from tavola.rules import Refusal, Seat
from tavola.runtime.runtime import Runtime
from tavola.store import StoreError, push
from tavola.store.players import token_hash
from tavola.table.effects import Started, TurnBegan
from tavola.table.records import Header, Person

logger = logging.getLogger("tavola")

_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::\d+)?)/[!-~]*")
_ANSWER_WITHIN_S = 10
_KEEP_S = 3 * 86400  # how long a push service holds a message for a device that is off
_SIGNED_FOR_S = 12 * 3600  # A service refuses more than a day, by its own clock.
_RETRIES_S = (5, 60)
_ARRIVES_WITHIN_S = 5  # A page that is on its way to a new table is not yet connected to it.
_GONE = 404, 410
_LOOK_EVERY_S, _CLOCKS_DIFFER_S = 5, 60


def origin_if_known(endpoint: str, services: Iterable[str]) -> str | None:
    """The endpoint comes from a browser, and must not lead the server anywhere else."""
    parts = _ENDPOINT.fullmatch(endpoint)
    return parts[1] if parts and any(fnmatchcase(parts[1], each) for each in services) else None


class Push:
    def __init__(self, runtime: Runtime, services: Iterable[str], public_url: str | None) -> None:
        self._runtime, self._store, self._time = runtime, runtime.store, runtime.time
        self._services = services
        # A push service wants to know whom to contact about this sender.
        host = urlsplit(public_url or "").hostname
        self._contact = f"https://{host}" if host else "mailto:tavola@localhost"
        self._subscribers: set[str] = set()  # It may hold some who no longer are.
        self._key: ec.EllipticCurvePrivateKey | None = None
        self._http: aiohttp.ClientSession | None = None

    async def listen(self) -> None:
        self._subscribers.update(await push.subscribers(self._store, 0))
        listeners = self._runtime.listeners
        listeners.add("push-start", Started, self._hear_start, if_absent=self._subscribers)
        listeners.add("push-turn", TurnBegan, self._hear_turn, if_absent=self._subscribers)

    async def follow_other_nodes(self) -> None:
        since = self._time.moment().unix_time
        while True:
            await self._time.sleep(_LOOK_EVERY_S)
            with suppress(StoreError):
                now = self._time.moment().unix_time
                found = await push.subscribers(self._store, since - _CLOCKS_DIFFER_S)
                self._subscribers.update(found)
                since = now

    async def close(self) -> None:
        if self._http is not None:
            await self._http.close()

    async def public_key(self) -> str:
        key = (await self._signing_key()).public_key()
        point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).decode().rstrip("=")

    async def subscribe(self, person: Person, token: str, subscription: PushSubscription) -> None:
        if origin_if_known(subscription.endpoint, self._services) is None:
            raise Refusal("This server does not know your browser's push service.", "bad_request")
        if not _has_usable_keys(subscription):
            raise Refusal("The subscription's keys are malformed.", "bad_request")
        now = self._time.moment().unix_time
        await self._store.transact(*push.add(person.id, token_hash(token), subscription, now))
        self._subscribers.add(person.id)

    async def unsubscribe(self, token: str) -> None:
        await self._store.transact(push.delete_of_token(token_hash(token)))

    async def _signing_key(self) -> ec.EllipticCurvePrivateKey:
        if self._key is None:
            fresh = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
            kept = await push.signing_key(self._store, f"{fresh:x}")
            self._key = ec.derive_private_key(int(kept, 16), ec.SECP256R1())
        return self._key

    async def _hear_start(self, event: Started, table: Header) -> None:
        """Those who move first are told of their turn instead."""
        seats = [seat for seat, _ in table.people() if seat not in table.progress.awaited]
        await self._tell(table, seats, "Your game has started.", is_turn=False)

    async def _hear_turn(self, event: TurnBegan, table: Header) -> None:
        if table.progress.seq == 1:
            await self._tell(table, event.seats, "Your game has started. It is your move.", True)
        elif (box := self._runtime.boxes.get(table.setup.game)) and not box.rules.realtime:
            await self._tell(table, event.seats, "It is your move.", is_turn=True)

    async def _tell(self, table: Header, seats: list[Seat], text: str, is_turn: bool) -> None:
        now, not_before = self._time.moment().unix_time, table.timing.origin + _ARRIVES_WITHIN_S
        for seat, occupant in table.people():
            if seat in seats and occupant.person.id in self._subscribers:
                for subscription in await push.of_player(self._store, occupant.person.id, now):
                    message = self._message(table, text, subscription.language)
                    # A slow push service must not hold up other players' messages.
                    self._runtime.spawn(
                        self._deliver(subscription, message, occupant.person, is_turn, not_before)
                    )

    def _message(self, table: Header, text: str, language: str) -> PushMessage:
        box = self._runtime.boxes.get(table.setup.game)
        title = (
            translated(box.rules.title, messages_for(language, box)) if box else table.setup.game
        )
        return PushMessage(table.id, title, translated(text, messages_for(language)))

    async def _deliver(
        self,
        subscription: PushSubscription,
        message: PushMessage,
        to: Person,
        is_turn: bool,
        not_before: float,
    ) -> None:
        await self._time.sleep(not_before - self._time.now())
        with suppress(Refusal, StoreError):
            for pause_s in (*_RETRIES_S, None):
                if not await self._is_still_due(message.table, to, is_turn):
                    return
                status = await self._send(subscription, message)
                if status in _GONE:
                    await self._store.transact(push.delete(subscription.endpoint))
                    return
                if status is not None and 200 <= status < 300:
                    return
                if pause_s is None or (status is not None and status != 429 and status < 500):
                    host = urlsplit(subscription.endpoint).hostname  # The rest is a secret.
                    logger.warning("a push to %s failed: %s", host, status or "no answer")
                    return
                await self._time.sleep(pause_s)

    async def _is_still_due(self, table_id: str, person: Person, is_turn: bool) -> bool:
        table = await self._runtime.info(table_id, person)
        seat = table.your_seat
        if seat is None or table.status != "playing" or is_turn != (seat in table.awaited):
            return False
        who = table.seats[seat]
        return who is not None and not (who.connected or who.stand_in or who.resigned)

    async def _send(self, subscription: PushSubscription, message: PushMessage) -> int | None:
        """Gives the answer's status, if there is one."""
        if (origin := origin_if_known(subscription.endpoint, self._services)) is None:
            return _GONE[0]
        # Importing these takes long, so neither the start nor the tables wait for it.
        pywebpush = await asyncio.to_thread(import_module, "pywebpush")
        vapid = import_module("py_vapid").Vapid02(await self._signing_key(), {"no-strict": True})
        pusher = pywebpush.WebPusher(msgspec.to_builtins(subscription))
        expires = int(self._time.moment().unix_time) + _SIGNED_FOR_S
        headers = vapid.sign({"aud": origin, "sub": self._contact, "exp": expires}) | {
            "Content-Encoding": "aes128gcm",
            "TTL": str(_KEEP_S),
            "Topic": message.table,  # A newer message replaces one that still waits.
            "Urgency": "high",
        }
        self._http = self._http or aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(_ANSWER_WITHIN_S), cookie_jar=aiohttp.DummyCookieJar()
        )
        body = pusher.encode(msgspec.json.encode(message))["body"]
        url = URL(subscription.endpoint, encoded=True)
        try:
            # The library's own sending would follow a redirect to any host.
            async with self._http.post(
                url, data=body, headers=headers, allow_redirects=False
            ) as reply:
                return reply.status
        except (aiohttp.ClientError, TimeoutError):
            return None


def _has_usable_keys(subscription: PushSubscription) -> bool:
    keys = subscription.keys
    try:
        point, secret = (urlsafe_b64decode(key + "==") for key in (keys.p256dh, keys.auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)
