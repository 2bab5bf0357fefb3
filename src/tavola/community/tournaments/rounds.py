"""Which round comes next in each format, and how many there will be."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tavola.community.tournaments import knockout, pairing
from tavola.community.tournaments.meetings import Meeting
from tavola.community.tournaments.pairing import Entrant, Pairings
from tavola.community.tournaments.records import State, Tournament
from tavola.community.tournaments.standings import standings
from tavola.rules import Refusal

_MOST_ROUNDS = 999  # that a table's id has room for


class Plan(NamedTuple):
    pair: Callable[[], Pairings]  # It may take seconds, and can be sent to another process.
    seeds: list[int]  # of the knockout, if this is one of its rounds


def fix_rounds(tournament: Tournament) -> None:
    """At the start: refuse a tournament that cannot be played, or else settle its Swiss rounds."""
    terms, count, sides = tournament.terms, len(tournament.active()), len(tournament.sides)
    if count < (least := max(sides, terms.top)):
        raise Refusal(
            f"This tournament needs {least} entries or more, and has {count}.", "conflict"
        )
    if terms.rounds is not None and terms.rounds >= count:
        raise too_many_rounds(terms.rounds, count, "conflict")
    if terms.format == "swiss":
        terms.rounds = _swiss_rounds(tournament)


def too_many_rounds(rounds: int, count: int, code: str) -> Refusal:
    most = count - 1
    why = f"There are more rounds ({rounds}) than opponents ({most}) among {count} entries."
    return Refusal(why, code)


def planned(tournament: Tournament) -> int:
    """A round robin with larger tables or a latecomer may take more."""
    terms, sides, count = tournament.terms, len(tournament.sides), len(tournament.admitted())
    if tournament.seeds:  # Withdrawals may have changed what the knockout takes.
        latest = tournament.rounds[-1].pairings
        field = 2 * len(latest) if sides == 2 else sum(map(len, latest))
        total = len(tournament.rounds) - 1 + knockout.rounds_for(field, sides)
    elif terms.format == "swiss":
        total = _swiss_rounds(tournament) + knockout.rounds_for(terms.top, sides)
    elif terms.format == "knockout":
        total = knockout.rounds_for(count, sides)
    else:
        meetings, in_a_round = math.comb(count, 2), count // sides * math.comb(sides, 2)
        least = max(math.ceil(meetings / max(in_a_round, 1)), len(tournament.rounds))
        # Larger tables go on until all have sat out equally often, which is so after each lap.
        lap = count // math.gcd(count, sides) if sides > 2 and count % sides else 1
        total = terms.rounds or math.ceil(least / lap) * lap
    played = len(tournament.rounds)
    return played if tournament.status == "finished" else max(total, played)


def tables_for_each_entry(tournament: Tournament) -> float:
    """About how many the rest of the tournament will make."""
    games = tournament.terms.deals * tournament.tables_per_deal
    rounds = planned(tournament) - len(tournament.rounds)
    return games * (2 if tournament.terms.format == "knockout" else rounds) / len(tournament.sides)


def next_round(state: State, rounds: Sequence[Sequence[Meeting]]) -> Plan | None:
    """None if the tournament is over. The latest round must be."""
    tournament = state.tournament
    terms, sides, active = tournament.terms, len(tournament.sides), set(tournament.active())
    if terms.format == "round_robin":
        by_lot = sorted(tournament.admitted(), key=lambda entry: entry.lot)
        return _next_in_round_robin(tournament, _recall([Entrant(e.id) for e in by_lot], rounds))
    best_first = [Entrant(each.entry, each.points) for each in standings(state, rounds)]
    entrants = _recall(best_first, rounds)
    if tournament.seeds:
        return _next_in_knockout(tournament, rounds[-1], entrants)
    field = [entrant for entrant in entrants.values() if entrant.id in active]
    if len(field) < sides:
        return None
    if terms.format == "swiss" and (left := _swiss_rounds(tournament) - len(rounds)):
        return Plan(partial(pairing.swiss, field, sides, left - 1), [])
    if terms.format == "swiss" and not (field := field[: terms.top]):
        return None
    return Plan(partial(knockout.first_round, field, sides), [entrant.id for entrant in field])


def _swiss_rounds(tournament: Tournament) -> int:
    """By default, as many as a knockout would take."""
    count = len(tournament.active())
    return tournament.terms.rounds or max(1, knockout.rounds_for(count, len(tournament.sides)))


def _recall(field: list[Entrant], rounds: Sequence[Sequence[Meeting]]) -> dict[int, Entrant]:
    """The same entrants in the same order, each with its past."""
    entrants = {entrant.id: entrant for entrant in field}
    met: dict[int, list[int]] = {entry: [] for entry in entrants}
    for entries in (meeting.entries for meetings in rounds for meeting in meetings):
        for side, entry in enumerate(entries):
            if len(entries) == 1:
                entrants[entry].byes += 1
            else:
                entrants[entry].sides.append(side)
                met[entry] += entries
    for entry, entrant in entrants.items():
        entrant.met.update(met[entry])
        del entrant.met[entry]
    return entrants


def _next_in_knockout(
    tournament: Tournament, latest: Sequence[Meeting], entrants: dict[int, Entrant]
) -> Plan | None:
    seeds, sides = tournament.seeds, len(tournament.sides)
    if len(latest) == 1:
        return None
    if sides == 2:
        return Plan(partial(list, knockout.next_in_bracket(latest, seeds, entrants)), seeds)
    field = [entrants[entry] for entry in knockout.advancing(tournament, latest)]
    if len(field) < sides:
        return None
    return Plan(partial(knockout.larger_tables, field, sides), seeds)


def _next_in_round_robin(tournament: Tournament, entrants: dict[int, Entrant]) -> Plan | None:
    """With two sides, one that has left stays in the draw, so that all get the same walkover."""
    sides, active, played = len(tournament.sides), set(tournament.active()), len(tournament.rounds)
    field = [entrant for entrant in entrants.values() if sides == 2 or entrant.id in active]
    if len(active) < sides or played >= (tournament.terms.rounds or _MOST_ROUNDS):
        return None
    everyone = {entrant.id for entrant in field}
    if all(len(everyone.difference(entrants[entry].met)) == 1 for entry in active):
        # Larger tables go on until all have sat out equally often.
        is_even = len({len(entrant.sides) for entrant in field}) == 1
        if sides == 2 or is_even or played * (len(field) % sides) % len(field) == 0:
            return None
    at_the_start = sum(map(len, tournament.rounds[0].pairings)) if played else len(field)
    if sides == 2 and at_the_start == len(field):
        return Plan(partial(pairing.circle, field, played), [])
    return Plan(partial(pairing.strangers, field, sides), [])
