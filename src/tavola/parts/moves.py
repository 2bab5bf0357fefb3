"""A move's description, from which its actions are listed, checked, drawn and asked for."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, repeat
from string import Formatter
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints, overload

import msgspec

from tavola.parts.choices import NOTHING, Known, One, Rule, Source, caller, first_paragraph
from tavola.parts.mistake import Mistake, place_of_function
from tavola.parts.piles import Position
from tavola.rules import Action, Chance, Choice, Refusal, Seat

F = TypeVar("F", bound=Callable[..., Any])
Condition = Callable[..., object]

_RETRIED_AT_RANDOM = 100


class Decline(Action, omit_defaults=True):
    """The answer that every reaction window offers."""

    window: int = 0


@overload
def move(method: F, /) -> F: ...
@overload
def move(
    *, when: Condition | Sequence[Condition] = (), prompt: str = "", **choices: Source | One
) -> Callable[[F], F]: ...
def move(
    method: Any = None,
    /,
    *,
    when: Condition | Sequence[Condition] = (),
    prompt: str = "",
    **choices: Source | One,
) -> Any:
    """Make a method a move. Its docstring is the sentence that everyone hears when it is played.

    Each keyword names a parameter that the player chooses, in the order of asking. `when` allows
    the move only if a method, or each of several, says so.
    """
    kinds = {name: kind if isinstance(kind, One) else One(kind) for name, kind in choices.items()}
    conditions = [Rule(each) for each in (when if isinstance(when, Sequence) else [when])]

    def mark(function: F) -> F:
        vars(function).update(choices=kinds, conditions=conditions, prompt=prompt)
        return function

    return mark if method is None else mark(method)


def is_move(value: object) -> bool:
    return inspect.isfunction(value) and hasattr(value, "choices")


@cache
def parameter_types(function: Callable[..., Any]) -> dict[str, Any]:
    """By name and in order, without `self`. `Any` where there is no annotation."""
    hints, types = get_type_hints(function, include_extras=True), {}
    for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
        types[name] = hint = hints.get(name, Any)
        if parameter.kind is parameter.VAR_POSITIONAL:
            types[name] = GenericAlias(tuple, (hint, ...))
        elif parameter.kind is parameter.VAR_KEYWORD:
            types[name] = GenericAlias(dict, (str, hint))
    return types


@cache
def names_in(sentence: str) -> tuple[str, ...]:
    try:
        return tuple(name for _, name, _, _ in Formatter().parse(sentence) if name is not None)
    except ValueError as error:
        raise Mistake(f"{sentence!r} is no sentence: {error}") from None


def members(hint: Any) -> tuple[Any, ...]:
    """Of a union; any other type is its own only member."""
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def bare(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


class Move:
    """`known` begins as `seat` and the question's facts, and is filled in choice by choice."""

    def __init__(self, rules: type, name: str, function: Any) -> None:
        self.name, self.function = name, function
        self.place = place_of_function(function)
        self.types = dict(parameter_types(function))
        self.choices: list[One] = [kind.of(rules, each) for each, kind in function.choices.items()]
        self.chosen = [choice.name for choice in self.choices]
        self.conditions: list[list[Rule]] = [[] for _ in range(len(self.choices) + 1)]
        for rule in (condition.of(rules) for condition in function.conditions):
            needed = [at + 1 for at, each in enumerate(self.chosen) if each in rule.needs]
            self.conditions[max(needed, default=0)].append(rule)  # once so many choices are made
        self.last_unconditional = None if self.conditions[-1] else len(self.choices) - 1
        self.parameters = list(self.types)
        self.call = caller(function, self.parameters)
        self._check_parameters()
        self._item_types = {
            each.name: get_args(bare(hint))[0] if each.is_list else hint
            for each, hint in zip(self.choices, map(self.types.get, self.chosen), strict=True)
        }
        self.needed_by: dict[str, str] = {}  # for a fact that is no parameter of the move itself
        self.facts = self._find_facts()
        self.listed = len(self.choices) <= 1 and all(type(each) is One for each in self.choices)
        self.is_plain = self.listed and len(self.choices) == 1 and not function.conditions
        self.lists_positions = self.listed and Position in chain(*map(members, self.types.values()))
        words = name.strip("_").replace("_", " ")
        plain = f"{{seat}}: {words}."  # do not translate
        self.sentence = self._mark_seats(first_paragraph(function) or plain)
        self.prompt = self._mark_seats(function.prompt)
        self.told = [each for each in names_in(self.sentence) if each != "seat"]
        self.kind: Any = self._make_action(rules, words.title().replace(" ", ""))

    def item_type(self, choice: One) -> Any:
        """The type of one pick."""
        return self._item_types[choice.name]

    def part(self, game: Any, known: Known) -> str:
        """Of a listed move: the pile that its values lie in, if it is allowed and that is known."""
        allowed = self.choices and not self._failed(game, known, 0)
        return self.choices[0].part(game, known) if allowed else ""

    def check(self, game: Any, known: Known, action: Action) -> None:
        self._refuse_unless_allowed(game, known, 0)
        for made, choice in enumerate(self.choices, 1):
            value = getattr(action, choice.name)
            if not choice.allows(game, known, value):
                raise self._wrong(choice)
            known[choice.name] = choice.whole(value) if choice.is_list else value
            self._refuse_unless_allowed(game, known, made)

    def actions(self, game: Any, known: Known, window: int) -> Iterator[Action]:
        """Every legal one. There may be very many."""
        if self.is_plain:
            return map(self.kind, self.choices[0].picks(game, known, []), repeat(window))
        return (self._action(known, window) for _ in self._endings(game, known, 0, []))

    def is_possible(self, game: Any, known: Known) -> bool:
        if self.last_unconditional == 0 and not self.conditions[0]:
            return bool(self.choices[0].picks(game, known, []))  # Each pick leads to a whole value.
        return any(self._endings(game, known, 0, []))

    def why_not(self, game: Any, known: Known) -> str:
        """For the author, when the move is not possible."""
        if failed := self._failed(game, known, 0):
            return f"`{failed.function.__name__}` forbids `{self.name}`"
        if not any(True for _ in self.choices[0].completions(game, known, [])):
            return f"the choice `{self.chosen[0]}` of `{self.name}` has no values"
        return f"no `{self.chosen[0]}` lets `{self.name}` be completed"

    def draw(self, game: Any, known: Known, window: int, chance: Chance) -> Action | None:
        if self.draw_from(game, known, 0, chance):
            return self._action(known, window)
        return None

    def next_choice(
        self, game: Any, known: Known, window: int, picks: Sequence[Any]
    ) -> Choice | Action:
        """A choice whose only value is None is not asked, and so has no place among `picks`."""
        self._refuse_unless_allowed(game, known, 0)
        pending = list(reversed(picks))
        for at, choice in enumerate(self.choices):
            so_far: list[Any] = []
            while True:
                values = list(choice.picks(game, known, so_far))
                if values == [None]:
                    pick = None
                elif not pending:
                    return self._ask(game, known, at, so_far, values)
                else:
                    pick = self._read(choice, pending.pop(), values)
                if pick is None or not choice.is_list:
                    break
                so_far.append(pick)
            known[choice.name] = choice.whole(so_far) if choice.is_list else pick
            self._refuse_unless_allowed(game, known, at + 1)
        if pending:
            raise Refusal("That move has no more choices.")
        return self._action(known, window)

    def _action(self, known: Known, window: int) -> Action:
        action: Action = self.kind(*map(known.__getitem__, self.chosen), window)
        return action

    def _ask(
        self, game: Any, known: Known, at: int, so_far: list[Any], values: list[Any]
    ) -> Choice:
        choice = self.choices[at]
        if at + 1 < len(self.choices) or self.conditions[at + 1]:
            values = [pick for pick in values if self._leads_on(game, known, at, so_far, pick)]
        if not values:
            raise Refusal(f"That leaves no {choice.name.replace('_', ' ')} to choose.")
        part = choice.part(game, {**known, choice.name: so_far})
        return Choice(choice.name, values, choice.hint, part, choice.free)

    def _leads_on(self, game: Any, known: Known, at: int, so_far: list[Any], pick: Any) -> bool:
        choice = self.choices[at]
        if choice.is_list and pick is not None:
            return any(self._endings(game, known, at, [*so_far, pick]))
        known[choice.name] = choice.whole(so_far) if choice.is_list else pick
        return any(self._endings(game, known, at + 1, []))

    def _endings(self, game: Any, known: Known, at: int, so_far: list[Any]) -> Iterator[bool]:
        """Yields once for each way to finish the move, with `known` filled in for it."""
        if self.conditions[at] and self._failed(game, known, at):
            return
        if at == len(self.choices):
            yield True
            return
        choice = self.choices[at]
        for value in choice.completions(game, known, so_far):
            known[choice.name] = value
            yield from self._endings(game, known, at + 1, [])

    def draw_from(self, game: Any, known: Known, at: int, chance: Chance) -> bool:
        """Fill in `known` at random from this choice on, if the move can be finished."""
        if self.conditions[at] and self._failed(game, known, at):
            return False
        if at == len(self.choices):
            return True
        choice = self.choices[at]
        known[choice.name] = value = choice.draw(game, known, chance)
        if value is NOTHING:
            return False
        if at == self.last_unconditional or self.draw_from(game, known, at + 1, chance):
            return True
        rest = iter(choice.completions(game, known, []))
        for value in chain(chance.shuffled(islice(rest, _RETRIED_AT_RANDOM)), rest):
            known[choice.name] = value
            if self.draw_from(game, known, at + 1, chance):
                return True
        return False

    def _failed(self, game: Any, known: Known, made: int) -> Rule | None:
        return next((rule for rule in self.conditions[made] if not rule.call(game, known)), None)

    def _refuse_unless_allowed(self, game: Any, known: Known, made: int) -> None:
        if self.conditions[made] and (failed := self._failed(game, known, made)):
            if made:
                raise self._wrong(self.choices[made - 1], failed.hint)
            raise Refusal(failed.hint or "You cannot do that now.")

    def _wrong(self, choice: One, hint: str = "") -> Refusal:
        name = choice.name.replace("_", " ")
        if hint := hint or choice.hint:
            return Refusal(f"Your choice of {name} is not allowed. {hint}")
        return Refusal(f"Your choice of {name} is not allowed.")

    def _read(self, choice: One, pick: Any, values: list[Any]) -> Any:
        try:
            if pick is not None or choice.free:
                pick = msgspec.convert(pick, self.item_type(choice))
            return pick if choice.free else values[values.index(pick)]
        except (msgspec.ValidationError, ValueError):
            raise self._wrong(choice) from None

    # Reading the author's method

    def _mistake(self, message: str) -> Mistake:
        return Mistake(message, self.place)

    def _check_parameters(self) -> None:
        if self.parameters[:1] != ["seat"]:
            raise self._mistake(f"the move `{self.name}` must take (self, seat, ...)")
        self.types["seat"] = Seat
        for choice in self.choices:
            hint, name = self.types.get(choice.name), choice.name
            if name in ("seat", "type", "window"):
                raise self._mistake(f"a choice cannot be called `{name}`")
            if hint is None:
                raise self._mistake(f"`{self.name}` has no parameter for its choice `{name}`")
            if hint is Any:
                raise self._mistake(f"give the choice `{name}` a type, as in `{name}: int`")
            if choice.is_list and get_origin(bare(hint)) is not list:
                raise self._mistake(f"`{name}` is several values, so its type is `list[...]`")

    def _find_facts(self) -> dict[str, Any]:
        """The names that the player does not choose, and so the question must give."""
        facts = {name: hint for name, hint in self.types.items() if name not in self.chosen}
        rules = [(rule, self.chosen) for rule in chain(*self.conditions)]
        for at, choice in enumerate(self.choices):
            own = [choice.name] if choice.is_list and not hasattr(choice, "counts") else []
            rules += [(rule, self.chosen[:at] + own) for rule in choice.rules.values()]
        for rule, earlier in rules:
            for name in rule.needs:
                if name in self.chosen and name not in earlier:
                    what = f"`{rule.function.__name__}` needs `{name}`, which is not chosen yet"
                    raise self._mistake(f"{what}; choices are made in the order of `@move(...)`")
                if name not in self.chosen and facts.get(name, Any) is Any:
                    facts[name] = parameter_types(rule.function)[name]
                    if name not in self.types:
                        self.needed_by[name] = rule.function.__name__
        del facts["seat"]
        self.types = facts | self.types
        return facts

    def _mark_seats(self, sentence: str) -> str:
        for name in names_in(sentence):
            if name not in self.types:
                have = ", ".join(f"{{{each}}}" for each in self.types)
                raise self._mistake(f"a sentence of `{self.name}` names {{{name}}}; it has {have}")
            hint = self.types[name]
            if name != "seat" and (Seat in members(hint) or bare(hint) == list[Seat]):
                sentence = sentence.replace(f"{{{name}}}", f"{{{name}:seat}}")
        return sentence

    def _make_action(self, rules: type, title: str) -> Any:
        fields: list[Any] = [("window", int, 0)]
        optional = True
        for name in reversed(self.chosen):
            optional = optional and NoneType in members(self.types[name])
            fields.insert(
                0, (name, self.types[name], None) if optional else (name, self.types[name])
            )
        kind = msgspec.defstruct(
            f"{rules.__name__}.{title}",
            fields,
            bases=(Action,),
            module=rules.__module__,
            tag=self.name.strip("_"),
            omit_defaults=True,
        )
        kind.__qualname__ = f"{rules.__qualname__}.{title}"  # where pickle finds it
        setattr(rules, title, kind)
        return kind
