"""Players, their tokens and their accounts. Only hashes of tokens and passwords are stored."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tavola.store.base import Statement, Store
from tavola.table.records import Person, new_id

# A guest may have had a name before an account took it.
SHOWN_NAME = """CASE WHEN login IS NULL AND EXISTS (
    SELECT 1 FROM names WHERE names.skeleton = players.skeleton
) THEN substr(name, 1, 32) || ' (guest)' ELSE name END"""

_PLAYERS = f"SELECT id, name, {SHOWN_NAME}, login, password FROM players"


class Name(NamedTuple):
    """`login` is the text with its case folded. Names that look alike share a skeleton."""

    text: str
    login: str
    skeletons: tuple[str, str]


class Player(NamedTuple):
    """A guest has neither a login nor a password."""

    id: str
    name: str
    shown: str
    login: str | None
    password: str | None


def token_hash(token: str) -> str:
    # A token has 256 random bits, so it needs neither salt nor a slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _new_token(player_id: str) -> tuple[str, Statement]:
    token = secrets.token_urlsafe(32)
    return token, Statement("INSERT INTO tokens VALUES ($1, $2)", (token_hash(token), player_id))


def _replace_password(player: Player, password_hash: str | None) -> Statement:
    """Fails the transaction if the password has been set or changed since `player` was read."""
    sql = "UPDATE players SET password = $3 WHERE id = $1 AND coalesce(password, '') = $2"
    return Statement(sql, (player.id, player.password or "", password_hash), changes=1)


def _show_name(player: Player, name: Name) -> Statement:
    sql = "UPDATE players SET name = $2, skeleton = $3 WHERE id = $1"
    return Statement(sql, (player.id, name.text, name.skeletons[0]))


def _reserve(player: Player, name: Name, is_nickname: bool) -> list[Statement]:
    """Frees the name that this one replaces. Fails the transaction if another account has it."""
    keeps_login = is_nickname or name.login == player.login
    free = "DELETE FROM names WHERE player = $1 AND is_nickname >= $2"
    take = """INSERT INTO names VALUES ($1, $2, $3)
        ON CONFLICT (skeleton) DO UPDATE SET player = $2 WHERE names.player = $2"""
    skeletons = [] if name.login == player.login else sorted(set(name.skeletons))
    return [
        Statement(free, (player.id, int(keeps_login))),
        *(Statement(take, (each, player.id, int(is_nickname)), changes=1) for each in skeletons),
    ]


async def create(store: Store, name: Name, bot: bool, unix_time: float) -> tuple[Person, str]:
    person = Person(new_id(), name.text, bot=bot)
    token, keep_token = _new_token(person.id)
    sql = "INSERT INTO players (id, name, skeleton, bot, seen) VALUES ($1, $2, $3, $4, $5)"
    row = person.id, name.text, name.skeletons[0], int(bot), unix_time
    await store.transact(Statement(sql, row), keep_token)
    return person, token


async def with_id(store: Store, player_id: str) -> Player | None:
    found = await store.fetch(f"{_PLAYERS} WHERE id = $1", player_id)
    return Player(*found[0]) if found else None


async def accounts(store: Store, name: Name) -> list[Player]:
    """Those that have this name or one that looks like it, an exact sign-in name first."""
    sql = f"""{_PLAYERS} WHERE id IN (
        SELECT id FROM players WHERE login = $1
        UNION SELECT player FROM names WHERE skeleton IN ($2, $3)
    ) ORDER BY login = $1 DESC"""
    return [Player(*row) for row in await store.fetch(sql, name.login, *name.skeletons)]


async def add_token(store: Store, account: Player) -> str:
    """A `Conflict` if the password that was checked has been changed meanwhile."""
    token, keep_token = _new_token(account.id)
    await store.transact(_replace_password(account, account.password), keep_token)
    return token


async def with_token(store: Store, token: str) -> tuple[Person, float] | None:
    """The token's holder, and when that player was last marked as seen."""
    sql = f"""SELECT id, {SHOWN_NAME}, bot, seen FROM tokens JOIN players ON id = player
        WHERE hash = $1"""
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


async def rename(store: Store, player: Player, name: Name) -> None:
    """A `Conflict` if the player has an account, and another account has the name."""
    reserve = _reserve(player, name, is_nickname=True) if player.password else []
    unchanged = _replace_password(player, player.password)
    await store.transact(unchanged, *reserve, _show_name(player, name))


async def set_password(
    store: Store, player: Player, password_hash: str, name: Name | None, kept_token: str
) -> list[str]:
    """Sets the sign-in name too, if given. Revokes all other tokens, and gives their hashes."""
    others, arguments = (
        "tokens WHERE player = $1 AND hash <> $2",
        (player.id, token_hash(kept_token)),
    )
    revoked = await store.fetch(f"SELECT hash FROM {others}", *arguments)
    statements = [
        _replace_password(player, password_hash),
        Statement(f"DELETE FROM {others}", arguments),
    ]
    if name is not None:
        statements += [
            *_reserve(player, name, is_nickname=False),
            _show_name(player, name),
            Statement("UPDATE players SET login = $2 WHERE id = $1", (player.id, name.login)),
        ]
    await store.transact(*statements)
    return [hashed for (hashed,) in revoked]


async def without_skeleton(store: Store, most: int) -> Sequence[Sequence[Any]]:
    """The ids and names of players stored in format 1."""
    return await store.fetch("SELECT id, name FROM players WHERE skeleton IS NULL LIMIT $1", most)


async def add_skeletons(store: Store, names: Mapping[str, Name]) -> None:
    """Of two accounts that look alike, one reserves the name against newcomers for both."""
    reserve = """INSERT INTO names SELECT $2, id, 0 FROM players
        WHERE id = $1 AND login IS NOT NULL AND skeleton IS NULL ON CONFLICT DO NOTHING"""
    fill = "UPDATE players SET skeleton = $2 WHERE id = $1 AND skeleton IS NULL"
    reserved = sorted((each, id) for id, name in names.items() for each in name.skeletons)
    await store.transact(
        *(Statement(reserve, (id, skeleton)) for skeleton, id in reserved),
        *(Statement(fill, (id, name.skeletons[0])) for id, name in sorted(names.items())),
    )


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
