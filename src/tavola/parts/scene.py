"""What the page is told of a game made of parts. It is the same at every table and seat."""

from typing import Any, Literal

from msgspec import Struct


class Face(Struct, omit_defaults=True):
    """A `Look`, with its image as a URL."""

    text: str | None = None
    colour: str | None = None
    emoji: str | None = None
    image: str | None = None
    note: str | None = None
    name: str | None = None
    shape: Literal["card", "tile", "disc", "die"] | None = None


class ValueType(Struct, omit_defaults=True):
    """What a value means, which its JSON does not say."""

    kind: Literal["plain", "flag", "seat", "space", "position", "card", "record", "list", "map"]
    name: str = ""  # of a record's class
    fields: "dict[str, ValueType]" = {}  # of a record, in order; of a map, its "key"
    item: "ValueType | None" = None  # of a list or a map
    face: Face | None = None
    verbatim: bool = False  # any string, perhaps a player's own, and so never translated


class Spot(Struct, omit_defaults=True):
    """A space, and where its centre lies."""

    space: str | int
    x: float
    y: float
    face: Face | None = None


class Surface(Struct):
    """A board or a track, measured in widths of one space."""

    form: Literal["squares", "hexes", "nodes", "cells", "points"]
    width: float
    height: float
    spots: list[Spot]
    links: list[tuple[int, int]] = []  # indexes of `spots`
    image: str | None = None
    edges: tuple[str, str] | None = None
    facing: bool = False


class AreaInfo(Struct):
    """A field of the game."""

    name: str
    title: str
    kind: Literal["pile", "bag", "dice", "counter", "secret", "board", "track", "value"]
    content: ValueType
    per_seat: bool
    hidden: bool
    emoji: str | None
    style: Literal["row", "stack", "tokens", "points"] | None
    container: Literal["list", "dict"] | None = None  # if it has several parts
    seen_by: str = "everyone"
    ordered: bool = True
    most: int | None = None  # a die's sides, or a counter's limit
    surfaces: dict[str, Surface] = {}  # by the part's name, or the field's if each seat has one


class ChoiceInfo(Struct):
    name: str
    item: ValueType  # of one pick
    manner: Literal["one", "several", "series"]
    hint: str
    reads: list[str]  # the fields in which its values may lie


class MoveInfo(Struct):
    title: str
    prompt: str
    choices: list[ChoiceInfo]
    types: dict[str, ValueType]  # of its choices and facts, for its sentences


class Paragraph(Struct):
    heading: str
    text: str


class Scene(Struct):
    areas: list[AreaInfo]  # in the order of the fields
    wide: list[list[str]]  # rows of fields
    narrow: list[list[str]]
    moves: dict[str, MoveInfo]  # by the `type` of their actions
    faces: list[tuple[Any, Face]]  # of single pieces
    colours: list[str]
    rules: list[Paragraph]
