"""The order of play: what an author calls to say what happens next, and the loop that runs it."""

from collections.abc import Callable, Iterable, Sequence
from inspect import ismethod
from typing import TYPE_CHECKING, Any, ClassVar, ParamSpec

from msgspec import field, msgpack

from tavola.parts.choices import Known
from tavola.parts.description import Description
from tavola.parts.entry import Entry, current
from tavola.parts.events import Played, Said, Sealed
from tavola.parts.mistake import Mistake, place_of_function
from tavola.parts.moves import Decline, Move, names_in, parameter_types
from tavola.parts.steps import Ask, Call, Flow, Manner, Turns, loaded, refuse_parts, stored
from tavola.rules import Action, Chance, Game, Refusal, Result, Seat

P = ParamSpec("P")
AnyMove = Callable[..., object]

WINDOW_TIMER = "window"
_read_result = msgpack.Decoder(Result).decode
_STEPS_ALLOWED = range(10_000)  # between two questions


class FlowingGame(Game, kw_only=True):
    """`then`, `ask`, `together`, `react` and `take_turns` do not wait.

    Each adds a step. The steps that a method adds run after it returns, in the order written, and
    before all that was pending already.
    """

    _description: ClassVar[Description]

    flow: Flow = field(default_factory=Flow)

    if TYPE_CHECKING:

        def begin(self) -> None: ...

    # Seats

    @property
    def seats(self) -> range:
        return range(self.flow.players)

    @property
    def turn(self) -> Seat:
        """The seat whose turn it is, even while others react."""
        return self.flow.turn

    def others(self, seat: Seat) -> list[Seat]:
        """The other seats that are in play, from the next one on."""
        players, out = self.flow.players, self.flow.out
        around = ((seat + offset) % players for offset in range(1, players))
        return [other for other in around if other not in out]

    def next_seat(self, seat: Seat, places: int = 1) -> Seat:
        """So many places on, counting only seats that are in play. -1 is the one before."""
        players, out = self.flow.players, self.flow.out
        if not out:
            return (seat + places) % players
        circle = [each for each in range(players) if each not in out or each == seat]
        return circle[(circle.index(seat) + places) % len(circle)]

    def knock_out(self, seat: Seat) -> None:
        """The seat is asked nothing more. Once only one side is left, that side wins."""
        self._check_seats([seat])
        if seat not in self.flow.out:
            self.say("{seat} is out.", seat=seat)
            self.flow.out += (seat,)
        left = {self.team(each) for each in self.seats if self.in_play(each)}
        if len(left) < min(2, len({self.team(each) for each in self.seats})):
            self.end(*(each for each in self.seats if self.team(each) in left))

    # Steps

    def then(self, step: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Call this method of the game, once the steps added before it are done."""
        current().queued.append(Call.of(step, args, kwargs))

    def ask(self, seat: Seat, *moves: AnyMove, seconds: float | None = None, **facts: Any) -> Ask:
        """The seat must make one of these moves. `facts` fill the moves' other parameters.

        If time runs out, and there is no `otherwise`, a move is made at random.
        """
        return self._question("ask", [seat], moves, seconds, facts)

    def ask_again(self) -> None:
        """In a move: ask its seat the same question once more."""
        if (answering := current().answering) is None:
            raise Mistake("`ask_again` belongs in a move")
        seat, ask = answering
        window = self._new_window() if ask.limit_ms else 0
        fallback = ask.fallback if ask.manner == "ask" else None  # a window has had its move
        again = Ask("ask", [seat], ask.moves, ask.facts, window, ask.limit_ms, fallback)
        current().queued.append(again)

    def together(
        self, seats: Iterable[Seat], *moves: AnyMove, seconds: float | None = None, **facts: Any
    ) -> Ask:
        """Each seat chooses a move in secret. All are played in seat order once the last is in.

        A seat whose move an earlier one has made impossible chooses again, if it has another.
        If time runs out, the seats that have not chosen make no move.
        """
        if not self._description.seals:
            raise Mistake("call `together` from a method of the game")
        return self._question("together", seats, moves, seconds, facts)

    def react(
        self,
        seats: Seat | Iterable[Seat],
        *moves: AnyMove,
        in_order: bool = False,
        seconds: float | None = None,
        **facts: Any,
    ) -> Ask:
        """Each seat may make one of these moves, or decline. The first move closes the window.

        Every seat is awaited, whether or not it could move, so the wait tells nothing.
        """
        if not self._description.reacts:
            raise Mistake("call `react` from a method of the game")
        manner: Manner = "react_in_order" if in_order else "react"
        return self._question(manner, seats, moves, seconds, facts)

    def take_turns(
        self, *turn: AnyMove, first: Seat = 0, rounds: int | None = None, backwards: bool = False
    ) -> None:
        """Seat after seat makes one of these moves, or has this one method called with the seat."""
        self._check_seats([first])
        if len(turn) == 1 and getattr(turn[0], "__name__", "") not in self._description.moves:
            methods = [Call.of(turn[0], [first], {}).method]
        else:
            methods = self._names_of(turn, {})
        left = None if rounds is None else rounds * self.flow.players - 1
        current().queued.append(Turns(methods, first, -1 if backwards else 1, left, first))

    @property
    def turns(self) -> Turns:
        """The turns that are being taken, to change their order."""
        current()
        if (turns := self._turns_under_way()) is None:
            raise Mistake("nobody is taking turns now")
        return turns

    # Speaking, and the end

    @property
    def chance(self) -> Chance:
        return current().play.chance

    def say(self, sentence: str, /, **values: Any) -> None:
        """Tell everyone. `{seat}` and `{name:seat}` are shown as players' names."""
        if not (entry := current()).heard:
            return
        if missing := [name for name in names_in(sentence) if name not in values]:
            raise Mistake(f"the sentence names {{{missing[0]}}}, so pass `{missing[0]}=...`")
        for name, value in values.items():
            if type(value) is not int:
                refuse_parts(name, value)
                values[name] = msgpack.decode(msgpack.encode(value))  # it may change later
        entry.play.emit(Said(sentence, values))

    def end(self, *winners: Seat, scores: Sequence[int | float] = (), reason: str = "") -> None:
        """The game is over once this method returns. With no winners it is a draw."""
        current()
        self._check_seats(winners)
        self.flow.result = msgpack.encode(Result(winners, list(scores), reason))

    def end_by_score(self, scores: Sequence[int | float], lowest_wins: bool = False) -> None:
        """Of the sides that are still in play, those with the best score win."""
        if not isinstance(scores, Sequence) or len(scores) != self.flow.players:
            raise Mistake(f"give a list with one score for each seat, not {scores!r}")
        sides = {self.team(seat) for seat in self.seats if self.in_play(seat)}
        rivals = [seat for seat in self.seats if self.team(seat) in sides]
        best = (min if lowest_wins else max)((scores[seat] for seat in rivals), default=0)
        won = {self.team(seat) for seat in rivals if scores[seat] == best}
        self.end(*(seat for seat in rivals if self.team(seat) in won), scores=scores)

    # The hooks that follow from the steps

    def result(self) -> Result | None:
        return _read_result(self.flow.result) if self.flow.result else None

    def in_play(self, seat: Seat) -> bool:
        return seat not in self.flow.out

    def mid_turn(self, seat: Seat) -> bool:
        flow = self.flow
        goes_on = seat == flow.turn and flow.turn_is_used and self.awaits(seat)
        return goes_on and self._turns_under_way() is not None

    def choosing_in_secret(self, seat: Seat) -> bool:
        ask = self._open_question()
        return ask is not None and ask.manner == "together" and seat in ask.seats

    # The machinery

    def _check_seats(self, seats: Iterable[Seat]) -> None:
        for seat in seats:
            if not (isinstance(seat, int) and 0 <= seat < self.flow.players):
                what = f"`{seat.__name__}`" if ismethod(seat) else repr(seat)
                raise Mistake(f"{what} is no seat at a table of {self.flow.players}")

    def _turns_under_way(self) -> Turns | None:
        for step in reversed(self.flow.steps):
            if type(step) is Turns and step.under_way:
                return step
        return None

    def _new_window(self) -> int:
        self.flow.windows += 1
        return self.flow.windows

    def _names_of(self, moves: Sequence[AnyMove], facts: dict[str, Any]) -> list[str]:
        if any(isinstance(move, list | tuple) for move in moves):
            raise Mistake("name the moves one after another, or put a `*` before a list")
        names = [getattr(move, "__name__", None) or repr(move) for move in moves]
        if not names:
            raise Mistake("name at least one move")
        for name in names:
            if name not in self._description.moves:
                raise Mistake(f"`{name}` is no move of this game; mark its method with `@move`")
            for fact in self._description.moves[name].facts:
                if fact not in facts:
                    user = self._description.moves[name].needed_by.get(fact)
                    reason = f" for `{user}`" if user else ""
                    raise Mistake(
                        f"`{name}` needs `{fact}`{reason}: make it a choice in `@move(...)`, "
                        f"or pass `{fact}=...` when you ask"
                    )
        return names

    def _question(
        self,
        manner: Manner,
        seats: Seat | Iterable[Seat],
        moves: Sequence[AnyMove],
        seconds: float | None,
        facts: dict[str, Any],
    ) -> Ask:
        seats = list(seats) if isinstance(seats, Iterable) else [seats]
        self._check_seats(seats)
        names = self._names_of(moves, facts)
        if facts:
            types = {k: v for name in names for k, v in self._description.moves[name].facts.items()}
            if unused := [name for name in facts if name not in types]:
                raise Mistake(f"none of these moves has a parameter `{unused[0]}` to fill")
            facts = stored(facts, types)
            loaded(facts, types)
        window = self._new_window() if seconds or manner.startswith("react") else 0
        limit = round(1000 * (seconds or 0))
        ask = Ask(manner, list(dict.fromkeys(seats)), names, facts, window, limit)
        current().queued.append(ask)
        return ask

    def _open_question(self) -> Ask | None:
        steps = self.flow.steps
        return top if steps and type(top := steps[-1]) is Ask else None

    def _known(self, seat: Seat, ask: Ask, move: Move) -> Known:
        return {"seat": seat, **loaded(ask.facts, move.facts)} if move.facts else {"seat": seat}

    def _has_a_move(self, seat: Seat, ask: Ask) -> bool:
        moves = [self._description.moves[name] for name in ask.moves]
        return any(move.is_possible(self, self._known(seat, ask, move)) for move in moves)

    def _dead_end(self, seat: Seat, ask: Ask) -> Mistake:
        moves = [self._description.moves[name] for name in ask.moves]
        why = "; ".join(move.why_not(self, self._known(seat, ask, move)) for move in moves)
        return Mistake(f"seat {seat} is asked for a move but has none: {why}", moves[0].place)

    def _answer(self, entry: Entry, seat: Seat, ask: Ask, action: Action) -> None:
        flow = self.flow
        if seat == flow.turn:
            flow.turn_is_used = True
        if type(action) is Decline:
            entry.play.emit(Played(seat, "decline", "{seat} declines.", {}))
            self._stop_awaiting(ask, seat)
        elif ask.manner == "together":
            entry.play.emit(Sealed(seat))
            ask.sealed = dict(sorted({**ask.sealed, seat: msgpack.encode(action)}.items()))
            self._stop_awaiting(ask, seat)
        else:
            flow.steps.pop()
            self._play(entry, seat, ask, action)

    def _stop_awaiting(self, ask: Ask, seat: Seat) -> None:
        ask.seats = [each for each in ask.seats if each != seat]
        if ask.manner == "react_in_order":
            self.flow.timed_window = -1  # the next seat has the whole time

    def _play(self, entry: Entry, seat: Seat, ask: Ask, action: Action) -> None:
        move = self._description.moves_by_kind[type(action)]
        known: Known = self._known(seat, ask, move) if move.facts else {"seat": seat}
        for choice in move.choices:
            value = getattr(action, choice.name)
            known[choice.name] = choice.whole(value) if choice.is_list else value
        if entry.heard:
            values = {name: known[name] for name in move.told} if move.told else {}
            entry.play.told.append((Played(seat, move.name, move.sentence, values), None))
        entry.answering, entry.last_method = (seat, ask), move.name
        move.call(self, known)
        entry.answering = None

    def _time_out(self, entry: Entry, ask: Ask) -> None:
        seat = ask.seats[0]
        if ask.manner == "react_in_order":
            self._stop_awaiting(ask, seat)
        elif ask.manner != "ask" or ask.fallback:
            ask.seats = []
        elif action := self.random_action(seat, entry.play.chance):
            self._answer(entry, seat, ask, action)

    def _run_steps(self, entry: Entry) -> None:
        """Until a seat must be asked, or the game is over."""
        flow, queued = self.flow, entry.queued
        steps, ends_by_hand = flow.steps, self._description.ends_by_hand
        for _ in _STEPS_ALLOWED:
            while queued:
                steps.append(queued.pop())
            if self.result() is not None if ends_by_hand else flow.result:
                steps.clear()
                break
            if not steps:
                if not self._description.lists_by_hand:
                    what = "nothing is left to do, but the game has no result: ask, or call `end`"
                    raise Mistake(what, place_of_function(getattr(type(self), entry.last_method)))
                break
            step = steps[-1]
            if type(step) is Ask:
                if flow.out:
                    step.seats = [seat for seat in step.seats if seat not in flow.out]
                if step.seats:
                    break
                steps.pop()
                self._close(entry, step)
            elif type(step) is Turns:
                if self._next_turn(step):
                    break
            elif type(step) is Call:
                steps.pop()
                entry.last_method = step.method
                step.run(self)
        else:
            what = f"{len(_STEPS_ALLOWED)} steps have run, and nobody has been asked for a move"
            raise Mistake(what, place_of_function(getattr(type(self), entry.last_method)))
        if flow.windows:
            self._set_timer(entry)

    def _close(self, entry: Entry, ask: Ask) -> None:
        too_late = []
        for seat, sealed in ask.sealed.items():
            action = self._description.unseal(sealed)
            move = self._description.moves_by_kind[type(action)]
            try:
                move.check(self, self._known(seat, ask, move), action)
            except Refusal:
                self.say("An earlier move has ruled out what {seat} chose.", seat=seat)
                too_late.append(seat)
            else:
                self._play(entry, seat, ask, action)
        if again := [seat for seat in too_late if self._has_a_move(seat, ask)]:
            window = self._new_window() if ask.limit_ms else 0
            entry.queued.insert(
                0, Ask("together", again, ask.moves, ask.facts, window, ask.limit_ms)
            )
        if ask.fallback and not ask.sealed:
            entry.queued.append(ask.fallback)

    def _next_turn(self, turns: Turns) -> bool:
        """True if a seat is now asked."""
        flow = self.flow
        if not turns._advance(flow.players, flow.out):
            flow.steps.pop()
            if outer := self._turns_under_way():
                flow.turn = outer.seat
            return False
        flow.turn, flow.turn_is_used = turns.seat, False
        first = turns.methods[0]
        if first in self._description.moves:
            flow.steps.append(Ask("ask", [turns.seat], turns.methods))
            return True
        parameter = next(iter(parameter_types(getattr(type(self), first))))
        flow.steps.append(Call(first, {parameter: turns.seat}))
        return False

    def _set_timer(self, entry: Entry) -> None:
        ask = self._open_question()
        window = ask.window if ask and ask.limit_ms else 0
        if window != self.flow.timed_window:
            self.flow.timed_window = window
            if ask and ask.limit_ms:
                entry.play.set_timer(WINDOW_TIMER, ask.limit_ms / 1000)
            else:
                entry.play.cancel_timer(WINDOW_TIMER)
