"""Filling in what a migration's SQL cannot work out. It is safe to repeat, or to interrupt."""

import logging
from contextlib import suppress

import msgspec

from tavola.community import names
from tavola.store import Statement, Store, chat, history, players, ratings, tables
from tavola.store.ratings import OPPONENTS_KEPT, Skill

logger = logging.getLogger("tavola")

_AT_ONCE = 500


async def upgrade(store: Store) -> None:
    while found := await players.without_skeleton(store, _AT_ONCE):
        await players.add_skeletons(store, {id: names.compared(name) for id, name in found})
    while rated := await ratings.without_opponents(store, _AT_ONCE):
        await store.transact(
            *[ratings.add_opponents(*each, await _opponents(store, *each)) for each in rated]
        )
    while table_ids := await chat.tables_without_authors(store, _AT_ONCE):
        found = [each for table_id in table_ids for each in await _authors(store, table_id)]
        await store.transact(*found, *map(chat.set_other_authors_unknown, table_ids))


async def _authors(store: Store, table_id: str) -> list[Statement]:
    """Format 1 has only a line's name and seat, which tell the author if they still sit there."""
    with suppress(msgspec.DecodeError):
        if (table := await tables.header(store, table_id)) is not None:
            people = {(seat, o.person.name): o.person.id for seat, o in table.people()}
            return [
                chat.set_author(table_id, line.number, people[line.seat, line.name])
                for line in await tables.chat(store, table_id)
                if line.seat is not None and (line.seat, line.name) in people
            ]
    return []


async def _opponents(store: Store, game: str, player: str) -> tuple[str, ...]:
    """Those who made a move against this player at a rated table that was not called off."""
    met = Skill()
    try:
        async for table in history.tables_of(store, player):
            seats = {occupant.person.id: seat for seat, occupant in table.people()}
            outcome = table.outcome
            if not (table.setup.game == game and table.setup.rated and outcome and player in seats):
                continue
            if outcome.result.reason == "aborted":
                continue
            unmet = {
                seat: other
                for other, seat in seats.items()
                if outcome.teams[seat] != outcome.teams[seats[player]]
                and other not in met.opponents
            }
            log = history.entries(store, table.id)
            while unmet and (entry := await anext(log, None)):
                if entry.is_players_move and entry.seat in unmet:
                    met = met.having_met([unmet.pop(entry.seat)])
            if len(met.opponents) == OPPONENTS_KEPT:
                break
    except msgspec.DecodeError as error:
        logger.error("a table of player %s is damaged in the database: %s", player, error)
    return met.opponents
