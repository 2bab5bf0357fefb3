"""What a player can do."""

from typing import Literal, TypeAlias

from tavola.games.brawl.rules.characters import Character
from tavola.rules import Action, Seat

End: TypeAlias = Literal["left", "right"]


class Choose(Action, frozen=True):
    """Pick a deck before the deal. With no `character`, chance picks."""

    character: Character | None = None


class Reconsider(Action, frozen=True):
    """Give up the character kept from the last round, which stops the countdown."""


class Draw(Action, frozen=True):
    """From the deck to the hand."""


class Take(Action, frozen=True):
    """From the top of the discard pile to the hand."""


class Discard(Action, frozen=True):
    """From the hand to the discard pile."""


class AddBase(Action, frozen=True):
    end: End


class PlayOnSide(Action, frozen=True):
    """A hit, block or press on one seat's side of the base with this id."""

    base: int
    side: Seat


class PlayOnBase(Action, frozen=True):
    """A modifier or a clear on the base with this id."""

    base: int


CardPlay: TypeAlias = AddBase | PlayOnSide | PlayOnBase
Move: TypeAlias = Choose | Reconsider | Draw | Take | Discard | CardPlay
