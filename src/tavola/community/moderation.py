"""What a moderator can do. Each act is logged in the transaction that does it."""

from datetime import UTC, datetime
from typing import Literal

import msgspec

from tavola.community import names, user_content
from tavola.community.accounts import Accounts, name_taken
from tavola.community.own_data import OwnData
from tavola.community.tournaments.service import Tournaments
from tavola.protocol.moderation import ActName, LoggedAct, Renaming, Sanction, Why, WrittenLine
from tavola.rules import Refusal
from tavola.runtime.runtime import Runtime
from tavola.store import (
    Conflict,
    Statement,
    chat,
    codes,
    moderation,
    players,
    ratings,
    tables,
    tournaments,
)
from tavola.store.players import FOR_EVER, Name, Player
from tavola.table.commands import SERVER, Close, Do, EditChat
from tavola.table.records import new_id

_LINK_WORKS_S = 86400
_SET_UNTIL = {"mute": players.mute, "ban": players.ban}


class Moderation:
    def __init__(
        self, runtime: Runtime, accounts: Accounts, own_data: OwnData, tournaments: Tournaments
    ) -> None:
        self._runtime, self._store = runtime, runtime.store
        self._accounts, self._own_data, self._tournaments = accounts, own_data, tournaments

    async def player(self, player_id: str) -> Player:
        player = await players.with_id(self._store, player_id)
        if player is None or player.deleted:
            raise Refusal("There is no such player.", "not_found")
        return player

    async def impose(self, act: Literal["mute", "ban"], player_id: str, why: Sanction) -> LoggedAct:
        player = await self.player(player_id)
        until, detail = FOR_EVER, "for ever"
        if why.hours is not None:
            until = self._unix_time() + 3600 * why.hours
            detail = f"until {datetime.fromtimestamp(until, UTC):%Y-%m-%d %H:%M} UTC"
        former = player.muted_until if act == "mute" else player.banned_until
        changes = [moderation.supersede(player.id, act), *_SET_UNTIL[act](player.id, until)]
        if act == "ban":  # One of them may be waiting for this player to start its next round.
            changes.append(tournaments.wake_those_of(player.id))
        entry = self._entry(act, why, player, detail=detail)
        await self._commit(entry, str(former), *changes)
        if act == "ban":
            await self._remove_from_tables(player)
        return entry

    async def lift(self, act: Literal["mute", "ban"], player_id: str, why: Why) -> LoggedAct:
        player = await self.player(player_id)
        entry = self._entry("unmute" if act == "mute" else "unban", why, player)
        changes = moderation.supersede(player.id, act), *_SET_UNTIL[act](player.id, 0)
        return await self._commit(entry, None, *changes)

    async def rename(self, player_id: str, why: Renaming) -> LoggedAct:
        player = await self.player(player_id)
        name = await self._accounts.free_name(why.name, player)
        entry = self._entry("rename", why, player, detail=f"{player.name} → {name.text}")
        former = msgspec.json.encode([player.name, bool(player.name_locked)]).decode()
        logged = moderation.supersede(player.id, "rename"), self._log(entry, former)
        await self._rename(player, name, why.lock, *logged)
        return entry

    async def password_code(self, player_id: str, why: Why) -> tuple[str, LoggedAct]:
        player = await self.player(player_id)
        if player.password is None:
            raise Refusal("That player has no password to replace.", "conflict")
        code, keep_code = codes.new(player.id, "link", self._unix_time() + _LINK_WORKS_S)
        changes = moderation.supersede(player.id, "password_link"), keep_code
        return code, await self._commit(self._entry("password_link", why, player), "", *changes)

    async def delete_player(self, player_id: str, why: Why) -> LoggedAct:
        entry = self._entry("delete_player", why, await self.player(player_id))
        await self._own_data.delete(player_id, self._log(entry, None))
        return entry

    async def delete_line(self, table_id: str, number: int, why: Why) -> LoggedAct:
        if (written := await chat.one(self._store, table_id, number)) is None:
            raise Refusal("There is no such line.", "not_found")
        author = await players.with_id(self._store, written.player or "")
        entry = self._entry("delete_line", why, author, table_id, written.line.text)
        edit = EditChat(SERVER, [number], [])
        await self._runtime.command(table_id, edit)  # First, so that a failure can be repeated.
        former = msgspec.json.encode(written).decode()
        return await self._commit(entry, former, chat.delete(written))

    async def close_table(self, table_id: str, why: Why) -> LoggedAct:
        await self._runtime.command(table_id, Close(SERVER))
        return await self._commit(self._entry("close_table", why, table=table_id), None)

    async def close_tournament(self, tournament_id: str, why: Why) -> LoggedAct:
        found = (await self._tournaments.storage.read(tournament_id)).tournament
        organiser = await players.with_id(self._store, found.organiser)
        entry = self._entry(
            "close_tournament", why, organiser, detail=f"{found.terms.name} ({found.id})"
        )
        await self._tournaments.close(found.id, self._log(entry, None))
        return entry

    async def void_ratings(self, table_id: str, why: Why) -> LoggedAct:
        if not (changes := await ratings.set_void(self._store, table_id, True)):
            raise Refusal("That table has no change of rating to void.", "conflict")
        return await self._commit(self._entry("void_ratings", why, table=table_id), "", *changes)

    async def close_report(self, report_id: str, why: Why) -> LoggedAct:
        if (report := await moderation.report(self._store, report_id)) is None:
            raise Refusal("There is no such report.", "not_found")
        entry = self._entry("close_report", why, table=report.table, detail=report.id)
        return await self._commit(entry, "", moderation.set_open(report.id, False))

    async def undo(self, act_id: str, why: Why) -> LoggedAct:
        if (found := await moderation.act(self._store, act_id)) is None:
            raise Refusal("The log has no such entry.", "not_found")
        done, former = found
        if former is None:
            raise Refusal("That cannot be undone, or has been already.", "conflict")
        player = await players.with_id(self._store, player_id := done.player or "")
        entry = self._entry("undo", why, player, done.table, f"{done.act} {done.id}")
        undone = moderation.mark_undone(done.id)
        match done.act:
            case "mute" | "ban":
                await self._commit(
                    entry, None, undone, *_SET_UNTIL[done.act](player_id, float(former))
                )
            case "rename":
                name, was_locked = msgspec.json.decode(former)
                logged = undone, self._log(entry, None)
                await self._rename(
                    await self.player(player_id), names.compared(name), was_locked, *logged
                )
            case "password_link":
                await self._commit(entry, None, undone, codes.cancel(player_id, "link"))
            case "delete_line":
                written = msgspec.json.decode(former, type=WrittenLine)
                await self._runtime.info(written.table, None)  # It may have gone.
                await self._commit(entry, None, undone, chat.restore(written))
                await self._runtime.command(written.table, EditChat(SERVER, [], [written.line]))
            case "void_ratings":
                changes = await ratings.set_void(self._store, done.table or "", False)
                await self._commit(entry, None, undone, *changes)
            case "close_report":
                await self._commit(entry, None, undone, moderation.set_open(done.detail, True))
        return entry

    async def _rename(self, player: Player, name: Name, lock: bool, *also: Statement) -> None:
        """A spectator's socket has the old name until it connects again."""
        also = *also, players.lock_name(player.id, lock), *players.disconnect(player.id)
        try:
            await players.rename(self._store, player, name, *also)
        except Conflict:
            raise name_taken() from None
        await self._close_sockets(player.id)
        await user_content.replace_name(self._runtime, (await self.player(player.id)).person)

    async def _close_sockets(self, player_id: str) -> None:
        self._accounts.close_sockets(await players.token_hashes(self._store, player_id))

    async def _remove_from_tables(self, player: Player) -> None:
        """A game under way treats them as absent, and so is still there if the ban is lifted."""
        await self._close_sockets(player.id)
        for table in await tables.of_player(self._store, player.id, finished=False):
            if table.status == "waiting":
                await self._runtime.try_command(table.id, Do(player.person, "leave"))
            elif table.creator == player.id:  # Nobody else could end a pause, or call in a bot.
                await self._runtime.try_command(table.id, Do(player.person, "step_down"))

    def _entry(
        self,
        act: ActName,
        why: Why,
        player: Player | None = None,
        table: str | None = None,
        detail: str = "",
    ) -> LoggedAct:
        player_id, name = (player.id, player.name) if player else (None, None)
        return LoggedAct(
            new_id(),
            self._unix_time(),
            act,
            player_id,
            name,
            table,
            detail,
            why.reason,
            why.moderator,
            False,
        )

    def _log(self, entry: LoggedAct, former: str | None) -> Statement:
        entry.can_undo = former is not None
        return moderation.add_act(entry, former)

    async def _commit(self, entry: LoggedAct, former: str | None, *changes: Statement) -> LoggedAct:
        try:
            await self._store.transact(*changes, self._log(entry, former))
        except Conflict:
            raise Refusal("That has just changed. Try again.", "retry") from None
        return entry

    def _unix_time(self) -> float:
        return self._runtime.time.moment().unix_time
