"""Ratings by game and player."""

from typing import NamedTuple

from tavola.protocol import Rating, Standing
from tavola.store.base import Statement, Store
from tavola.store.players import SHOWN_NAME


class Skill(NamedTuple):
    """An OpenSkill estimate. The defaults are that library's own."""

    mu: float = 25.0
    sigma: float = 25.0 / 3.0
    games: int = 0

    @property
    def rating(self) -> float:
        """What the player is very likely worth at least, on a scale that starts at 1000."""
        return 1000 + 40 * (self.mu - 3 * self.sigma)


async def skill(store: Store, game: str, player: str) -> Skill:
    sql = "SELECT mu, sigma, games FROM ratings WHERE game = $1 AND player = $2"
    found = await store.fetch(sql, game, player)
    return Skill(*found[0]) if found else Skill()


async def of(store: Store, player: str) -> list[Rating]:
    sql = "SELECT game, rating, games FROM ratings WHERE player = $1 ORDER BY game"
    return [Rating(*row) for row in await store.fetch(sql, player)]


async def best(store: Store, game: str, most: int) -> list[Standing]:
    sql = f"""SELECT id, {SHOWN_NAME}, rating, games FROM ratings JOIN players ON id = player
        WHERE game = $1 ORDER BY rating DESC LIMIT $2"""
    return [Standing(*row) for row in await store.fetch(sql, game, most)]


def save(game: str, player: str, new: Skill) -> Statement:
    """Its transaction fails if another game's result has got in first."""
    sql = """INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (player, game) DO UPDATE SET mu = $3, sigma = $4, games = $5, rating = $6
        WHERE ratings.games = $5 - 1"""
    return Statement(sql, (player, game, *new, new.rating), changes=1)
