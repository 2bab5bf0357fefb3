"""A connection to NATS, made again whenever it is lost."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from tavola.store import StoreError
from tavola.store.connections import check_url, without_secrets

logger = logging.getLogger("tavola")

_CHECK_EVERY_S = 0.25


class NatsConnection:
    """Each connection gets a new client, since nats-py stops reconnecting after some errors."""

    on_disconnect: Callable[[], None]

    def __init__(
        self, urls: list[str], process: str, lease_s: float, hear: Callable[[Msg], Awaitable[None]]
    ) -> None:
        for url in urls:
            check_url(url, "NATS")
        self.client = Client()
        self._urls = urls
        self._name = ",".join(map(without_secrets, urls))
        self._process = process
        self._lease_s = lease_s
        self._hear = hear
        self._watching: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await self._connect()
        self._watching = asyncio.create_task(self._stay_connected())

    async def close(self) -> None:
        watching, self._watching = self._watching, None
        if watching is not None:
            watching.cancel()
        if self.client.is_connected:
            await self.client.flush()
            await self.client.close()

    async def _connect(self) -> None:
        client, errors, subscriptions = Client(), list[Exception](), list[Subscription]()

        async def note(error: Exception) -> None:
            errors[:] = [error]

        async def close() -> None:
            if client is self.client:
                self.on_disconnect()
            with suppress(Exception):
                while subscriptions:
                    await subscriptions.pop().unsubscribe()
            with suppress(Exception):
                await client.close()

        try:
            # Without `allow_reconnect`, a lost client writes what is unsent to its dead socket,
            # fails, and leaves its tasks running. With it, we are told first, and close the client.
            await client.connect(
                self._urls,
                name=self._process,
                error_cb=note,
                disconnected_cb=close,
                allow_reconnect=True,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                ping_interval=self._lease_s / 3,  # type: ignore[arg-type]
                max_outstanding_pings=3,
                flush_timeout=self._lease_s,
            )
            subscriptions.append(await client.subscribe(f"{self._process}.*", cb=self._hear))
            await client.flush()
        except Exception as error:
            await close()
            why = _explain(errors[0] if errors else error)
            raise StoreError(f"cannot reach NATS at {self._name}: {why}") from None
        self.client = client

    async def _stay_connected(self) -> None:
        was_connected = True
        while self._watching is not None:  # nats-py can swallow a cancellation.
            if self.client.is_connected != was_connected:
                if was_connected := not was_connected:
                    logger.info("NATS is back")
                else:
                    logger.error("lost NATS at %s", self._name)
            if not was_connected:
                with suppress(StoreError):
                    await self._connect()
            await asyncio.sleep(_CHECK_EVERY_S)


def _explain(error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "nothing listens there"
    if isinstance(error, ConnectionError):  # The reset can overtake the server's own reason.
        return "it hung up, which may mean an Authorization Violation"
    return str(error) or "it does not answer"
