"""Clearing away what nobody will come back for. A waiting table expires by its own deadline."""

import logging
from contextlib import suppress

import msgspec

from tavola.community import user_content
from tavola.community.settings import CommunitySettings
from tavola.community.tournaments.policy import is_tournament_table
from tavola.community.tournaments.storage import Storage
from tavola.rules import Refusal
from tavola.runtime.runtime import Runtime
from tavola.store import Store, StoreError, counters, history, players, queue, tables, tournaments
from tavola.store.headers import read_header

logger = logging.getLogger("tavola")

_FIRST_AFTER_S = 60
_EVERY_S = 3600
_DAY_S = 86400
_AT_ONCE = 50  # Live tables' commits get their turn between batches.


async def run_hourly(runtime: Runtime, settings: CommunitySettings) -> None:
    await runtime.time.sleep(_FIRST_AFTER_S)
    while True:
        with suppress(StoreError):
            await tidy(runtime, settings)
        await runtime.time.sleep(_EVERY_S)


async def tidy(runtime: Runtime, settings: CommunitySettings) -> None:
    store = runtime.store
    now, unix_time = runtime.time.moment()
    await queue.remove_stale(store, now - _EVERY_S)
    await user_content.finish_erasing(runtime)
    deleted = guests = 0
    if days := settings.tables.retention_days:
        deleted += await _delete_finished(runtime, unix_time - days * _DAY_S)
    if days := settings.players.unplayed_table_days:
        deleted += await _delete_unplayed(runtime, unix_time - days * _DAY_S)
    if days := settings.tournaments.unplayed_days:
        for old in await tournaments.abandoned(store, unix_time - days * _DAY_S):
            with suppress(Refusal):
                await Storage(runtime).change(old, lambda state: state.tournament.call_off())
    for days, find in (
        (settings.tables.retention_days, tournaments.finished),
        (settings.tournaments.unplayed_days, tournaments.without_tables),
    ):
        for old in await find(store, unix_time - days * _DAY_S) if days else ():
            await store.transact(*tournaments.delete(old))
    if days := settings.players.guest_expiry_days:
        while count := await players.expire_guests(store, unix_time - days * _DAY_S, _AT_ONCE):
            guests += count
    if deleted or guests:
        logger.info("cleared away %d old tables and %d unused guests", deleted, guests)


async def _delete_finished(runtime: Runtime, changed_before: float) -> int:
    deleted, after = 0, (0.0, "")
    while old := await tables.finished_between(runtime.store, after, changed_before, _AT_ONCE):
        after = old[-1]
        deleted += await runtime.delete_unused(table_id for _, table_id in old)
    return deleted


async def _delete_unplayed(runtime: Runtime, changed_before: float) -> int:
    """Each table is looked at once, unless it changes, or one was in use and had to stay."""
    store, found, deleted = runtime.store, 0, 0
    after = await counters.read(store, counters.CLEARED_UNTIL), ""
    while old := await history.of_guests(store, after, changed_before, _AT_ONCE):
        after = old[-1][:2]
        if unplayed := [id for _, id, header in old if not await _was_played(store, header)]:
            found += len(unplayed)
            deleted += await runtime.delete_unused(unplayed)
    if deleted == found:
        await store.transact(counters.raise_to(counters.CLEARED_UNTIL, changed_before))
    return deleted


async def _was_played(store: Store, encoded_header: bytes) -> bool:
    """Not called off, and either a player has moved or the server's bots played it to its end."""
    try:
        table = read_header(encoded_header)
        result = table.outcome.result if table.outcome else None
        is_called_off = result and result.reason == "aborted" and not result.winners
        if is_called_off and not is_tournament_table(table):  # There, it may have run out of time.
            return False
        is_played_out = result is not None
        async for entry in history.entries(store, table.id):
            if entry.is_players_move:
                return True
            is_played_out &= entry.kind not in ("resign", "stop")
    except msgspec.DecodeError:
        return True  # It is damaged, and nobody can tell.
    return is_played_out
