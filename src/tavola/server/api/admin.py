"""The routes that exist only with an admin token: reports, moderation, and the site's tables."""

from typing import Literal

from tavola.community import reports
from tavola.community.paging import PAGE, PageQuery, page_of
from tavola.community.site import seat_holders
from tavola.protocol import Status
from tavola.protocol.moderation import (
    ListedTournament,
    LoggedAct,
    NewReport,
    Page,
    PasswordLink,
    PlayerSummary,
    Renaming,
    Report,
    Sanction,
    SiteSeating,
    SiteTable,
    SiteUser,
    TableDetails,
    TableSummary,
    Text,
    Why,
)
from tavola.rules import Refusal
from tavola.runtime.cache import no_such_table
from tavola.server.api.endpoint import Endpoints
from tavola.server.services import Services
from tavola.store import chat, history, moderation, players, ratings, tables, tournaments
from tavola.store.players import Player
from tavola.table.records import Person

endpoints = Endpoints()

_PLAYER = "/api/admin/players/{player_id}"
_TABLE = "/api/admin/tables/{table_id}"
_REPORT_BYTES = 1000  # about the most that one stores


class ReportsQuery(PageQuery):
    open: bool = True


class PlayersQuery(PageQuery):
    search: Text = ""


class TablesQuery(PageQuery):
    status: Status | None = None
    player: Text = ""


class LogQuery(PageQuery):
    player: Text = ""


@endpoints.at("POST", "/api/reports")
async def report(services: Services, player: Person, address: str, body: NewReport) -> None:
    """Tell the moderators of a line of chat, or of a player."""
    services.limiter.spend("chat_bytes_per_hour", address, _REPORT_BYTES)
    await reports.add(services.runtime, player, body)


@endpoints.at("GET", "/api/admin/reports")
async def list_reports(services: Services, query: ReportsQuery) -> Page[Report]:
    """Open reports, or else closed ones, newest first."""
    found = await moderation.reports(services.runtime.store, query.open, query.cursor, PAGE + 1)
    return page_of(found, lambda report: (report.at, report.id))


@endpoints.at("POST", "/api/admin/reports/{report_id}/close")
async def close_report(services: Services, report_id: str, body: Why) -> LoggedAct:
    """Mark a report as dealt with."""
    return await services.moderation.close_report(report_id, body)


@endpoints.at("GET", "/api/admin/players")
async def list_players(services: Services, query: PlayersQuery) -> Page[PlayerSummary]:
    """Players, the last seen first. `search` is an id, a `sub`, or part of a name."""
    found = await players.search(services.runtime.store, query.search, query.cursor, PAGE + 1)
    now = services.runtime.time.moment().unix_time
    return page_of([_summary(each, now) for each in found], lambda each: (each.seen, each.id))


def _add_sanction(act: Literal["mute", "ban"], summary: str) -> None:
    async def impose(services: Services, player_id: str, body: Sanction) -> LoggedAct:
        return await services.moderation.impose(act, player_id, body)

    async def lift(services: Services, player_id: str, body: Why) -> LoggedAct:
        """Lift that."""
        return await services.moderation.lift(act, player_id, body)

    impose.__name__, impose.__doc__, lift.__name__ = act, summary, f"un{act}"
    endpoints.at("POST", f"{_PLAYER}/{act}")(impose)
    endpoints.at("DELETE", f"{_PLAYER}/{act}")(lift)


_add_sanction("mute", "Refuse the player's chat.")
_add_sanction("ban", "Close the player's sockets, and refuse their tokens and sign-ins.")


@endpoints.at("POST", f"{_PLAYER}/rename")
async def rename_player(services: Services, player_id: str, body: Renaming) -> LoggedAct:
    """Replace the player's name, at all their tables and on their chat."""
    return await services.moderation.rename(player_id, body)


@endpoints.at("POST", f"{_PLAYER}/password-link")
async def password_link(services: Services, player_id: str, origin: str, body: Why) -> PasswordLink:
    """Make a link that sets the account's password once, within a day."""
    code, logged = await services.moderation.password_code(player_id, body)
    return PasswordLink(f"{origin}/#reset={code}", logged)


@endpoints.at("DELETE", _PLAYER)
async def delete_player(services: Services, player_id: str, body: Why) -> LoggedAct:
    """Delete the player, as they could themselves."""
    return await services.moderation.delete_player(player_id, body)


@endpoints.at("GET", "/api/admin/tables")
async def list_all_tables(services: Services, query: TablesQuery) -> Page[TableSummary]:
    """Public and private tables, newest first."""
    store, status = services.runtime.store, query.status or ""
    headers = await history.newest(store, status, query.player, query.cursor, PAGE + 1)
    infos = await services.runtime.describe(headers, None)
    found = [
        TableSummary(info, await seat_holders(store, header))
        for info, header in zip(infos, headers, strict=True)
    ]
    return page_of(found, lambda each: (each.table.created, each.table.id))


@endpoints.at("GET", _TABLE)
async def inspect_table(services: Services, table_id: str) -> TableDetails:
    """One table, with its players' ids and all of its chat."""
    store, summary = services.runtime.store, await _table(services, table_id)
    lines, is_void = await chat.at_table(store, table_id), await ratings.are_void(store, table_id)
    return TableDetails(summary.table, summary.players, lines, is_void)


@endpoints.at("POST", "/api/admin/tables")
async def create_site_table(services: Services, body: SiteTable) -> TableSummary:
    """Make a table with the site's users in its seats. It starts once it is full."""
    return await _table(services, await services.site.create_table(body))


@endpoints.at("POST", f"{_TABLE}/seats")
async def seat_site_user(services: Services, table_id: str, body: SiteSeating) -> TableSummary:
    """Seat one of the site's users at a waiting table."""
    await services.site.seat(table_id, SiteUser(body.sub, body.name), body.seat)
    return await _table(services, table_id)


@endpoints.at("POST", f"{_TABLE}/close")
async def close_table(services: Services, table_id: str, body: Why) -> LoggedAct:
    """End the game with no winner and unlist it, or delete a waiting table."""
    return await services.moderation.close_table(table_id, body)


@endpoints.at("POST", f"{_TABLE}/void")
async def void_ratings(services: Services, table_id: str, body: Why) -> LoggedAct:
    """Take back what the table changed in its players' ratings."""
    return await services.moderation.void_ratings(table_id, body)


@endpoints.at("DELETE", _TABLE + "/lines/{number}")
async def delete_line(services: Services, table_id: str, number: str, body: Why) -> LoggedAct:
    """Delete a line of chat, from open pages too."""
    if not (number.isdecimal() and len(number) < 10):
        raise Refusal("There is no such line.", "not_found")
    return await services.moderation.delete_line(table_id, int(number), body)


@endpoints.at("GET", "/api/admin/tournaments")
async def list_tournaments(services: Services, query: TablesQuery) -> Page[ListedTournament]:
    """Tournaments, newest first."""
    store, status = services.runtime.store, query.status or ""
    found = await tournaments.newest(store, status, query.player, query.cursor, PAGE + 1)
    return page_of(found, lambda each: (each.created, each.id))


@endpoints.at("POST", "/api/admin/tournaments/{tournament_id}/close")
async def close_tournament(services: Services, tournament_id: str, body: Why) -> LoggedAct:
    """Call it off, stop its tables and take its name away. The results so far stay."""
    return await services.moderation.close_tournament(tournament_id, body)


@endpoints.at("GET", "/api/admin/log")
async def list_log(services: Services, query: LogQuery) -> Page[LoggedAct]:
    """What moderators did, newest first."""
    found = await moderation.acts(services.runtime.store, query.player, query.cursor, PAGE + 1)
    return page_of(found, lambda act: (act.at, act.id))


@endpoints.at("POST", "/api/admin/log/{act_id}/undo")
async def undo_act(services: Services, act_id: str, body: Why) -> LoggedAct:
    """Undo an entry that has `can_undo`."""
    return await services.moderation.undo(act_id, body)


async def _table(services: Services, table_id: str) -> TableSummary:
    store, info = services.runtime.store, await services.runtime.info(table_id, None)
    if (header := await tables.header(store, table_id)) is None:
        raise no_such_table()
    return TableSummary(info, await seat_holders(store, header))


def _summary(player: Player, unix_time: float) -> PlayerSummary:
    return PlayerSummary(
        id=player.id,
        name=player.name,
        kind="site" if player.site_id else "account" if player.login else "guest",
        bot=bool(player.bot),
        sign_in_name=player.login,
        sub=player.site_id,
        seen=player.seen,
        muted_until=player.muted_until if player.muted_until > unix_time else None,
        banned_until=player.banned_until if player.banned_until > unix_time else None,
    )
