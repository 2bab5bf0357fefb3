"""The quick match queue. It is stored, so that all nodes share it and a restart keeps it."""

from collections.abc import Iterable
from typing import NamedTuple

from tavola.store.base import Statement, Store
from tavola.store.players import SHOWN_NAME
from tavola.table.records import Person


class Ticket(NamedTuple):
    """Times are on the running clock. It outlasts its pairing, which may yet be called off."""

    player: str
    game: str
    size: int
    rating: float
    since: float
    asked: float
    table_id: str | None = None
    told: int = 0  # 1 once the player has been given `table_id`


async def ticket_of(store: Store, player: str) -> Ticket | None:
    return await store.select_one(Ticket, "SELECT * FROM queue WHERE player = $1", player)


async def keep(store: Store, tickets: Iterable[Ticket]) -> None:
    """A ticket that has been given a table meanwhile stays as it is."""
    sql = """INSERT INTO queue VALUES ($1, $2, $3, $4, $5, $6, NULL, 0) ON CONFLICT (player)
        DO UPDATE SET game = $2, size = $3, rating = $4, since = $5, asked = $6
        WHERE queue.table_id IS NULL"""
    await store.transact(*(Statement(sql, ticket[:6]) for ticket in sorted(tickets)))


async def mark_told(store: Store, ticket: Ticket) -> None:
    sql = "UPDATE queue SET told = 1 WHERE player = $1 AND table_id = $2"
    await store.execute(sql, ticket.player, ticket.table_id)


async def remove(store: Store, player: str, table_id: str | None) -> None:
    """Only if the ticket is for that table, or for none as yet."""
    sql = "DELETE FROM queue WHERE player = $1 AND coalesce(table_id, '') = $2"
    await store.execute(sql, player, table_id or "")


async def remove_stale(store: Store, asked_before: float) -> None:
    await store.execute("DELETE FROM queue WHERE asked < $1", asked_before)


async def waiting(store: Store, game: str, size: int, asked_after: float) -> dict[Ticket, Person]:
    sql = f"""SELECT queue.*, {SHOWN_NAME} FROM queue JOIN players ON id = player
        WHERE game = $1 AND size = $2 AND asked > $3 AND table_id IS NULL"""
    found = await store.fetch(sql, game, size, asked_after)
    return {Ticket(*row): Person(row[0], name) for *row, name in found}


def give_table(ticket: Ticket, table_id: str, told: bool) -> Statement:
    """Fails the transaction if the player has left, or been paired by another node."""
    sql = """UPDATE queue SET table_id = $4, told = $5
        WHERE player = $1 AND game = $2 AND size = $3 AND table_id IS NULL"""
    return Statement(sql, (*ticket[:3], table_id, int(told)), changes=1)
