"""Clearing away what nobody will come back for. A waiting table expires by its own deadline."""

import logging
from contextlib import suppress

from tavola.community.settings import CommunitySettings
from tavola.runtime.runtime import Runtime
from tavola.store import StoreError, players, queue, tables

logger = logging.getLogger("tavola")

_FIRST_AFTER_S = 60
_EVERY_S = 3600
_DAY_S = 86400
_AT_ONCE = 50  # Live tables' commits get their turn between batches.


async def keep_house(runtime: Runtime, settings: CommunitySettings) -> None:
    await runtime.time.sleep(_FIRST_AFTER_S)
    while True:
        with suppress(StoreError):
            await tidy(runtime, settings)
        await runtime.time.sleep(_EVERY_S)


async def tidy(runtime: Runtime, settings: CommunitySettings) -> None:
    store = runtime.store
    now, unix_time = runtime.time.moment()
    await queue.remove_stale(store, now - _EVERY_S)
    deleted = guests = 0
    if days := settings.tables.retention_days:
        after = 0.0, ""
        while old := await tables.finished_between(
            store, after, unix_time - days * _DAY_S, _AT_ONCE
        ):
            after = old[-1]
            deleted += await runtime.delete_unused(table_id for _, table_id in old)
    if days := settings.players.guest_expiry_days:
        while count := await players.expire_guests(store, unix_time - days * _DAY_S, _AT_ONCE):
            guests += count
    if deleted or guests:
        logger.info("cleared away %d old tables and %d unused guests", deleted, guests)
