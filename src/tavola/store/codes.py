"""One-use codes that set an account's password. Only their hashes are stored."""

import base64
import re
import secrets
from typing import Literal, TypeAlias

from tavola.store.base import Statement, Store
from tavola.store.players import token_hash

Kind: TypeAlias = Literal["recovery", "link"]


def _hash(code: str) -> str:
    """People copy a code by hand, so case and gaps do not count, and 0, 1 and 8 are letters."""
    return token_hash(re.sub(r"[\s-]", "", code).upper().translate(str.maketrans("018", "OIB")))


def new(player: str, kind: Kind, expires: float) -> tuple[str, Statement]:
    """It has 120 random bits, and replaces the player's earlier one of that kind."""
    code = "-".join(re.findall("....", base64.b32encode(secrets.token_bytes(15)).decode()))
    sql = """INSERT INTO codes VALUES ($1, $2, $3, $4)
        ON CONFLICT (player, kind) DO UPDATE SET hash = $3, expires = $4"""
    return code, Statement(sql, (player, kind, _hash(code), expires))


async def owner(store: Store, code: str, unix_time: float) -> str | None:
    sql = "SELECT player FROM codes WHERE hash = $1 AND expires > $2"
    return await store.select_one(str, sql, _hash(code), unix_time)


def use(code: str) -> Statement:
    return Statement("DELETE FROM codes WHERE hash = $1", (_hash(code),), changes=1)


def cancel(player: str, kind: Kind) -> Statement:
    return Statement("DELETE FROM codes WHERE player = $1 AND kind = $2", (player, kind))
