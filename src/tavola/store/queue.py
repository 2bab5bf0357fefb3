"""The quick match queue. It is stored, so that all nodes share it and a restart keeps it."""

from typing import NamedTuple

from tavola.store.base import Statement, Store
from tavola.store.players import SHOWN_NAME
from tavola.table.records import Person


class Ticket(NamedTuple):
    """Times are on the running clock."""

    player: str
    game: str
    size: int
    rating: float
    since: float
    asked: float
    table_id: str | None = None


async def ticket_of(store: Store, player: str) -> Ticket | None:
    found = await store.fetch("SELECT * FROM queue WHERE player = $1", player)
    return Ticket(*found[0]) if found else None


async def keep(store: Store, ticket: Ticket) -> None:
    """A ticket that has been given a table meanwhile stays as it is."""
    sql = """INSERT INTO queue VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player) DO UPDATE
        SET game = $2, size = $3, rating = $4, since = $5, asked = $6
        WHERE queue.table_id IS NULL"""
    await store.transact(Statement(sql, ticket))


async def remove(store: Store, player: str) -> None:
    await store.transact(Statement("DELETE FROM queue WHERE player = $1", (player,)))


async def remove_stale(store: Store, asked_before: float) -> None:
    await store.transact(Statement("DELETE FROM queue WHERE asked < $1", (asked_before,)))


async def others(
    store: Store, ticket: Ticket, asked_after: float, most: int
) -> list[tuple[Ticket, Person]]:
    """Those who wait for the same game and size, closest in rating first."""
    sql = f"""SELECT queue.*, {SHOWN_NAME} FROM queue JOIN players ON id = player
        WHERE game = $1 AND size = $2 AND asked > $3 AND table_id IS NULL AND player <> $4
        ORDER BY abs(rating - $5), since LIMIT $6"""
    arguments = ticket.game, ticket.size, asked_after, ticket.player, ticket.rating, most
    found = await store.fetch(sql, *arguments)
    return [(Ticket(*row), Person(row[0], name)) for *row, name in found]


def give_table(ticket: Ticket, table_id: str) -> Statement:
    """Fails the transaction if the player has left, or been matched by someone else."""
    sql = """UPDATE queue SET table_id = $4
        WHERE player = $1 AND game = $2 AND size = $3 AND table_id IS NULL"""
    return Statement(sql, (*ticket[:3], table_id), changes=1)
