"""An old client's tie to a table. To the table, it is a connection like any other."""

import asyncio
import itertools
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from tavola.protocol import Act, Error, State, TableInfo, TableUpdate
from tavola.rules import Action, Refusal, Seat
from tavola.runtime.journal import not_stored
from tavola.runtime.loaded import Link
from tavola.runtime.runtime import Runtime
from tavola.store import StoreError
from tavola.table import commands
from tavola.table.effects import FrozenState, Outbound
from tavola.table.records import Person, new_id

logger = logging.getLogger("tavola")

ViewT = TypeVar("ViewT")


@contextmanager
def refusing_when_unstored() -> Iterator[None]:
    """A dialect knows nothing of the database, so it hears of a failure there as `retry`."""
    try:
        yield
    except StoreError:
        raise not_stored() from None


class StateReader:
    """Gives the game's own values in a state their types."""

    def __init__(self, view: Any, action: Any, event: Any) -> None:
        types = {"view": view | None, "legal": list[action], "events": list[event]}
        self._decoders = {name: msgspec.json.Decoder(kind) for name, kind in types.items()}

    def read(self, frozen: FrozenState) -> State[Any, Any, Any]:
        typed = {name: each.decode(getattr(frozen, name)) for name, each in self._decoders.items()}
        return State(**msgspec.structs.asdict(frozen) | typed)


class Listener(Protocol):
    """Called in the table's order, and only with what is on disk. Neither may await."""

    def on_state(self, visit: "Visit[Any]", state: State[Any, Any, Any]) -> None:
        """The greeting, each log entry, and each change of seats or pause."""

    def on_table(self, visit: "Visit[Any]", before: TableInfo) -> None:
        """`visit.table` has changed. If a state brought the change, `on_state` came first."""

    def on_end(self, visit: "Visit[Any]") -> None:
        """The table is gone, the client was removed from it, or translating failed: hang up."""


class Visit(Generic[ViewT]):
    """Watches until `sit` gives it a seat, and moves to each next table by itself."""

    state: State[ViewT, Any, Any]  # the latest
    table: TableInfo

    def __init__(
        self, runtime: Runtime, person: Person, listener: Listener, reader: StateReader
    ) -> None:
        self.person = person
        self.closed = False
        self._runtime = runtime
        self._listener = listener
        self._reader = reader
        self._link: Link | None = None
        self._greeted: asyncio.Future[None] | None = None
        self._moving: asyncio.Task[None] | None = None
        self._answers: dict[str, asyncio.Future[None]] = {}
        stem = new_id()
        self._ids = (f"{stem}-{number}" for number in itertools.count())

    @property
    def seat(self) -> Seat | None:
        return self.state.seat

    # Each request returns after the listener has heard what it caused, or raises a `Refusal`.

    async def act(self, action: Action) -> None:
        await self._arrived()
        if self._link is None or self.closed:
            raise Refusal("This table has closed.", "not_found")
        act = Act(next(self._ids), msgspec.to_builtins(action))
        answer = self._answers[act.id] = asyncio.get_running_loop().create_future()
        try:
            self._link.receive(act)
            await answer
        finally:
            del self._answers[act.id]

    async def sit(self, seat: Seat | None = None) -> Seat:
        """Take a free seat; or, after the start, the named seat of an old client that has gone."""
        taken = await self._command(commands.Sit(self.person, seat))
        assert taken is not None
        return taken

    async def leave(self) -> None:
        """Give up a seat at a waiting table, and go on watching."""
        await self._command(commands.Do(self.person, "leave"))

    async def resize(self, players: int) -> None:
        await self._command(commands.Resize(self.person, players))

    async def start(self) -> None:
        await self._command(commands.Do(self.person, "start"))

    async def rematch(self) -> None:
        await self._command(commands.Rematch(self.person))
        await self._arrived()

    def close(self) -> None:
        """The client has gone, and the table's policy for absence applies."""
        was_open, self.closed = not self.closed, True
        if self._link is not None:
            self._link.close()
        for waiter in (*self._answers.values(), self._greeted):
            if waiter is not None and not waiter.done():
                waiter.set_exception(Refusal("This table has closed.", "not_found"))
        table = getattr(self, "table", None)
        if was_open and table and table.queue_length is not None and not self._runtime.stopping:
            self._runtime.spawn(self._leave_next_table())

    async def _leave_next_table(self) -> None:
        """It may have opened a moment ago, with a place kept for this client."""
        with suppress(Refusal, StoreError):
            if next_id := (await self._runtime.info(self.table.id, None)).next:
                table = await self._runtime.info(next_id, self.person)
                if (table.your_seat, table.queue_place) != (None, None):
                    link = Link(next_id, self.person, lambda _: None, lambda _: None)
                    await self._runtime.connect(link)
                    link.close()

    async def _enter(self, table_id: str) -> None:
        """Connect to a table, wait for its greeting, and only then let go of the last one."""
        former = self._link

        def hear(message: Outbound) -> None:
            if link is self._link and not self.closed:
                self._hear(message)

        link = self._link = Link(table_id, self.person, hear, lambda _: self._end())
        greeted = self._greeted = asyncio.get_running_loop().create_future()
        try:
            with refusing_when_unstored():
                await self._runtime.connect(link, None if former is None else 0)
            await greeted
        except BaseException:
            greeted.cancel()
            link.close()
            raise
        finally:
            if former is not None:
                former.close()

    async def _command(self, command: commands.Command) -> Seat | None:
        await self._arrived()
        with refusing_when_unstored():
            return await self._runtime.command(self.table.id, command)

    async def _arrived(self) -> None:
        if self._moving is not None:
            await asyncio.shield(self._moving)

    async def _follow(self, table_id: str) -> None:
        try:
            if not self.closed:
                await self._enter(table_id)
        except Exception as failure:
            if not isinstance(failure, Refusal):
                logger.exception("an old client could not follow to table %s", table_id)
            self._end()
        finally:
            self._moving = None

    def _hear(self, message: Outbound) -> None:
        try:
            if isinstance(message, Error) and (message.code, message.id) == ("forbidden", None):
                self._end()  # The creator has removed it, which no old protocol can say.
            elif isinstance(message, Error):
                self._answer(message.id, Refusal(message.message, message.code))
            elif isinstance(message, FrozenState):
                self._tell(self._reader.read(message))
            elif isinstance(message, TableUpdate):
                self._tell(message)
        except Exception:
            logger.exception("a dialect failed to translate a message")
            self._end()

    def _tell(self, message: State[ViewT, Any, Any] | TableUpdate) -> None:
        if message.table is not None and message.table.set_aside:
            self._end()  # No old protocol can say that.
            return
        before = getattr(self, "table", None)
        if message.table is not None:
            self.table = message.table
        if isinstance(message, State):
            self.state = message
            if self._greeted is not None and not self._greeted.done():
                self._greeted.set_result(None)
            self._answer(message.ack, None)
            self._listener.on_state(self, message)
        if before is not None and before != self.table and not self.closed:
            self._listener.on_table(self, before)
        if self.table.next is not None and self._moving is None and not self.closed:
            self._moving = self._runtime.spawn(self._follow(self.table.next))

    def _answer(self, act_id: str | None, refusal: Refusal | None) -> None:
        answer = self._answers.get(act_id or "")
        if answer is not None and not answer.done():
            if refusal is None:
                answer.set_result(None)
            else:
                answer.set_exception(refusal)

    def _end(self) -> None:
        if not self.closed:
            self.close()
            self._listener.on_end(self)
