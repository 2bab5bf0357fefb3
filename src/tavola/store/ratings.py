"""Ratings by game and player."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from tavola.protocol import Rating, Standing
from tavola.store.base import Statement, Store
from tavola.store.players import SHOWN_NAME

OPPONENTS_KEPT = 10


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


async def best(store: Store, game: str, least_opponents: int, most: int) -> list[Standing]:
    sql = f"""SELECT id, {SHOWN_NAME}, rating, games FROM ratings JOIN players ON id = player
        WHERE game = $1 AND opponent_count >= $2 ORDER BY rating DESC LIMIT $3"""
    return [Standing(*row) for row in await store.fetch(sql, game, least_opponents, most)]


def save(game: str, player: str, new: Skill) -> Statement:
    """Its transaction fails if another game's result has got in first."""
    sql = """INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
        ON CONFLICT (player, game) DO UPDATE SET
            mu = $3, sigma = $4, games = $5, rating = $6, opponents = $7, opponent_count = $8
        WHERE ratings.games = $5 - 1"""
    row = new.mu, new.sigma, new.games, new.rating, " ".join(new.opponents), len(new.opponents)
    return Statement(sql, (player, game, *row), changes=1)


async def without_opponents(store: Store, most: int) -> list[tuple[str, str]]:
    """The game and the player of ratings stored in format 1."""
    sql = "SELECT game, player FROM ratings WHERE opponents IS NULL ORDER BY player, game LIMIT $1"
    return [(game, player) for game, player in await store.fetch(sql, most)]


def add_opponents(game: str, player: str, opponents: tuple[str, ...]) -> Statement:
    sql = """UPDATE ratings SET opponents = $3, opponent_count = $4
        WHERE game = $1 AND player = $2 AND opponents IS NULL"""
    return Statement(sql, (game, player, " ".join(opponents), len(opponents)))
