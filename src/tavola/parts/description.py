"""All that is read from a game's class, once: its fields, its moves and the type of its view."""

import inspect
from collections.abc import Iterator
from functools import partial, reduce
from operator import attrgetter, or_
from types import CodeType
from typing import Any

from msgspec import Struct, defstruct, field, msgpack, structs

from tavola.parts.boards import Board, Track
from tavola.parts.dice import Dice
from tavola.parts.fields import Field
from tavola.parts.mistake import Mistake, place_of_function
from tavola.parts.moves import Decline, Move, is_move
from tavola.parts.piles import Clue, Pile
from tavola.parts.steps import Manner
from tavola.parts.values import Secret
from tavola.rules import Action, Seat


class Question(Struct, omit_defaults=True):
    """What the game waits for, in a view."""

    manner: Manner
    seats: list[Seat]
    moves: list[str]
    facts: dict[str, Any] = {}
    prompt: str = ""  # a sentence, filled in from `facts`
    parts: dict[str, str] = {}  # for a listed move that picks a position, the pile that it is in
    sealed: Any = None  # the viewer's own action, as plain data, until all have chosen


# What every view has after the game's own fields. The last two go by a pile's name.
VIEW_FIELDS: list[Any] = [
    ("turn", Seat, 0),
    ("question", Question | None, None),
    ("out", tuple[Seat, ...], ()),
    ("backs", dict[str, list[str | None]], field(default_factory=dict)),
    ("clues", dict[str, list[list[Clue]]], field(default_factory=dict)),
]


class Description:
    def __init__(self, rules: Any, base: type) -> None:
        self.fields = [Field(rules, info) for info in structs.fields(rules) if info.name != "flow"]
        for each in self.fields:
            if hasattr(base, each.name) or each.name in [name for name, *_ in VIEW_FIELDS]:
                raise each.mistake("is a name that `Tabletop` uses; give the field another")
        self.part_fields = [each for each in self.fields if each.part]
        self.part_names = frozenset(each.name for each in self.part_fields)
        self.pile_fields = self._fields_of(Pile)
        self.board_fields = self._fields_of(Board, Track)
        self.other_fields = self._fields_of(Dice, Secret)  # which may hide something too
        self.hiding_fields = list(filter(Field.can_hide, self.pile_fields + self.other_fields))
        self.read_fields = attrgetter(*map(Field.path, self.fields), "flow.turn", "flow.out")
        self.viewers = [(at, see) for at, each in enumerate(self.fields) if (see := each.viewer())]
        self.copiers = [(each.name, copier) for each in self.fields if (copier := each.copier())]

        methods = {
            name: value
            for owner in reversed(rules.__mro__)
            if owner not in base.__mro__
            for name, value in vars(owner).items()
        }
        self.moves = {name: Move(rules, name, it) for name, it in methods.items() if is_move(it)}
        for name, move in self.moves.items():
            if hasattr(base, name) or name == "decline":
                raise move._mistake(f"`{name}` is a name that `Tabletop` uses; call it `{name}_`")
        for name in filter(partial(hasattr, base), methods):
            if inspect.isfunction(it := methods[name]) and not _overrides(it, getattr(base, name)):
                message = f"`{name}` is a name that `Tabletop` uses; give the method another"
                raise Mistake(message, place_of_function(it))
        self.listed = frozenset(name for name, move in self.moves.items() if move.listed)
        self.unprompted = frozenset(
            name for name, move in self.moves.items() if not (move.prompt or move.lists_positions)
        )
        self.picks_positions = any(move.lists_positions for move in self.moves.values())
        self.moves_by_kind: dict[type[Action], Move] = {m.kind: m for m in self.moves.values()}
        used = {
            n for it in methods.values() if inspect.isfunction(it) for n in names_used(it.__code__)
        }
        self.reacts, self.seals = "react" in used, "together" in used
        self.kinds: list[type[Action]] = [*self.moves_by_kind, *([Decline] * self.reacts)]
        if self.seals and self.moves:
            self.unseal = msgpack.Decoder(reduce(or_, self.moves_by_kind)).decode
        self.lists_by_hand = "legal" in methods or "open_actions" in methods
        self.ends_by_hand = "result" in methods
        self.plays_by_hand = self.lists_by_hand or "apply" in methods or "awaits" in methods
        self.overrides = set(methods)

        seen = [(each.name, each.type_of_view()) for each in self.fields]
        name = f"{rules.__name__}.View"
        self.view = defstruct(name, seen + VIEW_FIELDS, module=rules.__module__)
        self.view.__qualname__ = f"{rules.__qualname__}.View"  # where pickle finds it
        rules.View = self.view

    def has_secrets(self) -> bool:
        return self.seals or bool(self.hiding_fields)

    def _fields_of(self, *kinds: type) -> list[Field]:
        return [each for each in self.fields if each.part and issubclass(each.part, kinds)]


def _overrides(method: Any, inherited: Any) -> bool:
    """Whether it takes the inherited method's arguments, and so is no namesake by accident."""
    if not inspect.isfunction(inherited):
        return not isinstance(inherited, property)
    taken = inspect.signature(inherited).parameters.values()
    try:
        inspect.signature(method).bind(*(p for p in taken if p.kind is p.POSITIONAL_OR_KEYWORD))
    except TypeError:
        return False
    return True


def parts_in(game: Any, fields: list[Field]) -> list[Any]:
    parts = []
    for each in fields:
        value = getattr(game, each.name)
        if each.container is None:
            parts.append(value)
        else:
            parts += value.values() if each.container is dict else value
    return parts


def names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_used(constant)
