"""A game's fields, sorted by their types: how each is set up, viewed and copied."""

import copy
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from operator import attrgetter
from types import NoneType
from typing import (
    Annotated,
    Any,
    Literal,
    NoReturn,
    TypeAlias,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import NODEFAULT, Struct, msgpack
from msgspec.structs import FieldInfo, replace

from tavola.parts.audience import Audience
from tavola.parts.boards import Board, Track
from tavola.parts.mistake import Mistake, place_of_field
from tavola.parts.moves import bare, members
from tavola.parts.part import PER_SEAT, Each, Part
from tavola.parts.piles import Clue, Pile, faces_of
from tavola.parts.values import Secret
from tavola.rules import Seat

Clues: TypeAlias = dict[str, list[list[Clue]]]  # by a pile's name
Viewer: TypeAlias = Callable[[Any, Audience, Clues], Any]  # it adds the clues about its piles

_HOLDERS = (Pile, Board, Track, Secret)
FIXED = "a part stays where it is declared; move its pieces instead, as with `move_all` or `rotate`"


def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise Mistake(FIXED)


class PartList(list[Any]):
    """A part that changed places would still be shown to the owner of its old place."""

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = extend = insert = pop = remove = clear = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return PartList, (list(self),)


class PartDict(dict[Any, Any]):
    __setitem__ = __delitem__ = __ior__ = _refuse
    pop = popitem = clear = update = setdefault = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return PartDict, (dict(self),)


class Field:
    """Plain public data, a part, or a list or dict of parts."""

    def __init__(self, rules: type, info: FieldInfo) -> None:
        self.rules, self.info, self.name, self.hint = rules, info, info.name, info.type
        self.per_seat = get_origin(self.hint) is Annotated and PER_SEAT in get_args(self.hint)
        outer = bare(self.hint)
        self.container = get_origin(outer) if get_origin(outer) in (list, dict) else None
        self.item = get_args(outer)[-1] if self.container else outer
        self.part: type[Part] | None = _part_class(self.item)
        self.content = next(iter(get_args(bare(self.item))), Any)
        if _holds_parts(self.content if self.part else self.hint, set()):
            raise self.mistake(
                "holds a part where its secrets could not be kept; "
                "a part is a field of the game, or an item of a list or dict that is one"
            )
        if self.part and issubclass(self.part, _HOLDERS) and self.content is Any:
            raise self.mistake(f"needs the type of its pieces, as in `{self.part.__name__}[str]`")

    def mistake(self, message: str) -> Mistake:
        return Mistake(f"`{self.name}` {message}", place_of_field(self.rules, self.name))

    def start(self, players: int) -> Any:
        """Its value before `begin`."""
        info = self.info
        start = info.default if info.default_factory is NODEFAULT else info.default_factory()
        if isinstance(start, Each) and not self.per_seat:
            raise self.mistake("starts as `each(...)`, so its type is `PerSeat[...]`")
        if self.part and type(start) is list:  # `[Deck()] * 3` names one deck three times
            start = [copy.copy(part) for part in start]
        if self.part and type(start) is dict:
            start = {key: copy.copy(part) for key, part in start.items()}
        if not self.per_seat:
            return self._empty(self.hint) if start is NODEFAULT else start
        if start is not NODEFAULT and not isinstance(start, Each):
            raise self.mistake("has a value for each seat: write its default as `each(...)`")
        first = self._empty(self.item) if start is NODEFAULT else start[0]
        return [copy.deepcopy(first) for _ in range(players)]

    def _empty(self, hint: Any) -> Any:
        if NoneType in members(hint):
            return None
        try:
            return (get_origin(bare(hint)) or bare(hint))()
        except TypeError:
            raise self.mistake("needs a value to start with") from None

    def places(self, value: Any) -> Iterator[tuple[str, Seat | None, Any]]:
        """Each part's name, its owner, and the part."""
        if self.container is None:
            yield self.name, None, value
            return
        for key, part in value.items() if self.container is dict else enumerate(value):
            name = f"{self.name}.{key.value if isinstance(key, Enum) else key}"
            yield name, key if self.per_seat else None, part

    def guarded(self, value: Any) -> Any:
        return (PartDict if self.container is dict else PartList)(value)

    def type_of_view(self) -> Any:
        if self.part is None:
            return self.hint
        seen = self.part._type_of_view(self.content)
        if self.container is None:
            return seen
        return self.container[(*get_args(bare(self.hint))[:-1], seen)]

    def can_hide(self) -> bool:
        """Of a pile, dice or a secret."""
        starts = self.places(self.start(1))
        return any(getattr(part, "seen_by", "") != "everyone" for _, _, part in starts)

    def path(self) -> str:
        """From the game to what its `viewer` is given or, if it has none, to its view."""
        is_bare = self.part and not self.viewer()
        return f"{self.name}.{self._shown_whole()}" if is_bare else self.name

    def viewer(self) -> Viewer | None:
        """Views are made for each seat after each move, so a call is spared wherever it can be."""
        if self.part is None:
            return None
        if whole := self._shown_whole():
            read = attrgetter(whole)
            if self.container is dict:
                return lambda parts, *_: dict(zip(parts, map(read, parts.values()), strict=True))
            return (lambda parts, *_: [*map(read, parts)]) if self.container else None
        see = _see_piles if issubclass(self.part, Pile) else _see_parts
        if self.container is dict:
            return lambda parts, *rest: dict(zip(parts, see(parts.values(), *rest), strict=True))
        return see if self.container else lambda part, viewer, clues: see((part,), viewer, clues)[0]

    def _shown_whole(self) -> str:
        """The part's attribute that is every seat's view of it, if it has one."""
        assert self.part
        if issubclass(self.part, Pile):
            return "" if self.can_hide() else "pieces"
        return "held" if issubclass(self.part, Board | Track) else ""

    def copier(self) -> Callable[[Any], Any] | None:
        """None where the value cannot change, and so may be shared."""
        if self.part is not None:
            if self.container is list:
                return lambda parts: PartList(map(replace, parts))
            if self.container is dict:
                return lambda parts: PartDict(zip(parts, map(replace, parts.values()), strict=True))
            return replace
        if _is_frozen(self.hint, set()):
            return None
        if self.container and _is_frozen(self.item, set()):
            return list if self.container is list else dict
        decode = msgpack.Decoder(self.hint).decode
        return lambda value: decode(msgpack.encode(value))


def _see_parts(parts: Iterable[Part], viewer: Audience, clues: Clues) -> list[Any]:
    return [part._view(viewer) for part in parts]


def _see_piles(piles: Iterable[Pile[Any]], viewer: Audience, clues: Clues) -> list[Any]:
    views: list[Any] = []
    for pile in piles:
        if pieces := pile.pieces:
            if pile.clues:
                clues[pile.name] = pile.clues
            if not pile.audience & viewer:
                pieces = faces_of(pieces, pile.seen, viewer, pile.ordered)
        views.append(pieces)
    return views


def _part_class(hint: Any) -> type[Part] | None:
    kind = get_origin(bare(hint)) or bare(hint)
    return kind if isinstance(kind, type) and issubclass(kind, Part) else None


def _inner_types(hint: Any) -> list[Any]:
    hint = bare(hint)
    kind = get_origin(hint) or hint
    if kind is Literal:
        return []
    is_record = isinstance(kind, type) and not issubclass(kind, Enum)
    declared = get_type_hints(kind).values() if is_record else ()
    return [each for each in (*get_args(hint), *declared) if each is not ...]


def _holds_parts(hint: Any, visited: set[Any]) -> bool:
    if (hint := bare(hint)) in visited:
        return False
    visited.add(hint)
    return bool(_part_class(hint)) or any(_holds_parts(t, visited) for t in _inner_types(hint))


def _is_frozen(hint: Any, visited: set[Any]) -> bool:
    if (hint := bare(hint)) in visited:
        return True
    visited.add(hint)
    kind = get_origin(hint) or hint
    if isinstance(kind, type) and issubclass(kind, Struct):
        frozen = kind.__struct_config__.frozen
    else:
        plain = (int, float, str, bytes, tuple, frozenset, Enum, NoneType)
        frozen = kind is Literal or len(members(hint)) > 1
        frozen = frozen or (isinstance(kind, type) and issubclass(kind, plain))
    return frozen and all(_is_frozen(each, visited) for each in _inner_types(hint))
