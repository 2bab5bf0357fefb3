"""What a database must do for Tavola."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from tavola.protocol import ChatLine
from tavola.table.records import Row

T = TypeVar("T")

Cursor = tuple[float, str]  # where a page starts: after the row with this time and id
NEWEST: Cursor = math.inf, ""


class StoreError(Exception):
    """The database cannot be used. The text is one line for the operator."""


class Conflict(Exception):
    """A transaction met a unique key, or a row that was not as expected, and changed nothing."""


class Statement(NamedTuple):
    """SQL with `$1` for its first argument. With `changes`, it must change that many rows."""

    sql: str
    arguments: Sequence[Any] = ()
    changes: int | None = None


class Saved(NamedTuple):
    """One row of `tables`, in its columns' order, and then the table's members."""

    id: str
    game: str
    status: str
    listed: int
    vacant: int
    join_code: str | None
    created: float
    changed: float
    wake_at: float | None
    code: int
    header: bytes
    snapshot: bytes | None
    members: list[str]


class Changes(Struct):
    """All that one group commit writes."""

    tables: list[Saved] = []
    snapshots: list[tuple[str, bytes, bytes | None, int]] = []  # id, header, snapshot, code
    rows: list[tuple[str, Row]] = []
    lines: list[tuple[str, ChatLine, str]] = []  # the table's id, and the author's
    deleted: list[str] = []
    events: list[Statement] = []


class Store(ABC):
    """Every method raises `StoreError` if the database fails. A write is never left half done."""

    @abstractmethod
    async def fetch(self, sql: str, *arguments: Any) -> Sequence[Sequence[Any]]: ...

    @abstractmethod
    async def transact(self, *statements: Statement) -> None:
        """Run all of the statements durably, or none of them."""

    @abstractmethod
    async def commit(self, changes: Changes) -> Collection[str]:
        """Write durably. Gives the tables left out because they are no longer this server's."""

    @abstractmethod
    async def close(self) -> None: ...

    async def select(self, make: Callable[..., T], sql: str, *arguments: Any) -> list[T]:
        """`make` is called with each row's columns."""
        return [make(*row) for row in await self.fetch(sql, *arguments)]

    async def select_one(self, make: Callable[..., T], sql: str, *arguments: Any) -> T | None:
        return next(iter(await self.select(make, sql, *arguments)), None)

    async def execute(self, sql: str, *arguments: Any) -> None:
        await self.transact(Statement(sql, arguments))
