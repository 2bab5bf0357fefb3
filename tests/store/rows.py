"""Tables to store."""

from tavola.store import Changes, tables, writes
from tavola.store.postgres import Lease, PostgresStore
from tavola.table.records import Header, Legacy, Occupant, Person, Row, Setup


def header(
    id, *players, game="cards", public=True, rated=False, legacy=False, join_code=None, **more
):
    seats = [Occupant(Person(player, player.title())) for player in players] or [None]
    setup = Setup(game, 1, {}, public=public, rated=rated)
    legacy = Legacy({}, join_code) if legacy or join_code else None
    given = {"seats": seats, "created": 1.0, "creator": None if players else "maker"}
    return Header(id=id, setup=setup, legacy=legacy, **given | more)


def saved(table, snapshot=None, wake_at=None, changed=1.0):
    return writes.saved(table, snapshot, wake_at, changed)


async def create(store, table, **columns):
    """As the runtime does, with a lease where the store has those."""
    also = []
    if isinstance(store, PostgresStore):
        store.leases[table.id] = Lease(table.id, store.new_epoch())
        also = [store.lease_statement(store.leases[table.id])]
    await store.transact(*also, *writes.save_table(saved(table, **columns)))
    return table


def moves(*places):
    return Changes(rows=[(table_id, Row(seq, b"{}", None)) for table_id, seq in places])


async def seqs(store, table_id):
    return [row.seq for row in await tables.rows(store, table_id)]
