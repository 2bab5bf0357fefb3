"""What is still to happen, as data: a stack of calls, questions and rounds of turns."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from inspect import Signature, signature
from types import NoneType
from typing import Any, Literal, ParamSpec, TypeAlias

from msgspec import Struct, ValidationError, convert, msgpack

from tavola.parts.entry import current
from tavola.parts.mistake import Mistake
from tavola.parts.moves import is_move, parameter_types
from tavola.parts.part import Part
from tavola.rules import Seat

P = ParamSpec("P")
Manner: TypeAlias = Literal["ask", "together", "react", "react_in_order"]

_SCALARS = (int, str, bool, float, NoneType)


class Call(Struct, array_like=True, tag="call"):
    method: str
    arguments: dict[str, Any]

    @classmethod
    def of(
        cls, step: Callable[..., object], values: Iterable[Any], named: dict[str, Any]
    ) -> "Call":
        game, name = current().game, getattr(step, "__name__", "")
        function: Any = getattr(type(game), name, None)
        if function is None or getattr(step, "__func__", None) is not function:
            raise Mistake(f"a step is a method of the game, as in `self.deal`, not {step!r}")
        if is_move(function):
            raise Mistake(f"`{name}` is a move, so somebody must be asked for it")
        try:
            bound = _signature(function).bind(*values, **named)
        except TypeError as error:
            raise Mistake(f"`{name}` cannot be called so: {error}") from None
        return cls(name, stored(bound.arguments, parameter_types(function)))

    def run(self, game: Any) -> None:
        function = getattr(type(game), self.method)
        if not self.arguments:
            function(game)
            return
        bound = _signature(function).bind_partial()
        bound.arguments = loaded(self.arguments, parameter_types(function))
        function(game, *bound.args, **bound.kwargs)


@cache
def _signature(function: Callable[..., object]) -> Signature:
    """Without `self`."""
    return Signature(list(signature(function).parameters.values())[1:])


class Ask(Struct, array_like=True, tag="ask"):
    """A question that waits for seats to move."""

    manner: Manner
    seats: list[Seat]  # who has not answered yet
    moves: list[str]
    facts: dict[str, Any] = {}
    window: int = 0  # its number, if an answer could come too late
    limit_ms: int = 0  # a state with no floats is cheaper to store
    fallback: Call | None = None
    sealed: dict[Seat, bytes] = {}

    def otherwise(self, step: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Run this step if nobody makes a move: all decline, or the time runs out."""
        self.fallback = Call.of(step, args, kwargs)

    def _awaited(self) -> list[Seat]:
        return self.seats[:1] if self.manner == "react_in_order" else self.seats


class Turns(Struct, array_like=True, tag="turns"):
    """Seats take turns. What is changed here applies once the present turn is over."""

    methods: list[str]  # the moves of a turn, or one step that takes the seat
    seat: Seat
    direction: int
    left: int | None  # how many more seats play may pass to, if the rounds are counted
    chosen: Seat | None  # who is next, whatever the order
    skips: int = 0
    under_way: bool = False

    def go_to(self, seat: Seat) -> None:
        """This seat is next, or if it is out the one after it. It may be the present one."""
        current().game._check_seats([seat])
        self.chosen = seat

    def skip(self, count: int = 1) -> None:
        """The next seats lose their turn."""
        self.skips += count

    def reverse(self) -> None:
        self.direction = -self.direction

    def stop(self) -> None:
        """No more turns follow, and the game goes on with the next step."""
        self.left, self.chosen = -1, None

    def cut_short(self) -> None:
        """Drop all that is still to happen in the present turn."""
        entry = current()
        steps = entry.game.flow.steps
        entry.queued.clear()
        while steps and steps[-1] is not self:
            steps.pop()

    def _advance(self, players: int, out: tuple[Seat, ...]) -> bool:
        """Move on to the next seat, unless the turns are over."""
        if self.left is None and not (out or self.skips):
            if self.chosen is None:
                self.seat = (self.seat + self.direction) % players
            else:
                self.seat, self.chosen, self.under_way = self.chosen % players, None, True
            return True
        seat, passed = (self.seat + self.direction, 1) if self.chosen is None else (self.chosen, 0)
        self.chosen = None
        if len(out) == players:
            return False
        while seat % players in out or self.skips:
            self.skips -= seat % players not in out
            seat, passed = seat + self.direction, passed + 1
        if self.left is not None:
            self.left -= passed
            if self.left < 0:
                return False
        self.seat, self.under_way = seat % players, True
        return True


Step: TypeAlias = Call | Ask | Turns


class Flow(Struct, array_like=True):
    """The state that every game of parts has besides its own fields."""

    players: int = 0
    steps: list[Step] = []  # the last is next
    turn: Seat = 0
    turn_is_used: bool = False  # its seat has moved in it
    windows: int = 0
    timed_window: int = 0  # the one that the timer runs for
    out: tuple[Seat, ...] = ()
    result: bytes = b""  # encoded, since scores may be floats
    has_backs: bool = False
    boxed: tuple[bytes, ...] = ()  # pieces that were removed from play
    census: int | None = None  # a checksum of all pieces; None until `begin` has returned


def stored(values: dict[str, Any], types: Mapping[str, Any]) -> dict[str, Any]:
    """As a snapshot gives them back. They are as public as a plain field."""
    return {
        name: value if type(value) in _SCALARS else _store(name, value, types.get(name, Any))
        for name, value in values.items()
    }


def loaded(values: dict[str, Any], types: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return {
            name: value if value is None else convert(value, types[name])
            for name, value in values.items()
            if name in types
        }
    except ValidationError as error:
        raise Mistake(f"one of {values!r} does not fit its parameter's type: {error}") from None


def refuse_parts(name: str, value: object) -> None:
    inside = value.values() if isinstance(value, dict) else value
    if isinstance(value, Part) or (
        isinstance(inside, Iterable) and any(isinstance(each, Part) for each in inside)
    ):
        raise Mistake(f"`{name}` would show a part to everyone; pass a seat or a piece instead")


def _store(name: str, value: Any, hint: Any) -> Any:
    refuse_parts(name, value)
    if hint is Any:
        raise Mistake(f"the parameter `{name}` needs a type, so that {value!r} can be saved")
    try:
        plain = msgpack.decode(msgpack.encode(value))
        convert(plain, hint)
    except (TypeError, ValidationError) as error:
        raise Mistake(f"{value!r} does not fit the type of `{name}`: {error}") from None
    return plain
