"""From a finished table to its score, and the organiser's corrections of that."""

import logging
from collections.abc import Collection, Sequence
from statistics import fmean

from tavola.community.tournaments import knockout, meetings
from tavola.community.tournaments.records import Correction, Score, Slot, State
from tavola.protocol import HowItEnded, NewResult
from tavola.rules import Refusal, Result, Seat
from tavola.runtime import rebuilding
from tavola.runtime.runtime import Runtime
from tavola.store import StoreError, history, tables
from tavola.table.effects import Stuck
from tavola.table.records import Header

logger = logging.getLogger("tavola")

_LONGEST_NOTE = 200
_MOST_CORRECTIONS = 500


def unplayed(sides: int, absent: Collection[int]) -> Score:
    """The score of a game that has no table, or whose table has gone."""
    return Score("absent" if absent else "stopped", [0] * sides, None, sorted(absent))


async def score_of(
    runtime: Runtime, table: Header, sides: Sequence[Sequence[Seat]], absent: Collection[int]
) -> Score:
    assert table.outcome is not None
    outcome, result = table.outcome, table.outcome.result
    places, scores = outcome.places, result.scores
    played_by_bots = await _played_by_bots(runtime, table)
    absent = {*absent, *(n for n, seats in enumerate(sides) if played_by_bots.intersection(seats))}
    quit = {n for n, seats in enumerate(sides) if set(outcome.quitters).intersection(seats)}
    forfeits = sorted(absent | quit)
    how: HowItEnded = "absent" if absent else "resigned" if quit else "played"
    if len(sides) - len(forfeits) < 2 or (quit and result.reason in ("resigned", "forfeit")):
        scores = ()  # These give only the order in which the sides went out.
    elif not result.winners and result.reason in ("aborted", "draw"):
        so_far = await _result_so_far(runtime, table.id)
        scores = so_far.scores if so_far else [0] * len(places)
        if result.reason == "aborted":
            how = "absent" if absent else "stopped"
            if so_far and so_far.winners:
                places = [int(seat not in so_far.winners) for seat in range(len(places))]
    return Score(
        how,
        [min(places[seat] for seat in seats) for seats in sides],
        [fmean(scores[seat] for seat in seats) for seats in sides] if scores else None,
        forfeits,
    )


async def _played_by_bots(runtime: Runtime, table: Header) -> set[Seat]:
    """The seats that the clock had given to a bot by the end, or whose every move was a bot's."""
    assert table.outcome is not None
    seats = {seat for seat, occupant in table.people() if occupant.stand_in}
    if idle := {seat for seat, _ in table.people() if not table.outcome.moved[seat]}:
        async for entry in history.entries(runtime.store, table.id):
            if entry.kind in ("timeout", "skip") and entry.seat in idle:
                seats.add(entry.seat)
    return seats


async def _result_so_far(runtime: Runtime, table_id: str) -> Result | None:
    """What the rules say of a game that was stopped, if they say anything."""
    if (stored := await tables.load(runtime.store, table_id)) is None:
        return None
    setup = stored.header.setup
    version = runtime.versions.get(setup.game, {}).get(setup.version)
    try:
        ledger = await rebuilding.rebuild(runtime.store, stored, version)
        result = ledger.match.game.result_so_far() if ledger else None
        if result and len(result.scores) not in (0, len(stored.header.seats)):
            raise ValueError("`result_so_far` must give one score for each seat")
    except StoreError:
        raise
    except (Exception, Stuck):
        logger.exception("%s cannot say who led at table %s", setup.game, table_id)
        return None
    return result


def correct(state: State, request: NewResult, unix_time: float) -> None:
    """Rounds that have been paired stay as they are."""
    tournament, slot = state.tournament, Slot.of(request.table)
    if slot is None or slot.tournament != tournament.id or request.table not in state.played:
        raise Refusal("This tournament has no such table.", "not_found")
    if len(tournament.corrections) >= _MOST_CORRECTIONS:
        raise Refusal("This tournament has had too many corrections.", "conflict")
    entries, before = slot.entries(tournament), meetings.of_round(state, slot.round)
    if not set(request.winners) <= set(entries):
        raise Refusal("A winner must have played at that table.", "bad_request")
    if request.scores is not None and len(request.scores) != len(entries):
        raise Refusal("Give one score for each side.", "bad_request")
    places = [int(entry not in request.winners) for entry in entries]
    note, longest = " ".join(request.note.split()), _LONGEST_NOTE
    if len(note) > longest or not note.isprintable():
        raise Refusal(f"A note is plain text of at most {longest} characters.", "bad_request")
    was = next((game.score for game in before[slot.pairing].games if game.slot == slot), None)
    score = Score("corrected", places, request.scores)
    tournament.corrections.append(Correction(request.table, was, score, note, unix_time))
    if tournament.rounds[slot.round].knockout and slot.round + 1 < len(tournament.rounds):
        after = meetings.of_round(state, slot.round)
        if {*knockout.advancing(tournament, before)} != {*knockout.advancing(tournament, after)}:
            why = "The next round of the knockout has begun, so who went on cannot change."
            raise Refusal(why, "conflict")
