"""Reading and saving tournaments. A save fails if another has come since the reading."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec

from tavola.community.tournaments.records import Played, Score, State, Tournament
from tavola.rules import Refusal
from tavola.runtime.runtime import Runtime
from tavola.store import Conflict, Statement, tournaments

T = TypeVar("T")

_KEPT = 64
_TRIES = 20

_read_tournament = msgspec.json.Decoder(Tournament).decode
_read_score = msgspec.json.Decoder(Score).decode
_read_sides = msgspec.json.Decoder(list[int]).decode


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _no_such_tournament() -> Refusal:
    return Refusal("There is no such tournament.", "not_found")


class Storage:
    def __init__(self, runtime: Runtime) -> None:
        self._store, self._time = runtime.store, runtime.time
        self._kept: dict[str, State] = {}
        self._changing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def read(self, tournament_id: str) -> State:
        """It is as new as the database, but others may be given the same: change only a `copy`."""
        store = self._store
        news = await tournaments.news(store, tournament_id) if tournament_id.isalnum() else None
        if news is None:
            raise _no_such_tournament()
        if (kept := self._kept.get(tournament_id)) is not None and kept.news >= news:
            return kept
        while True:  # Tables of a later round than the body knows of would look unwanted.
            if (found := await tournaments.load(store, tournament_id)) is None:
                raise _no_such_tournament()
            version, news, body = found
            rows = await tournaments.tables(store, tournament_id)
            if version == await tournaments.version(store, tournament_id):
                break
        played = {
            table: Played(started, _read_sides(absent), _read_score(score) if score else None)
            for table, started, absent, score in rows
        }
        self._kept.pop(tournament_id, None)
        state = self._kept[tournament_id] = State(_read_tournament(body), played, version, news)
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        return state

    async def as_last_read(self, tournament_id: str) -> Tournament:
        """For what never changes, such as its sides."""
        return (self._kept.get(tournament_id) or await self.read(tournament_id)).tournament

    async def absent_at(self, table_id: str) -> list[int] | None:
        found = await tournaments.absent_at(self._store, table_id)
        return None if found is None else _read_sides(found)

    def copy(self, state: State) -> State:
        return State(_read_tournament(as_text(state.tournament)), state.played, state.version)

    async def save(self, was: State, changed: Tournament, *also: Statement) -> None:
        """A `Conflict` if `was` is out of date."""
        if changed != was.tournament or also:
            before, after = was.tournament.players(), changed.players()
            row = changed.terms.name, changed.status, as_text(changed)
            await self._store.transact(
                tournaments.save(changed.id, was.version, *row, self._time.moment().unix_time),
                *tournaments.change_players(changed.id, after - before, before - after),
                *also,
            )

    async def change(self, tournament_id: str, edit: Callable[[State], T], *also: Statement) -> T:
        """Let `edit` change a copy, and save that. It runs again if another node was quicker."""
        async with self._changing.setdefault(tournament_id, asyncio.Lock()):
            for _ in range(_TRIES):
                was = await self.read(tournament_id)
                answer = edit(changed := self.copy(was))
                with suppress(Conflict):
                    await self.save(was, changed.tournament, *also)
                    return answer
        raise Refusal("That has just changed. Try again.", "retry")
