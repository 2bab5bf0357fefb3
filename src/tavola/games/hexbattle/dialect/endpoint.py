"""The endpoint: it takes old clients from one table to the next, in the order of their queue.

There is one queue, as on the first server. Only a table that someone made for old clients in the
web lobby gets a queue of its own, which joins the first when its game is over.
"""

import asyncio
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from tavola import Refusal
from tavola.dialect import Clock, Dialect, Policy, TableInfo, Wire
from tavola.games.hexbattle.dialect import messages
from tavola.games.hexbattle.dialect.client import Client
from tavola.games.hexbattle.dialect.line import Line
from tavola.games.hexbattle.dialect.messages import Click, SkipTurn, StartGame
from tavola.games.hexbattle.dialect.settings import HexSettings
from tavola.games.hexbattle.rules.events import AnyEvent
from tavola.games.hexbattle.rules.view import View

_RETRY_S = 1
_NOTICE = (
    "An old client cannot reconnect: the game ends if it leaves. "
    "After the game it waits at a new table, in the lobby."
)


class HexDialect(Dialect[HexSettings]):
    settings_type = HexSettings
    paths = ("/ws/", "/ws")
    speaks_first = False
    view_type = View
    event_type = AnyEvent

    def prepare(self) -> None:
        self._lines: list[Line] = []
        self._one_at_a_time = asyncio.Lock()  # for all that changes a line
        self._review_due = False

    def policy(self) -> Policy:
        return Policy(
            absence="abort",
            skip_on_timeout=True,
            auto_start=self.settings.auto_start,
            close_ranks=True,
            notice=_NOTICE,
        )

    def clock(self) -> Clock | None:
        return Clock(move_s=self.settings.turn_timeout_s) if self.settings.turn_timeout_s else None

    def refuse(self, wire: Wire, refusal: Refusal) -> None:
        wire.send(msgspec.json.encode(messages.error(refusal)))

    async def serve(self, wire: Wire) -> None:
        client = Client(wire, self.settings, self._review_soon)
        try:
            await self._arrive(client)
            async for frame in wire:
                try:
                    match messages.read(frame):
                        case Click(target=target):
                            await client.click(target)
                        case SkipTurn():
                            await client.skip_turn()
                        case StartGame():
                            await self._start_game(client)
                except Refusal as refusal:
                    client.refuse(refusal)
        finally:
            await self._depart(client)

    async def _arrive(self, client: Client) -> None:
        async with self._one_at_a_time:
            line = await self._line_to_join()
            line.clients.append(client)
            await self._review(line)
            # An arrival cuts the pause between two games short.
            visit = client.visit
            if self.settings.auto_start and visit is not None and all(visit.table.seats):
                with suppress(Refusal):
                    await visit.start()

    async def _line_to_join(self) -> Line:
        vacant = next(iter(await self.vacant_tables()), None)
        for line in self._lines:
            if vacant in (None, line.table_id):
                return line
        self._lines.append(Line(vacant))
        return self._lines[-1]

    async def _start_game(self, client: Client) -> None:
        async with self._one_at_a_time:
            if client.visit is None:
                raise Refusal("No table is ready yet. Try again in a moment.", "retry")
            await client.visit.start()

    async def _depart(self, client: Client) -> None:
        async with self._one_at_a_time:
            client.leave_table()
            for line in self._lines:
                if client in line.clients:
                    line.clients.remove(client)
                    await self._review(line)
                    return

    def _review_soon(self) -> None:
        if not self._review_due:
            self._review_due = True
            self.spawn(self._review_all())

    async def _review_all(self) -> None:
        async with self._one_at_a_time:
            self._review_due = False
            for line in [*self._lines]:
                await self._review(line)

    async def _review(self, line: Line) -> None:
        """Bring a line in step with its table. It does no harm where nothing has changed."""
        if not line.clients:
            self._lines.remove(line)
            return
        try:
            table = await self._present_table(line)
            if table is None and line is not self._lines[0]:
                self._lines.remove(line)
                self._lines[0].clients += line.clients
                await self._review(self._lines[0])
            else:
                await self._seat(line, table or await self._next_table(line))
        except Refusal:
            # The database is away, or someone else was quicker to a seat.
            self.time.call_later(_RETRY_S, self._review_soon)

    async def _present_table(self, line: Line) -> TableInfo | None:
        """The line's table as it is stored. If that is over or gone, the line leaves it."""
        if line.table_id is None:
            return None
        try:
            table = await self.look_at(line.table_id)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            line.leave_table(None)
            return None
        if table.result is None:
            return table
        line.leave_table(table.result)
        return None

    async def _next_table(self, line: Line) -> TableInfo:
        delay_s = self.settings.rematch_delay_s if line.after_game else 0
        policy = replace(self.policy(), start_delay_s=delay_s)
        line.table_id = await self.open_table(self.settings.seats, policy=policy)
        return await self.look_at(line.table_id)

    async def _seat(self, line: Line, table: TableInfo) -> None:
        line.announce(table)
        for client in line.clients:
            if client.visit is None:
                client.visit = await self.visit(table.id, client.person, client)
        for client in line.unseated()[: table.seats.count(None)]:
            assert client.visit is not None
            await client.visit.sit()
