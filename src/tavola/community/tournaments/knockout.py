"""A knockout: its bracket, and who goes on."""

from collections.abc import Mapping, Sequence

from tavola.community.tournaments import pairing
from tavola.community.tournaments.meetings import Meeting, merit
from tavola.community.tournaments.pairing import Entrant, Pairings
from tavola.community.tournaments.records import Tournament


def finishing_order(meeting: Meeting, seeds: Sequence[int]) -> list[int]:
    """Without those that forfeited. Of two that are level, the better seed comes first."""

    def order(entry: int) -> tuple[float, ...]:
        wins, points = merit(meeting, entry)
        places = (g.score.places[g.entries.index(entry)] for g in meeting.games if g.score)
        return -wins, -points, sum(places) if len(meeting.entries) > 2 else 0, seeds.index(entry)

    return sorted((e for e in meeting.entries if not meeting.forfeited_all(e)), key=order)


def advancing(tournament: Tournament, meetings: Sequence[Meeting]) -> list[int]:
    """As far as it is known yet. From the final, that is the winner."""
    seeds, sides = tournament.seeds, len(tournament.sides)
    orders = [finishing_order(meeting, seeds) for meeting in meetings if meeting.is_over]
    if sides == 2 or len(meetings) == 1 or len(orders) < len(meetings):
        return [order[0] for order in orders if order]
    # At larger tables the best runners-up fill the next round, also for those who have left.
    active = set(tournament.active())
    ranked = sorted(
        (place, seeds.index(entry), entry)
        for order in orders
        for place, entry in enumerate(order)
        if entry in active
    )
    field = sum(len(meeting.entries) for meeting in meetings)
    return [entry for *_, entry in ranked[: _survivors(field, sides)]]


def rounds_for(field: int, sides: int) -> int:
    return 0 if field < sides else 1 + rounds_for(_survivors(field, sides), sides)


def first_round(seeds: Sequence[Entrant], sides: int) -> Pairings:
    """The best seeds get the byes, and meet each other as late as they can."""
    if sides > 2:
        return larger_tables(seeds, sides)
    places = [0]
    while len(places) < len(seeds):
        places = [each for place in places for each in (place, 2 * len(places) - 1 - place)]
    pairs = zip(places[::2], places[1::2], strict=True)
    return [pairing.seated([seeds[p] for p in pair if p < len(seeds)]) for pair in pairs]


def next_in_bracket(
    meetings: Sequence[Meeting], seeds: Sequence[int], entrants: Mapping[int, Entrant]
) -> Pairings:
    """Where neither side came, the place in the bracket stays empty."""
    winners = [finishing_order(meeting, seeds)[:1] for meeting in meetings]
    pairs = zip(winners[::2], winners[1::2], strict=True)
    return [pairing.seated([entrants[entry] for entry in upper + lower]) for upper, lower in pairs]


def larger_tables(field: Sequence[Entrant], sides: int) -> Pairings:
    """`field` is best first. It is dealt to the tables back and forth."""
    count = _tables(len(field), sides)
    resting = sorted(field, key=lambda entrant: entrant.byes)[: len(field) - count * sides]
    byes = [[entrant.id] for entrant in resting]
    tables: list[list[Entrant]] = [[] for _ in range(count)]
    for number, entrant in enumerate(each for each in field if [each.id] not in byes):
        lap, place = divmod(number, count)
        tables[count - 1 - place if lap % 2 else place].append(entrant)
    return [*map(pairing.seated, tables), *byes]


def _full_field(field: int, sides: int) -> int:
    """The largest smaller field that whole tables play down to one winner."""
    full = 1
    while full * sides < field:
        full *= sides
    return full


def _tables(field: int, sides: int) -> int:
    too_many = field - _full_field(field, sides)
    return min(field // sides, -(-too_many // (sides - 1)))


def _survivors(field: int, sides: int) -> int:
    return max(_full_field(field, sides), field - _tables(field, sides) * (sides - 1))
