"""Making tables and finding them."""

from contextlib import suppress
from typing import Any, Protocol

import msgspec

from tavola.catalog.box import Box
from tavola.community.paging import PAGE, page_of
from tavola.protocol import Clock, NewTable, TableInfo, Tables
from tavola.rules import Refusal
from tavola.rules.match import read_options
from tavola.runtime.runtime import Runtime
from tavola.store import NEWEST, Cursor, tables
from tavola.table.commands import Rename
from tavola.table.records import Header, Legacy, Person, Setup

_SHORTEST_RATED_CLOCK_S = 5  # With less, whoever moves first would lose before seeing the board.
_DEFAULT_RATED_CLOCK = Clock(move_s=3 * 86400)  # With none, a loser could simply walk away.


class LegacyTables(Protocol):
    """What a game's dialect asks of the tables where its clients sit."""

    def legacy_part(self) -> Legacy: ...

    def clock(self) -> Clock | None: ...

    def table_options(self, players: int | None, chosen: dict[str, Any]) -> dict[str, Any]: ...


class Lobby:
    def __init__(self, runtime: Runtime, tables_per_player: int = 0) -> None:
        self.runtime = runtime
        self.tables_per_player = tables_per_player
        self.dialects: dict[str, LegacyTables] = {}  # by game, for the dialects that are enabled

    def box(self, game: str) -> Box:
        if game not in self.runtime.boxes:
            known = ", ".join(self.runtime.boxes)
            raise Refusal(f"There is no such game. This server has: {known}.", "not_found")
        return self.runtime.boxes[game]

    async def create(self, request: NewTable, creator: Person) -> str:
        """Gives the new table's id."""
        header = self.new_header(request, creator.id)
        await self.check_table_limit(creator)
        await self.runtime.create(header)
        return header.id

    def new_header(self, request: NewTable, creator: str | None) -> Header:
        rules = self.box(request.game).rules
        options = request.options or {}
        dialect = self.dialects.get(request.game) if request.legacy else None
        if request.legacy:
            if dialect is None:
                raise Refusal(f"No old client can play {rules.title} here.", "bad_request")
            if request.rated:
                raise Refusal("A legacy table cannot be rated.", "bad_request")
            options = dialect.table_options(request.players, options)
        if request.rated and request.players < 2:
            raise Refusal("A rated table needs two players or more.", "bad_request")
        legacy, clock = None, checked_clock(request.clock, request.rated, rules.realtime)
        if dialect is not None:
            legacy, clock = dialect.legacy_part(), clock or dialect.clock()
            if legacy.join_code is None and not request.public:
                why = f"Any old client may join a legacy {rules.title} table; it cannot be private."
                raise Refusal(why, "bad_request")
        chosen = msgspec.to_builtins(read_options(rules, request.players, options))
        public, rated, presence = request.public, request.rated, request.presence
        return Header(
            created=self.runtime.time.moment().unix_time,
            creator=creator,
            setup=Setup(
                rules.name, rules.version, chosen, public, rated, presence, clock, request.undo
            ),
            legacy=legacy,
            seats=[None] * request.players,
        )

    async def check_table_limit(self, player: Person, table_id: str = "") -> None:
        most = self.tables_per_player
        if most and await tables.unfinished_count(self.runtime.store, player.id, table_id) >= most:
            raise Refusal(f"You have {most} unfinished tables; end one first.", "rate_limited")

    async def show_new_name(self, player: Person) -> None:
        """A finished table keeps the old name, until its player writes there or plays on."""
        store = self.runtime.store
        headers = await tables.of_player(store, player.id, finished=False)
        for header in await tables.of_player(store, player.id, finished=True, most=PAGE):
            if header.next is None and any(each.rematch for _, each in header.people()):
                headers.append(header)
        for header in headers:
            with suppress(Refusal):
                await self.runtime.command(header.id, Rename(player))

    async def public_tables(
        self, asker: Person | None, game: str, status: str, after: Cursor
    ) -> Tables:
        if game:
            self.box(game)
        headers = await tables.listed(self.runtime.store, game, status, after, PAGE + 1)
        return await self._page(headers, asker)

    async def tables_of(self, player: Person, after: Cursor) -> Tables:
        """The first page has all that are unfinished, led by those that await this player."""
        infos = await self._unfinished(player) if after == NEWEST else []
        finished = await tables.of_player(self.runtime.store, player.id, True, after, PAGE + 1)
        page = await self._page(finished, player)
        listed = {table.id for table in infos}  # One may have finished between the two queries.
        return Tables(infos + [table for table in page.tables if table.id not in listed], page.next)

    async def _unfinished(self, player: Person) -> list[TableInfo]:
        """After a restart, a table's header is behind its log until the table has been loaded."""
        store = self.runtime.store
        headers = await tables.of_player(store, player.id, finished=False)
        last_seq = await tables.last_seqs(store, player.id)
        infos = await self.runtime.describe(headers, player)
        for place, info in enumerate(infos):
            if info.seq < last_seq.get(info.id, 0):
                with suppress(Refusal):
                    infos[place] = await self.runtime.info(info.id, player)
        return sorted(infos, key=lambda table: table.your_seat not in table.awaited)

    async def _page(self, headers: list[Header], asker: Person | None) -> Tables:
        page = page_of(headers, lambda table: (table.created, table.id))
        return Tables(await self.runtime.describe(page.items, asker), page.next)


def checked_clock(clock: Clock | None, rated: bool, realtime: bool) -> Clock | None:
    if clock is None:
        return _DEFAULT_RATED_CLOCK if rated and not realtime else None
    if realtime:
        raise Refusal("A real-time game takes no clock.", "bad_request")
    if bool(clock.move_s) == bool(clock.initial_s) or (clock.move_s and clock.increment_s):
        raise Refusal("A clock has move_s, or initial_s and increment_s.", "bad_request")
    if rated and (clock.move_s or clock.initial_s) < _SHORTEST_RATED_CLOCK_S:
        least = _SHORTEST_RATED_CLOCK_S
        raise Refusal(f"A rated table's clock starts with {least} seconds or more.", "bad_request")
    return clock
