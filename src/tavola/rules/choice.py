"""Moves that are put together choice by choice, and what bots need to know of them."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from tavola.rules.values import Action, Event, Seat


class Choice(Struct, frozen=True, omit_defaults=True):
    """What a seat picks next in a move of several choices. Each value leads to a legal move."""

    name: str
    values: Sequence[Any]  # None among them means "none" or "no more"
    prompt: str = ""
    part: str = ""  # where the values lie, if they are pieces or positions of one pile
    free: bool = False  # any value of the field's type will do, and `values` are examples


class Witnessed(Event, frozen=True):
    """Something that the rules did in front of its audience, such as showing a card.

    It may tell more than the view does afterwards, so the leak check passes over it.
    """


class Encoding(Protocol):
    """A game's views and choices as numbers, where these follow from the game's description."""

    action_count: int

    def encode(self, seat: Seat, view: Any) -> bytes:
        """32-bit floats from 0 to 1, as many in every position."""

    def plain_offer(self, game: Any) -> tuple[Seat, dict[int, Action]] | None:
        """A short way to the one awaited seat and all its actions by index, where there is one."""

    def index_actions(self, actions: Sequence[Action]) -> dict[int, Action]:
        """These actions by their index."""

    def index_values(self, kind: type[Action], choice: Choice) -> dict[int, Any]:
        """The choice's values by their index."""
