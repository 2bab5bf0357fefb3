"""Guests, and the accounts that they may become."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tavola.community import attempts, names
from tavola.community.settings import PlayerSettings
from tavola.protocol import Credentials, Me, NewPassword
from tavola.rules import Refusal
from tavola.runtime.runtime import Runtime
from tavola.store import Conflict, StoreError, players, ratings
from tavola.store.players import Name, Player
from tavola.table.records import Person

T = TypeVar("T")

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 256
_SEEN_EVERY_S = 86400
_MOST_HASHES_WAITING = 100


class Accounts:
    def __init__(self, runtime: Runtime, settings: PlayerSettings) -> None:
        self._runtime, self._store, self._settings = runtime, runtime.store, settings
        self._attempts = attempts.Attempts(settings, runtime.time)
        self._hasher = PasswordHasher()
        self._hashing = ThreadPoolExecutor(1, "passwords")  # Each hash takes 64 MiB.
        self._hashes_waiting = 0
        self.on_revoke = runtime.on_revoke

    def close(self) -> None:
        self._hashing.shutdown(cancel_futures=True)

    async def new_guest(self, typed: str, bot: bool) -> Credentials:
        name = await self._free_name(typed)
        person, token = await players.create(self._store, name, bot, self._unix_time())
        return Credentials(person.id, person.name, token)

    async def holder_of(self, token: str) -> Person:
        found = await players.with_token(self._store, token)
        if found is None:
            raise _not_valid()
        person, seen = found
        if self._unix_time() - seen > _SEEN_EVERY_S:
            with suppress(StoreError):
                await players.mark_seen(self._store, person.id, self._unix_time())
        return person

    async def describe(self, person: Person) -> Me:
        player = await self._player(person)
        rated = await ratings.of(self._store, person.id, self._settings.leaderboard_opponents)
        return Me(person.id, player.shown, bool(player.password), rated, person.bot, player.login)

    async def rename(self, person: Person, typed: str) -> None:
        """Changes the name that is shown. An account's sign-in name stays."""
        player = await self._player(person)
        try:
            await players.rename(self._store, player, await self._free_name(typed, player))
        except Conflict:
            raise _name_taken() from None

    async def set_password(
        self, person: Person, token: str, request: NewPassword, address: str
    ) -> None:
        """Sets the password, and the sign-in name if there is a new one: both or neither."""
        if not SHORTEST_PASSWORD <= len(request.password) <= LONGEST_PASSWORD:
            lengths = f"{SHORTEST_PASSWORD} to {LONGEST_PASSWORD}"
            raise Refusal(f"A password has {lengths} characters.", "bad_request")
        player = await self._player(person)
        typed = player.name if request.name is None and not player.password else request.name
        name = None if typed is None else await self._free_name(typed, player)
        if player.password is None:
            self._attempts.count_address(address)
        else:
            self._attempts.count_token(token)
            if not await self._matches(player.password, request.current_password or ""):
                raise Refusal("To change your password, give the current one.", "forbidden")
        hashed = await self._in_thread(self._hasher.hash, _normal(request.password))
        try:
            self._revoked(await players.set_password(self._store, player, hashed, name, token))
        except Conflict:
            if (await self._player(person)).password != player.password:
                raise Refusal("Your password has just been changed.", "conflict") from None
            raise _name_taken() from None

    async def sign_in(self, name: str, password: str, address: str) -> Credentials:
        self._attempts.count_address(address)
        account = await self._account(name)
        if account is not None and await self._is_owner(account, password, address):
            with suppress(Conflict):
                token = await players.add_token(self._store, account)
                return Credentials(account.id, account.name, token)
        raise Refusal("No account has that name and password.", "unauthorized")

    async def sign_out(self, token: str) -> None:
        self._revoked([await players.revoke(self._store, token)])

    async def may_log_in(self, name: str, password: str | None, address: str) -> bool:
        """For dialects: an account's name, or one that looks like it, needs its password."""
        if (account := await self._account(name)) is None:
            return True
        if password is not None:
            with suppress(Refusal):
                self._attempts.count_address(address)
                return await self._is_owner(account, password, address)
        return False

    async def _player(self, person: Person) -> Player:
        if (player := await players.with_id(self._store, person.id)) is None:
            raise _not_valid()
        return player

    async def _account(self, typed: str) -> Player | None:
        """Not by today's rules for names: an older account's name may break them."""
        typed = typed.strip()[: 4 * names.LONGEST]
        storable = typed.replace("\0", "").encode(errors="ignore").decode()
        return next(iter(await players.accounts(self._store, names.compared(storable))), None)

    async def _free_name(self, typed: str, player: Player | None = None) -> Name:
        name = names.compared(names.checked(typed))
        owners = await players.accounts(self._store, name)
        # Two older accounts may look alike, and each keeps its name.
        is_own = player is not None and player.login == name.login
        if not is_own and any(player is None or owner.id != player.id for owner in owners):
            raise _name_taken()
        return name

    async def _is_owner(self, account: Player, password: str, address: str) -> bool:
        within_budget = await self._attempts.take_turn(account.id, address)
        if await self._matches(account.password or "", password):
            self._attempts.succeeded(account.id, address)
            return True
        if not within_budget:
            raise attempts.too_many()
        return False

    def _revoked(self, token_hashes: list[str]) -> None:
        for token_hash in token_hashes:
            for listener in self.on_revoke:
                listener(token_hash)

    async def _matches(self, hashed: str, password: str) -> bool:
        with suppress(VerificationError, UnicodeError):
            return await self._in_thread(self._hasher.verify, hashed, _normal(password))
        return False

    async def _in_thread(self, job: Callable[..., T], *arguments: str) -> T:
        if self._hashes_waiting >= _MOST_HASHES_WAITING:
            raise Refusal("Many people are signing in. Try again in a moment.", "retry")
        self._hashes_waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._hashing, job, *arguments)
        finally:
            self._hashes_waiting -= 1

    def _unix_time(self) -> float:
        return self._runtime.time.moment().unix_time


def _normal(password: str) -> str:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFKC", password)


def _not_valid() -> Refusal:
    return Refusal("That token is not valid.", "unauthorized")


def _name_taken() -> Refusal:
    return Refusal("An account has that name, or one like it. Choose another.", "name_taken")
