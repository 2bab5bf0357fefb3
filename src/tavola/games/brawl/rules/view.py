"""What a seat or a spectator sees."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.characters import Character
from tavola.games.brawl.rules.row import Base

Phase: TypeAlias = Literal["choosing", "countdown", "fighting", "over"]


class Fighter(Struct):
    """All that is public of one seat. Every card shows in the hand first, so that is much."""

    character: Character | None = None
    kept: bool = False  # the character is the last round's, not chosen in this one
    hand: Card | None = None
    discard: list[Card] = []  # bottom to top
    deck_size: int = 0
    unseen: dict[Card, int] = {}  # what the deck still holds, in no telling order


class View(Struct):
    """The same for every viewer."""

    phase: Phase
    fighters: list[Fighter]
    bases: list[Base]  # left to right
    score: list[int]
    roster: dict[Character, dict[Card, int]] | None  # every deck, while there is a choice
