"""Tournaments: making, entering, running and following them."""

import asyncio
from functools import partial
from urllib.parse import quote

from msgspec import Struct

from tavola.community.tournaments import entries, export, results
from tavola.protocol import (
    EntryInfo,
    NewEntry,
    NewResult,
    NewTournament,
    Partners,
    TournamentInfo,
    TournamentList,
    TournamentProgress,
    TournamentStart,
)
from tavola.server.api.endpoint import Csv, Endpoints, Svg
from tavola.server.api.tables import qr_code_of
from tavola.server.services import Services
from tavola.store import tournaments
from tavola.table.records import Person

endpoints = Endpoints()

_TOURNAMENT = "/api/tournaments/{tournament_id}"
_LISTED = 100


class SheetQuery(Struct):
    lang: str | None = None


class InvitationQuery(Struct):
    partner: str | None = None


@endpoints.at("POST", "/api/tournaments", counts="tables_per_hour")
async def create_tournament(
    services: Services, player: Person, body: NewTournament
) -> TournamentInfo:
    """Make a tournament. You organise it, and have not entered it."""
    return await services.tournaments.info(await services.tournaments.create(body, player), player)


@endpoints.at("GET", "/api/me/tournaments")
async def my_tournaments(services: Services, player: Person) -> TournamentList:
    """Up to a hundred that you organise or have entered: the unfinished, and then the newest."""
    return TournamentList(await tournaments.of_player(services.runtime.store, player.id, _LISTED))


@endpoints.at("GET", _TOURNAMENT)
async def get_tournament(
    services: Services, asker: Person | None, tournament_id: str
) -> TournamentInfo:
    """Its entries, rounds and standings."""
    return await services.tournaments.info(tournament_id, asker)


@endpoints.at("GET", f"{_TOURNAMENT}/progress")
async def tournament_progress(
    services: Services, asker: Person | None, tournament_id: str
) -> TournamentProgress:
    """Your tables, the time that is left, and whether there is news."""
    return await services.tournaments.progress(tournament_id, asker)


@endpoints.at("POST", f"{_TOURNAMENT}/entries")
async def enter(
    services: Services, player: Person, address: str, tournament_id: str, body: NewEntry
) -> EntryInfo:
    """Enter, alone or as someone's partner. The organiser can also enter a bot."""
    spend = partial(services.limiter.spend, "tournament_tables_per_hour", address)
    return await services.tournaments.enter(tournament_id, player, body, spend)


@endpoints.at("DELETE", f"{_TOURNAMENT}/entries/{{entry_id}}")
async def remove_entry(
    services: Services, player: Person, tournament_id: str, entry_id: str
) -> TournamentInfo:
    """Withdraw, or as the organiser remove an entry. It forfeits a game that it is playing."""
    await services.tournaments.remove(tournament_id, entry_id, player)
    return await services.tournaments.info(tournament_id, player)


@endpoints.at("POST", f"{_TOURNAMENT}/entries/{{entry_id}}/admit")
async def admit(
    services: Services, player: Person, tournament_id: str, entry_id: str
) -> TournamentInfo:
    """Let a latecomer, or an entry that is out, play from the next round. For the organiser."""
    return await services.tournaments.organise(
        tournament_id, player, lambda state: entries.admit(state.tournament, entry_id)
    )


@endpoints.at("POST", f"{_TOURNAMENT}/partners")
async def find_partners(
    services: Services, player: Person, tournament_id: str, body: Partners
) -> TournamentInfo:
    """Make one entry of these, or with none draw partners for all. For the organiser."""
    return await services.tournaments.organise(
        tournament_id, player, lambda state: entries.find_partners(state.tournament, body.entries)
    )


@endpoints.at("POST", f"{_TOURNAMENT}/start")
async def start_round(
    services: Services, player: Person, address: str, tournament_id: str, body: TournamentStart
) -> TournamentInfo:
    """Start the tournament, or its next round. For the organiser."""
    spend = partial(services.limiter.spend, "tournament_tables_per_hour", address)
    return await services.tournaments.start(tournament_id, body.rounds, player, spend)


@endpoints.at("POST", f"{_TOURNAMENT}/results")
async def correct_result(
    services: Services, player: Person, tournament_id: str, body: NewResult
) -> TournamentInfo:
    """Set a table's result, and stop the table if it is still playing. For the organiser."""
    edit = partial(
        results.correct, request=body, unix_time=services.runtime.time.moment().unix_time
    )
    return await services.tournaments.organise(tournament_id, player, edit)


@endpoints.at("POST", f"{_TOURNAMENT}/abort")
async def call_off_tournament(
    services: Services, player: Person, tournament_id: str
) -> TournamentInfo:
    """End it now, with the standings as they are. For the organiser."""
    return await services.tournaments.organise(
        tournament_id, player, lambda s: s.tournament.call_off()
    )


@endpoints.at("GET", f"{_TOURNAMENT}/standings.csv")
async def standings_sheet(
    services: Services, tournament_id: str, query: SheetQuery, language: str
) -> Csv:
    """The standings, for a spreadsheet in the language `lang`."""
    return await _csv(services, tournament_id, export.standings, query.lang or language)


@endpoints.at("GET", f"{_TOURNAMENT}/results.csv")
async def results_sheet(
    services: Services, tournament_id: str, query: SheetQuery, language: str
) -> Csv:
    """Every game's result, for a spreadsheet in the language `lang`."""
    return await _csv(services, tournament_id, export.results, query.lang or language)


async def _csv(services: Services, tournament_id: str, sheet: export.Sheet, language: str) -> Csv:
    async with services.exporting:  # Many at once would leave no thread for pairing.
        info = await services.tournaments.info(tournament_id, None)
        return Csv(await asyncio.to_thread(export.as_csv, sheet, info, language))


@endpoints.at("GET", f"{_TOURNAMENT}/qr.svg")
async def tournament_qr_code(
    services: Services, tournament_id: str, query: InvitationQuery, origin: str
) -> Svg:
    """The invitation as a QR code; with `partner`, the one that joins an entry."""
    found = await services.tournaments.progress(tournament_id, None)
    partner = f"#partner={quote(query.partner[:32], errors='replace')}" if query.partner else ""
    return await qr_code_of(services, origin, f"/tournaments/{found.id}{partner}")
