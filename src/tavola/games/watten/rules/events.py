"""What the players are told. Everyone hears an event unless it says otherwise."""

from typing import Literal, TypeAlias

from tavola.games.watten.rules.actions import Request
from tavola.games.watten.rules.cards import Card, Cards
from tavola.rules import Event, Seat


class Dealt(Event, frozen=True):
    number: int
    forehand: Seat
    dealer: Seat


class Licked(Event, frozen=True):
    """Schlecken: a Kritischer turned up at the cut."""

    seat: Seat
    card: Card


class HandSeen(Event, frozen=True):
    """To its holder alone, on picking it up."""

    cards: Cards


class Kept(Event, frozen=True):
    seat: Seat


class Asked(Event, frozen=True):
    seat: Seat
    request: Request


class Answered(Event, frozen=True):
    seat: Seat
    request: Request
    agree: bool


class SchlagNamed(Event, frozen=True):
    seat: Seat
    schlag: int


class TrumpNamed(Event, frozen=True):
    seat: Seat
    trump: int


class CardChosen(Event, frozen=True):
    """A seer has picked the card to show."""

    seat: Seat


class CardsShown(Event, frozen=True):
    """To the seers alone."""

    schlag: int
    trump: int
    schlag_card: Card
    trump_card: Card


class NamedInSecret(Event, frozen=True):
    """What the rest hear in place of `CardsShown`."""


class StakeDemanded(Event, frozen=True):
    """This seat's side is gestrichen, and must play for the stake or fold."""

    seat: Seat
    stake: int


class Raised(Event, frozen=True):
    seat: Seat
    stake: int


class Held(Event, frozen=True):
    seat: Seat
    stake: int


class Folded(Event, frozen=True):
    seat: Seat


class CardPlayed(Event, frozen=True):
    seat: Seat
    card: Card
    trick: Cards  # so far, with this card


class TrickWon(Event, frozen=True, omit_defaults=True):
    seat: Seat
    leader: Seat
    cards: Cards
    tricks: tuple[int, ...]  # by seat: how many its side now has
    power: int | None = None  # of the best card, for those who know Schlag and trump


class NamingRevealed(Event, frozen=True):
    """A blind deal is over."""

    schlag: int
    trump: int


class MaschineShown(Event, frozen=True):
    seat: Seat
    cards: Cards


class DealWon(Event, frozen=True):
    winners: tuple[Seat, ...]
    points: int
    by: Literal["tricks", "fold", "maschine"]
    scores: tuple[int, ...]


class RoundWon(Event, frozen=True):
    winners: tuple[Seat, ...]
    scores: tuple[int, ...]
    rounds: tuple[int, ...]


AnyEvent: TypeAlias = (
    Dealt
    | Licked
    | HandSeen
    | Kept
    | Asked
    | Answered
    | SchlagNamed
    | TrumpNamed
    | CardChosen
    | CardsShown
    | NamedInSecret
    | StakeDemanded
    | Raised
    | Held
    | Folded
    | CardPlayed
    | TrickWon
    | NamingRevealed
    | MaschineShown
    | DealWon
    | RoundWon
)
