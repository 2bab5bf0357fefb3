"""What one client was told, and the check of that against the game's record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec

from tavola.rules import Game, Match, Refusal, log
from tavola.table.replay import Record


class Seen(NamedTuple):
    seq: int
    view: int  # its hash


@dataclass
class History:
    seat: int | None = None
    acknowledged: list[Any] = field(default_factory=list)
    states: list[Seen] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)

    @property
    def name(self) -> str:
        return "the spectator" if self.seat is None else f"seat {self.seat}"


def contradictions(history: History) -> Iterator[str]:
    """What a client can tell by itself."""
    views: dict[int, int] = {}
    if twice := [seq for seq, view in history.states if views.setdefault(seq, view) != view]:
        yield f"{history.name} got two states for seq {twice[0]}"
    if back := [(a.seq, b.seq) for a, b in pairwise(history.states) if b.seq < a.seq]:
        yield f"{history.name} was taken from seq {back[0][0]} back to {back[0][1]}"


def departures(histories: Sequence[History], record: Record, rules: type[Game]) -> Iterator[str]:
    """Where the game that the clients played is not the one that was stored."""
    acts = [entry for entry in record.log if isinstance(entry, log.Act)]
    for history in histories:
        stored = [act.action for act in acts if act.seat == history.seat]
        if stored != history.acknowledged:
            yield (
                f"{history.name} had {len(history.acknowledged)} moves acknowledged, "
                f"which are not the {len(stored)} in the record"
            )
    try:
        truths = _replay(record, rules, [history.seat for history in histories])
    except Refusal as refusal:
        yield f"the record is no legal game: {refusal}"
        return
    for history, truth in zip(histories, truths, strict=True):
        if untrue := set(history.states) - set(truth.states):
            yield f"{history.name} got a state for seq {min(untrue).seq} that is not the record's"
        if history.events != truth.events:
            yield (
                f"{history.name} got {len(history.events)} events, "
                f"which are not the record's {len(truth.events)}"
            )


def _replay(record: Record, rules: type[Game], seats: Sequence[int | None]) -> list[History]:
    match = Match(rules, len(record.players), record.options, bytes.fromhex(record.seed))
    truths = [History(seat) for seat in seats]
    for number, entry in enumerate(record.log):
        play = match.enter(msgspec.structs.replace(entry)) if number else match.last
        for truth in truths:
            view = msgspec.json.encode(match.game.view(truth.seat))
            truth.states.append(Seen(match.seq, hash(view)))
            truth.events += msgspec.json.decode(msgspec.json.encode(play.events(truth.seat)))
    return truths
