"""Players' reports, and the log of what moderators did."""

from typing import Any

from msgspec.structs import replace

from tavola.protocol.moderation import LoggedAct, Report
from tavola.store.base import Cursor, Statement, Store


async def _reports(store: Store, which: str, *arguments: Any) -> list[Report]:
    sql = f"""SELECT id, at, reporter,
        coalesce((SELECT name FROM players WHERE id = reporter), ''),
        nullif(player, ''), name, nullif(table_id, ''), nullif(line, 0), quote, reason, is_open
        FROM reports WHERE {which}"""
    found = await store.fetch(sql, *arguments)
    return [replace(Report(*row), open=bool(row[-1])) for row in found]


async def report(store: Store, report_id: str) -> Report | None:
    return next(iter(await _reports(store, "id = $1", report_id)), None)


async def reports(store: Store, is_open: bool, after: Cursor, most: int) -> list[Report]:
    which = "is_open = $1 AND (at, id) < ($2, $3) ORDER BY at DESC, id DESC LIMIT $4"
    return await _reports(store, which, int(is_open), *after, most)


async def reports_by(store: Store, reporter: str) -> list[Report]:
    return await _reports(store, "reporter = $1 ORDER BY at", reporter)


async def open_reports_by(store: Store, reporter: str) -> list[Report]:
    return await _reports(store, "reporter = $1 AND is_open = 1", reporter)


def add_report(new: Report) -> Statement:
    sql = "INSERT INTO reports VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 1)"
    about = new.player or "", new.name, new.table or "", new.line or 0, new.quote
    return Statement(sql, (new.id, new.at, new.reporter, *about, new.reason))


def set_open(report_id: str, is_open: bool) -> Statement:
    return Statement("UPDATE reports SET is_open = $2 WHERE id = $1", (report_id, int(is_open)))


async def _acts(store: Store, which: str, *arguments: Any) -> list[LoggedAct]:
    sql = f"""SELECT id, at, act, nullif(player, ''), (SELECT name FROM players WHERE id = player),
        nullif(table_id, ''), detail, reason, moderator, former FROM moderation WHERE {which}"""
    found = await store.fetch(sql, *arguments)
    return [replace(LoggedAct(*row), can_undo=row[-1] is not None) for row in found]


async def act(store: Store, act_id: str) -> tuple[LoggedAct, str | None] | None:
    """With what an undo would put back."""
    former = await store.fetch("SELECT former FROM moderation WHERE id = $1", act_id)
    return ((await _acts(store, "id = $1", act_id))[0], former[0][0]) if former else None


async def acts(store: Store, player: str, after: Cursor, most: int) -> list[LoggedAct]:
    """Newest first. An empty player stands for any."""
    whose = "player = $1" if player else "$1 = ''"
    which = f"{whose} AND (at, id) < ($2, $3) ORDER BY at DESC, id DESC LIMIT $4"
    return await _acts(store, which, player, *after, most)


def add_act(new: LoggedAct, former: str | None) -> Statement:
    sql = "INSERT INTO moderation VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)"
    about = new.player or "", new.table or "", new.detail
    return Statement(sql, (new.id, new.at, new.act, *about, new.reason, new.moderator, former))


def mark_undone(act_id: str) -> Statement:
    sql = "UPDATE moderation SET former = NULL WHERE id = $1 AND former IS NOT NULL"
    return Statement(sql, (act_id,), changes=1)


def supersede(player: str, act: str) -> Statement:
    """Only the latest of these acts on a player can be undone."""
    return Statement(
        "UPDATE moderation SET former = NULL WHERE player = $1 AND act = $2", (player, act)
    )


def erase(player: str) -> list[Statement]:
    """The log keeps what was done and why, without the player's names and lines."""
    return [
        Statement("DELETE FROM reports WHERE player = $1 OR reporter = $1", (player,)),
        Statement("UPDATE moderation SET detail = '', former = NULL WHERE player = $1", (player,)),
    ]
