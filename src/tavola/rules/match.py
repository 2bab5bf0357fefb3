"""One game from its first entry to its result. Tables, tests, replays and the kit all run this."""

import operator
from collections.abc import Collection, Sequence
from functools import cache, reduce
from typing import Any, Generic, Self, TypeVar

import msgspec

from tavola.rules import log
from tavola.rules.chance import Chance, as_seed
from tavola.rules.game import Game
from tavola.rules.play import Play
from tavola.rules.standings import Standings
from tavola.rules.undo import MOST_STEPS, Step
from tavola.rules.values import Action, Notice, Options, Refusal, Result, Seat

G = TypeVar("G", bound=Game)

_pack = msgspec.msgpack.Encoder().encode
_to_json = msgspec.json.Encoder().encode
_MOST_REMEMBERED = 100  # actions, which an idle table holds in memory
_UNREADABLE = (msgspec.ValidationError, TypeError, UnicodeError, RecursionError)


@cache
def action_type(rules: type[Game]) -> Any:
    """The union of a game's actions, for msgspec."""
    return reduce(operator.or_, rules.actions)


@cache
def _decoders(rules: type[Game]) -> tuple[msgspec.json.Decoder[Any], msgspec.json.Decoder[Any]]:
    """For options and for actions. Making one takes longer than most moves."""
    return msgspec.json.Decoder(rules.options_type), msgspec.json.Decoder(action_type(rules))


def typed_options(rules: type[Game], options: Any) -> Any:
    """Options, from a struct or plain data, exactly as they will be read back from storage."""
    return _decoders(rules)[0].decode(_to_json(options or {}))


def typed_action(rules: type[Game], action: object) -> Any:
    """An action, from a struct or plain data, exactly as it will be read back from the log."""
    return _decoders(rules)[1].decode(_to_json(action))


def read_options(rules: type[Game], players: int, options: Any) -> Options:
    """Options as a struct, from a struct or plain data, or a `Refusal` that says what is wrong."""
    if players not in rules.players:
        low, high = rules.players[0], rules.players[-1]
        if low == high:
            raise Refusal(f"{rules.title} is for {low} players, not {players}.", "bad_request")
        why = f"{rules.title} is for {low} to {high} players, not {players}."
        raise Refusal(why, "bad_request")
    try:
        typed: Options = typed_options(rules, options)
    except _UNREADABLE as error:
        raise Refusal(f"Bad options: {error}.", "bad_request") from None
    _check_storable((typed, options))  # The terms of a rematch are stored as they were sent.
    try:
        rules.check_options(players, typed)
    except Refusal as refusal:
        raise Refusal(refusal.message, "bad_request") from None
    return typed


def _check_storable(value: object) -> None:
    """JSON has numbers of any size, and one that no snapshot can hold would stop its table."""
    try:
        _pack(value)
    except OverflowError:
        raise Refusal("A whole number must fit in 64 bits.", "bad_request") from None


class _Snapshot(msgspec.Struct):
    seq: int
    time: float
    game: msgspec.Raw
    timers: dict[str, float]
    away: list[Seat]
    resigned: list[Seat]
    result: Result | None
    out_at: dict[Seat, int] = {}
    steps: list[Step] | None = None
    undone: int = 0
    drew_chance: bool = False


class Match(Generic[G]):
    """A game in progress, with no network and no clock but the one that the caller advances.

    >>> match = Match(Nim, players=2, seed=7)
    >>> match.act(0, Take(3))
    """

    game: G
    _packed: tuple[int, bytes]
    _offered: tuple[int, Seat, Sequence[Action]]

    def __init__(
        self, rules: type[G], players: int | None = None, options: Any = None, seed: bytes | int = 0
    ) -> None:
        self.players = rules.players[0] if players is None else players
        self.options = read_options(rules, self.players, options)
        self.seed = as_seed(seed)
        self.seq = 0
        self.time = 0.0
        self.timers: dict[str, float] = {}  # name: the time when it runs out
        self.away: list[Seat] = []
        self.resigned: list[Seat] = []
        self.result: Result | None = None
        self.places: list[int] = []  # by seat, once over: 0 is first
        self.out_at: dict[Seat, int] = {}  # the entry that knocked the seat out, or resigned it
        self.steps: list[Step] | None = None  # the moves that can go back; a list turns undo on
        self.undone = 0  # entries that were taken back, or took others back
        self.drew_chance = False  # whether that is why `steps` begins where it does
        self.format_1_entries = 0  # so many were made while format 1's rules for results held
        self._has_knockouts = rules.in_play is not Game.in_play and self.players > 2
        play = Play(self.players, Chance(self.seed, 1))
        self._take(rules.setup(self.players, self.options, play))
        self._close(play, log.Start(0.0))

    def act(self, seat: Seat, action: Action) -> Play:
        return self.enter(log.Act(self.time, seat, action))

    def advance(self, seconds: float) -> list[Play]:
        """Let time pass, and fire the timers that fall due."""
        end, plays = self.time + seconds, []
        while (timer := self.next_timer()) and timer.at <= end:
            plays.append(self.enter(timer))
        self.time = end
        return plays

    def next_timer(self) -> log.Timer | None:
        """The entry that the earliest timer will make."""
        if not self.timers:
            return None
        return log.Timer(*min((due, name) for name, due in self.timers.items()))

    def legal(self, seat: Seat) -> Sequence[Action]:
        return () if self.result else self.game.legal(seat)

    def awaited(self) -> list[Seat]:
        return [] if self.result else [*filter(self.game.awaits, range(self.players))]

    def enter(self, entry: log.Entry) -> Play:
        """Check an entry and apply it."""
        self.check(entry)
        return self.apply(entry)

    # The table and the kit also take the two steps apart; nobody else may skip the check.

    def check(self, entry: log.Entry) -> None:
        """Raise a `Refusal` if the entry cannot come next. A plain-data action becomes typed."""
        if self.result:
            raise Refusal("The game is over.")
        if type(entry) is log.Act and 0 <= entry.seat < self.players:
            entry.action = action = self.read_action(entry.action)
            seq, seat, legal = self._offered
            if seq != self.seq or seat != entry.seat or action not in legal:
                self.game.check(entry.seat, action)
        elif isinstance(entry, log.Start):
            raise Refusal("The game has started already.")
        elif isinstance(entry, log.Timer):
            if entry.name not in self.timers:
                raise Refusal(f"No timer {entry.name!r} is running.")
        elif isinstance(entry, log.Stop):
            if not all(0 <= seat < self.players for seat in entry.losers):
                raise Refusal("A loser has no seat.")
        elif not 0 <= entry.seat < self.players:
            raise Refusal(f"There is no seat {entry.seat}.")
        elif isinstance(entry, log.Skip | log.Timeout) and not self.game.awaits(entry.seat):
            raise Refusal(f"Seat {entry.seat} is not awaited.")
        elif isinstance(entry, log.Resign) and entry.seat in self.resigned:
            raise Refusal("You have resigned already.")
        elif isinstance(entry, log.Undo) and not 0 < entry.steps <= len(self.steps or ()):
            raise Refusal("Those moves cannot be taken back.")

    def apply(self, entry: log.Entry) -> Play:
        """Apply a checked entry. If the rules raise, the state is unfit for further use."""
        # After an undo, the same position draws the same, so nobody can fish for another roll.
        play = Play(self.players, Chance(self.seed, self.seq + 1 - self.undone))
        steps = self.steps
        if type(entry) is not log.Act:
            self._apply_other(entry, play)
            if steps is not None and type(entry) is not log.Undo:
                self.steps, self.drew_chance = [], False
        elif steps is None:
            self.game.apply(entry.seat, entry.action, play)
        else:
            action, before = _pack(entry.action), self.packed()
            self.game.apply(entry.seat, entry.action, play)
            if play.chance.blocks:
                self.steps, self.drew_chance = [], True
            else:
                steps.append(Step(entry.seat, action, before, {**self.timers}, {**self.out_at}))
                del steps[:-MOST_STEPS]
        self._close(play, entry)
        return play

    def offer_actions(self, seat: Seat) -> list[Action]:
        """The seat's legal actions, remembered so that its answer need not be checked anew."""
        legal = [*self.game.legal(seat)]
        if self.game._allows_all_legal and len(legal) <= _MOST_REMEMBERED:
            self._offered = self.seq, seat, legal
        return legal

    def packed(self) -> bytes:
        """The game as MessagePack. It is made once for each entry."""
        if self._packed[0] != self.seq:
            self._packed = self.seq, _pack(self.game)
        return self._packed[1]

    def snapshot(self) -> bytes:
        game = msgspec.Raw(msgspec.msgpack.encode(self.game))
        parts = self.seq, self.time, game, self.timers, self.away, self.resigned, self.result
        return msgspec.msgpack.encode(
            _Snapshot(*parts, self.out_at, self.steps, self.undone, self.drew_chance)
        )

    @classmethod
    def restore(
        cls, rules: type[G], players: int, options: Any, seed: bytes, snapshot: bytes
    ) -> Self:
        saved = msgspec.msgpack.decode(snapshot, type=_Snapshot)
        match = cls.__new__(cls)
        match.players, match.seed = players, seed
        match.options = typed_options(rules, options)
        match._take(msgspec.msgpack.decode(saved.game, type=rules))
        match.seq, match.time, match.timers = saved.seq, saved.time, saved.timers
        match.away, match.resigned, match.result = saved.away, saved.resigned, saved.result
        match.places, match.out_at, match.format_1_entries = [], saved.out_at, 0
        match._has_knockouts = rules.in_play is not Game.in_play and players > 2
        match.steps, match.undone, match.drew_chance = saved.steps, saved.undone, saved.drew_chance
        match.last = Play(players, Chance(seed, saved.seq))
        return match

    def read_action(self, given: object) -> Any:
        """A typed action from decoded JSON or a bot's struct, or a `Refusal`."""
        if not ((isinstance(given, dict) and "type" in given) or isinstance(given, Action)):
            raise Refusal("An action is an object with a `type`.", "bad_request")
        try:
            action = typed_action(type(self.game), given)
        except _UNREADABLE as error:
            raise Refusal(f"That is no action of this game: {error}.") from None
        _check_storable(action)
        return action

    def _take(self, game: G) -> None:
        self.game = game
        self._packed = 0, b""
        self._offered = 0, 0, ()

    def _apply_other(self, entry: log.Entry, play: Play) -> None:
        match entry:
            case log.Timer(name=name):
                del self.timers[name]
                self.game.on_timer(name, play)
            case log.Leave(seat=seat):
                self.away = sorted({*self.away, seat})
                play.emit(Notice("left", seat))
                self.game.on_leave(seat, play)
            case log.Return(seat=seat):
                play.emit(Notice("returned", seat))
                if seat in self.away:
                    self.away.remove(seat)
                    self.game.on_return(seat, play)
            case log.Handover(seat=seat):
                play.emit(Notice("handed_over", seat))
            case log.Skip(seat=seat):
                play.emit(Notice("skipped", seat))
                self.game.skip(seat, play)
            case log.Timeout(seat=seat):
                play.emit(Notice("timed_out", seat))
                self.game.on_timeout(seat, play)
            case log.Resign(seat=seat):
                self.resigned.append(seat)
                play.emit(Notice("resigned", seat))
                self.game.on_resign(seat, play)
            case log.Undo(seat=seat, steps=count):
                assert self.steps is not None
                step, self.steps = self.steps[-count], self.steps[:-count]
                self._take(msgspec.msgpack.decode(step.game, type=type(self.game)))
                self.timers, self.out_at = step.timers, step.out_at
                self.undone += count + 1
                play.emit(Notice("undone", seat))
            case log.Stop(reason=reason, losers=losers):
                play.emit(Notice(reason, losers[0] if len(losers) == 1 else None))

    def _close(self, play: Play, entry: log.Entry) -> None:
        self.seq += 1
        self.time = at = entry.at
        self.last = play
        for name, seconds in play.timers.items():
            if seconds is None:
                self.timers.pop(name, None)
            else:
                self.timers[name] = at + seconds
        given = self.game.result()
        if self.resigned or given is not None or type(entry) is log.Stop:
            self._judge(entry, given)
        elif self._has_knockouts and (
            self.out_at or not all(map(self.game.in_play, range(self.players)))
        ):
            self._note_who_is_out(())

    def _note_who_is_out(self, gave_up: Collection[Seat]) -> None:
        for seat in range(self.players):
            if seat in gave_up or not self.game.in_play(seat):
                self.out_at.setdefault(seat, self.seq)
            elif seat in self.out_at:
                del self.out_at[seat]

    def _judge(self, entry: log.Entry, given: Result | None) -> None:
        """End the game if the rules, the entry or the resignations say so."""
        game, seats = self.game, range(self.players)
        quitters = [*self.resigned, *(entry.losers if isinstance(entry, log.Stop) else ())]
        teams = [*map(game.team, seats)]
        gave_up = {seat for each in quitters for seat in seats if teams[seat] == teams[each]}
        self._note_who_is_out(gave_up)
        standings = Standings(teams, self.out_at, gave_up)
        judge = standings.format_1_ending if self.seq <= self.format_1_entries else standings.ending
        if (ending := judge(entry, given)) is not None:
            self.result, self.places = ending
            self.timers.clear()
