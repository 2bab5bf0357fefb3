"""Actions that the game never offers, but that a client could send."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from tavola.kit.values import atoms, is_record, walk
from tavola.rules import Action, Chance, Game, Seat
from tavola.rules.match import typed_action

_PER_OPEN_ACTION = 12
_ODD_VALUES = (-1, 0, 1, 2, 1_000_000, 0.5, "", "x", b"", True, False, None)
_SCALARS = {types.IntType: int, types.FloatType: float, types.StrType: str, types.BytesType: bytes}
_SCALARS |= {types.BoolType: bool}
_DEEPEST = 4  # a struct may hold its own kind


def invented_actions(
    game: Game, seat: Seat, earlier: Sequence[Action], chance: Chance
) -> list[Action]:
    """Real actions with a field or two replaced, mostly by values that occur in the state."""
    kinds = [*game.open_actions(seat)] * _PER_OPEN_ACTION + [type(each) for each in earlier[:1]] * 2
    models = [*game.samples(seat, chance)] or earlier
    inventor, actions = _Inventor(game, chance, thorough=len(kinds) > 2), []
    for kind in kinds:
        alike = [each for each in models if type(each) is kind]
        plain = msgspec.to_builtins(chance.choice(alike)) if alike else {}
        fields = _fields(kind)
        changed = [chance.choice(fields) for _ in range(chance.between(1, 2))] if fields else []
        for field in changed if alike else fields:
            plain[field.encode_name] = inventor.value(field.type)
        with suppress(msgspec.ValidationError, TypeError):
            actions.append(typed_action(type(game), plain | {"type": kind.__struct_config__.tag}))
    return actions


@cache
def _fields(kind: type) -> Sequence[types.Field]:
    return getattr(types.type_info(kind), "fields", ())


class _Inventor:
    def __init__(self, game: Game, chance: Chance, thorough: bool) -> None:
        self.chance = chance
        # Sorted, because a set's order differs from one process to the next.
        self.known = sorted((value for _, value in atoms(game)), key=repr) if thorough else []
        self.known += [part for _, part in walk(game) if is_record(part)] if thorough else []

    def value(self, kind: types.Type, depth: int = 0) -> Any:
        chance = self.chance
        size = range(chance.between(0, 2) if depth < _DEEPEST else 0)
        match kind:
            case types.Metadata(type=inner):
                return self.value(inner, depth)
            case types.UnionType(types=members) if depth < _DEEPEST:
                return self.value(chance.choice(members), depth + 1)
            case types.LiteralType(values=values) | types.EnumType(cls=values):
                return chance.choice(list(values))
            case types.TupleType(item_types=items):
                return [self.value(item, depth + 1) for item in items]
            case types.CollectionType(item_type=item):
                return [self.value(item, depth + 1) for _ in size]
            case types.DictType(key_type=key, value_type=item):
                return {self.value(key): self.value(item, depth + 1) for _ in size}
            case types.StructType() | types.DataclassType():
                if (known := self._known(kind.cls)) and chance.below(2):
                    return chance.choice(known)
                given = {each.name: self.value(each.type, depth + 1) for each in kind.fields}
                with suppress(TypeError, ValueError):  # its `__post_init__` may refuse them
                    return kind.cls(**given)
        wanted = _SCALARS.get(type(kind), type(None))
        odd = [value for value in _ODD_VALUES if type(value) is wanted]
        return chance.choice((chance.below(3) and self._known(wanted)) or odd)

    def _known(self, kind: type) -> list[Any]:
        return [value for value in self.known if type(value) is kind]
