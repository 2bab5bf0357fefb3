"""Telling the operator's site of tables' events, as the Standard Webhooks specification says."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

import aiohttp
import msgspec
from standardwebhooks import Webhook

from tavola.community.settings import WebhookSettings
from tavola.community.site import seat_holders
from tavola.protocol.moderation import WebhookBody, WebhookData
from tavola.runtime.runtime import Runtime
from tavola.store import Conflict, events
from tavola.table import info
from tavola.table.effects import Finished, Started, TurnBegan

logger = logging.getLogger("tavola")

_LISTENER = "webhooks"
_TYPES: dict[type, Literal["table.started", "table.turn", "table.finished"]] = {
    Started: "table.started",
    TurnBegan: "table.turn",
    Finished: "table.finished",
}
_AT_ONCE = 32
_ANSWER_WITHIN_S = 10
_CLAIM_S = 2 * _ANSWER_WITHIN_S  # Other nodes leave an event alone for so long.
_FIRST_RETRY_S, _LONGEST_RETRY_S = 2, 300
_PAUSE_AFTER_FAILURE_S = 1
_TRIM_EVERY_S = 5


class Webhooks:
    """A table's events go one after another, and different tables' side by side."""

    def __init__(self, runtime: Runtime, settings: WebhookSettings) -> None:
        assert settings.url is not None and settings.secret is not None
        self._runtime, self._store, self._time = runtime, runtime.store, runtime.time
        self._url, self._backlog = settings.url, settings.backlog
        self._signer = Webhook(settings.secret)
        self._http = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(_ANSWER_WITHIN_S), cookie_jar=aiohttp.DummyCookieJar()
        )
        self._trim_at: float | None = None
        self._is_failing = False
        runtime.listeners.add_reader(_LISTENER, _TYPES, self._send_all)

    async def close(self) -> None:
        await self._http.close()

    async def _send_all(self) -> None:
        store, time = self._store, self._time
        if self._trim_at is None:  # The operator may have restarted to mend the address.
            await store.transact(events.make_all_due(_LISTENER))
        while True:
            await self._trim()
            if self._is_failing:  # Or else each move would have the whole backlog read.
                await time.sleep(_PAUSE_AFTER_FAILURE_S)
            if not (due := await events.first_due(store, _LISTENER, time.now(), _AT_ONCE)):
                return
            with suppress(Conflict):  # Another node has taken one of them.
                await store.transact(
                    *(events.put_off(e, time.now() + _CLAIM_S) for e in sorted(due))
                )
                await self._send_some(sorted(due))

    async def _trim(self) -> None:
        if self._trim_at is None or self._time.now() >= self._trim_at:
            self._trim_at = self._time.now() + _TRIM_EVERY_S
            if dropped := await events.trim(self._store, _LISTENER, self._backlog):
                logger.error("dropped %d webhooks that were past webhooks.backlog", dropped)

    async def _send_some(self, due: list[events.Waiting]) -> None:
        failures = await asyncio.gather(*map(self._send, due), return_exceptions=True)
        now = self._time.now()
        await self._store.transact(
            *(
                events.delete(waiting, must_exist=False)
                if failure is None
                else events.reschedule(waiting, now + _retry_s(waiting.tries))
                for waiting, failure in zip(due, failures, strict=True)
            )
        )
        was_failing, self._is_failing = self._is_failing, None not in failures
        if self._is_failing and not was_failing:
            logger.warning("webhooks are failing, and will be sent again: %s", failures[0])
        elif was_failing and not self._is_failing:
            logger.info("webhooks are being received again")

    async def _send(self, waiting: events.Waiting) -> str | None:
        """Gives why it failed, if it did."""
        body, now = msgspec.json.encode(await self._body(waiting)), datetime.now(UTC)
        headers = {
            "Content-Type": "application/json",
            "webhook-id": waiting.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(waiting.id, now, body),
        }
        try:
            async with self._http.post(
                self._url, data=body, headers=headers, allow_redirects=False
            ) as reply:
                return None if 200 <= reply.status < 300 else f"the answer was {reply.status}"
        except (aiohttp.ClientError, TimeoutError) as error:
            return type(error).__name__  # Its text may have the address, and that a secret.

    async def _body(self, waiting: events.Waiting) -> WebhookBody:
        """The table is as any spectator is told of it."""
        event, header = waiting.read()
        table = info.describe(self._runtime.policy_for(header, self._runtime.settings.tables), None)
        seats = event.seats if isinstance(event, TurnBegan) else []
        data = WebhookData(table, await seat_holders(self._store, header), seats)
        timestamp = datetime.fromtimestamp(waiting.at, UTC).isoformat()
        return WebhookBody(_TYPES[type(event)], timestamp, data)


def _retry_s(tries: int) -> float:
    return float(min(_FIRST_RETRY_S * 2 ** min(tries, 20), _LONGEST_RETRY_S))
