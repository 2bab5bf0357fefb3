"""Reads a game's parts and its `layout` into the scene that the page draws."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints
from urllib.parse import quote

from msgspec import Struct, to_builtins

from tavola.parts.boards import Board, Space, Track, TrackSpace
from tavola.parts.cards import Card
from tavola.parts.choices import One, Series
from tavola.parts.description import names_used
from tavola.parts.dice import Dice
from tavola.parts.fields import Field
from tavola.parts.layout import Area, Layout, Look
from tavola.parts.mistake import Mistake
from tavola.parts.moves import Move, bare, members, names_in
from tavola.parts.piles import Bag, Deck, Discards, Pile, Position
from tavola.parts.scene import (
    AreaInfo,
    ChoiceInfo,
    Face,
    MoveInfo,
    Paragraph,
    Scene,
    Surface,
    ValueType,
)
from tavola.parts.surfaces import surface_of
from tavola.parts.tabletop import Tabletop
from tavola.parts.values import Counter, Secret
from tavola.rules import Chance, Game, Play, Seat

_IMAGE_TYPES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")
_MARKED: list[tuple[Any, Any]] = [
    (Seat, "seat"),
    (Space, "space"),
    (TrackSpace, "space"),
    (Position, "position"),
    (Card, "card"),
    (bool, "flag"),
]
_KINDS: dict[type, Any] = {
    Bag: "bag",
    Pile: "pile",
    Dice: "dice",
    Counter: "counter",
    Secret: "secret",
    Board: "board",
    Track: "track",
    object: "value",
}
_STYLES = {
    "pile": ("row", "stack"),
    "counter": ("tokens",),
    "value": ("tokens",),
    "track": ("points",),
}


def scene_of(rules: type[Game], folder: str) -> Scene | None:
    """`folder` is the URL under which the game's `images_of` are served."""
    return _stage(rules, folder).scene if _is_derived(rules) else None


def images_of(rules: type[Game]) -> dict[str, Path]:
    """The files that the layout names. A mistake anywhere in the layout raises a `Mistake`."""
    return _stage(rules, "").images if _is_derived(rules) else {}


def _is_derived(rules: type[Game]) -> bool:
    """A `view` by hand may have any form."""
    return issubclass(rules, Tabletop) and "view" not in rules._description.overrides


def _titled(name: str) -> str:
    return name.strip("_").replace("_", " ").capitalize()


def _record_fields(hint: Any) -> dict[str, Any]:
    """Empty unless it is a struct or a named tuple."""
    is_record = isinstance(hint, type) and (issubclass(hint, Struct) or hasattr(hint, "_fields"))
    names = getattr(hint, "__struct_fields__", None) or getattr(hint, "_fields", ())
    return {n: get_type_hints(hint, include_extras=True)[n] for n in names} if is_record else {}


class _Staging:
    def __init__(self, rules: type[Tabletop], folder: str) -> None:
        self.rules, self.folder, self.layout = rules, folder, rules.layout
        self.images: dict[str, Path] = {}
        self.fields = {f.name: f for f in rules._description.fields if f.name != "options"}
        layout, players = self.layout, rules.players[0]
        self._check_names()
        self.game = rules.setup(players, rules.options_type(), Play(players, Chance(0)))
        self.by_type = {
            key: self._face(look, bare(key)) for key, look in layout.looks.items() if _is_type(key)
        }
        pieces = {key: look for key, look in layout.looks.items() if key not in self.by_type}
        areas = [self._area(each) for each in self.fields.values()]
        moves = rules._description.moves.values()
        self.scene = Scene(
            areas,
            self._rows(areas, layout.wide, wide=True),
            self._rows(areas, layout.narrow or layout.wide, wide=False),
            {move.name.strip("_"): self._move(move) for move in moves},
            [(to_builtins(piece), self._face(look, type(piece))) for piece, look in pieces.items()],
            list(layout.colours),
            [Paragraph(heading, " ".join(text.split())) for heading, text in self._rules_text()],
        )

    def _check_names(self) -> None:
        layout = self.layout
        for setting in ("wide", "narrow", "hidden"):
            if isinstance(rows := getattr(layout, setting), str):
                raise Mistake(f"`{setting}` is a list, as in `[{rows!r}]`", layout.place)
            names = " ".join(rows).split()
            for name in names:
                self._check_name(name, layout.place)
                if names.count(name) > 1 or (setting != "hidden" and name in layout.hidden):
                    raise Mistake(f"the layout places `{name}` twice", layout.place)
        for name, area in layout.areas.items():
            if not isinstance(area, Area):
                raise Mistake(f"`areas` needs an `Area(...)` for `{name}`", layout.place)
            self._check_name(name, area.place)
        if 0 < len(layout.colours) < self.rules.players[-1]:
            raise Mistake(f"`colours` needs {self.rules.players[-1]}, one a seat", layout.place)

    def _check_name(self, name: str, place: str) -> None:
        if name not in self.fields:
            near = get_close_matches(name, self.fields, 1)
            advice = f"Did you mean `{near[0]}`?" if near else f"It has {', '.join(self.fields)}"
            raise Mistake(f"the layout names `{name}`, which is no field. {advice}", place)

    def _rows(self, areas: list[AreaInfo], given: Any, wide: bool) -> list[list[str]]:
        """What the author leaves out lies in one more row or, with less room, in several."""
        rows = [row.split() for row in given]
        placed = {name for row in rows for name in row}
        rest = [a for a in areas if not (a.per_seat or a.hidden or a.name in placed)]
        boards = [area.name for area in rest if area.surfaces]
        others = [area.name for area in rest if not area.surfaces]
        if wide and boards:
            return [*rows, boards + others]
        return [row for row in (*rows, *([name] for name in boards), others) if row]

    def _area(self, field: Field) -> AreaInfo:
        area, name = self.layout.areas.get(field.name, Area()), field.name
        kind = next(k for t, k in _KINDS.items() if issubclass(field.part or object, t))
        if area.style not in (None, *_STYLES.get(kind, ())):
            raise Mistake(f"the style {area.style!r} does not suit `{name}`", area.place)
        is_board = kind in ("board", "track")
        if not is_board and (area.image or area.centres or area.spaces or area.edges):
            raise Mistake(f"`{name}` is no board, so it has no picture or spaces", area.place)
        plain = field.item if field.per_seat else field.hint
        info = AreaInfo(
            name,
            _titled(name) if area.title is None else area.title,
            kind,
            self._type(field.content if field.part else plain),
            field.per_seat,
            name in self.layout.hidden,
            area.emoji,
            area.style,
        )
        if field.part is None:
            return info
        containers: dict[Any, Any] = {list: "list", dict: "dict"}
        info.container = containers.get(field.container)
        if info.style is None and issubclass(field.part, Deck | Discards | Bag):
            info.style = "stack"
        for part_name, _, part in field.places(getattr(self.game, name)):
            info.seen_by = getattr(part, "seen_by", "owner" if kind == "secret" else "everyone")
            info.ordered = getattr(part, "ordered", kind != "secret")
            info.most = getattr(part, "sides", None) or getattr(part, "most", None)
            if is_board:
                info.surfaces[name if field.per_seat else part_name] = self._surface(part, area)
        return info

    def _surface(self, board: Any, area: Area) -> Surface:
        spaces = list(board)
        for space in (*area.centres, *area.spaces):
            if space not in spaces:
                raise Mistake(f"{board.label} has no space {space!r}", area.place)
        surface = surface_of(board, area)
        surface.image = self._image(area.image, area.place)
        surface.edges, surface.facing = area.edges, area.facing
        for spot in surface.spots:
            if spot.space in area.spaces:
                spot.face = self._face(area.spaces[spot.space], str)
        return surface

    def _type(self, hint: Any, within: tuple[Any, ...] = ()) -> ValueType:
        given = [each for each in members(hint) if each is not type(None)]
        if len(given) != 1 or given[0] in within:
            return ValueType("plain", verbatim=str in map(bare, given))
        hint, inner = given[0], bare(given[0])
        found = ValueType(
            "plain", face=next((it for key, it in self.by_type.items() if key == hint), None)
        )
        origin, arguments = get_origin(inner), get_args(inner)
        if kind := next((kind for marked, kind in _MARKED if marked == hint), None):
            found.kind = kind
        elif fields := _record_fields(inner):
            found.kind, found.name = "record", inner.__name__
            found.fields = {n: self._type(each, (*within, hint)) for n, each in fields.items()}
        elif origin in (dict, Mapping):
            found.kind, found.fields = "map", {"key": self._type(arguments[0], within)}
            found.item = self._type(arguments[1], within)
        elif isinstance(origin, type) and arguments:
            alike = len(set(arguments) - {...}) == 1
            found.kind, found.item = "list", self._type(arguments[0] if alike else Any, within)
        else:
            found.verbatim = inner is str
        return found

    def _face(self, look: Look, piece_type: Any) -> Face:
        if not isinstance(look, Look):
            raise Mistake(f"{look!r} must be a `Look(...)`", self.layout.place)
        if look.shape not in (None, "card", "tile", "disc", "die"):
            raise Mistake("a shape is card, tile, disc or die", look.place)
        known = {*_record_fields(piece_type), "value"}
        texts = {k: str(v) for k, v in asdict(look).items() if v is not None and k != "place"}
        for text in texts.values():
            try:
                unknown = [name for name in names_in(text) if name not in known]
            except Mistake as mistake:
                raise Mistake(mistake.message, look.place) from None
            if unknown:
                have = ", ".join(f"{{{name}}}" for name in sorted(known))
                raise Mistake(f"the look names {{{unknown[0]}}}; it has {have}", look.place)
        return Face(**{**texts, "image": self._image(look.image, look.place)})  # type: ignore[arg-type]

    def _image(self, name: str | None, place: str) -> str | None:
        if name is None:
            return None
        path = (Path(place.rpartition(":")[0]).parent / name).resolve()
        if path.suffix.lower() not in _IMAGE_TYPES:
            raise Mistake(f"{name!r} must be an image: {', '.join(_IMAGE_TYPES)}", place)
        if not path.is_file():
            raise Mistake(f"the image {name!r} is missing: there is no {path}", place)
        # Numbered, so that the URL tells nothing of the server's folders.
        known = next((key for key, each in self.images.items() if each == path), None)
        served = known or f"layout/{len(self.images)}/{path.name}"
        self.images[served] = path
        return self.folder + quote(served)

    def _move(self, move: Move) -> MoveInfo:
        choices = [
            ChoiceInfo(
                choice.name,
                self._type(move.item_type(choice)),
                "series" if isinstance(choice, Series) else "several" if choice.is_list else "one",
                choice.hint,
                self._fields_read(choice),
            )
            for choice in move.choices
        ]
        types = {name: self._type(hint) for name, hint in move.types.items()}
        return MoveInfo(_titled(move.name), move.prompt, choices, types)

    def _fields_read(self, choice: One) -> list[str]:
        """By the method that gives the values, or by any method of the game that it names.

        So a claim of a role is not taken for the card of that role in the hand.
        """
        pending = [rule.function for role, rule in choice.rules.items() if role == "source"]
        names: set[str] = set()
        while pending:
            fresh = set(names_used(pending.pop().__code__)) - names
            names |= fresh
            found = (inspect.getattr_static(self.rules, name, None) for name in fresh)
            pending += filter(inspect.isfunction, (getattr(each, "fget", each) for each in found))
        return [name for name in self.fields if name in names]

    def _rules_text(self) -> Iterator[tuple[str, str]]:
        """Failing the author's own, the hints of each move."""
        yield from self.layout.rules.items()
        for move in () if self.layout.rules else self.rules._description.moves.values():
            conditions = [rule for rules in move.conditions for rule in rules]
            hints = [each.hint for each in move.choices] + [each.hint for each in conditions]
            if text := " ".join(hints).strip():
                yield _titled(move.name), text


def _is_type(key: object) -> bool:
    return isinstance(key, type) or get_origin(key) is not None


@cache
def _stage(rules: Any, folder: str) -> _Staging:
    if not isinstance(rules.layout, Layout):
        raise TypeError(f"`layout` must be a `Layout(...)`, not {rules.layout!r}")
    return _Staging(rules, folder)
