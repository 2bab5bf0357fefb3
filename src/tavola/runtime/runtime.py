"""The way to any table, for the rest of the server."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from tavola.catalog.box import Box
from tavola.rules import Refusal
from tavola.runtime import rebuilding
from tavola.runtime.cache import TableCache
from tavola.runtime.clock import RunningClock
from tavola.runtime.local import LocalTables
from tavola.runtime.router import Router
from tavola.runtime.settings import RuntimeSettings
from tavola.runtime.single import SingleServer
from tavola.store import Store, StoreError
from tavola.table.commands import Command
from tavola.table.policy import PolicyMaker, TablePolicy


class Runtime:
    """`create`, `connect`, `command`, `info` and `describe` are its `Router`'s."""

    def __init__(
        self,
        store: Store,
        boxes: Mapping[str, Box],
        settings: RuntimeSettings,
        time: RunningClock,
        game_files: Sequence[Path] = (),
        policy_for: PolicyMaker = TablePolicy,
        make_router: Callable[[LocalTables], Router] = SingleServer,
    ) -> None:
        self.store, self.boxes, self.settings, self.time = store, boxes, settings, time
        self.policy_for = policy_for
        self.cache = cache = TableCache(store, boxes, settings, time, game_files, policy_for)
        self.tables, self.versions, self.bots = cache.tables, cache.versions, cache.bots
        self.journal, self.listeners = cache.journal, cache.listeners
        self.spawn, self.delete_unused = cache.spawn, cache.delete_unused
        self.router = router = make_router(LocalTables(cache))
        self.create, self.connect, self.command = router.create, router.connect, router.command
        self.info, self.describe = router.info, router.describe
        self.trouble, self.figures = router.trouble, router.figures
        self.on_revoke, self.stop = router.on_revoke, router.stop
        cache.ownership = router.ownership

    @property
    def faults(self) -> int:
        return self.cache.faults

    @property
    def stopping(self) -> bool:
        return self.cache.stopping

    async def start(self) -> None:
        await self.router.start()
        self.spawn(self.listeners.run())
        self.spawn(self._check_stored_tables())

    async def try_command(self, table_id: str, command: Command) -> None:
        """The table may have gone or moved on. Only a failure that may pass is raised."""
        try:
            await self.command(table_id, command)
        except Refusal as refusal:
            if refusal.code == "retry":
                raise

    async def _check_stored_tables(self) -> None:
        with suppress(StoreError):
            for table_id in await rebuilding.survey(self.store, self.versions):
                with suppress(Refusal):
                    await self.info(table_id, None)  # Loading it saves what lists say of it.
