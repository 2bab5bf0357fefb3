"""Quick match. Players ask again and again; each ask may make a table, and silence is leaving."""

import secrets

import msgspec

from tavola.catalog.box import Box
from tavola.community.lobby import Lobby
from tavola.community.settings import QuickMatchSettings
from tavola.protocol import Clock, QueueRequest, QueueStatus
from tavola.rules import Refusal
from tavola.rules.match import read_options
from tavola.store import queue, ratings, tables
from tavola.store.queue import Ticket
from tavola.table import seating
from tavola.table.records import Header, Occupant, Person, Setup

_NEAREST = 100


class Matchmaker:
    def __init__(self, lobby: Lobby, settings: QuickMatchSettings) -> None:
        self._lobby = lobby
        self._runtime = lobby.runtime
        self._store = lobby.runtime.store
        self._settings = settings

    async def ask(self, player: Person, request: QueueRequest) -> QueueStatus:
        box = self._lobby.box(request.game)
        read_options(box.rules, request.players, None)
        if player.bot:
            raise Refusal(
                "Quick match is for people; a bot joins a table by its link.", "forbidden"
            )
        now, settings = self._runtime.time.now(), self._settings
        ticket = await self._ticket(player, request, now)
        waited_s, waiting, table_id = round(now - ticket.since, 3), 1, ticket.table_id
        if table_id is None:
            others = await queue.others(self._store, ticket, now - settings.gone_s, _NEAREST)
            waiting += len(others)
            group = self._group([(ticket, player), *others], now)
            if len(group) == ticket.size or request.bots:
                # Nobody is made to play with bots because somebody else agreed to.
                table_id = await self._seat(box, group if len(group) == ticket.size else group[:1])
        if table_id is not None:
            await queue.remove(self._store, player.id)
        return QueueStatus(table_id, waited_s, waiting, waited_s >= settings.offer_bots_s)

    async def leave(self, player: Person) -> None:
        await queue.remove(self._store, player.id)

    async def _ticket(self, player: Person, request: QueueRequest, now: float) -> Ticket:
        gone_s = self._settings.gone_s
        ticket = await queue.ticket_of(self._store, player.id)
        if ticket is not None and ticket.table_id is not None:
            header = await tables.header(self._store, ticket.table_id)
            if (
                header is not None
                and header.status != "finished"
                and header.setup.game == request.game
            ):
                return ticket
            await queue.remove(self._store, player.id)
            ticket = None
        wish = request.game, request.players
        if ticket is None or (ticket.game, ticket.size) != wish or ticket.asked <= now - gone_s:
            await self._lobby.require_room_for(player)
            skill = await ratings.skill(self._store, request.game, player.id)
            ticket = Ticket(player.id, *wish, skill.rating, now, now)
        elif now - ticket.asked < gone_s / 4:
            return ticket
        await queue.keep(self._store, ticket := ticket._replace(asked=now))
        return ticket

    def _group(
        self, nearest: list[tuple[Ticket, Person]], now: float
    ) -> list[tuple[Ticket, Person]]:
        """The first, and the closest others whom all in the group suit."""
        settings = self._settings

        def suit(one: Ticket, other: Ticket) -> bool:
            reach = settings.rating_gap + settings.gap_per_s * (now - min(one.since, other.since))
            return abs(one.rating - other.rating) <= reach

        group = nearest[:1]
        for ticket, person in nearest[1:]:
            if len(group) < ticket.size and all(suit(ticket, member) for member, _ in group):
                group.append((ticket, person))
        return group

    async def _seat(self, box: Box, group: list[tuple[Ticket, Person]]) -> str | None:
        """The table's id, or None if someone in the group has just been taken."""
        rules, size, move_s = box.rules, group[0][0].size, self._settings.move_s
        rated = len(group) == size > 1
        options = msgspec.to_builtins(read_options(rules, size, None))
        clock = Clock(move_s=move_s) if rated and move_s and not rules.realtime else None
        header = Header(
            created=self._runtime.time.moment().unix_time,
            creator=group[0][1].id,
            setup=Setup(
                rules.name, rules.version, options, rated=rated, clock=clock, quick_match=True
            ),
            seats=[Occupant(person) for _, person in group],
        )
        bot, kind = next(iter(box.all_bots().items()))
        policy = self._runtime.policy_for(header, self._runtime.settings.tables)
        while len(header.seats) < size:
            header.seats.append(seating.named(policy, seating.house_bot(bot, kind.title)))
        secrets.SystemRandom().shuffle(header.seats)
        claims = [queue.give_table(ticket, header.id) for ticket in sorted(t for t, _ in group)]
        try:
            await self._runtime.create(header, *claims)
        except Refusal as refusal:
            if refusal.code != "conflict":
                raise
            return None
        return header.id
