"""A started table's log, and all that follows from it."""

from collections.abc import Iterable
from typing import Any

import msgspec

from tavola.rules import Game, Match, Play, Seat, log
from tavola.table.clocks import Clocks
from tavola.table.records import Header, Row

SNAPSHOT_EVERY = 64
IDS_REMEMBERED = 32

_encode = msgspec.json.Encoder().encode
read_entry = msgspec.json.Decoder(log.Entry).decode
_read_told = msgspec.json.Decoder(list[tuple[msgspec.Raw, list[Seat | None] | None]]).decode


class _Covered(msgspec.Struct):
    seq: int


class _Snapshot(_Covered):
    match: bytes
    clocks: Clocks | None
    applied: list[dict[str, Any]]


class Ledger:
    """Keeps the last snapshot and the rows since, so that undoing needs no copy for each move."""

    __slots__ = ("applied", "base", "clocks", "header", "match", "rules", "tail")

    match: Match[Any]
    clocks: Clocks | None
    applied: list[dict[str, Any]]  # by seat: the latest actions, by their ids

    def __init__(
        self, rules: type[Game], header: Header, base: bytes | None = None, tail: Iterable[Row] = ()
    ) -> None:
        self.rules = rules
        self.header = header
        self.base = base
        self.tail = list(tail)
        self.rebuild()

    def rebuild(self) -> None:
        """Return to the state after the last row that was kept."""
        header, players = self.header, len(self.header.seats)
        if self.base is None:
            self.match = Match(self.rules, players, header.options, header.seed)
            self.clocks = Clocks.start(header.clock, self.match) if header.clock else None
            self.applied = [{} for _ in range(players)]
        else:
            saved = msgspec.msgpack.decode(self.base, type=_Snapshot)
            self.match = Match.restore(
                self.rules, players, header.options, header.seed, saved.match
            )
            self.clocks, self.applied = saved.clocks, saved.applied
        for row in self.tail:
            if row.seq > self.match.seq:
                entry = read_entry(row.entry)
                if isinstance(entry, log.Act):
                    entry.action = self.match.read_action(entry.action)
                self.apply(entry)

    def apply(self, entry: log.Entry) -> Play:
        play = self.match.apply(entry)
        if type(entry) is log.Act and entry.id:
            applied = self.applied[entry.seat]
            applied[entry.id] = entry.action
            if len(applied) > IDS_REMEMBERED:
                del applied[next(iter(applied))]
        if self.clocks is not None:
            self.clocks.note(entry, self.match)
        return play

    def keep(self, entry: log.Entry, play: Play) -> Row:
        """Make the entry just applied part of the log. `tail` is left empty by a new snapshot."""
        row = Row(self.match.seq, _encode(entry), _encode(play.told) if play.told else None)
        if len(self.tail) + 1 < SNAPSHOT_EVERY:
            self.tail.append(row)
        else:
            snapshot = _Snapshot(row.seq, self.match.snapshot(), self.clocks, self.applied)
            self.base, self.tail = msgspec.msgpack.encode(snapshot), []
        return row


def events_for(viewer: Seat | None, rows: Iterable[Row]) -> list[msgspec.Raw]:
    return [
        event
        for row in rows
        if row.events
        for event, audience in _read_told(row.events)
        if audience is None or viewer in audience
    ]


def snapshot_seq(snapshot: bytes | None) -> int:
    """The last entry that a stored snapshot covers."""
    return 0 if snapshot is None else msgspec.msgpack.decode(snapshot, type=_Covered).seq
