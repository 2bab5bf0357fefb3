"""What is stored about a player: handing it to them, and deleting it."""

import asyncio
import logging

from tavola.community import user_content
from tavola.community.accounts import Accounts
from tavola.protocol.moderation import MyData, OwnReport, OwnSanction
from tavola.rules import Refusal
from tavola.runtime.runtime import Runtime
from tavola.store import (
    NEWEST,
    Statement,
    StoreError,
    chat,
    history,
    moderation,
    players,
    push,
    tournaments,
)
from tavola.table.budget import Budgets
from tavola.table.records import Person

logger = logging.getLogger("tavola")

_DOWNLOADS_PER_MINUTE = 3
_ANSWER_WITHIN_S = 10  # A long history is erased after the answer.


class OwnData:
    def __init__(self, runtime: Runtime, accounts: Accounts) -> None:
        self._runtime, self._store, self._accounts = runtime, runtime.store, accounts
        self._downloads = Budgets(_DOWNLOADS_PER_MINUTE / 60, _DOWNLOADS_PER_MINUTE)

    async def gather(self, person: Person) -> MyData:
        if not self._downloads.spend(person.id, self._runtime.time.now()):
            raise Refusal("You have just downloaded your data; wait a minute.", "rate_limited")
        store, me = self._store, await self._accounts.describe(person)
        player = await players.with_id(store, person.id)
        assert player is not None
        tables, lines = [], []
        async for table in history.tables_of(store, person.id):
            tables += await self._runtime.describe([table], person)
        async for _, written in chat.by_player(store, person.id):
            lines += written
        # A report's quote is left out: it may be a line that this player is not yet to read.
        reports = [
            OwnReport(r.at, r.table, r.reason) for r in await moderation.reports_by(store, me.id)
        ]
        acts = await moderation.acts(store, person.id, NEWEST, 2**31 - 1)
        sanctions = [OwnSanction(a.at, a.act, a.detail, a.reason) for a in acts]
        entered = await tournaments.of_player(store, person.id, 2**31 - 1)
        devices = await push.all_of_player(store, person.id)
        return MyData(
            me, player.site_id, player.seen, tables, lines, reports, sanctions, devices, entered
        )

    async def delete(self, player_id: str, *also: Statement) -> None:
        token_hashes = await players.token_hashes(self._store, player_id)
        await self._store.transact(
            *players.delete(player_id), tournaments.wake_those_of(player_id), *also
        )
        self._accounts.close_sockets(token_hashes)
        await asyncio.wait([self._runtime.spawn(self._erase(player_id))], timeout=_ANSWER_WITHIN_S)

    async def _erase(self, player_id: str) -> None:
        try:
            await user_content.erase(self._runtime, player_id)
        except (Refusal, StoreError) as error:
            logger.warning("deleting player %s will be finished later: %s", player_id, error)
