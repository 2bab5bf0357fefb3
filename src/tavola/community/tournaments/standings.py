"""The order of the entries, and what decided each tie."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tavola.community.tournaments import knockout
from tavola.community.tournaments.meetings import Meeting, bye_gain, gains
from tavola.community.tournaments.records import State, Tournament
from tavola.protocol import Scoring, TieBreak

_TIE_BREAKS: dict[Scoring, tuple[TieBreak, ...]] = {
    "wins": ("opponents", "beaten", "lot"),
    "points": ("conceded", "wins", "lot"),
}


@dataclass
class Tally:
    entry: int
    lot: int
    points: float = 0
    games: int = 0
    wins: float = 0
    conceded: float = 0
    opponents: float = 0
    beaten: float = 0
    reached: tuple[int, int] = (0, 0)  # in a knockout: the round, and how well it did there
    tie_break: TieBreak | None = None
    wins_against: list[tuple[int, float]] = field(default_factory=list)

    def merit(self, by: TieBreak) -> float:
        """The higher the better. Rounded, since thirds added in another order differ a little."""
        return round(-self.conceded if by == "conceded" else float(getattr(self, by)), 6)


def standings(state: State, rounds: Sequence[Sequence[Meeting]]) -> list[Tally]:
    """Best first. A knockout that follows Swiss rounds decides places, but gives no points."""
    tournament = state.tournament
    tallies = {entry.id: Tally(entry.id, entry.lot) for entry in tournament.admitted()}
    for number, meetings in enumerate(rounds):
        is_knockout = tournament.rounds[number].knockout
        if is_knockout:
            _note_progress(tournament, number, meetings, tallies)
        if not is_knockout or tournament.terms.format == "knockout":
            for meeting in meetings:
                _count(state, meeting, tallies)
    for tally in tallies.values():
        tally.opponents = sum(tallies[other].points for other, _ in tally.wins_against)
        tally.beaten = sum(tallies[other].points * wins for other, wins in tally.wins_against)
    tie_breaks = _TIE_BREAKS[tournament.terms.scoring]
    ordered = sorted(
        tallies.values(),
        key=lambda tally: (tally.reached, round(tally.points, 6), *map(tally.merit, tie_breaks)),
        reverse=True,
    )
    if any(tally.games for tally in ordered):
        for above, below in pairwise(ordered):
            if round(above.points, 6) == round(below.points, 6):
                above.tie_break = below.tie_break = _what_parts(above, below, tie_breaks)
    return ordered


def _what_parts(above: Tally, below: Tally, tie_breaks: Sequence[TieBreak]) -> TieBreak:
    """One that missed the knockout is told what kept it out."""
    by = next((by for by in tie_breaks if above.merit(by) != below.merit(by)), tie_breaks[-1])
    missed_the_cut = below.reached == (0, 0) and above.merit(by) > below.merit(by)
    return by if above.reached == below.reached or missed_the_cut else "knockout"


def _count(state: State, meeting: Meeting, tallies: dict[int, Tally]) -> None:
    if len(meeting.entries) == 1:
        bye, tally = bye_gain(state), tallies[meeting.entries[0]]
        tally.points += bye.points
        tally.wins += bye.win
    scored = [(game.entries, game.score) for game in meeting.games if game.score is not None]
    for entries, score in scored:
        for entry, gain in zip(entries, gains(state.tournament.terms, score), strict=True):
            tally = tallies[entry]
            tally.points += gain.points
            tally.wins += gain.win
            tally.conceded += gain.conceded
            tally.games += 1
    for entry in meeting.entries if scored else ():
        others = (other for other in meeting.entries if other != entry)
        tallies[entry].wins_against += [(other, meeting.wins[entry]) for other in others]


def _note_progress(
    tournament: Tournament, number: int, meetings: Sequence[Meeting], tallies: dict[int, Tally]
) -> None:
    """One that is still playing stands between those that have gone on and those that are out."""
    going_on = set(knockout.advancing(tournament, meetings))
    for meeting in meetings:
        order = knockout.finishing_order(meeting, tournament.seeds)
        for entry in meeting.entries:
            place = order.index(entry) if entry in order else len(meeting.entries)
            merit = 2 if entry in going_on else 1 if not meeting.is_over else -place
            tallies[entry].reached = number + 1, merit
