"""Handing tables' events to listeners, once they are stored.

An event is stored for each listener that wants it, in the commit of the move that caused it. It is
deleted when that listener has returned. So after a crash or a failure, it is heard again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from tavola.runtime.clock import RunningClock
from tavola.store import Conflict, Statement, Store, StoreError, events
from tavola.table.effects import TableEvent
from tavola.table.records import Header

logger = logging.getLogger("tavola")

E = TypeVar("E", bound=TableEvent)
Hear = Callable[[E, Header], Awaitable[Iterable[Statement] | None]]

_LOOK_EVERY_S = 5  # for what a failure, or another node's death, left behind
_FIRST_RETRY_S, _LONGEST_RETRY_S = 5, 3600
_AT_ONCE = 100


@dataclass
class _Listener:
    name: str
    read: Callable[[], Awaitable[None]]
    wants: Callable[[Header], bool]
    if_absent: Collection[str] | None
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Listeners:
    def __init__(self, store: Store, time: RunningClock) -> None:
        self.by_kind: dict[type, list[_Listener]] = {}
        self._all: list[_Listener] = []
        self._store = store
        self._time = time

    def add(
        self,
        name: str,
        kind: type[E],
        hear: Hear[E],
        wants: Callable[[Header], bool] = lambda table: True,
        if_absent: Collection[str] | None = None,
    ) -> None:
        """Have `hear(event, table)` called for each such event, at the tables that it `wants`.

        Statements that it returns are committed exactly once. Anything else that it does may be
        repeated. `name` is stored with the waiting events. Add listeners before the runtime starts.
        With `if_absent`, the event must concern one of those players, who is not connected.
        """
        self.add_reader(name, [kind], partial(self._hand_on_all, name, hear), wants, if_absent)

    def add_reader(
        self,
        name: str,
        kinds: Iterable[type],
        read: Callable[[], Awaitable[None]],
        wants: Callable[[Header], bool] = lambda table: True,
        if_absent: Collection[str] | None = None,
    ) -> None:
        """For one that takes its events from the store itself, whenever `read` is called."""
        self._all.append(listener := _Listener(name, read, wants, if_absent))
        for kind in kinds:
            self.by_kind.setdefault(kind, []).append(listener)

    def wake(self) -> None:
        """New events are on disk."""
        for listener in self._all:
            listener.has_news.set()

    async def run(self) -> None:
        await asyncio.gather(*map(self._serve, self._all))

    async def _serve(self, listener: _Listener) -> None:
        while True:
            listener.has_news.clear()
            with suppress(StoreError):
                await listener.read()
            alarm = self._time.call_later(_LOOK_EVERY_S, listener.has_news.set)
            try:
                await listener.has_news.wait()
            finally:
                alarm.cancel()

    async def _hand_on_all(self, name: str, hear: Hear[Any]) -> None:
        while due := await events.due(self._store, name, self._time.now(), _AT_ONCE):
            for waiting in due:
                await self._hand_on(name, hear, waiting)

    async def _hand_on(self, name: str, hear: Hear[Any], waiting: events.Waiting) -> None:
        """Putting the next try off first also keeps other nodes from taking the same event."""
        retry_s = min(_FIRST_RETRY_S * 2 ** min(waiting.tries, 20), _LONGEST_RETRY_S)
        try:
            await self._store.transact(events.put_off(waiting, self._time.now() + retry_s))
            statements = await hear(*waiting.read())
            await self._store.transact(events.delete(waiting), *(statements or ()))
        except Conflict:
            pass  # Another node has the event, or changed what the listener had read.
        except StoreError:
            raise
        except Exception:
            logger.exception("the listener %s failed, and tries again in %d s", name, retry_s)
