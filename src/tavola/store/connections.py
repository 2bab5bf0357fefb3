"""Connections to PostgreSQL, and its failures as one line each."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar
from urllib.parse import urlsplit

import asyncpg

from tavola.store.base import Conflict, StoreError

T = TypeVar("T")
Connection: TypeAlias = "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]"

PATIENCE_S = 10
_CONNECT_WITHIN_S = 5
_SESSION = {
    "statement_timeout": f"{PATIENCE_S}s",
    "idle_in_transaction_session_timeout": f"{PATIENCE_S}s",
    "default_transaction_isolation": "read committed",
    "synchronous_commit": "on",
    "jit": "off",
}
# The connection was lost, or the server is going down. Any other answer means a rollback.
_IN_DOUBT = ("08", "57P", "XX")
_FAILURES = (
    OSError,
    RuntimeError,  # uvloop's, for a write to a socket that has just closed
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)


class InDoubt(StoreError):
    """A statement was sent and no answer came back: it may have been committed."""


def without_secrets(url: str) -> str:
    """A checked URL, for messages. A password may stand before the `@`, or in a parameter."""
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


def check_url(url: str, what: str) -> None:
    """A library's own complaint would quote the part that it cannot read, often the password."""
    try:
        parts = urlsplit(url)
        for place in parts.netloc.rpartition("@")[2].split(","):
            _ = urlsplit(f"//{place}").port
        is_sound = "://" in url and url.count("@") == min(1, parts.netloc.count("@"))
    except ValueError:
        is_sound = False
    if not is_sound:
        raise StoreError(
            f"cannot read the URL of {what}: write it as {what.lower()}://USER:PASSWORD@HOST:PORT, "
            "and percent-encode any of @ / ? # [ ] , in the password"
        )


class Connections:
    """Opened as they are needed, and again after they are lost."""

    def __init__(self, url: str, most: int, **session: str) -> None:
        self._name = without_secrets(url)
        self._pool = asyncpg.create_pool(
            url,
            min_size=0,
            max_size=most,
            reset=_keep_session,
            timeout=_CONNECT_WITHIN_S,
            server_settings=_SESSION | session,
        )

    async def use(
        self, job: Callable[[Connection], Awaitable[T]], patience_s: float | None = PATIENCE_S + 1
    ) -> T:
        try:
            connection = await (await self._pool).acquire(timeout=patience_s)
        except (*_FAILURES, ValueError) as error:
            raise StoreError(f"cannot reach the database {self._name}: {_why(error)}") from None
        try:
            async with asyncio.timeout(patience_s):
                return await job(connection)
        except asyncpg.UniqueViolationError as error:
            raise Conflict(error.args[0]) from None
        except _FAILURES as error:
            state = getattr(error, "sqlstate", None)
            if state is not None and not state.startswith(_IN_DOUBT):
                raise StoreError(f"the database {self._name} refused: {_why(error)}") from None
            _hang_up(connection)
            raise InDoubt(f"lost the database {self._name}: {_why(error)}") from None
        except asyncio.CancelledError:
            _hang_up(connection)
            raise
        finally:
            with suppress(*_FAILURES):
                await self._pool.release(connection)

    async def close(self) -> None:
        (await self._pool).terminate()


async def _keep_session(connection: Any) -> None:
    """Nothing here changes a session, so the pool's round trip to reset one is saved."""


def _hang_up(connection: Connection) -> None:
    """The pool would otherwise wait for a server that may never answer."""
    with suppress(asyncpg.InterfaceError):  # It has closed by itself, and left the pool.
        connection.terminate()


def _why(error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return "nothing listens there"
    if isinstance(error, asyncpg.InternalClientError):
        return "the connection was closed"
    return str(error).partition("\n")[0] or "it does not answer"
