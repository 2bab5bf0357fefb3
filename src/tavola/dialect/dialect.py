"""The class that a dialect subclasses, and its way to the tables."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Generic, TypeAlias, TypeVar

import msgspec
from aiohttp import web

from tavola.dialect.policy import Policy, legacy_part
from tavola.dialect.visit import Listener, StateReader, Visit, refusing_when_unstored
from tavola.dialect.wire import Wire
from tavola.protocol import Clock, TableInfo
from tavola.rules import Game, Notice, Refusal
from tavola.rules.match import action_type, read_options
from tavola.runtime.runtime import Runtime
from tavola.store import Statement, counters, tables
from tavola.table.records import Header, Legacy, Person, Setup, new_id
from tavola.table.settings import Section

_VACANCIES_TRIED = 20

Port: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=65535)]
LoginCheck = Callable[[str, str | None, str], Awaitable[bool]]


class DialectSettings(Section, frozen=True):
    """The keys of `[dialects.GAME]`."""

    enabled: bool = True


class TcpSettings(DialectSettings, frozen=True):
    port: Port = 0


SettingsT = TypeVar("SettingsT", bound=DialectSettings)
TcpSettingsT = TypeVar("TcpSettingsT", bound=TcpSettings)


def old_client(name: str = "", address: str = "") -> Person:
    """A new identity. A given name is never altered; without one, the table chooses."""
    return Person(new_id(), name, old_client=True, address=address)


class Dialect(Generic[SettingsT]):
    """One instance serves all connections. It only translates: the table decides."""

    settings_type: ClassVar[type[DialectSettings]] = DialectSettings
    paths: ClassVar[Sequence[str]] = ()  # where WebSockets connect, on the server's own port
    speaks_first: ClassVar[bool] = True  # False if a client may stay silent for as long as it likes
    view_type: ClassVar[Any] = Any
    event_type: ClassVar[Any] = None  # the union of the game's events

    def __init__(
        self, rules: type[Game], settings: SettingsT, runtime: Runtime, may_log_in: LoginCheck
    ) -> None:
        self.rules = rules
        self.settings = settings
        self.time = runtime.time
        self.before_new_table: Callable[[], None] = lambda: None  # the server's limit; may refuse
        self._runtime = runtime
        self._may_log_in = may_log_in
        self._seating = asyncio.Lock()
        kind = type(self)
        events = Any if kind.event_type is None else kind.event_type | Notice
        self._reader = StateReader(kind.view_type, action_type(rules), events)
        self.prepare()

    # What a dialect gives

    def prepare(self) -> None:
        """Make what its connections share. The server's constructor is not to be overridden."""

    async def serve(self, wire: Wire) -> None:
        """Speak with one client until it has gone. The server then closes the wire."""
        raise NotImplementedError

    def refuse(self, wire: Wire, refusal: Refusal) -> None:
        """Say, if the protocol can, that a limit was passed or the server is stopping."""

    def routes(self) -> Sequence[web.AbstractRouteDef]:
        """Plain HTTP routes."""
        return ()

    def policy(self) -> Policy:
        """How every legacy table of this game treats old clients, whoever makes it."""
        return Policy()

    def clock(self) -> Clock | None:
        return None

    def table_options(self, players: int | None, chosen: dict[str, Any]) -> dict[str, Any]:
        """A legacy table's options, from those chosen; or a `Refusal` if clients cannot play so."""
        return chosen

    def new_join_code(self) -> str | None:
        """None if this game's legacy tables take the next old client to arrive."""
        return None

    def legacy_part(self) -> Legacy:
        """For a table that a browser makes."""
        return legacy_part(self.policy(), self.new_join_code())

    # What it may use

    async def open_table(
        self,
        players: int | None,
        join_code: str | None = None,
        options: dict[str, Any] | None = None,
        policy: Policy | None = None,
    ) -> str:
        """A new table's id. A join code that is in use is refused with `conflict`."""
        return await self._store_table(self._new_table(players, join_code, options, policy))

    def _new_table(
        self,
        players: int | None,
        join_code: str | None,
        options: dict[str, Any] | None,
        policy: Policy | None,
    ) -> Header:
        self.before_new_table()
        rules = self.rules
        chosen = self.table_options(players, options or {})
        typed = read_options(rules, players or rules.players[0], chosen)
        return Header(
            created=self.time.moment().unix_time,
            setup=Setup(rules.name, rules.version, msgspec.to_builtins(typed), clock=self.clock()),
            legacy=legacy_part(policy or self.policy(), join_code),
            seats=[None] * (players or 0),
        )

    async def _store_table(self, header: Header, *also: Statement) -> str:
        with refusing_when_unstored():
            await self._runtime.create(header, *also)
        return header.id

    async def find_table(self, join_code: str) -> str | None:
        """The table that has this code now. A rematch takes the code over."""
        if not join_code.isprintable():
            return None
        with refusing_when_unstored():
            return await tables.with_join_code(self._runtime.store, self.rules.name, join_code)

    async def vacant_tables(self) -> list[str]:
        """Waiting legacy tables with a free seat and no join code, oldest first."""
        with refusing_when_unstored():
            return await tables.vacant(self._runtime.store, self.rules.name, _VACANCIES_TRIED)

    async def look_at(self, table_id: str) -> TableInfo:
        with refusing_when_unstored():
            return await self._runtime.info(table_id, None)

    async def visit(self, table_id: str, person: Person, listener: Listener) -> Visit[Any]:
        """Watch a table. The listener has had the greeting on return. Close it when done."""
        if not (await self.look_at(table_id)).legacy:
            raise Refusal("There is no such table.", "not_found")
        visit: Visit[Any] = Visit(self._runtime, person, listener, self._reader)
        await visit._enter(table_id)
        return visit

    async def sit_at_vacant(self, person: Person, listener: Listener) -> Visit[Any] | None:
        """Take a seat at the oldest vacant table that allows it."""
        for table_id in await self.vacant_tables():
            with suppress(Refusal):
                return await self._sit_at(table_id, person, listener)
        return None

    async def sit_anywhere(
        self, players: int, person: Person, listener: Listener, policy: Policy | None = None
    ) -> Visit[Any]:
        """Take a seat at a vacant table, or else at a new one with `policy`."""
        counter = f"vacancies {self.rules.name}"  # how many have been opened
        async with self._seating:
            while True:
                with refusing_when_unstored():
                    opened = await counters.read(self._runtime.store, counter)
                if (visit := await self.sit_at_vacant(person, listener)) is not None:
                    return visit
                header = self._new_table(players, None, None, policy)
                claim = counters.raise_to(counter, opened + 1, must_rise=True)
                try:
                    await self._store_table(header, claim)
                except Refusal as refusal:
                    if refusal.code != "conflict":  # Another node was quicker; look again.
                        raise
                else:
                    return await self._sit_at(header.id, person, listener)

    async def may_log_in(self, name: str, password: str | None, wire: Wire) -> bool:
        """True for a name with no account, and for an account's name with its password."""
        with refusing_when_unstored():
            return await self._may_log_in(name, password, wire.address)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something beside the connections, until it ends or the server stops."""
        return self._runtime.spawn(work)

    async def _sit_at(self, table_id: str, person: Person, listener: Listener) -> Visit[Any]:
        visit = await self.visit(table_id, person, listener)
        try:
            await visit.sit()
        except BaseException:
            visit.close()
            raise
        return visit


class TcpDialect(Dialect[TcpSettingsT]):
    """A dialect with a port of its own."""

    settings_type: ClassVar[type[DialectSettings]] = TcpSettings
    loopback_aliases: ClassVar[Sequence[str]] = ()  # also listened on, when the host is loopback

    async def read_message(self, reader: asyncio.StreamReader) -> bytes | None:
        """Take one message off the stream; None hangs up. Let the reader's errors through."""
        raise NotImplementedError
