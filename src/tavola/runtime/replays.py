"""Finished tables as records and as replays."""

import asyncio
import logging

from msgspec import Raw

from tavola.protocol import Replay, ReplayFrame
from tavola.rules import Refusal, Seat
from tavola.runtime.cache import no_such_table
from tavola.runtime.runtime import Runtime
from tavola.store import tables
from tavola.table.effects import Stuck
from tavola.table.ledger import Ledger, encode
from tavola.table.records import Header, Row
from tavola.table.replay import Record, make_record
from tavola.table.table import RULES_FAULT

logger = logging.getLogger("tavola")

PAGE = 500
_BOOKMARKS = 256
_ROWS_IN_A_SLICE = 16  # before live tables get a turn


class Replays:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        # The position where a page ended, so that the next need not be played from the start.
        self._bookmarks: dict[tuple[str, int], bytes | None] = {}
        self._one_at_a_time = asyncio.Lock()  # Requests that wait must not each hold a whole log.

    async def record(self, table_id: str) -> Record:
        header = await self._finished(table_id)
        async with self._one_at_a_time:
            rows = await self._rows(table_id, 0, header.progress.seq)
            return await asyncio.to_thread(make_record, header, rows)

    async def page(self, table_id: str, seat: Seat | None, after: int) -> Replay:
        header = await self._finished(table_id)
        setup, last = header.setup, header.progress.seq
        if seat is not None and seat >= len(header.seats):
            raise Refusal(f"This table has no seat {seat}.", "bad_request")
        if after >= last:
            return Replay([], None)
        bookmark, until = self._bookmarks.get((table_id, after)), min(after + PAGE, last)
        async with self._one_at_a_time:
            rows = await self._rows(table_id, after if bookmark else 0, until)
            if why := (await self._runtime.info(table_id, None)).set_aside:
                raise Refusal(f"{why} Its record can still be had.", "conflict")
            try:
                rules = self._runtime.versions[setup.game][setup.version].rules
                ledger = Ledger(rules, header, bookmark)
                frames = await _frames(ledger, rows, seat, after)
            except (Exception, Stuck):
                logger.exception("%s failed to replay table %s", setup.game, table_id)
                raise Refusal("The game's code cannot replay this table.", RULES_FAULT) from None
        if until == last:
            return Replay(frames, None)
        ledger.take_snapshot()
        self._bookmarks[table_id, until] = ledger.base
        if len(self._bookmarks) > _BOOKMARKS:
            del self._bookmarks[next(iter(self._bookmarks))]
        return Replay(frames, until)

    async def _rows(self, table_id: str, after: int, until: int) -> list[Row]:
        if rows := await tables.rows(self._runtime.store, table_id, after, until):
            return rows
        raise no_such_table()  # It has been deleted since its header was read.

    async def _finished(self, table_id: str) -> Header:
        header = await tables.header(self._runtime.store, table_id) if table_id.isalnum() else None
        if header is None:
            raise no_such_table()
        if header.status != "finished":
            raise Refusal("The game is not over yet.", "conflict")
        return header


async def _frames(
    ledger: Ledger, rows: list[Row], seat: Seat | None, after: int
) -> list[ReplayFrame]:
    frames, match = [], ledger.match
    for row in rows:
        entry, play = ledger.redo(row)
        if row.seq > after:
            # Encoded at once, since they may share lists with the game.
            view, events = Raw(encode(match.game.view(seat))), play.events(seat)
            told = [Raw(encode(event)) for event in events]
            frames.append(ReplayFrame(row.seq, entry.at, view, told, match.awaited(), match.result))
        if row.seq % _ROWS_IN_A_SLICE == 0:
            await asyncio.sleep(0)
    return frames
