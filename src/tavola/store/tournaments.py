"""Tournaments, who is in them, and how their tables ended.

Every write begins with the tournament's own row, so that all take their locks in one order.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tavola.protocol import TournamentSummary
from tavola.protocol.moderation import ListedTournament
from tavola.store.base import Cursor, Statement, Store
from tavola.store.players import SHOWN_NAME


class Named(NamedTuple):
    name: str
    bot: int
    banned_until: float  # for ever, if the player is deleted


def add(summary: TournamentSummary, organiser: str, body: str) -> list[Statement]:
    sql = "INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5, $6, $6, 0, 0, 0, $7)"
    row = summary.id, summary.name, summary.game, organiser, summary.status, summary.created, body
    return [Statement(sql, row), *change_players(summary.id, [organiser], [])]


def save(
    tournament: str, version: int, name: str, status: str, body: str, unix_time: float
) -> Statement:
    """A `Conflict` if it has been saved since that version was read."""
    sql = """UPDATE tournaments SET version = version + 1, news = news + 1,
        name = $3, status = $4, body = $5, changed = $6, busy = $7 WHERE id = $1 AND version = $2"""
    row = tournament, version, name, status, body, unix_time, int(status != "waiting")
    return Statement(sql, row, changes=1)


def set_idle(tournament: str, version: int) -> Statement:
    sql = "UPDATE tournaments SET busy = 0 WHERE id = $1 AND version = $2"
    return Statement(sql, (tournament, version), changes=1)


def wake_those_of(organiser: str) -> Statement:
    sql = """UPDATE tournaments SET busy = 1, version = version + 1, news = news + 1
        WHERE organiser = $1 AND status = 'playing'"""
    return Statement(sql, (organiser,))


def change_players(tournament: str, came: Iterable[str], went: Iterable[str]) -> list[Statement]:
    insert = "INSERT INTO tournament_players VALUES ($1, $2)"
    delete = "DELETE FROM tournament_players WHERE tournament = $1 AND player = $2"
    return [
        *(Statement(insert, (tournament, player)) for player in came),
        *(Statement(delete, (tournament, player)) for player in went),
    ]


def add_table(
    tournament: str, version: int, table: str, started: float | None, score: str | None
) -> list[Statement]:
    """A `Conflict` if the table has been added before, or the tournament has changed."""
    unchanged = "UPDATE tournaments SET news = news + 1 WHERE id = $1 AND version = $2"
    insert = "INSERT INTO tournament_tables VALUES ($1, $2, $3, '[]', $4)"
    return [
        Statement(unchanged, (tournament, version), changes=1),
        Statement(insert, (table, tournament, started, score)),
    ]


def set_absent(tournament: str, table: str, before: str, absent: str) -> list[Statement]:
    """A `Conflict` if the table has a score by now, or others have been found absent."""
    sql = "UPDATE tournament_tables SET absent = $3 WHERE id = $1 AND absent = $2 AND score IS NULL"
    return [_news(tournament), Statement(sql, (table, before, absent), changes=1)]


def set_score(tournament: str, table: str, score: str) -> list[Statement]:
    """The first score stays, so hearing of a result twice changes nothing."""
    sql = "UPDATE tournament_tables SET score = $2 WHERE id = $1 AND score IS NULL"
    return [_news(tournament), Statement(sql, (table, score))]


def delete(tournament: str) -> list[Statement]:
    return [
        Statement("DELETE FROM tournaments WHERE id = $1", (tournament,)),
        Statement("DELETE FROM tournament_players WHERE tournament = $1", (tournament,)),
        Statement("DELETE FROM tournament_tables WHERE tournament = $1", (tournament,)),
    ]


def _news(tournament: str) -> Statement:
    return Statement("UPDATE tournaments SET news = news + 1 WHERE id = $1", (tournament,))


async def news(store: Store, tournament: str) -> int | None:
    return await store.select_one(int, "SELECT news FROM tournaments WHERE id = $1", tournament)


async def version(store: Store, tournament: str) -> int | None:
    return await store.select_one(int, "SELECT version FROM tournaments WHERE id = $1", tournament)


async def load(store: Store, tournament: str) -> tuple[int, int, str] | None:
    """Its version, its count of news, and its body."""
    sql = "SELECT version, news, body FROM tournaments WHERE id = $1"
    return next(map(tuple, await store.fetch(sql, tournament)), None)


async def tables(store: Store, tournament: str) -> list[tuple[str, float | None, str, str | None]]:
    sql = "SELECT id, started, absent, score FROM tournament_tables WHERE tournament = $1"
    return [tuple(row) for row in await store.fetch(sql, tournament)]


async def absent_at(store: Store, table: str) -> str | None:
    return await store.select_one(str, "SELECT absent FROM tournament_tables WHERE id = $1", table)


async def live_count(store: Store, tournament: str) -> int:
    sql = "SELECT count(*) FROM tournament_tables WHERE tournament = $1 AND score IS NULL"
    return int((await store.fetch(sql, tournament))[0][0])


async def names(store: Store, tournament: str) -> dict[str, Named]:
    """No tournament keeps a player's name, so one that is changed or erased goes from all."""
    sql = f"""SELECT id, {SHOWN_NAME}, bot, banned_until FROM players
        WHERE id IN (SELECT player FROM tournament_players WHERE tournament = $1)"""
    return {player: Named(*rest) for player, *rest in await store.fetch(sql, tournament)}


async def busy(store: Store) -> dict[str, int]:
    """Each with its count of news."""
    found = await store.fetch("SELECT id, news FROM tournaments WHERE busy = 1")
    return {row[0]: row[1] for row in found}


async def of_player(store: Store, player: str, most: int) -> list[TournamentSummary]:
    """Those that the player organises or has entered: the unfinished first, then the newest."""
    sql = """SELECT id, name, game, status, created, organiser FROM tournaments
        WHERE id IN (SELECT tournament FROM tournament_players WHERE player = $1)
        ORDER BY status = 'finished', created DESC LIMIT $2"""
    return [
        TournamentSummary(id, name, game, status, created, organiser == player)
        for id, name, game, status, created, organiser in await store.fetch(sql, player, most)
    ]


async def newest(
    store: Store, status: str, player: str, after: Cursor, most: int
) -> list[ListedTournament]:
    """An empty status or player stands for any."""
    sql = """SELECT id, name, game, status, created, organiser,
        coalesce((SELECT name FROM players WHERE id = organiser), ''),
        (SELECT count(*) FROM tournament_tables WHERE tournament = tournaments.id AND score IS NULL)
        FROM tournaments WHERE $1 IN ('', status) AND (created, id) < ($3, $4)
        AND ($2 = '' OR id IN (SELECT tournament FROM tournament_players WHERE player = $2))
        ORDER BY created DESC, id DESC LIMIT $5"""
    return await store.select(ListedTournament, sql, status, player, *after, most)


async def unfinished_count(store: Store, organiser: str) -> int:
    sql = """SELECT count(*) FROM tournaments WHERE organiser = $1 AND status <> 'finished'
        AND id IN (SELECT tournament FROM tournament_players WHERE player = $1)"""
    return int((await store.fetch(sql, organiser))[0][0])


async def abandoned(store: Store, changed_before: float) -> list[str]:
    """Those that still wait for their organiser to start the next round."""
    sql = "SELECT id FROM tournaments WHERE status = 'playing' AND changed < $1 AND busy = 0"
    return await store.select(str, sql, changed_before)


async def finished(store: Store, changed_before: float) -> list[str]:
    sql = "SELECT id FROM tournaments WHERE status = 'finished' AND changed < $1 AND busy = 0"
    return await store.select(str, sql, changed_before)


async def without_tables(store: Store, changed_before: float) -> list[str]:
    """Those that never started, and those whose tables have all been cleared away."""
    sql = """SELECT id FROM tournaments WHERE changed < $1 AND status <> 'playing' AND NOT EXISTS (
        SELECT 1 FROM tournament_tables JOIN tables ON tables.id = tournament_tables.id
        WHERE tournament = tournaments.id
    )"""
    return await store.select(str, sql, changed_before)
