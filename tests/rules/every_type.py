"""A game whose options, actions, events and state hold every type that a field may have."""

import dataclasses
import enum
from typing import Literal

from msgspec import Struct

from tavola import Action, Bot, Event, Game, Options, Result


class Suit(enum.Enum):
    HEARTS = "hearts"
    SPADES = "spades"


class Rank(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Coin(Struct, frozen=True, tag=True):
    worth: int


class Gem(Struct, frozen=True, tag=True):
    colour: str


@dataclasses.dataclass
class Purse:
    counts: dict[int, int]


class Everything(Struct):
    whole: int = 0
    fraction: float = 0.0
    text: str = ""
    data: bytes = b""
    flag: bool = False
    perhaps: int | str | None = None
    literal: Literal["a", "b", 3] = "a"
    suit: Suit = Suit.HEARTS
    rank: Rank = Rank.LOW
    listed: list[int] = []
    pair: tuple[int, str] = (0, "")
    many: tuple[Suit, ...] = ()
    cells: set[tuple[int, int]] = set()
    words: frozenset[str] = frozenset()
    by_number: dict[int, int] = {}
    by_fraction: dict[float, bytes] = {}
    by_text: dict[str, list[Rank]] = {}
    by_suit: dict[Suit, dict[Rank, set[int]]] = {}
    by_literal: dict[Literal[1, 2], bool] = {}
    treasure: Coin | Gem | None = None
    purses: tuple[Purse, ...] = ()


class Chosen(Options):
    first: Everything | None = None
    handicap: dict[int, int] = {}
    moves: int = 3


class Put(Action):
    value: Everything


class WasPut(Event):
    value: Everything


class Shelf(Game):
    players = range(1, 3)
    actions = (Put,)
    options_type = Chosen
    secrets = False

    values: list[Everything]
    handicap: dict[int, int]
    by_cell: dict[tuple[int, int], bool]  # The state is never JSON, so any key will do.
    moves: int
    seats: int

    @classmethod
    def setup(cls, players, options, play):
        first = [options.first or Everything()]
        return cls(first, dict(options.handicap), {(0, 1): True}, options.moves, players)

    def legal(self, seat):
        return []

    def open_actions(self, seat):
        return [Put] if seat == (len(self.values) - 1) % self.seats else []

    def samples(self, seat, chance):
        return [Put(self.values[0])] if self.open_actions(seat) else []

    def apply(self, seat, action, play):
        self.values.append(action.value)
        play.emit(WasPut(action.value))

    def view(self, seat) -> tuple[list[Everything], dict[int, int]]:
        return self.values, self.handicap

    def result(self):
        return Result([0]) if len(self.values) > self.moves else None


class Echo(Bot):
    instant = True

    def choose(self, decision):
        return Put(decision.options.first)
