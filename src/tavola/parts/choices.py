"""The kinds of choice that a move can name, and how each is picked value by value.

`known` holds what a choice may depend on: `seat`, the facts that came with the question, and the
earlier choices. A pick of None ends a choice of several values.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, ClassVar, Self, TypeAlias

from tavola.parts.mistake import Mistake, place_of_function
from tavola.parts.part import Part
from tavola.parts.piles import Pile, Positions, in_order
from tavola.rules import Chance

Known: TypeAlias = dict[str, Any]
Source: TypeAlias = Iterable[Any] | Callable[..., Iterable[Any]]
Count: TypeAlias = int | Callable[..., int]

NOTHING: Any = object()  # no value can be chosen
_LONGEST_SERIES = 200


class Rule:
    """An author's function of the game. Its other parameters say by name what it depends on."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not inspect.isfunction(function):
            raise Mistake(f"give a method or a lambda here, not {function!r}")
        self.function = function
        self.needs = tuple(inspect.signature(function).parameters)[1:]
        is_ours = function.__module__.startswith("tavola.parts.")  # its docstring is for authors
        self.hint = "" if is_ours else first_paragraph(function)
        self.call = caller(function, self.needs)

    def of(self, rules: type) -> "Rule":
        """The method as this class has it, since a subclass may override it."""
        name = self.function.__name__
        inherited = any(vars(base).get(name) is self.function for base in rules.__mro__)
        return Rule(getattr(rules, name)) if inherited else self


def caller(function: Callable[..., Any], names: Sequence[str]) -> Callable[[Any, Known], Any]:
    """Calls the method with the named values. The usual cases avoid `*`, which costs a search."""
    match names:
        case []:
            return lambda game, known: function(game)
        case [first]:
            return lambda game, known: function(game, known[first])
        case [first, second]:
            return lambda game, known: function(game, known[first], known[second])
    return lambda game, known: function(game, *[known[name] for name in names])


def first_paragraph(function: Callable[..., Any]) -> str:
    return " ".join((function.__doc__ or "").split("\n\n")[0].split())


class One:
    """One of the source's values."""

    is_list: ClassVar[bool] = False
    free: ClassVar[bool] = False

    def __init__(self, source: Source) -> None:
        self.name = ""
        self.rules: dict[str, Rule] = {}
        self.fixed: Sequence[Any] = ()
        if callable(source) and not isinstance(source, type):
            self.rules["source"] = Rule(source)
        elif isinstance(source, Part | str | set | frozenset) or not isinstance(source, Iterable):
            raise Mistake(f"a choice takes a list of values or a method that gives one: {source!r}")
        elif not (fixed := source if isinstance(source, range) else list(source)):
            raise Mistake("this choice has no values")
        else:
            self.fixed = fixed

    @property
    def hint(self) -> str:
        return self.rules["source"].hint if "source" in self.rules else ""

    def of(self, rules: type, name: str) -> Self:
        bound = object.__new__(type(self))
        own = {role: rule.of(rules) for role, rule in self.rules.items()}
        vars(bound).update(vars(self), name=name, rules=own)
        return bound

    def values(self, game: Any, known: Known) -> Sequence[Any]:
        if self.fixed:
            return self.fixed
        values = (rule := self.rules["source"]).call(game, known)
        if type(values) is list or type(values) is range:
            return values
        if isinstance(values, Pile):
            return values.pieces
        if not isinstance(values, Iterable) or isinstance(values, str):
            message = f"the choice `{self.name}` needs a list of values, not {values!r}"
            raise Mistake(message, place_of_function(rule.function))
        return in_order(values) if isinstance(values, set | frozenset) else list(values)

    def part(self, game: Any, known: Known) -> str:
        """The name of the pile that the values lie in, if the source tells."""
        values = self.rules["source"].call(game, known) if "source" in self.rules else None
        return values.name if isinstance(values, Part | Positions) else ""

    def picks(self, game: Any, known: Known, so_far: list[Any]) -> Iterable[Any]:
        return dict.fromkeys(self.values(game, known))

    def completions(self, game: Any, known: Known, so_far: list[Any]) -> Iterable[Any]:
        """Each whole value that begins with the picks so far."""
        return dict.fromkeys(self.values(game, known))

    def whole(self, picks: list[Any]) -> list[Any]:
        return list(picks)

    def draw(self, game: Any, known: Known, chance: Chance) -> Any:
        values = self.values(game, known)
        return values[chance.below(len(values))] if values else NOTHING

    def allows(self, game: Any, known: Known, value: Any) -> bool:
        return value in self.values(game, known)


class Anything(One):
    free = True

    def allows(self, game: Any, known: Known, value: Any) -> bool:
        return True


class Many(One):
    is_list = True

    def draw(self, game: Any, known: Known, chance: Chance) -> Any:
        so_far: list[Any] = []
        while picks := list(self.picks(game, known, so_far)):
            if (pick := chance.choice(picks)) is None:
                return self.whole(so_far)
            so_far.append(pick)
        return NOTHING

    def allows(self, game: Any, known: Known, value: Any) -> bool:
        picks = enumerate([*value, None])
        return None not in value and all(
            pick in self.picks(game, known, list(value[:at])) for at, pick in picks
        )


class Several(Many):
    def __init__(self, source: Source, least: Count, most: Count) -> None:
        super().__init__(source)
        self.counts = least, most
        counts = {"least": least, "most": most}
        self.rules |= {role: Rule(count) for role, count in counts.items() if callable(count)}

    def _rest(self, game: Any, known: Known, so_far: list[Any]) -> tuple[list[Any], int, int]:
        """The values that are left, and how many more at least and at most."""
        rest = list(self.values(game, known))
        for pick in so_far:
            rest.remove(pick)
        least, most = self.counts
        if not isinstance(least, int):
            least = self.rules["least"].call(game, known)
        if not isinstance(most, int):
            most = self.rules["most"].call(game, known)
        return rest, max(0, least - len(so_far)), min(len(rest), most - len(so_far))

    def picks(self, game: Any, known: Known, so_far: list[Any]) -> Iterable[Any]:
        rest, least, most = self._rest(game, known, so_far)
        if least > most:
            return ()
        return [*dict.fromkeys(rest if most else ()), *([] if least else [None])]

    def completions(self, game: Any, known: Known, so_far: list[Any]) -> Iterator[Any]:
        rest, least, most = self._rest(game, known, so_far)
        rest = in_order(rest)
        for size in range(least, most + 1):
            alike = len(set(rest)) < len(rest)
            for more in _distinct_combinations(rest, size) if alike else combinations(rest, size):
                yield in_order([*so_far, *more])

    def whole(self, picks: list[Any]) -> list[Any]:
        return in_order(picks)

    def draw(self, game: Any, known: Known, chance: Chance) -> Any:
        rest, least, most = self._rest(game, known, [])
        if least > most:
            return NOTHING
        size = chance.between(least, most)
        return in_order([rest.pop(chance.below(len(rest))) for _ in range(size)])

    def allows(self, game: Any, known: Known, value: Any) -> bool:
        rest, least, most = self._rest(game, known, [])
        for pick in value:
            if pick not in rest:
                return False
            rest.remove(pick)
        return least <= len(value) <= most


class Series(Many):
    def picks(self, game: Any, known: Known, so_far: list[Any]) -> Iterable[Any]:
        picks = dict.fromkeys(self.values(game, {**known, self.name: so_far}) or [None])
        if len(so_far) < _LONGEST_SERIES:
            return picks
        if None not in picks:
            message = f"the series `{self.name}` goes on after {_LONGEST_SERIES} values"
            raise Mistake(message, place_of_function(self.rules["source"].function))
        return [None]

    def completions(self, game: Any, known: Known, so_far: list[Any]) -> Iterator[Any]:
        picks = list(self.picks(game, known, so_far))
        if None in picks:
            yield list(so_far)
        for pick in picks:
            if pick is not None:
                yield from self.completions(game, known, [*so_far, pick])


def _distinct_combinations(pieces: list[Any], size: int) -> Iterator[tuple[Any, ...]]:
    """Of sorted pieces, some of which are equal."""
    if size == 0:
        yield ()
        return
    for at in range(len(pieces) - size + 1):
        if at == 0 or pieces[at] != pieces[at - 1]:
            for more in _distinct_combinations(pieces[at + 1 :], size - 1):
                yield (pieces[at], *more)


def several(source: Source, count: Count, most: Count | None = None) -> One:
    """`count` of the source's values, or from `count` to `most`. The move gets them sorted."""
    return Several(source, count, count if most is None else most)


def series(next_values: Callable[..., Iterable[Any]]) -> One:
    """Values one after another, until the method has no more or the player picks its None.

    The method's parameter with the choice's name holds the values so far.
    """
    if not callable(next_values):
        raise Mistake("`series` takes a method that gives the next values")
    return Series(next_values)


def anything(examples: Source) -> One:
    """Any value of the parameter's type, such as free text. Bots choose among the examples."""
    return Anything(examples)
