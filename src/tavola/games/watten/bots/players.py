"""Bots that guess the hidden cards many times, and play each guess out."""

import time
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from tavola import Action, Bot, Decision
from tavola.games.watten.bots.naming import name
from tavola.games.watten.bots.playout import Playout
from tavola.games.watten.bots.reading import plausibility
from tavola.games.watten.rules import actions
from tavola.games.watten.rules.cards import Card
from tavola.games.watten.rules.knowledge import Knowledge
from tavola.games.watten.rules.presets import TRICKS_TO_WIN
from tavola.games.watten.rules.ranking import ranking
from tavola.games.watten.rules.view import View

_FEWEST_GUESSES = 8  # however short the time
_SURE_ENOUGH_TO_RAISE = 0.85
_HOPELESS, _BLUFFS = 0.3, 0.05
_RESPECT_FOR_A_RAISE = 0.3  # Playouts know nothing of the strength that a raise tells of.


class Veteran(Bot):
    title = "Veteran"
    guesses: ClassVar[int] = 200

    def choose(self, decision: Decision) -> Action:
        view: View = decision.view
        legal = decision.legal
        if len(legal) == 1:
            return legal[0]
        if not view.deal.named:
            return name(view, decision.seat, legal)
        if view.deal.phase == "offer":
            return actions.Hold() if self._holds(decision) else actions.Fold()
        cards = [action.card for action in legal if isinstance(action, actions.PlayCard)]
        if max(view.deal.tricks_won()) >= TRICKS_TO_WIN:
            return actions.PlayCard(cards[0])
        if view.schlag is not None and view.trump is not None:
            # Of cards that do equally well, the weakest goes.
            cards.sort(key=ranking(view.rules, view.schlag, view.trump).power.__getitem__)
        odds = self._odds(decision, cards)
        if actions.Raise() in legal and self._raises(decision, max(odds)):
            return actions.Raise()
        return actions.PlayCard(cards[odds.index(max(odds))])

    def _odds(self, decision: Decision, cards: Sequence[Card | None]) -> list[float]:
        """The share of guesses in which each card wins the deal."""
        view, seat, chance = decision.view, decision.seat, decision.chance
        deadline = time.monotonic() + decision.budget_s
        knowledge = Knowledge(view, seat, partial(plausibility, view, seat))
        wins, made = [0] * len(cards), 0
        while made < self.guesses and (made < _FEWEST_GUESSES or time.monotonic() < deadline):
            playout = Playout(view, seat, knowledge.draw(chance), chance)
            made += 1
            for index, card in enumerate(cards):
                wins[index] += playout.wins(card)
        return [count / made for count in wins]

    def _raises(self, decision: Decision, odds: float) -> bool:
        view: View = decision.view
        if view.scores[decision.seat] + view.deal.stake >= view.rules.target:
            return False
        may_bluff = odds < _HOPELESS and _opponents_need(decision) > view.deal.stake + 1
        return odds > _SURE_ENOUGH_TO_RAISE or (may_bluff and decision.chance.fraction() < _BLUFFS)

    def _holds(self, decision: Decision) -> bool:
        deal = decision.view.deal
        if _opponents_need(decision) <= deal.stake:
            return True  # To fold would lose the round.
        break_even: float = (deal.offer - deal.stake) / (2 * deal.offer)
        margin = _RESPECT_FOR_A_RAISE / (2 if deal.stake_fixed else 1)
        return self._odds(decision, [None])[0] > break_even + margin


class Novice(Veteran):
    """Thinks the same way, but judges by so few guesses that it often errs."""

    title = "Novice"
    guesses = 3


def _opponents_need(decision: Decision) -> int:
    view: View = decision.view
    opponents = view.deal.members(1 - view.deal.side(decision.seat))
    return view.rules.target - max(view.scores[seat] for seat in opponents)
