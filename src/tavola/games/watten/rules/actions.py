"""What a player can do."""

from typing import Literal, TypeAlias

from tavola.games.watten.rules.cards import Card
from tavola.rules import Action

Request: TypeAlias = Literal["schoenere", "schlagtausch"]


class Keep(Action, frozen=True):
    """The dealer asks for nothing, so the naming aloud may begin."""


class Ask(Action, frozen=True):
    request: Request


class Answer(Action, frozen=True):
    request: Request
    agree: bool


class NameSchlag(Action, frozen=True):
    schlag: int


class NameTrump(Action, frozen=True):
    trump: int


class ShowCard(Action, frozen=True):
    """Choose the hand card whose rank is the Schlag, or whose suit is trump."""

    card: Card


class PlayCard(Action, frozen=True):
    card: Card


class Raise(Action, frozen=True):
    """Offer to play for one point more."""


class Hold(Action, frozen=True):
    pass


class Fold(Action, frozen=True):
    pass


ACTIONS = (Keep, Ask, Answer, NameSchlag, NameTrump, ShowCard, PlayCard, Raise, Hold, Fold)
