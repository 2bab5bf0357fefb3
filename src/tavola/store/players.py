"""Players and their tokens. Only a token's hash is stored."""

import hashlib
import secrets

from tavola.store.base import Statement, Store
from tavola.table.records import Person, new_id


def token_hash(token: str) -> str:
    # A token has 256 random bits, so it needs neither salt nor a slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_token(player_id: str) -> tuple[str, Statement]:
    token = secrets.token_urlsafe(32)
    return token, Statement("INSERT INTO tokens VALUES ($1, $2)", (token_hash(token), player_id))


async def create(store: Store, name: str, bot: bool, unix_time: float) -> tuple[Person, str]:
    person = Person(new_id(), name, bot=bot)
    token, keep_token = new_token(person.id)
    sql = "INSERT INTO players (id, name, bot, seen) VALUES ($1, $2, $3, $4)"
    await store.transact(Statement(sql, (person.id, name, int(bot), unix_time)), keep_token)
    return person, token


async def with_token(store: Store, token: str) -> Person | None:
    sql = "SELECT id, name, bot FROM tokens JOIN players ON id = player WHERE hash = $1"
    found = await store.fetch(sql, token_hash(token))
    return Person(found[0][0], found[0][1], bot=bool(found[0][2])) if found else None
