"""A started table's log, and all that follows from it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any
from zlib import crc32

import msgspec

from tavola.rules import Game, Match, Play, Seat, log
from tavola.rules.game import Views
from tavola.table.clocks import Clocks
from tavola.table.records import Header, Row

SNAPSHOT_EVERY = 64
IDS_REMEMBERED = 32

encode = msgspec.json.Encoder().encode
read_entry = msgspec.json.Decoder(log.Entry).decode
_pack = msgspec.msgpack.Encoder().encode
_read_told = msgspec.json.Decoder(list[tuple[msgspec.Raw, list[Seat | None] | None]]).decode


class Mismatch(Exception):
    """The game's code no longer does what it did when the log was written."""


class _Covered(msgspec.Struct):
    seq: int


class _Snapshot(_Covered):
    match: bytes
    clocks: Clocks | None
    applied: list[dict[str, Any]]
    last_by_player: int = 0


class Ledger:
    """Keeps the last snapshot and the rows since, so that undoing needs no copy for each move."""

    match: Match[Any]
    clocks: Clocks | None
    applied: list[dict[str, Any]]  # by seat: its player's latest actions as JSON, by their ids
    last_by_player: int  # the `seq` of the latest of those

    def __init__(self, rules: type[Game], header: Header, base: bytes | None = None) -> None:
        """At the snapshot `base`, or else at the start."""
        self.rules = rules
        self.header = header
        self.base = base
        self.tail: list[Row] = []
        self._viewers = (*range(len(header.seats)), None)
        self._pack_state = _state_packer(rules)
        self._viewed: Game | None = None  # the object that `_json_views` reads
        self._json_views: Callable[[Sequence[Seat | None]], Views] | None = None
        self.roll_back()

    def roll_back(self) -> None:
        """Return to the state after the last row that was kept."""
        setup, seed, players = self.header.setup, self.header.seed, len(self.header.seats)
        if self.base is None:
            self.match = Match(self.rules, players, setup.options, seed)
            self.clocks = Clocks.start(setup.clock, self.match) if setup.clock else None
            if setup.undo and not (setup.rated or self.rules.realtime):
                self.match.steps = []
            self.applied, self.last_by_player = [{} for _ in range(players)], 0
        else:
            saved = msgspec.msgpack.decode(self.base, type=_Snapshot)
            self.match = Match.restore(self.rules, players, setup.options, seed, saved.match)
            self.clocks, self.applied = saved.clocks, saved.applied
            self.last_by_player = saved.last_by_player
        rows, self.tail = self.tail, []
        for row in rows:
            self.redo(row)

    def apply(self, entry: log.Entry) -> Play:
        """Apply an entry that the match has checked."""
        match, clocks = self.match, self.clocks
        before = clocks.before(entry, match) if clocks else None
        if type(entry) is log.Act:
            self._action = encode(entry.action)  # The rules may keep its lists, and change them.
        play = match.apply(entry)
        if type(entry) is log.Act and entry.id:
            self.last_by_player = match.seq
            applied = self.applied[entry.seat]
            applied[entry.id] = self._action
            if len(applied) > IDS_REMEMBERED:
                del applied[next(iter(applied))]
            if match.steps and match.steps[0].seat != entry.seat:
                del match.steps[:-1]  # No undo goes past another player's move.
        elif type(entry) is log.Act and match.steps and len(match.steps) == 1:
            match.steps.clear()  # A bot's move goes back only with the player's move before it.
        if clocks is not None:
            clocks.note(entry, match, before)
        return play

    def keep(self, entry: log.Entry, play: Play) -> Row:
        """Make the entry just applied part of the log."""
        entry.state_hash = self._state_hash()
        if type(entry) is log.Act:
            entry.action = msgspec.Raw(self._action)
        row = Row(self.match.seq, encode(entry), encode(play.told) if play.told else None)
        if len(self.tail) + 1 < SNAPSHOT_EVERY:
            self.tail.append(row)
        else:
            self.take_snapshot()
        return row

    def views(self, with_spectators: bool) -> Views | None:
        """Everyone's, if making them together costs less than one by one."""
        game: Game = self.match.game
        if game.one_view:
            return dict.fromkeys(self._viewers, msgspec.Raw(encode(game.view(None))))
        if game is not self._viewed:
            self._json_views, self._viewed = game.json_views(), game
        if self._json_views is None:
            return None
        return self._json_views(self._viewers if with_spectators else self._viewers[:-1])

    @property
    def kept(self) -> int:
        """The last entry that is part of the log."""
        return self.tail[-1].seq if self.tail else snapshot_seq(self.base)

    def take_snapshot(self) -> None:
        parts = self.match.snapshot(), self.clocks, self.applied, self.last_by_player
        self.base, self.tail = _pack(_Snapshot(self.match.seq, *parts)), []

    def redo(self, row: Row) -> tuple[log.Entry, Play]:
        """Apply a stored row. Raises unless it is legal, and leads where it once led."""
        entry, match = read_entry(row.entry), self.match
        if entry.state_hash is None:
            match.format_1_entries = row.seq
        if isinstance(entry, log.Start):
            play = match.last
        else:
            match.check(entry)
            play = self.apply(entry)
        if entry.state_hash is None:
            # Format 1 has only the events to go by. Sorting makes up for the order of sets.
            agrees = sorted(encode(play.told)) == sorted(row.events or b"[]")
        else:  # A table can be stopped without its game's code, and so without a hash.
            agrees = isinstance(entry, log.Stop) or entry.state_hash == self._state_hash()
        if not agrees or row.seq != match.seq:
            raise Mismatch(f"entry {row.seq} leads to another position")
        self.tail.append(row)
        return entry, play

    def redo_all(self, rows: Iterable[Row], snapshot: bytes | None) -> Iterator[None]:
        """Redo a whole log, a row at each step, and hold it against all else that was stored."""
        header, match = self.header, self.match
        for row in rows:
            self.redo(row)
            if row.seq == header.progress.seq and match.awaited() != header.progress.awaited:
                raise Mismatch(f"after entry {row.seq} it is another seat's move")
            if row.seq == match.format_1_entries == snapshot_seq(snapshot):
                saved = Ledger(self.rules, header, snapshot)
                if saved._state_hash() != self._state_hash():
                    raise Mismatch(f"entry {row.seq} leads to another position")
            yield
        if encode(match.result) != encode(header.outcome and header.outcome.result):
            raise Mismatch("the log leads to another result")
        if len(self.tail) >= SNAPSHOT_EVERY:
            self.take_snapshot()

    def _state_hash(self) -> int:
        pack = self._pack_state
        return crc32(self.match.packed() if pack is _pack else pack(self.match.game))


@cache
def _state_packer(rules: type[Game]) -> Callable[[Any], bytes]:
    """Equal states must give equal bytes, in any process and after a snapshot."""
    types = repr(msgspec.inspect.type_info(rules))
    if "SetType(" in types:
        return lambda game: _pack(_in_order(Game.copy(game)))
    if "FloatType(" in types:  # A snapshot turns 0 into 0.0.
        return lambda game: _pack(Game.copy(game))
    return _pack


def _in_order(value: Any) -> Any:
    if isinstance(value, set | frozenset):
        return sorted(_pack(_in_order(item)) for item in value)
    if isinstance(value, msgspec.Struct):
        return value.__struct_config__.tag, _in_order(msgspec.structs.asdict(value))
    if isinstance(value, dict):
        return _in_order(list(value.items()))
    return [_in_order(item) for item in value] if isinstance(value, list | tuple) else value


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
