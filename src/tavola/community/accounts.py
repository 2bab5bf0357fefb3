"""Guests, and the accounts that they may become."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import msgspec
from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tavola.community.settings import PlayerSettings
from tavola.protocol import Credentials, Me, NewPassword
from tavola.rules import Refusal
from tavola.runtime.runtime import Runtime
from tavola.store import Conflict, StoreError, players, ratings
from tavola.table.budget import Budgets
from tavola.table.records import Person
from tavola.table.text import LONGEST_NAME, checked_name

T = TypeVar("T")

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 256
_SEEN_EVERY_S = 86400
_MOST_HASHES_WAITING = 100


class Accounts:
    def __init__(self, runtime: Runtime, settings: PlayerSettings) -> None:
        self._store, self._time = runtime.store, runtime.time
        per_name = settings.logins_per_minute
        per_address = settings.logins_per_address_per_minute
        self._tries_by_name = Budgets(per_name / 60, per_name)
        self._tries_by_address = Budgets(per_address / 60, per_address)
        self._hasher = PasswordHasher()
        self._hashing = ThreadPoolExecutor(1, "passwords")  # Each hash takes 64 MiB.
        self._hashes_waiting = 0
        self.on_revoke = runtime.on_revoke

    def close(self) -> None:
        self._hashing.shutdown(cancel_futures=True)

    async def new_guest(self, name: str, bot: bool) -> Credentials:
        person, token = await players.create(
            self._store, checked_name(name), bot, self._unix_time()
        )
        return Credentials(person.id, person.name, token)

    async def holder_of(self, token: str) -> Person:
        found = await players.with_token(self._store, token)
        if found is None:
            raise Refusal("That token is not valid.", "unauthorized")
        person, seen = found
        if self._unix_time() - seen > _SEEN_EVERY_S:
            with suppress(StoreError):
                await players.mark_seen(self._store, person.id, self._unix_time())
        return person

    async def describe(self, person: Person) -> Me:
        has_account = await players.password_of(self._store, person.id) is not None
        rated = await ratings.of(self._store, person.id)
        return Me(person.id, person.name, has_account, rated, person.bot)

    async def rename(self, person: Person, name: str) -> Person:
        try:
            await players.rename(self._store, person.id, checked_name(name), _login(name))
        except Conflict:
            raise _name_taken() from None
        return msgspec.structs.replace(person, name=name)

    async def set_password(
        self, person: Person, token: str, request: NewPassword, address: str
    ) -> None:
        if not SHORTEST_PASSWORD <= len(request.password) <= LONGEST_PASSWORD:
            lengths = f"{SHORTEST_PASSWORD} to {LONGEST_PASSWORD}"
            raise Refusal(f"A password has {lengths} characters.", "bad_request")
        self._count_try(person.id, address)
        old = await players.password_of(self._store, person.id)
        if old is not None and not await self._matches(old, request.current_password or ""):
            raise Refusal("To change your password, give the current one.", "forbidden")
        hashed = await self._slowly(self._hasher.hash, _normal(request.password))
        if old is not None:
            self._revoked(await players.change_password(self._store, person.id, hashed, token))
            return
        try:
            await players.add_account(self._store, person.id, _login(person.name), hashed)
        except Conflict:
            raise _name_taken() from None

    async def sign_in(self, name: str, password: str, address: str) -> Credentials:
        self._count_try(_login(name), address)
        found = await self._account(name)
        if found is not None and await self._matches(found[1], password):
            person, hashed = found
            with suppress(Conflict):
                token = await players.add_token(self._store, person.id, hashed)
                return Credentials(person.id, person.name, token)
        raise Refusal("No account has that name and password.", "unauthorized")

    async def sign_out(self, token: str) -> None:
        self._revoked([await players.revoke(self._store, token)])

    async def may_log_in(self, name: str, password: str | None, address: str) -> bool:
        """For dialects: a name with no account is free, and an account's needs its password."""
        if (found := await self._account(name)) is None:
            return True
        with suppress(Refusal):
            self._count_try(_login(name), address)
            return password is not None and await self._matches(found[1], password)
        return False

    async def _account(self, name: str) -> tuple[Person, str] | None:
        try:
            checked_name(name.strip())
        except Refusal:
            return None
        return await players.account(self._store, _login(name))

    def _revoked(self, token_hashes: list[str]) -> None:
        for token_hash in token_hashes:
            for listener in self.on_revoke:
                listener(token_hash)

    def _count_try(self, login: str, address: str) -> None:
        now = self._time.now()
        by_name, by_address = self._tries_by_name, self._tries_by_address
        if not (by_address.spend(address, now) and by_name.spend(login[: 4 * LONGEST_NAME], now)):
            raise Refusal("Too many attempts; wait a minute.", "rate_limited")

    async def _matches(self, hashed: str, password: str) -> bool:
        with suppress(VerificationError, UnicodeError):
            return await self._slowly(self._hasher.verify, hashed, _normal(password))
        return False

    async def _slowly(self, job: Callable[..., T], *arguments: str) -> T:
        if self._hashes_waiting >= _MOST_HASHES_WAITING:
            raise Refusal("Many people are signing in. Try again in a moment.", "retry")
        self._hashes_waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._hashing, job, *arguments)
        finally:
            self._hashes_waiting -= 1

    def _unix_time(self) -> float:
        return self._time.moment().unix_time


def _normal(text: str) -> str:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFKC", text)


def _login(name: str) -> str:
    return _normal(name).casefold().strip()


def _name_taken() -> Refusal:
    return Refusal("Another account has that name; choose a different one.", "name_taken")
