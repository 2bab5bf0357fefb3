"""What players and organisers ask of tournaments, and who may."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from tavola.community.lobby import Lobby
from tavola.community.settings import TournamentSettings
from tavola.community.tournaments import entries, rounds, terms, views
from tavola.community.tournaments.director import Director
from tavola.community.tournaments.records import Entry, Slot, State, Tournament
from tavola.community.tournaments.storage import Storage, as_text
from tavola.protocol import (
    EntryInfo,
    NewEntry,
    NewTournament,
    TournamentInfo,
    TournamentProgress,
    TournamentSummary,
)
from tavola.rules import Refusal
from tavola.store import Statement, tables, tournaments
from tavola.table.records import Person

T = TypeVar("T")
Spend: TypeAlias = Callable[[float], None]  # counts so many rows against a limit, or refuses

_ANSWER_WITHIN_S = 20  # A very large round goes on being seated after the answer.
_KEPT = 64


class Tournaments:
    def __init__(self, lobby: Lobby, settings: TournamentSettings) -> None:
        self._lobby, self._settings = lobby, settings
        self._store, self._time = lobby.runtime.store, lobby.runtime.time
        self.storage = Storage(lobby.runtime)
        self.director = Director(lobby, self.storage)
        self._shared: dict[str, tuple[object, asyncio.Task[views.Shared]]] = {}

    async def create(self, request: NewTournament, organiser: Person) -> str:
        new = terms.new_tournament(self._lobby, request, organiser.id, self._settings.entries)
        most = self._settings.per_organiser
        if most and await tournaments.unfinished_count(self._store, organiser.id) >= most:
            raise Refusal(f"You have {most} unfinished tournaments; end one first.", "conflict")
        created = self._time.moment().unix_time
        summary = TournamentSummary(
            new.id, new.terms.name, new.terms.game, "waiting", created, True
        )
        await self._store.transact(*tournaments.add(summary, organiser.id, as_text(new)))
        return new.id

    # Reading

    async def progress(self, tournament_id: str, asker: Person | None) -> TournamentProgress:
        state = await self.storage.read(tournament_id)
        return views.progress(state, asker.id if asker else None, self._time.now())

    async def info(self, tournament_id: str, asker: Person | None) -> TournamentInfo:
        state = await self.storage.read(tournament_id)
        names = await tournaments.names(self._store, tournament_id)
        made_from, making = self._shared.pop(tournament_id, (None, None))
        if making is None or made_from != (state.news, names):
            # For a thousand entries it takes a tenth of a second, which no table should wait for.
            making = self._lobby.runtime.spawn(asyncio.to_thread(views.shared, state, names))
        self._shared[tournament_id] = (state.news, names), making
        if len(self._shared) > _KEPT:
            del self._shared[next(iter(self._shared))]
        common = await asyncio.shield(making)
        return views.whole(state, common, names, asker.id if asker else None, self._time.now())

    async def require_open_deal(self, table_id: str) -> None:
        """A record holds the seed, and a replay every hand. Another table may have the same."""
        slot = Slot.of(table_id)
        if slot is None or await tournaments.news(self._store, slot.tournament) is None:
            return
        state = await self.storage.read(slot.tournament)
        if table_id not in state.played:
            return
        for other in slot.of_same_deal(state.tournament):
            if (played := state.played.get(other.table)) is None:
                is_over = state.tournament.rounds[slot.round].closed
            elif not (is_over := other == slot or played.score is not None):
                header = await tables.header(self._store, other.table)
                is_over = header is None or header.status == "finished"
            if not is_over:
                raise Refusal("This deal is still being played at another table.", "conflict")

    # Entries

    async def enter(
        self, tournament_id: str, player: Person, request: NewEntry, spend: Spend
    ) -> EntryInfo:
        def edit(state: State) -> tuple[Tournament, Entry]:
            tournament, entered = state.tournament, state.tournament.entered
            if request.bot is None:
                if request.entry is not None:
                    raise Refusal("To join an entry, send its `partner` code.", "bad_request")
                entry = entries.enter(tournament, player, request.partner)
            else:
                _require_organiser(tournament, player)
                if request.bot not in (bots := self._lobby.box(tournament.terms.game).all_bots()):
                    raise Refusal(f"This game's bots are: {', '.join(bots)}.", "bad_request")
                title = bots[request.bot].title
                entry = entries.add_bot(tournament, request.bot, title, request.entry)
            if tournament.entered > entered:
                is_late = tournament.status == "playing"
                spend(1 + (rounds.tables_for_each_entry(tournament) if is_late else 0))
            return tournament, entry

        tournament, entry = await self._change(tournament_id, edit)
        names = await tournaments.names(self._store, tournament_id)
        if request.bot is not None:
            return views.entry_info(entry, names)
        return views.own_entry(tournament, entry, names)

    async def remove(self, tournament_id: str, entry_id: str, player: Person) -> None:
        def edit(state: State) -> None:
            tournament = state.tournament
            if (entry := entries.find(tournament, entry_id)) is tournament.entry_of(player.id):
                entries.leave(tournament, entry, player.id)
            else:
                _require_organiser(tournament, player)
                entries.remove(tournament, entry)

        await self._change(tournament_id, edit)

    # Rounds

    async def start(
        self, tournament_id: str, round_count: int | None, player: Person, spend: Spend
    ) -> TournamentInfo:
        """The first round, or the next one."""
        await self.storage.read(tournament_id)  # It refuses an id that the database would not take.
        barred = await self.director.barred(tournament_id)

        def edit(state: State) -> None:
            tournament = state.tournament
            if tournament.status == "waiting":
                entries.take_out(tournament, barred)
                self._prepare(tournament, round_count)
                spend(len(tournament.entries) * rounds.tables_for_each_entry(tournament))
            elif tournament.status == "finished":
                raise Refusal("This tournament is over.", "conflict")
            elif not tournament.rounds or tournament.rounds[-1].ended is None:
                raise Refusal("A round is still being played.", "conflict")
            elif round_count is not None:
                raise Refusal("The number of rounds was settled at the start.", "conflict")
            tournament.status, tournament.go = "playing", True

        return await self.organise(tournament_id, player, edit)

    def _prepare(self, tournament: Tournament, round_count: int | None) -> None:
        tournament.terms.rounds = round_count or tournament.terms.rounds
        terms.check(tournament)
        terms.new_header(self._lobby, tournament.terms)  # The game may have changed, or gone.
        entries.find_partners(tournament)
        if any(len(entry.members) < tournament.side_size for entry in tournament.entries):
            why = "Somebody would be left without a partner. Give them a bot, or remove them."
            raise Refusal(why, "conflict")
        rounds.fix_rounds(tournament)

    async def close(self, tournament_id: str, logged: Statement) -> None:
        """For a moderator."""

        def edit(state: State) -> None:
            state.tournament.call_off()
            state.tournament.terms.name = "Closed tournament"

        await self._change(tournament_id, edit, logged)

    async def organise(
        self, tournament_id: str, player: Person, edit: Callable[[State], None]
    ) -> TournamentInfo:
        def checked(state: State) -> None:
            _require_organiser(state.tournament, player)
            edit(state)

        await self._change(tournament_id, checked)
        return await self.info(tournament_id, player)

    async def _change(self, tournament_id: str, edit: Callable[[State], T], *also: Statement) -> T:
        """It returns once what follows from the change, such as a round's tables, is there."""
        answer = await self.storage.change(tournament_id, edit, *also)
        if (await self.storage.read(tournament_id)).tournament.status != "waiting":
            await asyncio.wait([self.director.advance(tournament_id)], timeout=_ANSWER_WITHIN_S)
        return answer


def _require_organiser(tournament: Tournament, player: Person) -> None:
    if player.id != tournament.organiser:
        raise Refusal("Only the tournament's organiser can do that.", "forbidden")
