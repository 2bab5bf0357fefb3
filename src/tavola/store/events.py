"""Tables' events, stored until their listeners have heard them."""

from typing import NamedTuple

import msgspec

from tavola.store.base import Statement, Store
from tavola.store.headers import read_header
from tavola.table.effects import TableEvent
from tavola.table.records import Header, new_id

_read_event = msgspec.json.Decoder(TableEvent).decode


class Waiting(NamedTuple):
    id: str
    tries: int
    event: str
    header: bytes

    def read(self) -> tuple[TableEvent, Header]:
        return _read_event(self.event), read_header(self.header)


def add(listener: str, event: TableEvent, table: Header, now: float) -> Statement:
    encoded = msgspec.json.encode(event).decode(), msgspec.json.encode(table)
    sql = "INSERT INTO events VALUES ($2, $1, $3, $4, 0, $5, $6)"
    return Statement(sql, (table.id, new_id(), listener, now, *encoded))


async def due(store: Store, listener: str, now: float, most: int) -> list[Waiting]:
    """After a crash the running clock is a little behind, so a first try does not wait for it."""
    sql = """SELECT id, tries, event, header FROM events
        WHERE listener = $1 AND (tries = 0 OR not_before <= $2) ORDER BY not_before LIMIT $3"""
    return [Waiting(*row) for row in await store.fetch(sql, listener, now, most)]


def put_off(waiting: Waiting, until: float) -> Statement:
    sql = "UPDATE events SET tries = tries + 1, not_before = $3 WHERE id = $1 AND tries = $2"
    return Statement(sql, (waiting.id, waiting.tries, until), changes=1)


def delete(waiting: Waiting) -> Statement:
    return Statement("DELETE FROM events WHERE id = $1", (waiting.id,), changes=1)
