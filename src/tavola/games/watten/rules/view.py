"""What a seat or a spectator sees."""

from msgspec import Struct

from tavola.games.watten.rules.cards import Cards
from tavola.games.watten.rules.deal import Deal, Shown, Trick
from tavola.games.watten.rules.events import DealWon, NamingRevealed
from tavola.games.watten.rules.presets import HouseRules


class View(Struct, frozen=True):
    rules: HouseRules
    scores: tuple[int, ...]  # these four are by seat
    rounds: tuple[int, ...]
    gestrichen: tuple[bool, ...]
    hand_sizes: tuple[int, ...]
    deal: Deal
    last_trick: Trick | None
    last_deal: DealWon | None
    hand: Cards | None  # None for a spectator, and for a partner before the naming
    powers: tuple[int, ...] | None  # of the hand's cards, for a seat that knows Schlag and trump
    schlag: int | None
    trump: int | None
    shown: Shown
    revealed: NamingRevealed | None = None  # after the last blind deal
