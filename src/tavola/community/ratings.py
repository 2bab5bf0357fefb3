"""Changing ratings, once per rated table.

The commit that ends a rated game marks its table as unrated, and the one that changes the ratings
clears the mark. A crash between them only delays the second.
"""

import asyncio
from contextlib import suppress

from openskill.models import PlackettLuce

from tavola.runtime.runtime import Runtime
from tavola.store import Conflict, Store, StoreError, ratings
from tavola.store.ratings import Skill
from tavola.table.records import Header

_LOOK_EVERY_S = 5  # for what a failed write, or another node's death, left behind
_AT_ONCE = 100

_model = PlackettLuce()


async def keep_rating(runtime: Runtime) -> None:
    wanted = asyncio.Event()
    runtime.on_finish.append(lambda header: wanted.set() if header.rated else None)
    while True:
        wanted.clear()
        with suppress(StoreError):
            await rate_all(runtime.store)
        alarm = runtime.time.call_later(_LOOK_EVERY_S, wanted.set)
        try:
            await wanted.wait()
        finally:
            alarm.cancel()


async def rate_all(store: Store) -> None:
    while headers := await ratings.unrated_tables(store, _AT_ONCE):
        for header in headers:
            with suppress(Conflict):
                await ratings.settle(store, header, await _skills_after(store, header))


async def _skills_after(store: Store, header: Header) -> dict[str, Skill]:
    teams: dict[int, dict[str, Skill]] = {}
    places: dict[int, float] = {}
    for seat, occupant in header.people():
        team, player = header.teams[seat], occupant.person.id
        teams.setdefault(team, {})[player] = await ratings.skill(store, header.game, player)
        places[team] = min(header.places[seat], places.get(team, header.places[seat]))
    assert header.result is not None
    stopped = header.result.reason in ("aborted", "forfeit")
    if len(teams) < 2 or (stopped and len(set(places.values())) == 1):
        return {}
    before = [[_model.rating(s.mu, s.sigma) for s in team.values()] for team in teams.values()]
    after = _model.rate(before, ranks=[places[team] for team in teams])
    return {
        player: Skill(new.mu, new.sigma, old.games + 1)
        for team, rated in zip(teams.values(), after, strict=True)
        for (player, old), new in zip(team.items(), rated, strict=True)
    }
