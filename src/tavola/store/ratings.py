"""Ratings by game and player."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from tavola.protocol import Rating, Standing
from tavola.store.base import Statement, Store
from tavola.store.players import SHOWN_NAME

OPPONENTS_KEPT = 10
_LEAST_SIGMA = 0.1


class Skill(NamedTuple):
    """An OpenSkill estimate. The defaults are that library's own."""

    mu: float = 25.0
    sigma: float = 25.0 / 3.0
    games: int = 0
    opponents: tuple[str, ...] = ()  # the first few different ones

    @property
    def rating(self) -> float:
        """What the player is very likely worth at least, on a scale that starts at 1000."""
        return 1000 + 40 * (self.mu - 3 * self.sigma)

    def having_met(self, players: Iterable[str]) -> Self:
        different = tuple(dict.fromkeys([*self.opponents, *players]))
        return self._replace(opponents=different[:OPPONENTS_KEPT])


async def skill(store: Store, game: str, player: str) -> Skill:
    sql = "SELECT mu, sigma, games, opponents FROM ratings WHERE game = $1 AND player = $2"
    for mu, sigma, games, opponents in await store.fetch(sql, game, player):
        return Skill(mu, sigma, games, tuple((opponents or "").split()))
    return Skill()


async def of(store: Store, player: str, least_opponents: int) -> list[Rating]:
    sql = "SELECT game, rating, games, opponent_count FROM ratings WHERE player = $1 ORDER BY game"
    return [
        Rating(game, rating, games, max(least_opponents - met, 0))
        for game, rating, games, met in await store.fetch(sql, player)
    ]


async def best(
    store: Store, game: str, least_opponents: int, most: int, unix_time: float = 0
) -> list[Standing]:
    sql = f"""SELECT id, {SHOWN_NAME}, rating, games FROM ratings JOIN players ON id = player
        WHERE game = $1 AND opponent_count >= $2 AND banned_until <= $4
        ORDER BY rating DESC LIMIT $3"""
    return await store.select(Standing, sql, game, least_opponents, most, unix_time)


def save(game: str, player: str, new: Skill, games_added: int = 1) -> Statement:
    """Its transaction fails if another game's result has got in first."""
    sql = """INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
        ON CONFLICT (player, game) DO UPDATE SET
            mu = $3, sigma = $4, games = $5, rating = $6, opponents = $7, opponent_count = $8
        WHERE ratings.games = $9"""
    row = new.mu, new.sigma, new.games, new.rating, " ".join(new.opponents), len(new.opponents)
    return Statement(sql, (player, game, *row, new.games - games_added), changes=1)


def keep_change(table_id: str, game: str, player: str, old: Skill, new: Skill) -> Statement:
    sql = "INSERT INTO rating_changes VALUES ($1, $2, $3, $4, $5, $6, 0)"
    met = " ".join(new.opponents[len(old.opponents) :])
    return Statement(sql, (table_id, player, game, new.mu - old.mu, new.sigma - old.sigma, met))


async def are_void(store: Store, table_id: str) -> bool | None:
    """None if the table changed no rating."""
    sql = "SELECT is_void FROM rating_changes WHERE table_id = $1"
    return await store.select_one(bool, sql, table_id)


async def set_void(store: Store, table_id: str, is_void: bool) -> list[Statement]:
    """Takes a table's changes off the ratings as they are now, or puts them back."""
    sql = """SELECT player, game, mu, sigma, opponents FROM rating_changes
        WHERE table_id = $1 AND is_void <> $2 ORDER BY player"""
    mark = """UPDATE rating_changes SET is_void = $3
        WHERE table_id = $1 AND player = $2 AND is_void <> $3"""
    sign, statements = -1 if is_void else 1, []
    for player, game, mu, sigma, met in await store.fetch(sql, table_id, int(is_void)):
        old = await skill(store, game, player)
        others = tuple(each for each in old.opponents if each not in met.split())
        sigma = max(old.sigma + sign * sigma, _LEAST_SIGMA)
        new = Skill(old.mu + sign * mu, sigma, old.games + sign, others)
        statements += [
            Statement(mark, (table_id, player, int(is_void)), changes=1),
            save(game, player, new if is_void else new.having_met(met.split()), sign),
            Statement("DELETE FROM ratings WHERE player = $1 AND games = 0", (player,)),
        ]
    return statements


def erase(player: str) -> list[Statement]:
    own = "ratings", "rating_changes"
    return [Statement(f"DELETE FROM {name} WHERE player = $1", (player,)) for name in own]


async def without_opponents(store: Store, most: int) -> list[tuple[str, str]]:
    """The game and the player of ratings stored in format 1."""
    sql = "SELECT game, player FROM ratings WHERE opponents IS NULL ORDER BY player, game LIMIT $1"
    return [(game, player) for game, player in await store.fetch(sql, most)]


def add_opponents(game: str, player: str, opponents: tuple[str, ...]) -> Statement:
    sql = """UPDATE ratings SET opponents = $3, opponent_count = $4
        WHERE game = $1 AND player = $2 AND opponents IS NULL"""
    return Statement(sql, (game, player, " ".join(opponents), len(opponents)))
