"""Quick match. Players keep their place by asking again and again; silence is leaving.

Those who ask at about the same time are paired in one round, which reads the queue once.
"""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from tavola.community.lobby import Lobby
from tavola.community.settings import QuickMatchSettings
from tavola.protocol import Clock, NewTable, QueueRequest, QueueStatus
from tavola.rules import Refusal
from tavola.rules.match import read_options
from tavola.store import queue, ratings, tables
from tavola.store.queue import Ticket
from tavola.table import seating
from tavola.table.commands import Do
from tavola.table.records import Occupant, Person

_MOST_PER_ROUND = 100  # Live tables' commits get their turn between rounds.


class _Outcome(NamedTuple):
    waiting: int
    tables: dict[str, str | BaseException | None]  # by player


class _Round(NamedTuple):
    askers: dict[str, Ticket]
    outcome: asyncio.Task[_Outcome]


class Matchmaker:
    def __init__(self, lobby: Lobby, settings: QuickMatchSettings) -> None:
        self._lobby = lobby
        self._runtime = lobby.runtime
        self._store = lobby.runtime.store
        self._settings = settings
        # Both are by game and size.
        self._next_rounds: dict[tuple[str, int], _Round] = {}
        self._pairing: dict[tuple[str, int], asyncio.Lock] = defaultdict(asyncio.Lock)

    async def ask(self, player: Person, request: QueueRequest) -> QueueStatus:
        box = self._lobby.box(request.game)
        read_options(box.rules, request.players, dict(box.usual_options))
        if player.bot:
            raise Refusal(
                "Quick match is for people; a bot joins a table by its link.", "forbidden"
            )
        now = self._runtime.time.now()
        ticket = await self._ticket(player, request, now)
        if table_id := ticket.table_id:
            await queue.mark_told(self._store, ticket)
            waiting = 1
        else:
            table_id, waiting = await self._join_round(ticket)
        if table_id is None and request.bots:
            # Nobody is made to play with bots because somebody else agreed to.
            table_id = await self._seat({ticket: player}, {player.id})
        waited_s = round(now - ticket.since, 3)
        return QueueStatus(table_id, waited_s, waiting, waited_s >= self._settings.offer_bots_s)

    async def leave(self, player: Person) -> None:
        """A table that the player was paired for, and has not come to, is called off."""
        await queue.remove(self._store, player.id, None)
        ticket = await queue.ticket_of(self._store, player.id)
        if ticket is not None and ticket.table_id is not None:
            await self._runtime.try_command(ticket.table_id, Do(player, "decline"))
            await queue.remove(self._store, player.id, ticket.table_id)

    async def _ticket(self, player: Person, request: QueueRequest, now: float) -> Ticket:
        """The stored ticket, if it still holds; or else a new one."""
        old = await queue.ticket_of(self._store, player.id)
        wish, waited_s = (request.game, request.players), 0.0
        if old is not None and old.table_id is not None:
            table = await tables.header(self._store, old.table_id)
            if table is not None and old.game == request.game:
                if table.outcome is None and not old.told:
                    return old
                no_shows = table.outcome.no_shows if table.outcome else []
                if no_shows and table.seat_of(player) not in no_shows:
                    waited_s = old.asked - old.since
            await queue.remove(self._store, player.id, old.table_id)
        elif old and (old.game, old.size) == wish and old.asked > now - self._settings.gone_s:
            return old
        await self._lobby.check_table_limit(player)
        skill = await ratings.skill(self._store, request.game, player.id)
        return Ticket(player.id, *wish, skill.rating, now - waited_s, now)

    async def _join_round(self, ticket: Ticket) -> tuple[str | None, int]:
        """Gives the table, if the round made one for this ticket, and how many were waiting."""
        wish = ticket.game, ticket.size
        joined = self._next_rounds.get(wish)
        if joined is None or len(joined.askers) >= _MOST_PER_ROUND:
            askers: dict[str, Ticket] = {}
            joined = _Round(askers, self._runtime.spawn(self._run_round(wish, askers)))
            self._next_rounds[wish] = joined
        joined.askers[ticket.player] = ticket
        outcome = await asyncio.shield(joined.outcome)
        if isinstance(table_id := outcome.tables.get(ticket.player), BaseException):
            raise table_id
        return table_id, max(outcome.waiting, 1)

    async def _run_round(self, wish: tuple[str, int], askers: dict[str, Ticket]) -> _Outcome:
        async with self._pairing[wish]:
            if (next_round := self._next_rounds.get(wish)) and next_round.askers is askers:
                del self._next_rounds[wish]
            now = self._runtime.time.now()
            await queue.keep(self._store, (each._replace(asked=now) for each in askers.values()))
            people = await queue.waiting(self._store, *wish, now - self._settings.gone_s)
            # The askers first meet each other, so that nodes seldom reach for the same player.
            groups = self._groups((each for each in people if each.player in askers), askers, now)
            groups += self._groups(people.keys() - {t for g in groups for t in g}, askers, now)
            made = await asyncio.gather(
                *(self._seat({each: people[each] for each in group}, askers) for group in groups),
                return_exceptions=True,
            )
        seated = zip(groups, made, strict=True)
        return _Outcome(len(people), {t.player: table for group, table in seated for t in group})

    def _groups(
        self, tickets: Iterable[Ticket], askers: Collection[str], now: float
    ) -> list[list[Ticket]]:
        """Full tables of neighbours in rating, the closest first. Each has one of the askers."""
        settings = self._settings

        def suit(one: Ticket, other: Ticket) -> bool:
            reach = settings.rating_gap + settings.gap_per_s * (now - min(one.since, other.since))
            return abs(one.rating - other.rating) <= reach

        ranked = sorted(tickets, key=lambda ticket: (ticket.rating, ticket.since, ticket.player))
        runs = (ranked[at : at + first.size] for at, first in enumerate(ranked))
        groups: list[list[Ticket]] = []
        taken: set[Ticket] = set()
        for run in sorted(runs, key=lambda run: run[-1].rating - run[0].rating):
            if (
                len(run) == run[0].size
                and taken.isdisjoint(run)
                and any(ticket.player in askers for ticket in run)
                and all(suit(*two) for two in combinations(run, 2))
            ):
                groups.append(run)
                taken.update(run)
        return groups

    async def _seat(self, group: dict[Ticket, Person], askers: Collection[str]) -> str | None:
        """The table's id, or None if someone in the group has just left or been taken."""
        first = next(iter(group))
        box, size, move_s = self._lobby.box(first.game), first.size, self._settings.move_s
        rated = len(group) == size > 1
        clock = Clock(move_s=move_s) if rated and move_s and not box.rules.realtime else None
        terms = NewTable(first.game, size, options=dict(box.usual_options), public=rated)
        header = self._lobby.new_header(terms, first.player)
        header.setup = replace(header.setup, rated=rated, clock=clock, quick_match=True)
        header.seats = [Occupant(person) for person in group.values()]
        bot, kind = next(iter(box.all_bots().items()))
        policy = self._runtime.policy_for(header, self._runtime.settings.tables)
        while len(header.seats) < size:
            header.seats.append(seating.named(policy, seating.server_bot(bot, kind.title)))
        secrets.SystemRandom().shuffle(header.seats)
        claims = [
            queue.give_table(each, header.id, each.player in askers) for each in sorted(group)
        ]
        try:
            await self._runtime.create(header, *claims)
        except Refusal as refusal:
            if refusal.code != "conflict":
                raise
            return None
        return header.id
