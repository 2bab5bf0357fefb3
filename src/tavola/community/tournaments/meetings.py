"""The games of each pairing: which there are, which are still to come, and what they are worth."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tavola.community.tournaments.records import Score, Slot, State, Tournament
from tavola.protocol import TournamentTerms

_DECIDERS = 2  # more deals for a knockout's two sides that are level


class Gain(NamedTuple):
    points: float
    win: float  # 1, or a share of it
    conceded: float


class Game(NamedTuple):
    slot: Slot
    entries: list[int]  # by side
    has_table: bool
    score: Score | None  # as corrected


@dataclass
class Meeting:
    entries: list[int]
    points: dict[int, float]  # these two by entry, so far
    wins: dict[int, float]
    games: list[Game] = field(default_factory=list)
    due: list[Slot] = field(default_factory=list)  # games to be made now
    is_over: bool = True

    def forfeited_all(self, entry: int) -> bool:
        return bool(self.games) and all(
            game.score is not None and game.entries.index(entry) in game.score.forfeits
            for game in self.games
        )

    def absent(self) -> set[int]:
        """Those that failed to come to a table, or to stay at it."""
        return {
            game.entries[side]
            for game in self.games
            if game.has_table and game.score is not None and game.score.how == "absent"
            for side in game.score.forfeits
        }


def first_sides(score: Score) -> list[int]:
    """Those that share the win. In a draw, all do."""
    stayed = [side for side in range(len(score.places)) if side not in score.forfeits]
    best = min((score.places[side] for side in stayed), default=0)
    return [side for side in stayed if score.places[side] == best]


def gains(terms: TournamentTerms, score: Score) -> list[Gain]:
    """By side."""
    first, sides = first_sides(score), range(len(score.places))
    wins = [1 / len(first) if side in first else 0.0 for side in sides]
    scores = score.scores or [terms.walkover_points * win for win in wins]
    scores = [0.0 if side in score.forfeits else scores[side] for side in sides]
    by_points = terms.scoring == "points"
    return [
        Gain(own + terms.win_bonus * win if by_points else win, win, sum(scores) - own)
        for own, win in zip(scores, wins, strict=True)
    ]


def bye_gain(state: State) -> Gain:
    """One game won and any others drawn: winning them all would outdo those who played.

    In a round robin, all sit out equally often, and it is worth nothing.
    """
    tournament, terms = state.tournament, state.tournament.terms
    others = terms.deals * tournament.tables_per_deal - 1
    wins = 0 if terms.format == "round_robin" else 1 + others / len(tournament.sides)
    each = terms.walkover_points + terms.win_bonus if terms.scoring == "points" else 1
    return Gain(wins * each, wins, 0)


def of_round(state: State, number: int) -> list[Meeting]:
    tournament = state.tournament
    corrected = {correction.table: correction.after for correction in tournament.corrections}
    return [
        _meeting(state, Slot(tournament.id, number, pairing, 0), corrected)
        for pairing in range(len(tournament.rounds[number].pairings))
    ]


def of_all_rounds(state: State) -> list[list[Meeting]]:
    return [of_round(state, number) for number in range(len(state.tournament.rounds))]


def to_seat(tournament: Tournament, current: list[Meeting], most_bot_tables: int) -> list[Meeting]:
    """Pairings of the server's bots alone take turns, in an order on which all nodes agree."""
    bots = {entry.id for entry in tournament.entries if all(each.bot for each in entry.members)}
    due = [each for each in current if not each.is_over and not bots.issuperset(each.entries)]
    of_bots = [each for each in current if not each.is_over and bots.issuperset(each.entries)]
    # Those at a table keep it. The rest get on deal by deal, so a time limit cuts all alike.
    of_bots.sort(key=lambda each: (all(game.score for game in each.games), len(each.games)))
    due += of_bots[: most_bot_tables // tournament.tables_per_deal or 1]
    return [each for each in due if each.due]


def _meeting(state: State, first: Slot, corrected: dict[str, Score]) -> Meeting:
    """The deals follow one another. The tables of one deal are played at the same time."""
    tournament = state.tournament
    terms, its_round = tournament.terms, tournament.rounds[first.round]
    entries = its_round.pairings[first.pairing]
    if len(entries) < 2:
        bye = bye_gain(state)
        return Meeting(entries, dict.fromkeys(entries, bye.points), dict.fromkeys(entries, bye.win))
    meeting = Meeting(entries, dict.fromkeys(entries, 0.0), dict.fromkeys(entries, 0.0))
    deciders = _DECIDERS if its_round.knockout and len(entries) == 2 else 0
    for deal in range(terms.deals + deciders):
        if deal >= terms.deals and not is_level(meeting):
            break
        slots = first._replace(game=deal * tournament.tables_per_deal).of_same_deal(tournament)
        for slot in slots:
            if (played := state.played.get(table := slot.table)) is None:
                if not its_round.closed:
                    meeting.due.append(slot)
                    meeting.is_over = False
                continue
            score, seated = corrected.get(table, played.score), slot.entries(tournament)
            meeting.games.append(Game(slot, seated, played.started is not None, score))
            if score is None:
                meeting.is_over = False
                continue
            for entry, gain in zip(seated, gains(terms, score), strict=True):
                meeting.points[entry] += gain.points
                meeting.wins[entry] += gain.win
        if not meeting.is_over:
            break
    return meeting


def merit(meeting: Meeting, entry: int) -> tuple[float, float]:
    """In a knockout the winner goes on, whatever the points."""
    return round(meeting.wins[entry], 6), round(meeting.points[entry], 6)


def is_level(meeting: Meeting) -> bool:
    """Whether nothing sets the best two apart."""
    stayed = (entry for entry in meeting.entries if not meeting.forfeited_all(entry))
    merits = sorted((merit(meeting, entry) for entry in stayed), reverse=True)
    return len(merits) > 1 and merits[0] == merits[1]
