"""Brawl as numbers. Bases go by their place in the row, and sides as own and rival's."""

from typing import get_args

from tavola import Seat
from tavola.bots import Encoder
from tavola.games.brawl.rules.actions import (
    AddBase,
    Discard,
    Draw,
    Move,
    PlayOnBase,
    PlayOnSide,
    Reconsider,
    Take,
)
from tavola.games.brawl.rules.cards import Card
from tavola.games.brawl.rules.characters import CHARACTERS
from tavola.games.brawl.rules.game import CHOICES
from tavola.games.brawl.rules.row import LONGEST_ROW, Base
from tavola.games.brawl.rules.view import Fighter, Phase, View

FIXED = (Draw(), Take(), Discard(), AddBase("left"), AddBase("right"), Reconsider(), *CHOICES)
PILES_PER_BASE = 3  # own side, rival's side, the base itself

_CARDS = tuple(Card)
_PHASES = get_args(Phase)
_MOST_CARDS = 34
_MOST_OF_A_KIND = 10
_MOST_HITS = 20
_MOST_WORTH = 8
_DISCARDS_SHOWN = 3


class BrawlEncoder(Encoder):
    all_actions = FIXED  # the plays on bases come after these
    action_count = len(FIXED) + LONGEST_ROW * PILES_PER_BASE

    def index(self, seat: Seat, view: View, action: Move) -> int:
        if not isinstance(action, PlayOnSide | PlayOnBase):
            return super().index(seat, view, action)
        place = [base.id for base in view.bases].index(action.base)
        pile = int(action.side != seat) if isinstance(action, PlayOnSide) else 2
        return len(FIXED) + place * PILES_PER_BASE + pile

    def encode(self, seat: Seat, view: View) -> list[float]:
        features = self.one_of(view.phase, _PHASES)
        for side in (seat, 1 - seat):
            features += self._fighter(view.fighters[side])
        for base in view.bases:
            features += self._base(base, seat)
        gap = [0.0] * len(self._base(Base.of(0, seat), seat))
        return features + gap * (LONGEST_ROW - len(view.bases))

    def _card(self, card: Card | None) -> list[float]:
        return self.one_of(card, _CARDS)

    def _fighter(self, fighter: Fighter) -> list[float]:
        features = self.one_of(fighter.character, CHARACTERS) + self._card(fighter.hand)
        for depth in range(1, _DISCARDS_SHOWN + 1):
            features += self._card(
                fighter.discard[-depth] if depth <= len(fighter.discard) else None
            )
        features += [self.scaled(fighter.unseen.get(card, 0), _MOST_OF_A_KIND) for card in _CARDS]
        sizes = fighter.deck_size, len(fighter.discard)
        return features + [self.scaled(size, _MOST_CARDS) for size in sizes]

    def _base(self, base: Base, seat: Seat) -> list[float]:
        flags = True, base.owner == seat, base.leader == seat, base.reversed, base.held, base.frozen
        features = [*map(float, flags), self.scaled(base.worth, _MOST_WORTH)]
        for side in (seat, 1 - seat):
            features += [self.scaled(base.hits[side], _MOST_HITS), *self._card(base.top(side))]
        return features
