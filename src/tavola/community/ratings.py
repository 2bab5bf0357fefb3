"""Changing ratings, once per rated table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from openskill.models import PlackettLuce

from tavola.runtime.runtime import Runtime
from tavola.store import Statement, Store, ratings
from tavola.store.ratings import Skill
from tavola.table.effects import Finished
from tavola.table.records import Header

_model = PlackettLuce()


@dataclass(eq=False)
class _Side:
    """A team, or a player who has none."""

    place: int
    skills: dict[str, Skill] = field(default_factory=dict)  # by player
    movers: list[str] = field(default_factory=list)
    quitters: list[str] = field(default_factory=list)


def listen(runtime: Runtime) -> None:
    hear = partial(_rate, runtime.store)
    runtime.listeners.add("ratings", Finished, hear, wants=lambda table: table.setup.rated)


async def _rate(store: Store, event: Finished, table: Header) -> list[Statement]:
    game, outcome = table.setup.game, table.outcome
    assert outcome is not None
    teams: dict[int, _Side] = {}
    for seat, occupant in table.people():
        if not occupant.came and seat not in outcome.quitters:
            return []  # They may not know of the game.
        player, place = occupant.person.id, outcome.places[seat]
        side = teams.setdefault(outcome.teams[seat], _Side(place))
        side.place = min(side.place, place)
        side.skills[player] = await ratings.skill(store, game, player)
        if outcome.moved[seat]:
            side.movers.append(player)
        if seat in outcome.quitters:
            side.quitters.append(player)
    sides = list(teams.values())
    if outcome.result.reason in ("aborted", "forfeit") and len({side.place for side in sides}) == 1:
        return []
    old = {player: skill for side in sides for player, skill in side.skills.items()}
    statements = []
    for player, new in sorted(each for side in sides for each in _skills_after(side, sides)):
        statements += [
            ratings.save(game, player, new),
            ratings.keep_change(table.id, game, player, old[player], new),
        ]
    return statements


def _skills_after(own: _Side, sides: list[_Side]) -> Iterator[tuple[str, Skill]]:
    """One can lose to a side that never moved, but gains nothing from it."""
    rivals = [side for side in sides if side is not own and (side.movers or side.place < own.place)]
    if not rivals:
        return
    counted = [own, *rivals]
    places = [float(side.place) for side in counted]
    before = [[_model.rating(s.mu, s.sigma) for s in side.skills.values()] for side in counted]
    after = _model.rate(before, ranks=places)[0]
    is_last = own.place == max(places) > min(places)
    opponents = [player for side in rivals for player in side.movers]
    for (player, old), rated in zip(own.skills.items(), after, strict=True):
        new = Skill(rated.mu, rated.sigma, old.games + 1, old.opponents).having_met(opponents)
        if (is_last or player in own.quitters) and new.rating > old.rating:
            # Any game makes the estimate surer, and that alone would raise the number shown.
            new = new._replace(mu=min(new.mu, old.mu), sigma=old.sigma)
        yield player, new
