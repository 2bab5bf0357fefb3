"""Claiming tables and reading them, many to a statement: a takeover asks for thousands at once."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from tavola.store import leases
from tavola.store.leases import Found
from tavola.store.postgres import Lease, PostgresStore

# Few enough that rebuilding them all at once does not hold a renewal up.
_IN_A_BATCH = 32
_BATCHES = 3
AT_ONCE = _IN_A_BATCH * _BATCHES


class Claim(NamedTuple):
    holder: str | None  # None if there is no such table
    found: Found | None  # if the claim has won


class Claims:
    def __init__(
        self, store: PostgresStore, spawn: Callable[[Coroutine[Any, Any, None]], object]
    ) -> None:
        self._store = store
        self._spawn = spawn
        self._waiting: deque[tuple[Lease, asyncio.Future[Claim]]] = deque()
        self._workers = 0

    async def make(self, lease: Lease) -> Claim:
        """It waits for any commit that holds the old lease's lock, and fences any later one."""
        answer = asyncio.Future[Claim]()
        self._waiting.append((lease, answer))
        if self._workers < _BATCHES:
            self._workers += 1
            self._spawn(self._work())
        return await answer

    async def _work(self) -> None:
        try:
            while count := min(len(self._waiting), _IN_A_BATCH):
                await self._answer(dict(self._waiting.popleft() for _ in range(count)))
        finally:
            self._workers -= 1

    async def _answer(self, batch: dict[Lease, asyncio.Future[Claim]]) -> None:
        store, node = self._store, self._store.node
        try:
            holders = await leases.claim(store, node, batch)
            found = await leases.read(store, [id for id in holders if holders[id] == node])
        except Exception as error:
            # Those behind would each wait as long to learn the same.
            while self._waiting:
                batch.update([self._waiting.popleft()])
            for answer in batch.values():
                if not answer.done():
                    answer.set_exception(error)
            return
        for (table_id, _), answer in batch.items():
            if not answer.done():
                answer.set_result(Claim(holders.get(table_id), found.get(table_id)))
