"""What is in the box. The figures are in `ui/components.json`, which the page reads too."""

from pathlib import Path
from typing import Literal, TypeAlias, get_args

from msgspec import Struct, json

Resource: TypeAlias = Literal["gold", "servant", "shield", "stone"]
Colour: TypeAlias = Literal["green", "blue", "yellow", "purple"]
Marble: TypeAlias = Literal["white", "blue", "grey", "yellow", "purple", "red"]
Ability: TypeAlias = Literal["discount", "depot", "white", "produce"]
Token: TypeAlias = Literal["green", "blue", "yellow", "purple", "advance", "shuffle"]
Bag: TypeAlias = dict[Resource, int]

RESOURCES: tuple[Resource, ...] = get_args(Resource)
COLOURS: tuple[Colour, ...] = get_args(Colour)
LEVELS = (1, 2, 3)
SLOTS = (0, 1, 2)
SHELF_SIZES = (3, 2, 1)
DEPOT_SIZE = 2
LEADERS_DEALT = 4
STARTING_RESOURCES = (0, 1, 1, 2)  # by place in the turn order
STARTING_FAITH = (0, 0, 1, 1)
CARDS_TO_END = 7
RESOURCES_PER_POINT = 5


class Card(Struct, frozen=True):
    """A development card. Its power turns `input` into `output` and `faith`."""

    id: int
    level: int
    colour: Colour
    points: int
    cost: Bag
    input: Bag
    output: Bag
    faith: int


class Leader(Struct, frozen=True):
    id: int
    points: int
    ability: Ability
    resource: Resource
    needs_resources: Bag
    needs_cards: dict[Colour, int]
    needs_level: int | None  # only cards of exactly this level count


class Section(Struct, frozen=True):
    """The part of the faith track that one Vatican report judges."""

    start: int
    pope: int
    points: int


class _Components(Struct):
    cards: list[Card]
    leaders: list[Leader]
    track_points: tuple[int, ...]
    sections: tuple[Section, ...]
    marbles: dict[Marble, int]
    marble_gives: dict[Marble, Resource]
    tokens: tuple[Token, ...]


_FILE = Path(__file__).parent.parent / "ui" / "components.json"
_BOX = json.decode(_FILE.read_bytes(), type=_Components)

CARDS = {card.id: card for card in _BOX.cards}
LEADERS = {leader.id: leader for leader in _BOX.leaders}
TRACK_POINTS = _BOX.track_points
TRACK_END = len(TRACK_POINTS) - 1
SECTIONS = _BOX.sections
MARBLES = tuple(marble for marble, count in _BOX.marbles.items() for _ in range(count))
MARBLE_GIVES = _BOX.marble_gives
TOKENS = _BOX.tokens

# The grid is read row by row: level 1 in the four colours, then level 2, then level 3.
PILES = tuple((level, colour) for level in LEVELS for colour in COLOURS)
PILE_AT = {pile: index for index, pile in enumerate(PILES)}


def pile_of(card: int) -> int:
    return PILE_AT[CARDS[card].level, CARDS[card].colour]
