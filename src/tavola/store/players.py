"""Players, their tokens and their accounts. Only hashes of tokens and passwords are stored."""

import hashlib
import re
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tavola.store import push
from tavola.store.base import Cursor, Statement, Store
from tavola.table.records import Person, new_id

FOR_EVER = 253402300799.0  # the end of the year 9999
DELETED_NAME = "Deleted player"

IS_GUEST = "(login IS NULL AND site_id IS NULL)"
# A guest may have had a name before an account took it.
SHOWN_NAME = f"""CASE WHEN {IS_GUEST} AND EXISTS (
    SELECT 1 FROM names WHERE names.skeleton = players.skeleton
) THEN substr(name, 1, 32) || ' (guest)' ELSE name END"""

_PLAYERS = f"""SELECT id, name, {SHOWN_NAME}, login, password, bot, seen, site_id,
    muted_until, banned_until, name_locked, deleted FROM players"""
_TOKENS_KEPT = 100  # for one player. A site may sign its user in on each visit.


class Name(NamedTuple):
    """`login` is the text with its case folded. Names that look alike share a skeleton."""

    text: str
    login: str
    skeletons: tuple[str, str]


class Player(NamedTuple):
    """A guest has no login, password or site id. Times are Unix times."""

    id: str
    name: str
    shown: str
    login: str | None
    password: str | None
    bot: int
    seen: float
    site_id: str | None
    muted_until: float
    banned_until: float
    name_locked: int
    deleted: int

    @property
    def person(self) -> Person:
        return Person(self.id, self.shown, bot=bool(self.bot))


def token_hash(token: str) -> str:
    # A token has 256 random bits, so it needs neither salt nor a slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_token(player_id: str, unix_time: float) -> tuple[str, Statement]:
    token, sql = secrets.token_urlsafe(32), "INSERT INTO tokens VALUES ($1, $2, $3)"
    return token, Statement(sql, (token_hash(token), player_id, unix_time))


def _replace_password(player: Player, password_hash: str | None) -> Statement:
    """Fails the transaction if the password has been set or changed since `player` was read."""
    sql = """UPDATE players SET password = $3
        WHERE id = $1 AND coalesce(password, '') = $2 AND deleted = 0"""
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


def _reserve_if_free(player_id: str, name: Name) -> list[Statement]:
    """A site's users may share a name. The first keeps guests from passing for them."""
    take = "INSERT INTO names VALUES ($1, $2, 1) ON CONFLICT DO NOTHING"
    return [
        Statement("DELETE FROM names WHERE player = $1", (player_id,)),
        *(Statement(take, (each, player_id)) for each in sorted(set(name.skeletons))),
    ]


async def create(store: Store, name: Name, bot: bool, unix_time: float) -> tuple[Person, str]:
    person = Person(new_id(), name.text, bot=bot)
    token, keep_token = new_token(person.id, unix_time)
    sql = "INSERT INTO players (id, name, skeleton, bot, seen) VALUES ($1, $2, $3, $4, $5)"
    row = person.id, name.text, name.skeletons[0], int(bot), unix_time
    await store.transact(Statement(sql, row), keep_token)
    return person, token


async def with_id(store: Store, player_id: str) -> Player | None:
    return await store.select_one(Player, f"{_PLAYERS} WHERE id = $1", player_id)


async def with_site_id(store: Store, site_id: str) -> Player | None:
    return await store.select_one(Player, f"{_PLAYERS} WHERE site_id = $1", site_id)


async def search(store: Store, text: str, after: Cursor, most: int) -> list[Player]:
    """Those who have this id or site id, or a name that holds it. The last seen come first."""
    pattern = "%" + re.sub(r"[!%_]", r"!\g<0>", text) + "%"
    sql = f"""{_PLAYERS} WHERE deleted = 0 AND (seen, id) < ($3, $4) AND (
        id = $1 OR site_id = $1 OR login = lower($1) OR lower(name) LIKE lower($2) ESCAPE '!'
    ) ORDER BY seen DESC, id DESC LIMIT $5"""
    return await store.select(Player, sql, text, pattern, *after, most)


async def create_for_site(
    store: Store, site_id: str, name: Name, bot: bool, unix_time: float
) -> None:
    """A `Conflict` if there is such a player already."""
    sql = """INSERT INTO players (id, name, skeleton, bot, seen, site_id)
        VALUES ($1, $2, $3, $4, $5, $6)"""
    row = (player_id := new_id()), name.text, name.skeletons[0], int(bot), unix_time, site_id
    await store.transact(Statement(sql, row), *_reserve_if_free(player_id, name))


async def accounts(store: Store, name: Name) -> list[Player]:
    """Those that have this name or one that looks like it, an exact sign-in name first."""
    sql = f"""{_PLAYERS} WHERE id IN (
        SELECT id FROM players WHERE login = $1
        UNION SELECT player FROM names WHERE skeleton IN ($2, $3)
    ) ORDER BY coalesce(login, '') = $1 DESC"""
    return await store.select(Player, sql, name.login, *name.skeletons)


async def add_token(store: Store, account: Player, unix_time: float) -> str:
    """A `Conflict` if the password that was checked has been changed meanwhile."""
    token, keep_token = new_token(account.id, unix_time)
    oldest = f"""DELETE FROM tokens WHERE player = $1 AND hash NOT IN (
        SELECT hash FROM tokens WHERE player = $1 ORDER BY made DESC LIMIT {_TOKENS_KEPT - 1}
    )"""
    unchanged = _replace_password(account, account.password)
    await store.transact(unchanged, Statement(oldest, (account.id,)), keep_token)
    return token


async def with_token_hash(store: Store, hashed: str) -> Player | None:
    sql = f"{_PLAYERS} JOIN tokens ON id = player WHERE hash = $1"
    return await store.select_one(Player, sql, hashed)


async def token_hashes(store: Store, player_id: str) -> list[str]:
    return await store.select(str, "SELECT hash FROM tokens WHERE player = $1", player_id)


async def revoke(store: Store, token: str) -> str:
    """Gives the token's hash."""
    hashed = token_hash(token)
    delete_token = Statement("DELETE FROM tokens WHERE hash = $1", (hashed,))
    await store.transact(delete_token, push.delete_of_token(hashed))
    return hashed


async def mark_seen(store: Store, player_id: str, unix_time: float) -> None:
    await store.execute("UPDATE players SET seen = $2 WHERE id = $1", player_id, unix_time)


async def rename(store: Store, player: Player, name: Name, *also: Statement) -> None:
    """A `Conflict` if the player has an account, and another account has the name."""
    reserve = _reserve(player, name, is_nickname=True) if player.password else []
    if player.site_id is not None:
        reserve = _reserve_if_free(player.id, name)
    unchanged = _replace_password(player, player.password)
    await store.transact(unchanged, *reserve, _show_name(player, name), *also)


def lock_name(player_id: str, is_locked: bool) -> Statement:
    sql = "UPDATE players SET name_locked = $2 WHERE id = $1"
    return Statement(sql, (player_id, int(is_locked)))


def mute(player_id: str, until: float) -> list[Statement]:
    return [Statement("UPDATE players SET muted_until = $2 WHERE id = $1", (player_id, until))]


def ban(player_id: str, until: float) -> list[Statement]:
    """The tokens stay, since a guest has no other way back."""
    sql = "UPDATE players SET banned_until = $2 WHERE id = $1"
    return [Statement(sql, (player_id, until)), *(disconnect(player_id) if until else ())]


def disconnect(player_id: str) -> list[Statement]:
    """Each token is deleted and put back, which makes every node of a cluster close its sockets."""
    steps = (
        "INSERT INTO tokens SELECT '-' || hash, player, made FROM tokens WHERE player = $1",
        "DELETE FROM tokens WHERE player = $1 AND hash NOT LIKE '-%'",
        "UPDATE tokens SET hash = substr(hash, 2) WHERE player = $1 AND hash LIKE '-%'",
    )
    return [Statement(sql, (player_id,)) for sql in steps]


def delete(player_id: str) -> list[Statement]:
    """The row stays for the tables that refer to it, with nothing of the person in it."""
    blank = """UPDATE players SET name = $2, skeleton = '', login = NULL, password = NULL,
        site_id = NULL, banned_until = $3, deleted = 1 WHERE id = $1"""
    own = "tokens", "names", "codes", "queue", "subscriptions"
    return [
        Statement(blank, (player_id, DELETED_NAME, FOR_EVER)),
        *(Statement(f"DELETE FROM {name} WHERE player = $1", (player_id,)) for name in own),
    ]


async def being_deleted(store: Store) -> list[str]:
    return await store.select(str, "SELECT id FROM players WHERE deleted = 1")


def finish_deleting(player_id: str) -> Statement:
    return Statement("UPDATE players SET deleted = 2 WHERE id = $1", (player_id,))


async def set_password(
    store: Store,
    player: Player,
    password_hash: str,
    name: Name | None,
    kept_token: str,
    *also: Statement,
) -> list[str]:
    """Sets the sign-in name too, if given. Revokes all other tokens, and gives their hashes."""
    kept = token_hash(kept_token)
    revoked = [each for each in await token_hashes(store, player.id) if each != kept]
    revoke_others = "DELETE FROM tokens WHERE player = $1 AND hash <> $2"
    statements = [
        _replace_password(player, password_hash),
        Statement(revoke_others, (player.id, kept)),
    ]
    if name is not None:
        statements += [
            *_reserve(player, name, is_nickname=False),
            _show_name(player, name),
            Statement("UPDATE players SET login = $2 WHERE id = $1", (player.id, name.login)),
        ]
    await store.transact(*statements, *also)
    return revoked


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
    """Delete guests who are long gone and have no table, tournament or rating. Gives how many."""
    unused = f"""{IS_GUEST} AND seen < $1 AND deleted <> 1
        AND NOT EXISTS (SELECT 1 FROM members WHERE player = players.id)
        AND NOT EXISTS (SELECT 1 FROM tournament_players WHERE player = players.id)
        AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = players.id)"""
    found = await store.fetch(f"SELECT id FROM players WHERE {unused} LIMIT $2", seen_before, most)
    orphans = "player = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = $1)"
    statements = []
    for (guest,) in found:
        statements += [
            Statement(f"DELETE FROM players WHERE id = $2 AND {unused}", (seen_before, guest)),
            Statement(f"DELETE FROM tokens WHERE {orphans}", (guest,)),
            Statement(f"DELETE FROM subscriptions WHERE {orphans}", (guest,)),
        ]
    await store.transact(*statements)
    return len(found)
