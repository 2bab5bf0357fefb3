"""What a hand is worth, and so what to name and what to ask for."""

from collections.abc import Sequence
from statistics import fmean

from tavola import Action, Seat
from tavola.games.watten.rules import actions
from tavola.games.watten.rules.cards import RANK_OF, SUIT_OF, SUITS, WELI_RANK
from tavola.games.watten.rules.ranking import LINKER, RECHTER, TRUMP, ranking
from tavola.games.watten.rules.view import View

_POOR_HAND = 1.35  # expected tricks, below which new cards are likely to be better
_WORTH_A_SWAP = 0.25


def name(view: View, seat: Seat, legal: Sequence[Action]) -> Action:
    """The best of the actions that come before the first card."""
    gives_schlag = view.schlag is None and seat == view.deal.namers[0]
    now, swapped = (_prospects(view, role) for role in (gives_schlag, not gives_schlag))
    wanted = {
        "schoenere": max(now) < _POOR_HAND,
        "schlagtausch": max(swapped) > max(now) + _WORTH_A_SWAP,
    }

    def merit(action: Action) -> float:
        match action:
            case actions.Ask(request):
                return 10 if wanted[request] else -10
            case actions.Answer(request, agree):
                return agree == wanted[request]
            case actions.NameSchlag(choice) | actions.NameTrump(choice):
                return now[choice]
            case actions.ShowCard(card):
                return now[RANK_OF[card] if gives_schlag else SUIT_OF[card]]
        return 0

    return max(legal, key=merit)


def _prospects(view: View, gives_schlag: bool) -> list[float]:
    """The hand's expected tricks for each rank that it might name, or for each suit."""
    suits = range(len(SUITS))
    ranks = range(WELI_RANK + view.rules.weli_can_be_schlag)
    if gives_schlag:
        over_trumps = max if view.rules.forehand_names_both else fmean
        return [over_trumps([_tricks(view, rank, suit) for suit in suits]) for rank in ranks]
    likely = range(WELI_RANK) if view.schlag is None else [view.schlag]
    return [fmean(_tricks(view, rank, suit) for rank in likely) for suit in suits]


def _tricks(view: View, schlag: int, trump: int) -> float:
    power = ranking(view.rules, schlag, trump).power
    return sum(_chance_of_a_trick(power[card]) for card in view.hand or ())


def _chance_of_a_trick(power: int) -> float:
    if power >= RECHTER:
        return 0.95
    if power == LINKER:
        return 0.7
    return 0.3 + 0.03 * (power - TRUMP) if power >= TRUMP else 0.01 * power
