"""Rebuilding stored games, and refusing to where their code no longer gives the same game."""

import asyncio
import logging
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from zlib import crc32

from tavola.catalog.box import Box
from tavola.rules import Game
from tavola.store import Store, StoreError, tables
from tavola.table.effects import Stuck
from tavola.table.ledger import Ledger
from tavola.table.records import Stored
from tavola.table.table import STUCK, Version

logger = logging.getLogger("tavola")

_CHANGED = "The game's rules have changed since this table began, and no longer give the same game."
_ADVICE = (
    "%s: %d unfinished and %d recently finished tables cannot be rebuilt by the present code, and "
    "are set aside. Nothing of them is lost. To bring them back, undo the change to the rules; or "
    "raise `version`, and keep the earlier class in the box's `older`. Until then, their players "
    "can call them off."
)
_SLICE_S = 0.002  # of replaying, before live tables get a turn
_FINISHED_CHECKED = 200  # of each game at the start; any other is checked when it is opened


class Unfit(Exception):
    """The text tells a table's players why it is set aside."""


def versions_of(box: Box) -> dict[int, Version]:
    return {
        number: Version(
            each.rules,
            next(iter(each.all_bots())),
            each.safe_to_sample or each.rules.safe_to_sample,
            _fingerprint(each),
        )
        for number, each in box.versions().items()
    }


def _fingerprint(box: Box) -> int:
    """Of the modules beside the rules, their bases and the bots. It says when to check again."""
    classes = [*(base for base in box.rules.__mro__ if issubclass(base, Game)), *box.bots.values()]
    bases = (sys.modules.get(each.__module__) for each in classes)
    folders = {Path(module.__file__).parent for module in bases if module and module.__file__}
    starts = tuple(map(str, folders))  # There are thousands of modules, and a `Path` is slow.
    files = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    under = (Path(file) for file in files if file and file.startswith(starts))
    beside = sorted(file for file in under if file.parent in folders)
    return crc32(b"".join(file.read_bytes() for file in beside if file.is_file())) >> 1 or 1


async def rebuild(store: Store, stored: Stored, version: Version | None) -> Ledger | None:
    """The game as it was left, or None if it has not begun; or else `Unfit` is raised."""
    header = stored.header
    if version is None:
        number, game = header.setup.version, header.setup.game
        raise Unfit(
            f"This table needs version {number} of the game {game}, which this server lacks."
        )
    if header.progress.stuck_with == version.fingerprint:
        raise Unfit(STUCK)
    if header.status == "waiting":
        return None
    try:
        if stored.code == version.fingerprint:
            with suppress(Exception):  # Its whole log will tell.
                ledger = Ledger(version.rules, header, stored.snapshot)
                for row in stored.rows:
                    ledger.redo(row)
                return _asked_once(ledger)
        rows = await tables.rows(store, header.id) if stored.snapshot else stored.rows
        ledger, pause_at = Ledger(version.rules, header), perf_counter() + _SLICE_S
        for _ in ledger.redo_all(rows, stored.snapshot):
            if perf_counter() > pause_at:
                await asyncio.sleep(0)
                pause_at = perf_counter() + _SLICE_S
        return _asked_once(ledger)
    except StoreError:
        raise
    except Stuck as stuck:
        logger.error("%s is stuck at table %s", header.setup.game, header.id, exc_info=stuck)
        header.progress.stuck_with = version.fingerprint
        raise Unfit(STUCK) from None
    except Exception as error:
        raise Unfit(_CHANGED) from error


def _asked_once(ledger: Ledger) -> Ledger:
    """A table that resumes asks this too, where a fault could no longer set it aside."""
    ledger.match.awaited()
    ledger.match.game.underway()
    return ledger


async def survey(store: Store, versions: Mapping[str, Mapping[int, Version]]) -> list[str]:
    """Check the tables that were stored by other code, and tell the operator of those that fail.

    Gives the tables that are newly stuck, and the unfinished that are newly set aside or back.
    """
    changed = []
    for game in await tables.games(store):
        known, unfit = versions.get(game, {}), Counter[str]()
        codes = [version.fingerprint for version in known.values()]
        for table_id in await tables.stored_by_other_code(store, game, codes, _FINISHED_CHECKED):
            with suppress(ValueError):  # It is damaged, which loading it reports.
                if (stored := await tables.load(store, table_id)) is None:
                    continue
                header = stored.header
                stuck_with = header.progress.stuck_with
                is_fit = await _check(store, stored, known.get(header.setup.version))
                unfit[header.status] += not is_fit
                is_news = header.status != "finished" and is_fit == bool(header.progress.set_aside)
                if is_news or header.progress.stuck_with != stuck_with:
                    changed.append(table_id)
        if unfit.total():
            logger.error(_ADVICE, game, unfit.total() - unfit["finished"], unfit["finished"])
    return changed


async def _check(store: Store, stored: Stored, version: Version | None) -> bool:
    try:
        ledger = await rebuild(store, stored, version)
    except Unfit:
        now = await tables.header(store, stored.header.id)
        return now is None or now.status != stored.header.status  # It moved on while being read.
    assert version is not None
    await tables.mark_checked(store, stored, version.fingerprint, ledger.base if ledger else None)
    return True
