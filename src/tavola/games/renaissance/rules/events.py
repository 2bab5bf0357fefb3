"""What the table is told. Only the id of a discarded leader is kept from anyone."""

from typing import TypeAlias

from tavola.games.renaissance.rules.actions import Line
from tavola.games.renaissance.rules.components import Bag, Marble, Resource, Token
from tavola.rules import Event, Seat


class ResourcesChosen(Event, frozen=True):
    seat: Seat
    resources: tuple[Resource, ...]


class LeadersKept(Event, frozen=True):
    seat: Seat


class MarblesTaken(Event, frozen=True):
    seat: Seat
    line: Line
    index: int
    marbles: tuple[Marble, ...]


class ResourceDiscarded(Event, frozen=True):
    seat: Seat
    resource: Resource


class WarehouseChanged(Event, frozen=True):
    """One place's new content. If the kind was on another shelf, the two shelves swapped first."""

    seat: Seat
    place: int
    resource: Resource
    count: int


class StrongboxSpent(Event, frozen=True):
    seat: Seat
    resource: Resource
    left: int
    pending: int


class CardBought(Event, frozen=True):
    seat: Seat
    card: int
    slot: int


class Produced(Event, frozen=True):
    seat: Seat
    input: Bag
    output: Bag
    faith: int
    pending: Bag  # this turn's total so far, of each kind in `output`


class OutputStored(Event, frozen=True):
    """What was pending, perhaps nothing, has joined the strongbox."""

    seat: Seat
    resources: Bag


class LeaderActivated(Event, frozen=True):
    seat: Seat
    leader: int


class LeaderDiscarded(Event, frozen=True):
    seat: Seat
    leader: int | None  # None for all but its owner


class FaithMoved(Event, frozen=True):
    seat: Seat
    start: int
    end: int


class VaticanReport(Event, frozen=True):
    section: int
    favoured: tuple[Seat, ...]


class LastRound(Event, frozen=True):
    seat: Seat


class TokenRevealed(Event, frozen=True):
    token: Token


class LorenzoMoved(Event, frozen=True):
    end: int


class CardRemoved(Event, frozen=True):
    card: int


class TokensShuffled(Event, frozen=True):
    pass


AnyEvent: TypeAlias = (
    ResourcesChosen
    | LeadersKept
    | MarblesTaken
    | ResourceDiscarded
    | WarehouseChanged
    | StrongboxSpent
    | CardBought
    | Produced
    | OutputStored
    | LeaderActivated
    | LeaderDiscarded
    | FaithMoved
    | VaticanReport
    | LastRound
    | TokenRevealed
    | LorenzoMoved
    | CardRemoved
    | TokensShuffled
)
