"""Guests, the accounts that they may become, and the users of the operator's site."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tavola.community import attempts, names, site_tokens
from tavola.community.lobby import Lobby
from tavola.community.settings import CommunitySettings
from tavola.protocol import Credentials, Me, NewPassword, Recovered, Recovery
from tavola.protocol.moderation import SiteUser
from tavola.rules import Refusal
from tavola.store import Conflict, Statement, StoreError, codes, players, ratings
from tavola.store.players import FOR_EVER, Name, Player
from tavola.table.records import Person

T = TypeVar("T")

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 256
_SEEN_EVERY_S = 86400
_MOST_HASHES_WAITING = 100


class Accounts:
    def __init__(self, lobby: Lobby, settings: CommunitySettings) -> None:
        self._lobby, runtime = lobby, lobby.runtime
        self._runtime, self._store, self._settings = runtime, runtime.store, settings.players
        self._auth = auth = settings.auth
        self._site_key = site_tokens.read_key(auth.jwt_secret, auth.jwt_public_key)
        self._attempts = attempts.Attempts(settings.players, runtime.time)
        self._hasher = PasswordHasher()
        self._hashing = ThreadPoolExecutor(1, "passwords")  # Each hash takes 64 MiB.
        self._hashes_waiting = 0
        self.on_revoke = runtime.on_revoke

    def close(self) -> None:
        self._hashing.shutdown(cancel_futures=True)

    async def new_guest(self, typed: str, bot: bool) -> Credentials:
        self._require_guests()
        name = await self.free_name(typed)
        person, token = await players.create(self._store, name, bot, self._unix_time())
        return Credentials(person.id, person.name, token)

    async def holder_of(self, token: str) -> Person:
        return await self.holder_of_hash(players.token_hash(token))

    async def holder_of_hash(self, token_hash: str) -> Person:
        player = self._admitted(await players.with_token_hash(self._store, token_hash))
        if self._unix_time() - player.seen > _SEEN_EVERY_S:
            with suppress(StoreError):
                await players.mark_seen(self._store, player.id, self._unix_time())
        return player.person

    async def speaker(self, person: Person) -> Person:
        """Asked anew for each line of chat, so that a mute or a new name holds on every node."""
        player = await self._player(person)
        if player.muted_until > self._unix_time():
            if player.muted_until >= FOR_EVER:
                raise Refusal("A moderator has muted you.", "forbidden")
            until = _utc(player.muted_until)
            raise Refusal(f"A moderator has muted you until {until}.", "forbidden")
        return player.person

    async def describe(self, person: Person) -> Me:
        player = await self._player(person)
        rated = await ratings.of(self._store, person.id, self._settings.leaderboard_opponents)
        is_account, from_site = bool(player.password), player.site_id is not None
        return Me(person.id, player.shown, is_account, rated, person.bot, player.login, from_site)

    async def rename(self, person: Person, typed: str) -> None:
        """Changes the name that is shown. An account's sign-in name stays."""
        player = await self._player(person)
        _require_own_name(player)
        try:
            await players.rename(self._store, player, await self.free_name(typed, player))
        except Conflict:
            raise name_taken() from None
        await self._show_new_name(person)

    async def set_password(
        self, person: Person, token: str, request: NewPassword, address: str
    ) -> str:
        """Sets the password, and the sign-in name if there is a new one: both or neither.

        Gives a new recovery code. Whoever knew the old password may have had the old code.
        """
        _check_length(request.password)
        player = await self._player(person)
        if player.site_id is not None:
            raise Refusal("You sign in through the site, and have no password here.", "forbidden")
        if request.name not in (None, player.name):
            _require_own_name(player)
        typed = player.name if request.name is None and not player.password else request.name
        name = None if typed is None else await self.free_name(typed, player)
        if player.password is None:
            self._attempts.count_address(address)
        else:
            self._attempts.count_token(token)
            if not await self._matches(player.password, request.current_password or ""):
                raise Refusal("To change your password, give the current one.", "forbidden")
        hashed = await self._in_thread(self._hasher.hash, _normal(request.password))
        try:
            code = await self._store_password(player, hashed, name, token)
        except Conflict:
            if (await self._player(person)).password != player.password:
                raise Refusal("Your password has just been changed.", "conflict") from None
            raise name_taken() from None
        if name is not None and name.text != person.name:
            await self._show_new_name(person)
        return code

    async def recover(self, request: Recovery, address: str) -> Recovered:
        """Sets a password by a one-use code, and signs every other device out."""
        self._require_guests()
        _check_length(request.password)
        self._attempts.count_address(address)
        if owner := await codes.owner(self._store, request.code, self._unix_time()):
            player = self._admitted(await players.with_id(self._store, owner))
            hashed = await self._in_thread(self._hasher.hash, _normal(request.password))
            token, keep_token = players.new_token(owner, self._unix_time())
            with suppress(Conflict):
                also = codes.use(request.code), keep_token
                code = await self._store_password(player, hashed, None, token, *also)
                return Recovered(owner, player.name, token, player.login or "", code)
        raise Refusal("That code is wrong, or has been used, or has expired.", "unauthorized")

    async def confirm_deletion(self, person: Person, token: str, password: str | None) -> None:
        player = await self._player(person)
        if player.site_id is not None and player.muted_until > self._unix_time():
            # They would come back unmuted with their next sign-in.
            raise Refusal("While you are muted, ask the site to delete your account.", "forbidden")
        if player.password is not None:
            self._attempts.count_token(token)
            if not await self._matches(player.password, password or ""):
                raise Refusal("To delete your account, give its password.", "forbidden")

    async def site_player(self, user: SiteUser) -> Person:
        """The user's one player, made if need be, with the name that the site gives now."""
        store, name = self._store, names.compared(names.fitted(user.name))
        if (found := await players.with_site_id(store, user.sub)) is None:
            with suppress(Conflict):
                await players.create_for_site(store, user.sub, name, user.bot, self._unix_time())
            found = await players.with_site_id(store, user.sub)
        player = self._admitted(found)
        if player.name_locked or player.name == name.text:
            return player.person
        await players.rename(store, player, name)
        return await self._show_new_name(player.person)

    async def sign_in_from_site(self, jwt: str) -> Credentials:
        user = site_tokens.verify(
            jwt, self._site_key, self._auth.jwt_issuer, self._auth.jwt_audience
        )
        person = await self.site_player(user)
        token = await players.add_token(self._store, await self._player(person), self._unix_time())
        return Credentials(person.id, person.name, token)

    async def sign_in(self, name: str, password: str, address: str) -> Credentials:
        self._require_guests()
        self._attempts.count_address(address)
        account = await self._account(name)
        if account is not None and await self._is_owner(account, password, address):
            self._admitted(account)
            with suppress(Conflict):
                token = await players.add_token(self._store, account, self._unix_time())
                return Credentials(account.id, account.name, token)
        raise Refusal("No account has that name and password.", "unauthorized")

    async def sign_out(self, token: str) -> None:
        self.close_sockets([await players.revoke(self._store, token)])

    async def may_log_in(self, name: str, password: str | None, address: str) -> bool:
        """For dialects: an account's name, or one that looks like it, needs its password."""
        if (account := await self._account(name)) is None:
            return True
        if password is not None:
            with suppress(Refusal):
                self._attempts.count_address(address)
                return await self._is_owner(self._admitted(account), password, address)
        return False

    async def _player(self, person: Person) -> Player:
        return self._admitted(await players.with_id(self._store, person.id))

    async def _show_new_name(self, person: Person) -> Person:
        await self._lobby.show_new_name(renamed := (await self._player(person)).person)
        return renamed

    def _admitted(self, player: Player | None) -> Player:
        if player is None or player.deleted or not (self._auth.guests or player.site_id):
            raise Refusal("That token is not valid.", "unauthorized")
        if player.banned_until > self._unix_time():
            if player.banned_until >= FOR_EVER:
                raise Refusal("This player is banned.", "banned")
            raise Refusal(f"This player is banned until {_utc(player.banned_until)}.", "banned")
        return player

    def _require_guests(self) -> None:
        if not self._auth.guests:
            raise Refusal("To play here, sign in on the site first.", "forbidden")

    async def _store_password(
        self, player: Player, hashed: str, name: Name | None, kept_token: str, *also: Statement
    ) -> str:
        code, keep_code = codes.new(player.id, "recovery", FOR_EVER)
        also = *also, keep_code, codes.cancel(player.id, "link")
        self.close_sockets(
            await players.set_password(self._store, player, hashed, name, kept_token, *also)
        )
        return code

    async def _account(self, typed: str) -> Player | None:
        """Not by today's rules for names: an older account's name may break them."""
        typed = typed.strip()[: 4 * names.LONGEST]
        storable = typed.replace("\0", "").encode(errors="ignore").decode()
        return next(iter(await players.accounts(self._store, names.compared(storable))), None)

    async def free_name(self, typed: str, player: Player | None = None) -> Name:
        name = names.compared(names.checked(typed))
        owners = await players.accounts(self._store, name)
        # Two older accounts may look alike, and each keeps its name.
        is_own = player is not None and player.login == name.login
        if not is_own and any(player is None or owner.id != player.id for owner in owners):
            raise name_taken()
        return name

    async def _is_owner(self, account: Player, password: str, address: str) -> bool:
        within_budget = await self._attempts.take_turn(account.id, address)
        if account.password is not None and await self._matches(account.password, password):
            self._attempts.succeeded(account.id, address)
            return True
        if not within_budget:
            raise attempts.too_many()
        return False

    def close_sockets(self, token_hashes: list[str]) -> None:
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


def _check_length(password: str) -> None:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        why = f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters."
        raise Refusal(why, "bad_request")


def _require_own_name(player: Player) -> None:
    if player.name_locked:
        raise Refusal("A moderator has set your name.", "forbidden")
    if player.site_id is not None:
        raise Refusal("Your name comes from the site. Change it there.", "forbidden")


def _utc(unix_time: float) -> str:
    return f"{datetime.fromtimestamp(unix_time, UTC):%Y-%m-%d %H:%M} UTC"


def name_taken() -> Refusal:
    return Refusal("An account has that name, or one like it. Choose another.", "name_taken")
