"""Tables' events, stored until their listeners have heard them."""

from typing import NamedTuple

import msgspec

from tavola.store.base import Statement, Store
from tavola.store.headers import read_header
from tavola.table.effects import Finished, Started, TableEvent, TurnBegan
from tavola.table.inputs import Moment
from tavola.table.records import Header, new_id

_read_event = msgspec.json.Decoder(TableEvent).decode
_IN_ORDER = Started, TurnBegan, Finished  # within one commit
_WAITING = "SELECT id, tries, event, header, at FROM events"


class Waiting(NamedTuple):
    id: str
    tries: int
    event: str
    header: bytes
    at: float  # Unix time

    def read(self) -> tuple[TableEvent, Header]:
        return _read_event(self.event), read_header(self.header)


def add(listener: str, event: TableEvent, table: Header, moment: Moment) -> Statement:
    encoded = msgspec.json.encode(event).decode(), msgspec.json.encode(table)
    place = table.progress.seq * len(_IN_ORDER) + _IN_ORDER.index(type(event))
    sql = "INSERT INTO events VALUES ($2, $1, $3, $4, 0, $6, $7, $8, $5)"
    return Statement(sql, (table.id, new_id(), listener, *moment, *encoded, place))


async def due(store: Store, listener: str, now: float, most: int) -> list[Waiting]:
    """After a crash the running clock is a little behind, so a first try does not wait for it."""
    sql = f"""{_WAITING}
        WHERE listener = $1 AND (tries = 0 OR not_before <= $2) ORDER BY not_before LIMIT $3"""
    return await store.select(Waiting, sql, listener, now, most)


async def first_due(store: Store, listener: str, now: float, most: int) -> list[Waiting]:
    """As `due`, but none that has an earlier event of its table still waiting."""
    sql = f"""{_WAITING} WHERE listener = $1 AND (tries = 0 OR not_before <= $2) AND NOT EXISTS (
        SELECT 1 FROM events AS earlier WHERE earlier.table_id = events.table_id
            AND earlier.listener = $1 AND earlier.place < events.place
    ) ORDER BY not_before LIMIT $3"""
    return await store.select(Waiting, sql, listener, now, most)


async def of_table(store: Store, table_id: str) -> list[Waiting]:
    return await store.select(Waiting, f"{_WAITING} WHERE table_id = $1", table_id)


async def trim(store: Store, listener: str, most: int) -> int:
    """Drop the oldest beyond so many, turns first. Gives how many went."""
    (count,) = await store.select(int, "SELECT count(*) FROM events WHERE listener = $1", listener)
    if (excess := count - most) <= 0:
        return 0
    sql = """DELETE FROM events WHERE id IN (
        SELECT id FROM events WHERE listener = $1
        ORDER BY event LIKE '%TurnBegan%' DESC, at, place LIMIT $2
    )"""
    await store.execute(sql, listener, excess)
    return excess


def make_all_due(listener: str) -> Statement:
    return Statement("UPDATE events SET not_before = 0 WHERE listener = $1", (listener,))


def reschedule(waiting: Waiting, until: float) -> Statement:
    return Statement("UPDATE events SET not_before = $2 WHERE id = $1", (waiting.id, until))


def rewrite(waiting: Waiting, table: Header) -> Statement:
    sql = "UPDATE events SET header = $2 WHERE id = $1"
    return Statement(sql, (waiting.id, msgspec.json.encode(table)))


def put_off(waiting: Waiting, until: float) -> Statement:
    sql = "UPDATE events SET tries = tries + 1, not_before = $3 WHERE id = $1 AND tries = $2"
    return Statement(sql, (waiting.id, waiting.tries, until), changes=1)


def delete(waiting: Waiting, must_exist: bool = True) -> Statement:
    return Statement("DELETE FROM events WHERE id = $1", (waiting.id,), 1 if must_exist else None)
