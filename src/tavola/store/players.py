"""Players, their tokens and their accounts. Only hashes of tokens and passwords are stored."""

import hashlib
import secrets

from tavola.store.base import Statement, Store
from tavola.table.records import Person, new_id


def token_hash(token: str) -> str:
    # A token has 256 random bits, so it needs neither salt nor a slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _new_token(player_id: str) -> tuple[str, Statement]:
    token = secrets.token_urlsafe(32)
    return token, Statement("INSERT INTO tokens VALUES ($1, $2)", (token_hash(token), player_id))


async def create(store: Store, name: str, bot: bool, unix_time: float) -> tuple[Person, str]:
    person = Person(new_id(), name, bot=bot)
    token, keep_token = _new_token(person.id)
    sql = "INSERT INTO players (id, name, bot, seen) VALUES ($1, $2, $3, $4)"
    await store.transact(Statement(sql, (person.id, name, int(bot), unix_time)), keep_token)
    return person, token


async def add_token(store: Store, player_id: str, password_hash: str | None = None) -> str:
    """A `Conflict` if the password that was checked has been changed meanwhile."""
    token, keep_token = _new_token(player_id)
    sql = "UPDATE players SET password = $2 WHERE id = $1 AND password = $2"
    unchanged = [Statement(sql, (player_id, password_hash), changes=1)] if password_hash else []
    await store.transact(*unchanged, keep_token)
    return token


async def with_token(store: Store, token: str) -> tuple[Person, float] | None:
    """The token's holder, and when that player was last marked as seen."""
    sql = "SELECT id, name, bot, seen FROM tokens JOIN players ON id = player WHERE hash = $1"
    for player_id, name, bot, seen in await store.fetch(sql, token_hash(token)):
        return Person(player_id, name, bot=bool(bot)), seen
    return None


async def revoke(store: Store, token: str) -> str:
    """Gives the token's hash."""
    await store.transact(Statement("DELETE FROM tokens WHERE hash = $1", (token_hash(token),)))
    return token_hash(token)


async def mark_seen(store: Store, player_id: str, unix_time: float) -> None:
    sql = "UPDATE players SET seen = $2 WHERE id = $1"
    await store.transact(Statement(sql, (player_id, unix_time)))


async def rename(store: Store, player_id: str, name: str, login: str) -> None:
    sql = """UPDATE players SET name = $2, login = CASE WHEN login IS NOT NULL THEN $3 END
        WHERE id = $1"""
    await store.transact(Statement(sql, (player_id, name, login)))


async def add_account(store: Store, player_id: str, login: str, password_hash: str) -> None:
    sql = "UPDATE players SET login = $2, password = $3 WHERE id = $1 AND login IS NULL"
    await store.transact(Statement(sql, (player_id, login, password_hash), changes=1))


async def change_password(store: Store, player_id: str, password_hash: str, kept: str) -> list[str]:
    """Revokes all the player's tokens but one, and gives their hashes."""
    others, arguments = "tokens WHERE player = $1 AND hash <> $2", (player_id, token_hash(kept))
    revoked = await store.fetch(f"SELECT hash FROM {others}", *arguments)
    await store.transact(
        Statement("UPDATE players SET password = $2 WHERE id = $1", (player_id, password_hash)),
        Statement(f"DELETE FROM {others}", arguments),
    )
    return [hashed for (hashed,) in revoked]


async def account(store: Store, login: str) -> tuple[Person, str] | None:
    """The account's player and its password's hash."""
    sql = "SELECT id, name, bot, password FROM players WHERE login = $1"
    for player_id, name, bot, password in await store.fetch(sql, login):
        return Person(player_id, name, bot=bool(bot)), password
    return None


async def password_of(store: Store, player_id: str) -> str | None:
    found = await store.fetch("SELECT password FROM players WHERE id = $1", player_id)
    return found[0][0] if found else None


async def expire_guests(store: Store, seen_before: float, most: int) -> int:
    """Delete guests who are long gone and have no table and no rating. Gives how many."""
    unused = """login IS NULL AND seen < $1
        AND NOT EXISTS (SELECT 1 FROM members WHERE player = players.id)
        AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = players.id)"""
    found = await store.fetch(f"SELECT id FROM players WHERE {unused} LIMIT $2", seen_before, most)
    orphans = "player = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = $1)"
    statements = []
    for (guest,) in found:
        statements += [
            Statement(f"DELETE FROM players WHERE id = $2 AND {unused}", (seen_before, guest)),
            Statement(f"DELETE FROM tokens WHERE {orphans}", (guest,)),
        ]
    await store.transact(*statements)
    return len(found)
