"""Running the rounds.

Every node does this for every tournament, with no leader. Each step reads what is stored, and
writes only if that has not changed. So a step that a crash cut short is simply taken again, and
of two nodes that take the same step, one fails and reads anew.
"""

import asyncio
import logging
import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from tavola.catalog.workers import Worker
from tavola.community.lobby import Lobby
from tavola.community.tournaments import entries, meetings, results, rounds
from tavola.community.tournaments.agenda import Agenda, watch_interval_s
from tavola.community.tournaments.attendance import Attendance, Watch
from tavola.community.tournaments.meetings import Meeting
from tavola.community.tournaments.pairing import Pairings
from tavola.community.tournaments.policy import is_tournament_table
from tavola.community.tournaments.records import Round, Slot, State, Tournament
from tavola.community.tournaments.storage import Storage, as_text
from tavola.community.tournaments.terms import new_header
from tavola.rules import Refusal
from tavola.store import Conflict, StoreError, tables, tournaments
from tavola.table import seating
from tavola.table.commands import SERVER, Close, Do
from tavola.table.effects import Finished
from tavola.table.records import Header, Occupant, Person

logger = logging.getLogger("tavola")

_TICK_S, _IDLE_TICK_S = 1, 5
_REST_AFTER_FAULT_S = 30
_TABLES_AT_ONCE = 50
# The matching library holds the interpreter's lock: 2 ms at this size, and a second at 1,000.
_MOST_ENTRIES_IN_A_THREAD = 64


class Director:
    def __init__(self, lobby: Lobby, storage: Storage) -> None:
        self._lobby, self._storage, self._runtime = lobby, storage, lobby.runtime
        self._store, self._time = lobby.runtime.store, lobby.runtime.time
        self._most_bot_tables = lobby.runtime.settings.bots.tournament_tables
        self._attendance = Attendance(lobby.runtime)
        self._advancing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._queued: dict[str, asyncio.Task[None]] = {}
        self._has_work = asyncio.Event()
        self._one_process = asyncio.Lock()
        self._agenda = Agenda()
        # These two are by tournament.
        self._watches: dict[str, dict[str, Watch]] = {}
        self._watched_at: dict[str, float] = {}

    def listen(self) -> None:
        self._runtime.listeners.add("tournaments", Finished, self._hear, is_tournament_table)

    async def run(self) -> None:
        self._attendance.begin()
        busy: dict[str, int] = {}
        while True:
            self._has_work.clear()
            with suppress(StoreError):
                busy = await tournaments.busy(self._store)
            for notes in (self._watches, self._watched_at):
                for tournament_id in notes.keys() - busy:
                    del notes[tournament_id]
            for tournament_id in self._agenda.due(busy, self._time.now()):
                self.advance(tournament_id)
            if busy:
                await self._time.sleep(_TICK_S)
                continue
            alarm = self._time.call_later(_IDLE_TICK_S, self._has_work.set)
            try:
                await self._has_work.wait()
            finally:
                alarm.cancel()

    def advance(self, tournament_id: str) -> asyncio.Task[None]:
        """Do soon whatever is due. The task ends once that has been done, or has failed."""
        self._has_work.set()
        if tournament_id not in self._queued:
            self._queued[tournament_id] = self._runtime.spawn(self._advance(tournament_id))
        return self._queued[tournament_id]

    async def _advance(self, tournament_id: str) -> None:
        async with self._advancing.setdefault(tournament_id, asyncio.Lock()):
            del self._queued[tournament_id]
            try:
                while True:
                    with suppress(Conflict):
                        if not await self._step(state := await self._storage.read(tournament_id)):
                            self._agenda.settle(state, self._watched_at.get(tournament_id, 0))
                            return
            except Exception as error:
                is_retry = isinstance(error, Refusal) and error.code == "retry"
                rest_s = 0 if is_retry or isinstance(error, StoreError) else _REST_AFTER_FAULT_S
                if rest_s:
                    logger.exception(
                        "tournament %s cannot go on, and will try again", tournament_id
                    )
                self._agenda.put_off(tournament_id, self._time.now() + rest_s)

    async def _hear(self, event: Finished, table: Header) -> None:
        slot = Slot.of(table.id)
        assert slot is not None
        if (absent := await self._storage.absent_at(table.id)) is None:
            return  # The tournament has been cleared away.
        tournament = await self._storage.as_last_read(slot.tournament)
        score = await results.score_of(self._runtime, table, tournament.sides, absent)
        await self._store.transact(
            *tournaments.set_score(slot.tournament, table.id, as_text(score))
        )
        # A step reads every game, so in a large round it waits for the tick, or the last result.
        if await tournaments.live_count(self._store, slot.tournament) < _TABLES_AT_ONCE:
            self.advance(slot.tournament)

    async def _step(self, state: State) -> bool:
        """True if it changed something, so that there may be more to do."""
        tournament = state.tournament
        if tournament.rounds and tournament.rounds[-1].ended is None:
            return await self._run_round(state)
        if tournament.status == "playing":
            return await self._follow_round(state)
        await self._store.transact(tournaments.set_idle(tournament.id, state.version))
        return False

    # Between rounds

    async def _follow_round(self, was: State) -> bool:
        state, now = self._storage.copy(was), self._time.now()
        tournament, terms = state.tournament, state.tournament.terms
        entries.take_out(tournament, barred := await self.barred(tournament.id))
        terms.by_hand &= tournament.organiser not in barred  # Nobody else could start a round.
        plan = await asyncio.to_thread(
            lambda: rounds.next_round(state, meetings.of_all_rounds(state))
        )
        if plan is None:
            tournament.status = "finished"
        elif not tournament.go and terms.by_hand:
            await self._store.transact(tournaments.set_idle(tournament.id, state.version))
            return False
        elif not tournament.go and now < (tournament.rounds[-1].ended or 0) + terms.pause_s:
            return False
        else:
            pairings = await self._pair(plan, len(tournament.entries))
            tournament.rounds.append(Round(pairings, bool(plan.seeds), self._time.now()))
            tournament.seeds, tournament.go = plan.seeds, False
        await self._storage.save(was, tournament)
        return True

    async def barred(self, tournament_id: str) -> set[str]:
        names, now = await tournaments.names(self._store, tournament_id), self._time.moment()
        return {player for player, named in names.items() if named.banned_until > now.unix_time}

    async def _pair(self, plan: rounds.Plan, entry_count: int) -> Pairings:
        if entry_count <= _MOST_ENTRIES_IN_A_THREAD:
            return await asyncio.to_thread(plan.pair)
        async with self._one_process:
            worker = Worker()
            try:
                return await asyncio.to_thread(worker.run, plan.pair)
            finally:
                worker.end()

    # During a round

    async def _run_round(self, state: State) -> bool:
        tournament, number = state.tournament, len(state.tournament.rounds) - 1
        latest, limit_s = tournament.rounds[number], tournament.terms.round_s
        current, live = meetings.of_round(state, number), state.live_tables()
        is_over = not live and all(meeting.is_over for meeting in current)
        is_late = bool(limit_s) and self._time.now() >= latest.started + limit_s
        if is_over or (is_late and not latest.closed):
            if unseated := [meeting for meeting in current if meeting.due and not meeting.games]:
                await self._make_tables(state, unseated, is_late=True)
            changed = self._storage.copy(state).tournament
            changed.rounds[number].closed = True
            if is_over:
                changed.rounds[number].ended = self._time.now()
                self._withdraw_absentees(state, current, changed)
            await self._storage.save(state, changed)
            return True
        if due := meetings.to_seat(tournament, current, self._most_bot_tables):
            await self._make_tables(state, due)
            return True
        games = (game for meeting in current for game in meeting.games)
        wanted = {game.slot.table for game in games if game.score is None and not latest.closed}
        for table_id in set(live) - wanted:  # Out of time, corrected, or a decider that lapsed.
            await self._runtime.try_command(table_id, Close(SERVER))
        return await self._watch(state, live)

    def _withdraw_absentees(
        self, state: State, current: Sequence[Meeting], changed: Tournament
    ) -> None:
        """Those who missed two rounds in a row would hold up every later one."""
        if len(changed.rounds) > 1:
            before = meetings.of_round(state, len(changed.rounds) - 2)
            missed = [{e for each in both for e in each.absent()} for both in (before, current)]
            for entry in changed.entries:
                if entry.state == "in" and all(entry.id in each for each in missed):
                    entry.state = "withdrawn"

    async def _make_tables(self, state: State, due: list[Meeting], is_late: bool = False) -> None:
        """Those for whom it is too late draw, as if their game had been stopped at its start."""
        tournament, active = state.tournament, set(state.tournament.active())
        names = await tournaments.names(self._store, tournament.id)
        for meeting in due:
            for slot in meeting.due:
                seated, gone = slot.entries(tournament), meeting.absent()
                absent = [
                    n for n, entry in enumerate(seated) if entry in gone or entry not in active
                ]
                place = tournament.id, state.version, slot.table
                if absent or is_late:
                    score = as_text(results.unplayed(len(seated), absent))
                    await self._store.transact(*tournaments.add_table(*place, None, score))
                    continue
                header = self._new_table(tournament, slot, names)
                try:
                    # One transaction, so the table is made once however often this is tried.
                    added = tournaments.add_table(*place, self._time.now(), None)
                    await self._runtime.create(header, *added)
                except Refusal as refusal:
                    if refusal.code == "conflict":
                        raise Conflict from None
                    raise

    def _new_table(
        self, tournament: Tournament, slot: Slot, names: dict[str, tournaments.Named]
    ) -> Header:
        """It has no creator, so nobody can pause it or call it off."""
        header = new_header(self._lobby, tournament.terms)
        header.id, header.seed = slot.table, slot.seed(tournament)
        by_id = {entry.id: entry for entry in tournament.entries}
        for seats, entry in zip(tournament.sides, slot.entries(tournament), strict=True):
            # A side is first in every other round, and its partners take turns to lead it.
            for place, member in enumerate(by_id[entry].members, slot.round // 2):
                if member.bot:
                    occupant = seating.server_bot(member.bot, member.name)
                else:
                    named = names[member.player]
                    occupant = Occupant(Person(member.player, named.name, bot=bool(named.bot)))
                header.seats[seats[place % len(seats)]] = occupant
        return header

    # Those who are not there

    async def _watch(self, state: State, live: list[str]) -> bool:
        """Look at each table that has no score. True if some side has newly forfeited."""
        tournament, now = state.tournament, self._time.now()
        active, changed = set(tournament.active()), False
        old = self._watches.get(tournament.id, {})
        watches = self._watches[tournament.id] = {}
        for table_id in live:
            played, slot = state.played[table_id], Slot.of(table_id)
            assert slot is not None and played.started is not None
            watches[table_id] = old.get(table_id) or self._attendance.new_watch(
                tournament.terms, played.started
            )
            left = {n for n, entry in enumerate(slot.entries(tournament)) if entry not in active}
            changed |= await self._forfeit(state, table_id, left)
        watched_at = self._watched_at.get(tournament.id, -math.inf)
        if changed or now < watched_at + watch_interval_s(tournament.terms.no_show_s):
            return changed
        self._watched_at[tournament.id] = now
        for first in range(0, len(live), _TABLES_AT_ONCE):
            changed |= await self._look_at(state, live[first : first + _TABLES_AT_ONCE], watches)
        return changed

    async def _look_at(self, state: State, table_ids: list[str], watches: dict[str, Watch]) -> bool:
        tournament, changed, attended = state.tournament, False, {}
        for table_id in table_ids:
            if (header := await tables.header(self._store, table_id)) is None:
                # One that is closed before it could start is deleted, and no event tells of that.
                score = results.unplayed(len(tournament.sides), state.played[table_id].absent)
                await self._store.transact(
                    *tournaments.set_score(tournament.id, table_id, as_text(score))
                )
                changed = True
            elif header.people():
                attended[table_id] = header
        for seen in await self._runtime.describe(attended.values(), None):
            watch, header = watches[seen.id], attended[seen.id]
            seats = await self._attendance.absent(tournament.terms, watch, header, seen)
            if sides := {n for n, side in enumerate(tournament.sides) if seats.intersection(side)}:
                changed |= await self._forfeit(state, seen.id, sides)
        return changed

    async def _forfeit(self, state: State, table_id: str, sides: Collection[int]) -> bool:
        """First it is stored who forfeits. A later step then resigns for them, until that works."""
        tournament, known = state.tournament, state.played[table_id].absent
        if (absent := sorted({*known, *sides})) != known:
            change = tournaments.set_absent(
                tournament.id, table_id, as_text(known), as_text(absent)
            )
            await self._store.transact(*change)
            return True
        if absent and (table := await tables.header(self._store, table_id)) is not None:
            is_playable = table.status == "playing" and not table.progress.set_aside
            resigning = (table.seats[tournament.sides[side][0]] for side in absent)
            commands = [Do(occupant.person, "resign") for occupant in resigning if occupant]
            is_deserted = len(absent) == len(tournament.sides)
            for command in commands if is_playable and not is_deserted else [Close(SERVER)]:
                await self._runtime.try_command(table_id, command)
        return False
