"""A game of parts as numbers, for learning. Sizes follow from its types and its first position."""

from array import array
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum
from functools import lru_cache
from itertools import groupby, product
from math import prod
from operator import attrgetter
from types import GenericAlias, NoneType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct

from tavola.parts.boards import Board, Space, Track, TrackSpace
from tavola.parts.choices import One
from tavola.parts.description import Description, parts_in
from tavola.parts.dice import Dice
from tavola.parts.events import Moved
from tavola.parts.fields import Clues, Field
from tavola.parts.mistake import Mistake
from tavola.parts.moves import Decline, Move, bare, members
from tavola.parts.piles import Clue, Pile, Row, in_order
from tavola.parts.steps import loaded
from tavola.rules import Action, Choice, Play, Seat

T = TypeVar("T")

Features: TypeAlias = bytes  # 32-bit floats, which are joined and handed to NumPy as they are
Reader: TypeAlias = Callable[[Any], Features]  # gives zeros for None

OPEN_ENDED = 64  # indices for a choice whose type does not list its values
_MOST_VALUES = 4096  # of a type that does
_ONE_HOT_NUMBERS = 16
_ROW_POSITIONS = 8
_REMEMBERED = 256  # values, by a reader that keeps their features

_join = b"".join


class DerivedEncoding:
    def __init__(self, game: Any, description: Description, setup: Play) -> None:
        self._description = description
        self._seats = list(game.seats)
        boards = parts_in(game, description.board_fields)
        self._spaces = list(dict.fromkeys(s for b in boards if isinstance(b, Board) for s in b))
        self._track = max((b.length for b in boards if isinstance(b, Track)), default=0)
        self._pieces = _pieces_by_type(game, description, setup)

        self.action_count = 0
        self._whole: dict[type[Action], int] = {}  # for an action with nothing to choose
        self._ready: dict[tuple[str], tuple[One, dict[Any, tuple[int, Action]]]] = {}
        self._choices: dict[tuple[type[Action], str], tuple[int, dict[Any, int] | None]] = {}
        for move in description.moves.values():
            if not (move.listed and move.choices):
                self._whole[move.kind] = self._reserve(1)
            for choice in move.choices:
                values = self._values_to_pick(move, choice)
                first = self._reserve(OPEN_ENDED + 1 if values is None else len(values))
                self._choices[move.kind, choice.name] = first, _numbered(values, first)
                if values and move.is_plain and not (move.facts or description.plays_by_hand):
                    ready = {it: (index, move.kind(it)) for index, it in enumerate(values, first)}
                    self._ready[move.name,] = choice, ready
        if description.reacts:
            self._whole[Decline] = self._reserve(1)

        self._fields = [
            (each.name, self._field_reader(each, getattr(game, each.name)))
            for each in description.fields
        ]
        self._facts = {k: v for move in description.moves.values() for k, v in move.facts.items()}
        self._fact_readers = {name: self._reader(hint) for name, hint in self._facts.items()}
        self._situation = lru_cache(_REMEMBERED)(self._read_situation)

    def encode(self, seat: Seat, view: Any) -> Features:
        question = view.question
        awaited, moves = (question.seats, question.moves) if question else ((), ())
        features = self._situation(seat, view.turn, view.out, tuple(awaited), tuple(moves))
        if self._facts:
            facts = loaded(question.facts, self._facts) if question else {}
            features += _join([read(facts.get(name)) for name, read in self._fact_readers.items()])
        for name, read in self._fields:
            features += read(getattr(view, name), view.clues)
        return features

    def plain_offer(self, game: Any) -> tuple[Seat, dict[int, Action]] | None:
        # The commonest question is for one plain choice, whose actions are all made beforehand.
        ask = game.flow.steps[-1]
        plain = self._ready.get(tuple(ask.moves))
        if plain is None or ask.window or len(ask.seats) > 1:
            return None
        [seat], (choice, ready) = ask.seats, plain
        found: list[Any] = [*map(ready.get, choice.values(game, {"seat": seat}))]
        return (seat, dict(found)) if found and all(found) else None

    def index_actions(self, actions: Sequence[Action]) -> dict[int, Action]:
        indexed: dict[int, Action] = {}
        for kind, group in groupby(actions, type):
            if kind in self._whole:
                indexed[self._whole[kind]] = next(group)
            else:
                name, alike = self._description.moves_by_kind[kind].chosen[0], list(group)
                indexed |= self._index(kind, name, map(attrgetter(name), alike), alike)
        return indexed

    def index_values(self, kind: type[Action], choice: Choice) -> dict[int, Any]:
        return self._index(kind, choice.name, choice.values, choice.values)

    def _index(
        self, kind: type[Action], name: str, values: Iterable[Any], items: Sequence[T]
    ) -> dict[int, T]:
        """Each item under the index of its value, which is one of the choice `name`."""
        first, indices = self._choices[kind, name]
        if indices is None:
            pairs = list(zip(values, items, strict=True))
            some = [(value, item) for value, item in pairs if value is not None]
            if not all(type(value) is int and 0 <= value < OPEN_ENDED for value, _ in some):
                some = list(enumerate(item for _, item in some[:OPEN_ENDED]))
            none = [(OPEN_ENDED, item) for value, item in pairs if value is None]
            return {first + offset: item for offset, item in some + none}
        try:
            return dict(zip(map(indices.__getitem__, values), items, strict=True))
        except KeyError as error:
            what = f"the choice `{name}` offers {error}, which its type does not allow"
            raise Mistake(what, self._description.moves_by_kind[kind].place) from None

    def _reserve(self, count: int) -> int:
        self.action_count += count
        return self.action_count - count

    # The values of a type

    def _values_to_pick(self, move: Move, choice: One) -> list[Any] | None:
        fixed = list(choice.fixed) if 0 < len(choice.fixed) <= _MOST_VALUES else None
        values = fixed or self._values(move.item_type(choice))
        return values and list(dict.fromkeys([*values, None] if choice.is_list else values))

    def _values(self, hint: Any) -> list[Any] | None:
        """None if there are too many to list."""
        kind = bare(hint)
        if hint == Seat:
            return self._seats
        if hint == Space and self._spaces:
            return self._spaces
        if hint == TrackSpace and self._track:
            return list(range(self._track + 2))  # with one beyond each end
        if get_origin(kind) is Literal:
            return list(get_args(kind))
        if len(members(kind)) > 1:
            each = [self._values(member) for member in members(kind)]
            return None if None in each else [value for some in each for value in some or ()]
        if kind in (bool, NoneType):
            return [False, True] if kind is bool else [None]
        if _is_a(kind, Enum):
            return list(kind)
        if kind is int:
            return _bounded(hint)
        if kind is not str and self._pieces.get(kind):
            return self._pieces[kind]
        if _is_a(kind, tuple) and hasattr(kind, "_fields"):
            each = [self._values(inner) for inner in _field_types(kind).values()]
            if None not in each and prod(len(some or ()) for some in each) <= _MOST_VALUES:
                return [kind(*values) for values in product(*(some or () for some in each))]
        return None

    # Features

    def _read_situation(
        self,
        seat: Seat,
        turn: Seat,
        out: tuple[Seat, ...],
        awaited: tuple[Seat, ...],
        moves: tuple[str, ...],
    ) -> Features:
        features = [float(name in moves) for name in self._description.moves]
        for group in ([seat], [turn], out, awaited):
            features += [float(each in group) for each in self._seats]
        return _packed(features)

    def _reader(self, hint: Any, depth: int = 0) -> Reader:
        kind, values = bare(hint), self._values(hint)
        is_record = _is_a(kind, Struct) or (_is_a(kind, tuple) and hasattr(kind, "_fields"))
        if is_record and not self._pieces.get(kind) and depth < 4:  # a type may hold itself
            readers = {k: self._reader(v, depth + 1) for k, v in _field_types(kind).items()}
            return lambda record: _join(
                read(getattr(record, name, None)) for name, read in readers.items()
            )
        if values is not None and not (kind is int and len(values) > _ONE_HOT_NUMBERS):
            return _one_hot(values)
        if kind in (int, float):
            return _number
        if NoneType in members(kind) and len(members(kind)) == 2:
            inner = self._reader(next(m for m in members(kind) if m is not NoneType), depth)
            return lambda value: _packed([value is not None]) + inner(value)
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is dict and (keys := self._values(arguments[0])):
            inner = self._reader(arguments[1], depth + 1)
            return lambda items: _join(inner((items or {}).get(key)) for key in keys)
        if origin in (list, tuple, set, frozenset, Sequence):
            return _counts(self._values(arguments[0]) or self._pieces.get(arguments[0], []))
        if pieces := self._pieces.get(kind):
            return _one_hot(pieces)
        return lambda value: b""

    def _field_reader(self, field: Field, start: Any) -> Callable[[Any, Any], Features]:
        if field.part is None:
            inner = self._reader(field.item if field.per_seat else field.hint)
            return lambda value, _: _join(map(inner, value)) if field.per_seat else inner(value)
        readers = [self._part_reader(field, part) for _, _, part in field.places(start)]
        if field.container is None:
            return readers[0]

        def read(value: Any, clues: Clues) -> Features:
            pairs = zip(readers, value.values() if field.container is dict else value, strict=True)
            return _join([reader(view, clues) for reader, view in pairs])

        return read

    def _part_reader(self, field: Field, part: Any) -> Callable[[Any, Any], Features]:
        if isinstance(part, Pile):
            return _pile(part, self._pieces[bare(field.content)])
        if isinstance(part, Dice):
            count = _counts(range(1, part.sides + 1))
            return lambda faces, _: count(faces)
        if isinstance(part, Board | Track):
            content = field.content
            inner = self._reader(
                GenericAlias(list, content) if isinstance(part, Track) else content
            )
            spaces = list(part)
            return lambda held, _: _join(map(inner, map(held.get, spaces)))
        inner = self._reader(type(part)._type_of_view(field.content))
        return lambda value, _: inner(value)


def _pieces_by_type(game: Any, description: Description, setup: Play) -> dict[Any, list[Any]]:
    """The different pieces in the box, with those that were removed at the start."""
    found: dict[Any, set[Any]] = {}
    moves = [event for event in setup.events(None) if isinstance(event, Moved)]
    for field in description.pile_fields:
        pieces = found.setdefault(bare(field.content), set())
        for name, _, pile in field.places(getattr(game, field.name)):
            pieces.update(pile, *(m.pieces for m in moves if (m.source, m.target) == (name, None)))
    return {hint: in_order(pieces) for hint, pieces in found.items()}


def _pile(pile: Pile[Any], faces: list[Any]) -> Callable[[Any, Any], Features]:
    """How many of each face are known, and what some positions could hold."""
    count, one_hot = _counts(faces), _one_hot(faces)
    positions = range(_ROW_POSITIONS) if isinstance(pile, Row) else [-1]

    @lru_cache(_REMEMBERED)
    def could_be(*clues: Clue) -> Features:
        return _packed([0.5 * all(clue.fits(face) for clue in clues) for face in faces])

    def read(pieces: list[Any], all_clues: Clues) -> Features:
        features, clues = count(pieces), all_clues.get(pile.name)
        for position in positions:
            if not -len(pieces) <= position < len(pieces):
                features += one_hot(None)
            elif pile.ordered and pieces[position] is not None:
                features += one_hot(pieces[position])
            else:
                features += could_be(*(clues[position if pile.ordered else 0] if clues else ()))
        return features

    return read


def _one_hot(values: list[Any]) -> Reader:
    return lru_cache(_REMEMBERED)(lambda value: _packed([value == each for each in values]))


def _counts(faces: Sequence[Any]) -> Reader:
    """How many items there are, and how many of each face."""
    places = {face: place for place, face in enumerate(faces, 1)}

    def read(items: Collection[Any] | None) -> Features:
        features = array("f", [0]) * (1 + len(faces))
        if items:
            features[0] = len(items) / (len(items) + 10)
            for place in filter(None, map(places.get, items)) if places else ():
                features[place] = 1 / (2 - features[place])  # 1/2, 2/3, 3/4 and so on
        return features.tobytes()

    return read


def _number(value: float | None) -> Features:
    """Its size and its sign."""
    size = abs(value or 0)
    return _packed([size / (size + 10), (value or 0) < 0])


def _packed(numbers: list[float]) -> Features:
    return array("f", numbers).tobytes()


def _numbered(values: list[Any] | None, first: int) -> dict[Any, int] | None:
    return None if values is None else {value: index for index, value in enumerate(values, first)}


def _bounded(hint: Any) -> list[int] | None:
    for limits in get_args(hint)[1:] if get_origin(hint) is Annotated else ():
        least, most = getattr(limits, "ge", None), getattr(limits, "le", None)
        if least is not None and most is not None and most - least < _MOST_VALUES:
            return list(range(least, most + 1))
    return None


def _is_a(kind: Any, base: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


def _field_types(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {name: hints[name] for name in record.__match_args__}
