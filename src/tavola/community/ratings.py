"""Changing ratings, once per rated table."""

from functools import partial

from openskill.models import PlackettLuce

from tavola.runtime.runtime import Runtime
from tavola.store import Statement, Store, ratings
from tavola.store.ratings import Skill
from tavola.table.effects import Finished
from tavola.table.records import Header

_model = PlackettLuce()


def listen(runtime: Runtime) -> None:
    hear = partial(_rate, runtime.store)
    runtime.listeners.add("ratings", Finished, hear, wants=lambda table: table.setup.rated)


async def _rate(store: Store, event: Finished, table: Header) -> list[Statement]:
    game, outcome = table.setup.game, table.outcome
    assert outcome is not None
    teams: dict[int, dict[str, Skill]] = {}
    places: dict[int, float] = {}
    for seat, occupant in table.people():
        team, player = outcome.teams[seat], occupant.person.id
        teams.setdefault(team, {})[player] = await ratings.skill(store, game, player)
        places[team] = min(outcome.places[seat], places.get(team, outcome.places[seat]))
    stopped = outcome.result.reason in ("aborted", "forfeit")
    if len(teams) < 2 or (stopped and len(set(places.values())) == 1):
        return []
    before = [[_model.rating(s.mu, s.sigma) for s in team.values()] for team in teams.values()]
    after = _model.rate(before, ranks=[places[team] for team in teams])
    skills = {
        player: Skill(new.mu, new.sigma, old.games + 1)
        for team, rated in zip(teams.values(), after, strict=True)
        for (player, old), new in zip(team.items(), rated, strict=True)
    }
    return [ratings.save(game, player, new) for player, new in sorted(skills.items())]
