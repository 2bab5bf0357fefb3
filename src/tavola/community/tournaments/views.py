"""A tournament as clients are told of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from tavola.community.tournaments import knockout, meetings, rounds
from tavola.community.tournaments.meetings import Meeting
from tavola.community.tournaments.records import Entry, Score, Slot, State, Tournament
from tavola.community.tournaments.standings import standings
from tavola.protocol import (
    CorrectionInfo,
    EntryInfo,
    EntryMember,
    EntryStanding,
    PairingInfo,
    RoundInfo,
    TableResult,
    TournamentGame,
    TournamentInfo,
    TournamentProgress,
)
from tavola.store.players import DELETED_NAME
from tavola.store.tournaments import Named

_NOBODY = Named(DELETED_NAME, 0, 0)


class Shared(NamedTuple):
    """The part that is the same for every asker, and is therefore worked out once."""

    entries: list[EntryInfo]
    rounds: list[RoundInfo]
    standings: list[EntryStanding]
    corrections: list[CorrectionInfo]


def progress(state: State, asker: str | None, now: float) -> TournamentProgress:
    tournament, terms = state.tournament, state.tournament.terms
    own = tournament.entry_of(asker) if asker else None
    latest = tournament.rounds[-1] if tournament.rounds and tournament.status == "playing" else None
    tables, no_show_at, ends_at, next_at = [], None, None, None
    if latest and latest.ended is None:
        for number, entries in enumerate(latest.pairings):
            if own and own.id in entries:
                tables = _live_tables(state, len(tournament.rounds) - 1, number)
        started = state.played[tables[0]].started if tables else None
        no_show_at = (started or latest.started) + terms.no_show_s
        ends_at = latest.started + terms.round_s if terms.round_s else None
    elif latest and latest.ended is not None and not terms.by_hand:
        next_at = latest.ended + terms.pause_s

    def left(until: float | None) -> float | None:
        return None if until is None else round(max(until - now, 0), 1)

    return TournamentProgress(
        id=tournament.id,
        name=terms.name,
        game=terms.game,
        status=tournament.status,
        news=state.news,
        round=len(tournament.rounds),
        your_entry=own.id if own else None,
        your_tables=tables,
        no_show_in_s=left(no_show_at),
        round_ends_in_s=left(ends_at),
        next_round_in_s=left(next_at),
    )


def _live_tables(state: State, number: int, pairing: int) -> list[str]:
    slot, found = Slot(state.tournament.id, number, pairing, 0), []
    while (played := state.played.get(slot.table)) is not None:
        if played.score is None:
            found.append(slot.table)
        slot = slot._replace(game=slot.game + 1)
    return found


def whole(
    state: State, common: Shared, names: Mapping[str, Named], asker: str | None, now: float
) -> TournamentInfo:
    tournament = state.tournament
    own = tournament.entry_of(asker) if asker else None
    return TournamentInfo(
        **asdict(progress(state, asker, now)),
        terms=tournament.terms,
        side_size=tournament.side_size,
        organiser=names.get(tournament.organiser, _NOBODY).name,
        yours=asker == tournament.organiser,
        called_off=tournament.called_off,
        planned_rounds=rounds.planned(tournament),
        seeds=tournament.seeds,
        entries=[
            own_entry(tournament, own, names) if own and each.id == own.id else each
            for each in common.entries
        ],
        rounds=common.rounds,
        standings=common.standings,
        corrections=common.corrections,
    )


def entry_info(entry: Entry, names: Mapping[str, Named]) -> EntryInfo:
    members = []
    for member in entry.members:
        named = Named(member.name, 1, 0) if member.bot else names.get(member.player, _NOBODY)
        members.append(EntryMember(named.name, bool(named.bot), member.bot or None))
    return EntryInfo(entry.id, " & ".join(each.name for each in members), members, entry.state)


def own_entry(tournament: Tournament, entry: Entry, names: Mapping[str, Named]) -> EntryInfo:
    may_invite = len(entry.members) < tournament.side_size and not tournament.terms.drawn_partners
    return replace(entry_info(entry, names), partner_code=entry.code if may_invite else None)


def shared(state: State, names: Mapping[str, Named]) -> Shared:
    tournament, played = state.tournament, meetings.of_all_rounds(state)
    entries = {entry.id: entry_info(entry, names) for entry in tournament.entries}
    tallies = standings(state, played)
    if not played:
        tallies.sort(key=lambda tally: tally.entry)  # The lots are nobody's business yet.
    table = [
        EntryStanding(
            *(place, each.entry, entries[each.entry].name, _neat(each.points), each.games),
            wins=_neat(each.wins),
            conceded=_neat(each.conceded),
            opponents=_neat(each.opponents),
            beaten=_neat(each.beaten),
            tie_break=each.tie_break,
        )
        for place, each in enumerate(tallies, 1)
    ]
    corrections = []
    for each in tournament.corrections:
        slot = Slot.of(each.table)
        assert slot is not None
        seated = slot.entries(tournament)
        before = _result(tournament, seated, each.before) if each.before else None
        after = _result(tournament, seated, each.after)
        corrections.append(
            CorrectionInfo(each.table, slot.round + 1, seated, before, after, each.note, each.at)
        )
    listed = [_round(tournament, number, each) for number, each in enumerate(played)]
    return Shared(list(entries.values()), listed, table, corrections)


def _round(tournament: Tournament, number: int, played: Sequence[Meeting]) -> RoundInfo:
    its_round, going_on = tournament.rounds[number], set()
    if number + 1 < len(tournament.rounds) and its_round.knockout:
        going_on = {entry for each in tournament.rounds[number + 1].pairings for entry in each}
    elif its_round.knockout and not tournament.called_off:
        going_on = set(knockout.advancing(tournament, played))
    pairings = []
    for meeting in played:
        games = [
            TournamentGame(
                game.slot.table if game.has_table else None,
                game.entries,
                _result(tournament, game.entries, game.score) if game.score else None,
            )
            for game in meeting.games
        ]
        points = [_neat(meeting.points[entry]) for entry in meeting.entries]
        advancing = [entry for entry in meeting.entries if entry in going_on]
        by_seed = bool(advancing) and len(meeting.entries) == 2 and meetings.is_level(meeting)
        pairings.append(
            PairingInfo(meeting.entries, games, points, meeting.is_over, advancing, by_seed)
        )
    tables = [game.table for each in pairings for game in each.games if game.table]
    return RoundInfo(tables, pairings, its_round.knockout, its_round.ended is not None)


def _result(tournament: Tournament, entries: list[int], score: Score) -> TableResult:
    first = meetings.first_sides(score)
    return TableResult(
        score.how,
        [entries[side] for side in first] if len(first) < len(entries) else [],
        [entries[side] for side in score.forfeits],
        score.scores and [*map(_neat, score.scores)],
        [_neat(gain.points) for gain in meetings.gains(tournament.terms, score)],
    )


def _neat(number: float) -> float:
    """3 rather than 3.0, and a third to six places."""
    rounded = round(float(number), 6)
    return int(rounded) if rounded.is_integer() else rounded
