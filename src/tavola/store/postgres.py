"""The store in PostgreSQL.

Every write is one autocommitted statement. A server that froze between the statements of a
transaction would keep its locks, and nobody could take its tables.
"""

import hashlib
import itertools
import secrets
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, Self, cast

import msgspec

from tavola.store import postgres_schema, writes
from tavola.store.base import Changes, Conflict, Statement, Store, StoreError
from tavola.store.connections import Connections, InDoubt, check_url, without_secrets

_APPEND = "SELECT append($1, $2, $3, $4, $5, $6, $7, $8, $9)"


class Lease(NamedTuple):
    """What a table's writes are fenced by: its own lease, or at first its predecessor's."""

    table_id: str
    epoch: int


class _Step(msgspec.Struct):
    name: str  # under which `sql` is prepared
    sql: str
    arguments: Sequence[Any]
    changes: int | None
    epoch: int | None


class PostgresStore(Store):
    """`commit` writes only the tables in `leases`, and only while the database agrees with that."""

    def __init__(self, url: str, connections: int) -> None:
        self.name = without_secrets(url)
        self.process = f"tavola-{secrets.token_hex(6)}"
        self.node = ""  # the holder of the leases
        self.leases: dict[str, Lease] = {}
        self.in_doubt: Collection[str] = ()  # tables whose last commit has had no answer
        self._epochs = itertools.count(1)
        self._shared = Connections(url, connections, application_name=self.process)
        self._journal = Connections(url, 1, application_name=self.process)
        # A renewal waits neither for a connection nor for the disk. A late one costs the lease.
        self.renewals = Connections(url, 1, application_name=self.process, synchronous_commit="off")

    @classmethod
    async def open(cls, url: str, connections: int = 8) -> Self:
        check_url(url, "PostgreSQL")
        store = cls(url, connections)
        try:
            await store._shared.use(lambda to: postgres_schema.migrate(to, store.name), None)
        except BaseException:
            await store.close()
            raise
        return store

    def new_epoch(self) -> int:
        return next(self._epochs)

    def lease_statement(self, lease: Lease) -> Statement:
        """For a new table, which gets its lease in the transaction that stores it."""
        sql = "INSERT INTO leases (table_id, epoch, node) VALUES ($1, $2, $3)"
        return Statement(sql, (*lease, self.node))

    async def fetch(self, sql: str, *arguments: Any) -> Sequence[Sequence[Any]]:
        found = await self._shared.use(lambda connection: connection.fetch(sql, *arguments))
        return cast(Sequence[Sequence[Any]], found)

    async def transact(self, *statements: Statement) -> None:
        if statements:
            await self.fetch("SELECT run_steps($1, '{}')", _steps((s, None) for s in statements))

    async def commit(self, changes: Changes) -> Collection[str]:
        statements = list(writes.all_but_rows(changes))
        ids = {table_id for table_id, _ in changes.rows} | {s.arguments[0] for s in statements}
        held = {table_id: self.leases[table_id] for table_id in ids if table_id in self.leases}
        born = {id: Lease(id, self.new_epoch()) for id in held if held[id].table_id != id}
        statements += map(self.lease_statement, born.values())
        fenced = [(s, held[s.arguments[0]].epoch) for s in statements if s.arguments[0] in held]
        rows = [
            (held[id].epoch, id, row.seq, row.entry, row.events)
            for id, row in changes.rows
            if id in held
        ]
        leases = _columns(sorted(set(held.values())), 2)
        arguments = self.node, *leases, _steps(fenced), *_columns(rows, 5)
        self.in_doubt = ids
        try:
            lost = set(await self._journal.use(lambda to: to.fetchval(_APPEND, *arguments)))
        except InDoubt:
            raise
        except (StoreError, Conflict) as error:
            self.in_doubt = ()
            raise StoreError(str(error)) from None
        self.in_doubt = ()
        for table_id, lease in born.items():
            if self.leases.get(table_id) is held[table_id]:
                self.leases[table_id] = lease
        return {id for id in ids if id not in held or held[id].epoch in lost}

    async def close(self) -> None:
        for connections in (self._shared, self._journal, self.renewals):
            await connections.close()


def _steps(statements: Iterable[tuple[Statement, int | None]]) -> str:
    """The JSON for `run_steps`. Each statement comes with the epoch that fences it."""
    steps = []
    for (sql, arguments, changes), epoch in statements:
        if changes is not None:
            sql = f"WITH changed AS ({sql} RETURNING 1) SELECT count(*) FROM changed"
        name = "step_" + hashlib.sha256(sql.encode()).hexdigest()[:32]
        as_text = [
            f"\\x{value.hex()}" if isinstance(value, bytes) else value for value in arguments
        ]
        steps.append(_Step(name, sql, as_text, changes, epoch))
    return msgspec.json.encode(steps).decode()


def _columns(rows: Collection[Sequence[Any]], width: int) -> list[Sequence[Any]]:
    return list(zip(*rows, strict=True)) if rows else [()] * width
