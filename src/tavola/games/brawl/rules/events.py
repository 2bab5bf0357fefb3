"""What everyone is told."""

from typing import TypeAlias

from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.characters import Character
from tavola.rules import Event, Seat


class Chose(Event, frozen=True):
    seat: Seat
    character: Character | None  # None when a choice is withdrawn


class Dealt(Event, frozen=True):
    pass


class Drew(Event, frozen=True):
    seat: Seat
    card: Card


class Took(Event, frozen=True):
    seat: Seat
    card: Card


class Discarded(Event, frozen=True):
    seat: Seat
    card: Card


class Played(Event, frozen=True):
    seat: Seat
    card: Card
    base: int  # the new base's id, if the card is one
    side: Seat | None = None


AnyEvent: TypeAlias = Chose | Dealt | Drew | Took | Discarded | Played
