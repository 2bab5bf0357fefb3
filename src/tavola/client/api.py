"""The HTTP API: players, tables, seats and tournaments."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from typing import Any, Self, TypeVar
from urllib.parse import quote

import aiohttp
import msgspec

from tavola import protocol
from tavola.client.backoff import Backoff
from tavola.client.connection import Connection
from tavola.client.errors import TEMPORARY, Refused, Unreachable
from tavola.protocol import Clock, Credentials, GameInfo, Status, TableInfo, TournamentInfo
from tavola.rules import Game, Options, Seat

T = TypeVar("T")

_TIMEOUT_S = 30
_FIRST_LOOK_S, _LOOK_EVERY_S = 0.05, 1.0  # for a tournament's next table


def split_table_url(url: str) -> tuple[str, str]:
    """The server's URL and the table's id, from the address of a table's page."""
    found = re.fullmatch(r"(https?://[^?#]+)/t/([^/?#]+)/?([?#].*)?", url.strip())
    if not found:
        raise ValueError(f"{url!r} is not a table's address, which looks like http://HOST/t/ID")
    return found[1], found[2]


def split_tournament_url(url: str) -> tuple[str, str] | None:
    """The server's URL and the tournament's id, if this is the address of a tournament's page."""
    found = re.fullmatch(r"(https?://[^?#]+?)(/api)?/tournaments/([^/?#]+)/?([?#].*)?", url.strip())
    return (found[1], found[3]) if found else None


class Client:
    """One player's access to one server. Without a token or `sign_up`, it can only watch.

    A lost socket, or a request that the server puts off, is tried again for `patience_s`.
    """

    def __init__(self, url: str, token: str | None = None, patience_s: float = 300) -> None:
        self.url = url.rstrip("/")
        self.token = token
        self.patience_s = patience_s

    async def __aenter__(self) -> Self:
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout(_TIMEOUT_S)
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.close()

    async def sign_up(self, name: str, bot: bool = False) -> Credentials:
        """Become a new player. Keep the token to be the same one later."""
        player = await self.request("POST", "players", Credentials, protocol.NewPlayer(name, bot))
        self.token = player.token
        return player

    async def me(self) -> protocol.Me:
        return await self.request("GET", "me", protocol.Me)

    async def games(self) -> list[GameInfo]:
        return (await self.request("GET", "games", protocol.Games)).games

    async def create_table(
        self,
        game: str,
        players: int,
        options: Options | Mapping[str, Any] | None = None,
        *,
        public: bool = True,
        rated: bool = False,
        clock: Clock | None = None,
    ) -> TableInfo:
        """Its creator is not seated yet."""
        plain = msgspec.to_builtins(options)
        body = protocol.NewTable(game, players, plain, public, clock=clock, rated=rated)
        return await self.request("POST", "tables", TableInfo, body)

    async def tables(
        self, game: str | None = None, status: Status | None = None
    ) -> AsyncIterator[TableInfo]:
        """The public tables, through all their pages."""
        query = {name: value for name, value in (("game", game), ("status", status)) if value}
        while True:
            page = await self.request("GET", "tables", protocol.Tables, query=query)
            for table in page.tables:
                yield table
            if page.next is None:
                return
            query["after"] = page.next

    async def table(self, table: str) -> TableInfo:
        return await self.request("GET", _path(table), TableInfo)

    async def sit(self, table: str, seat: Seat | None = None) -> Seat:
        return await self._fill(table, protocol.SeatRequest(seat))

    async def add_bot(self, table: str, bot: str, seat: Seat | None = None) -> Seat:
        """Seat one of the server's own bots at a table of yours."""
        return await self._fill(table, protocol.SeatRequest(seat, bot))

    async def start(self, table: str) -> TableInfo:
        """Start a table of yours with those who are seated."""
        return await self.request("POST", _path(table, "start"), TableInfo, {})

    async def resign(self, table: str) -> TableInfo:
        return await self.request("POST", _path(table, "resign"), TableInfo, {})

    async def rematch(self, table: str) -> TableInfo:
        """Ask for one. When all have asked, the table's `next` names it."""
        return await self.request("POST", _path(table, "rematch"), TableInfo, {})

    async def record(self, table: str) -> dict[str, Any]:
        """A finished table's seed, options and log."""
        return await self.request("GET", _path(table, "record"), dict[str, Any])

    async def create_tournament(self, name: str, game: str, **terms: Any) -> TournamentInfo:
        """`terms` are the request's other fields, such as `format`. You organise it."""
        body = {"name": name, "game": game, **terms}
        return await self.request("POST", "tournaments", TournamentInfo, body)

    async def tournament(self, tournament: str) -> TournamentInfo:
        return await self.request("GET", _tournament_path(tournament), TournamentInfo)

    async def enter(
        self, tournament: str, *, partner: str | None = None, bot: str | None = None
    ) -> protocol.EntryInfo:
        """Enter yourself, perhaps with a partner's code; or as the organiser, a server's bot."""
        path = _tournament_path(tournament, "entries")
        return await self.request("POST", path, protocol.EntryInfo, protocol.NewEntry(partner, bot))

    async def start_round(self, tournament: str) -> TournamentInfo:
        """The first, or the next, of a tournament that you organise."""
        return await self.request("POST", _tournament_path(tournament, "start"), TournamentInfo, {})

    async def tournament_tables(self, tournament: str) -> AsyncIterator[str]:
        """Each table that you are seated at, as it starts, until the tournament is over."""
        path, seen = _tournament_path(tournament, "progress"), set[str]()
        backoff, pause_s = Backoff(self.patience_s), _FIRST_LOOK_S
        while True:
            try:
                progress = await self.request("GET", path, protocol.TournamentProgress)
            except Unreachable:
                if not await backoff.wait():
                    raise
                continue
            if progress.status == "finished":
                return
            if progress.your_entry is None:
                raise Refused("forbidden", "You are not in this tournament.")
            backoff, pause_s = Backoff(self.patience_s), min(2 * pause_s, _LOOK_EVERY_S)
            for table in [each for each in progress.your_tables if each not in seen]:
                seen.add(table)
                pause_s = _FIRST_LOOK_S
                yield table
            await asyncio.sleep(pause_s)

    def connect(self, table: str, rules: type[Game] | None = None) -> Connection[Any]:
        """For `async with`. Given `rules`, views and legal actions have the game's own types."""
        hello = protocol.Hello(table, self.token)
        return Connection(self._http, f"{self.url}/api/socket", hello, rules, self.patience_s)

    async def request(
        self,
        method: str,
        path: str,
        answer: type[T],
        body: object = None,
        query: Mapping[str, str] | None = None,
    ) -> T:
        """Any route under `/api/`, with the type of its answer."""
        url, backoff = f"{self.url}/api/{path}", Backoff(self.patience_s)
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        plain = msgspec.to_builtins(body)
        while True:
            try:
                async with self._http.request(
                    method, url, params=query, json=plain, headers=headers
                ) as reply:
                    text = await reply.read()
                if reply.ok:
                    return msgspec.json.decode(text, type=answer)
                problem = msgspec.json.decode(text, type=protocol.Problem)
            except (aiohttp.ClientError, TimeoutError) as error:
                cause = str(error) or "it did not answer in time"
                raise Unreachable(f"Cannot reach {self.url}: {cause}") from error
            except msgspec.DecodeError as error:
                what = f"{url} answers {reply.status} {reply.reason}, and not as Tavola does"
                raise Unreachable(f"{what}: {error}") from error
            if problem.code not in TEMPORARY or not await backoff.wait():
                raise Refused(problem.code, problem.message)

    async def _fill(self, table: str, body: protocol.SeatRequest) -> Seat:
        return (await self.request("POST", _path(table, "seats"), protocol.Seated, body)).seat


def _path(table: str, *rest: str) -> str:
    return "/".join(("tables", quote(table, safe=""), *rest))


def _tournament_path(tournament: str, *rest: str) -> str:
    return "/".join(("tournaments", quote(tournament, safe=""), *rest))
