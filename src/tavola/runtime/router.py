"""What the runtime needs in order to reach a table, whichever server has it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from tavola.protocol import TableInfo
from tavola.rules import Seat
from tavola.runtime.cache import Ownership
from tavola.runtime.loaded import Link
from tavola.store import Statement
from tavola.table.commands import Command
from tavola.table.records import Header, Person


class Figure(NamedTuple):
    """A metric that only some servers have."""

    name: str
    meaning: str
    value: float
    is_count: bool = False


class Router(Protocol):
    """It passes each request to this server's `LocalTables`, or to another server's."""

    on_revoke: list[Callable[[str], None]]  # each is called with the hash of a revoked token

    @property
    def ownership(self) -> Ownership: ...

    async def start(self) -> None: ...

    async def stop(self) -> None: ...

    async def create(self, header: Header, *also: Statement) -> None: ...

    async def connect(self, link: Link, since: int | None = None) -> None: ...

    async def command(self, table_id: str, command: Command) -> Seat | None: ...

    async def info(self, table_id: str, asker: Person | None) -> TableInfo: ...

    async def describe(
        self, headers: Iterable[Header], asker: Person | None
    ) -> list[TableInfo]: ...

    def trouble(self) -> str | None:
        """Why moves cannot be stored just now, if they cannot."""

    def figures(self) -> Iterable[Figure]: ...
