"""Which servers are alive, and which of them holds each table. All times are the database's."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec

from tavola.store import writes
from tavola.store.base import Conflict, Statement, StoreError
from tavola.store.headers import read_header
from tavola.store.postgres import Lease, PostgresStore
from tavola.store.postgres_schema import JOINING
from tavola.table.ledger import snapshot_seq
from tavola.table.records import Row, Stored

ALONE = 0  # the protocol of a server without NATS


class Node(NamedTuple):
    id: str
    protocol: int
    relaying: bool
    alive: bool
    has_leases: bool
    running_time: float | None  # at least this, by now
    has_waiting_players: bool  # although it has left


class Holder(NamedTuple):
    node: str
    last_kept_at: float | None  # the running time when the former holder last renewed its lease


class Found(NamedTuple):
    header: bytes
    snapshot: bytes | None
    wake_at: float | None
    code: int
    tail: list[Row]

    def stored(self) -> Stored:
        return Stored(read_header(self.header), self.snapshot, self.tail, self.wake_at, self.code)


class Renewal(NamedTuple):
    renewed: bool
    at: datetime
    nodes: list[Node]
    revoked: list[tuple[str, datetime]]  # A token's hash can be revoked more than once.


_NODES = """SELECT id, protocol, relaying, expires > now(),
    EXISTS (SELECT FROM leases WHERE node = nodes.id),
    running_time + extract(epoch FROM now() - renewed)::float8,
    renewed > greatest(expires, now() - interval '2 seconds') FROM nodes ORDER BY id"""

# A revocation shows when it commits, a little after its time. Hearing of one twice is harmless.
_RENEW = f"""
    WITH renewed AS (
        UPDATE nodes SET renewed = now(), expires = now() + make_interval(secs => $2),
            running_time = $3, relaying = $4
        WHERE id = $1 AND expires > now() RETURNING id
    ), clock AS (
        UPDATE counters SET value = $3
        WHERE name = 'running_time' AND value < $3 AND EXISTS (SELECT FROM renewed)
    )
    SELECT EXISTS (SELECT FROM renewed), now(), ARRAY(SELECT listed FROM ({_NODES}) AS listed),
        ARRAY(SELECT (hash, at) FROM revoked WHERE at > $5::timestamptz - interval '15 seconds')
"""

# Leases are locked in the order of their tables, here and in a commit, so that none deadlocks.
_CLAIM = """
    WITH asked AS MATERIALIZED (
        SELECT wanted.id, wanted.epoch, (
            SELECT node FROM leases JOIN nodes ON nodes.id = node
            WHERE table_id = wanted.id AND node <> $1 AND expires > now()
        ) AS other, (
            SELECT running_time FROM leases JOIN nodes ON nodes.id = node WHERE table_id = wanted.id
        ) AS last_kept_at
        FROM unnest($2::text[], $3::bigint[]) AS wanted (id, epoch)
        WHERE coalesce(
            (SELECT true FROM leases WHERE table_id = wanted.id),
            (SELECT true FROM tables WHERE id = wanted.id)
        )
    ), taken AS (
        INSERT INTO leases (table_id, epoch, node) SELECT id, epoch, $1 FROM asked
        WHERE other IS NULL AND EXISTS (SELECT FROM nodes WHERE id = $1 AND expires > now())
        ORDER BY id COLLATE "C"
        ON CONFLICT (table_id) DO UPDATE SET epoch = excluded.epoch, node = $1
        WHERE (leases.node = $1 AND leases.epoch < excluded.epoch)
            OR EXISTS (SELECT FROM nodes WHERE id = leases.node AND expires <= now())
        RETURNING table_id, node
    )
    SELECT id, coalesce(other, node), last_kept_at FROM asked LEFT JOIN taken ON table_id = id
"""
_CLAIM_TRIES = 3


async def join(
    store: PostgresStore, node: str, protocol: int, lease_s: float, relaying: bool = False
) -> None:
    """A `Conflict` if a server is alive that this one cannot work with."""
    enter = f"""INSERT INTO nodes SELECT $1, $2, $4, NULL, now(),
            now() + make_interval(secs => $3)
        WHERE NOT EXISTS (
            SELECT FROM nodes WHERE expires > now() AND (protocol <> $2 OR protocol = {ALONE})
        )"""
    await store.transact(
        Statement(f"SELECT pg_advisory_xact_lock({JOINING})"),
        _expire(store),
        Statement(enter, (node, protocol, lease_s, relaying), changes=1),
    )


async def leave(store: PostgresStore) -> None:
    """This process's tables are free to be taken at once."""
    await store.transact(_expire(store))


async def report_waiting_players(store: PostgresStore) -> None:
    """For a node that has left because it lacks NATS. This does not bring its lease back."""
    await store.fetch("UPDATE nodes SET renewed = now() WHERE id = $1", store.node)


def _expire(store: PostgresStore) -> Statement:
    sql = """UPDATE nodes SET expires = now()
        WHERE split_part(id, '.', 1) = $1 AND expires > now()"""
    return Statement(sql, (store.process,))


async def renew(
    store: PostgresStore,
    node: str,
    lease_s: float,
    running_time: float | None,
    relaying: bool,
    revoked_since: datetime | None,
) -> Renewal:
    """A lease that has run out is never renewed: its tables may be another's by now."""
    arguments = node, lease_s, running_time, relaying, revoked_since
    found = await store.renewals.use(lambda to: to.fetch(_RENEW, *arguments), lease_s)
    renewed, at, listed, revoked = found[0]
    return Renewal(renewed, at, [Node(*row) for row in listed], revoked)


async def nodes(store: PostgresStore) -> list[Node]:
    return await store.select(Node, _NODES)


async def claim(store: PostgresStore, node: str, wanted: Collection[Lease]) -> dict[str, Holder]:
    """Take the tables that no live node has. Gives the holder of each one that exists."""
    holders: dict[str, Holder] = {}
    for _ in range(_CLAIM_TRIES):
        found = await store.fetch(_CLAIM, node, *zip(*wanted, strict=True))
        holders |= {table_id: Holder(holder, at) for table_id, holder, at in found if holder}
        # Another node got in first, too late for that statement to see which.
        raced = {table_id for table_id, holder, _ in found if not holder}
        if not (wanted := [lease for lease in wanted if lease.table_id in raced]):
            return holders
    raise StoreError("this server's lease has run out")


async def read(store: PostgresStore, table_ids: Sequence[str]) -> dict[str, Found]:
    """As `tables.load`, for many."""
    if not table_ids:
        return {}
    sql = "SELECT id, header, snapshot, wake_at, code FROM tables WHERE id = ANY ($1)"
    found = {
        row[0]: Found(row[1], row[2], row[3], row[4], [])
        for row in await store.fetch(sql, table_ids)
    }
    sql = """SELECT id, seq, entry, events
        FROM unnest($1::text[], $2::integer[]) AS wanted (id, after), LATERAL (
            SELECT * FROM entries WHERE table_id = id AND seq > after OFFSET 0
        ) AS tail ORDER BY seq"""
    covered = [_covered(table.snapshot) for table in found.values()]
    for table_id, *row in await store.fetch(sql, list(found), covered):
        found[table_id].tail.append(Row(*row))
    return found


def _covered(snapshot: bytes | None) -> int:
    try:
        return snapshot_seq(snapshot)
    except msgspec.DecodeError:
        return 0  # That table fails when it is rebuilt, and the others need not.


async def release(store: PostgresStore, node: str, leases: Collection[Lease]) -> None:
    sql = """DELETE FROM leases USING unnest($2::text[], $3::bigint[]) AS given (id, epoch)
        WHERE table_id = given.id AND leases.epoch = given.epoch AND node = $1"""
    await store.fetch(sql, node, *zip(*sorted(leases), strict=True))


async def holders(store: PostgresStore, table_ids: Sequence[str]) -> dict[str, str]:
    """By table, for those that a live node holds."""
    sql = """SELECT table_id, node FROM leases JOIN nodes ON id = node
        WHERE table_id = ANY ($1) AND expires > now()"""
    return {row[0]: row[1] for row in await store.fetch(sql, table_ids)}


async def delete_unheld(store: PostgresStore, table_ids: Sequence[str]) -> int:
    """Gives how many went. Their leases are taken meanwhile, so a claim comes before or after."""
    sql = "SELECT table_id FROM leases WHERE table_id = ANY ($1)"
    free = sorted(set(table_ids).difference(await store.select(str, sql, table_ids)))
    try:
        await store.transact(
            *(store.lease_statement(Lease(table_id, 0)) for table_id in free),
            *(step for table_id in free for step in writes.delete_table(table_id)),
            *(Statement("DELETE FROM leases WHERE table_id = $1", (id,)) for id in free),
        )
    except Conflict:
        return 0  # One has just been claimed. The others go next time.
    return len(free)


async def orphans(store: PostgresStore, dead: Sequence[str]) -> list[str]:
    """These nodes' tables. A statement that one of them never finished sending is ended first."""
    cut_off = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        JOIN nodes ON application_name = split_part(id, '.', 1)
        WHERE id = ANY ($1) AND xact_start < expires AND wait_event = 'ClientRead'
            AND backend_xid IS NOT NULL AND usename = current_user"""
    await store.fetch(cut_off, dead)
    return await store.select(str, "SELECT table_id FROM leases WHERE node = ANY ($1)", dead)


async def due(store: PostgresStore, node: str, after: float, until: float) -> list[str]:
    """As `tables.due`, but without the tables that other nodes hold."""
    sql = """SELECT id FROM tables WHERE wake_at > $1 AND wake_at <= $2
        AND NOT EXISTS (SELECT FROM leases WHERE table_id = id AND node <> $3) ORDER BY wake_at"""
    return await store.select(str, sql, after, until, node)


async def clean_up(store: PostgresStore) -> None:
    dead = """DELETE FROM nodes WHERE greatest(expires, renewed) < now() - interval '1 minute'
        AND NOT EXISTS (SELECT FROM leases WHERE node = id)"""
    revoked = "DELETE FROM revoked WHERE at < now() - interval '1 day'"
    await store.transact(Statement(dead), Statement(revoked))
