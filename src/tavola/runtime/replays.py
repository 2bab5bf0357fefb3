"""Finished tables as records and as replays. Long ones are worked on in a thread."""

import asyncio
import logging
from typing import Any

import msgspec

from tavola.protocol import Replay, ReplayFrame
from tavola.rules import Game, Match, Refusal, Seat, log
from tavola.runtime.runtime import Runtime, no_such_table
from tavola.store import tables
from tavola.table.ledger import read_entry
from tavola.table.records import Header, Row
from tavola.table.replay import Record, make_record
from tavola.table.table import RULES_FAULT

logger = logging.getLogger("tavola")

PAGE = 500
_BOOKMARKS = 256


class Replays:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        # The position where a page ended, so that the next need not be played from the start.
        self._bookmarks: dict[tuple[str, int], bytes] = {}
        self._one_at_a_time = asyncio.Lock()  # Each busy thread takes a share from live tables.

    async def record(self, table_id: str) -> Record:
        header = await self._finished(table_id)
        async with self._one_at_a_time:  # Requests that wait must not each hold a whole log.
            rows = await self._rows(table_id, 0, header.seq)
            return await asyncio.to_thread(make_record, header, rows)

    async def page(self, table_id: str, seat: Seat | None, after: int) -> Replay:
        header = await self._finished(table_id)
        rules = self._runtime.rules_for(header)
        if seat is not None and seat >= len(header.seats):
            raise Refusal(f"This table has no seat {seat}.", "bad_request")
        if after >= header.seq:
            return Replay([], None)
        bookmark = self._bookmarks.get((table_id, after))
        until = min(after + PAGE, header.seq)
        async with self._one_at_a_time:
            rows = await self._rows(table_id, after if bookmark else 0, until)
            try:
                frames, end = await asyncio.to_thread(
                    _frames, rules, header, bookmark, rows, seat, after
                )
            except Exception:
                logger.exception("%s failed to replay table %s", header.game, table_id)
                raise Refusal("The game's code cannot replay this table.", RULES_FAULT) from None
        if until == header.seq:
            return Replay(frames, None)
        self._bookmarks[table_id, until] = end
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


def _frames(
    rules: type[Game],
    header: Header,
    bookmark: bytes | None,
    rows: list[Row],
    seat: Seat | None,
    after: int,
) -> tuple[list[ReplayFrame], bytes]:
    given: tuple[Any, ...] = rules, len(header.seats), header.options, header.seed
    match = Match.restore(*given, bookmark) if bookmark else Match(*given)  # type: ignore[call-arg]
    frames = []
    for row in rows:
        entry = read_entry(row.entry)
        play = match.last if isinstance(entry, log.Start) else match.enter(entry)
        if row.seq > after:
            # Encoded at once, since a view may share lists with the game.
            view = msgspec.Raw(msgspec.json.encode(match.game.view(seat)))
            events = msgspec.to_builtins(play.events(seat))
            frames.append(
                ReplayFrame(row.seq, entry.at, view, events, match.awaited(), match.result)
            )
    return frames, match.snapshot()
