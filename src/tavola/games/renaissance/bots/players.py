"""A bot that plans its own next turns with a beam search, and plays the first step of the best."""

from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import NamedTuple

from tavola import Action, Bot, Decision
from tavola.games.renaissance.bots.judge import Judge
from tavola.games.renaissance.bots.outlook import (
    ONE,
    Outlook,
    counts,
    lacking,
    market_results,
    plus,
    productions,
    turns,
)
from tavola.games.renaissance.rules import View
from tavola.games.renaissance.rules import actions as do
from tavola.games.renaissance.rules.components import CARDS_TO_END, LEADERS, TRACK_END, Resource

_LEADER_APPEAL = {"discount": 4.5, "depot": 3.0, "white": 4.0, "produce": 6.0}
_HASTE = 0.15  # the weight of a plan's earlier turns, so that a gain is not put off for ever


class _Plan(NamedTuple):
    rank: float
    so_far: float
    first: Action
    outlook: Outlook


class Master(Bot):
    title = "Master"
    depth = 4  # turns
    width = 12

    def choose(self, decision: Decision) -> Action:
        deadline = perf_counter() + 0.7 * decision.budget_s
        view: View = decision.view
        if len(decision.legal) == 1:
            return decision.legal[0]
        if view.phase == "setup_leaders":
            return min(decision.legal, key=_appeal_of_returned)
        judge, now = Judge(view, decision.seat), Outlook.of(view, decision.seat)
        ready = [action for action in decision.legal if isinstance(action, do.ActivateLeader)]
        if ready and view.phase != "producing":
            return ready[0]
        choice: Action = do.EndTurn()
        if view.phase != "end":
            choice = self._search(_openings(decision, now), judge, deadline)
        if isinstance(choice, do.EndTurn):
            return next(iter([*ready, *_discards(now, judge)]), choice)
        return choice

    def _search(
        self, openings: Iterable[tuple[Action, Outlook]], judge: Judge, deadline: float
    ) -> Action:
        """The search goes a turn deeper at a time, and drops the turn that time cuts short."""
        beam = self._best([_extend(0, first, then, judge, 1) for first, then in openings])
        for ahead in range(2, min(self.depth, judge.turns_left) + 1):
            if len({plan.first for plan in beam}) == 1:
                break
            longer = []
            for plan in beam:
                if perf_counter() > deadline:
                    return beam[0].first
                over = judge.is_over(plan.outlook)
                outcomes = [plan.outlook] if over else [o for _, o in turns(plan.outlook)]
                longer += [_extend(plan.so_far, plan.first, o, judge, ahead) for o in outcomes]
            beam = self._best(longer)
        return beam[0].first

    def _best(self, plans: list[_Plan]) -> list[_Plan]:
        distinct: dict[Outlook, _Plan] = {}
        for plan in sorted(plans, key=lambda plan: -plan.rank):
            distinct.setdefault(plan.outlook, plan)
            if len(distinct) == self.width:
                break
        return list(distinct.values())


class Apprentice(Master):
    """Looks no further than the end of this turn."""

    title = "Apprentice"
    depth = 1


def _extend(so_far: float, first: Action, outlook: Outlook, judge: Judge, ahead: int) -> _Plan:
    outlook = outlook.with_leaders()
    worth = judge.worth(outlook, ahead)
    return _Plan(worth + _HASTE * so_far, so_far + worth, first, outlook)


def _openings(decision: Decision, now: Outlook) -> Iterator[tuple[Action, Outlook]]:
    """The ways to finish this turn, each with the action that comes next."""
    view: View = decision.view
    board = view.boards[decision.seat]
    if view.phase == "start":
        yield from turns(now)
    elif view.phase == "producing":
        pending = counts(board.pending)
        for action, then in [(do.EndTurn(), now), *productions(now, view.used)]:
            yield action, then._replace(strongbox=plus(then.strongbox, pending))
    elif view.phase == "setup_resources":
        for action in decision.legal:
            assert isinstance(action, do.ChooseResources)
            yield action, now._replace(warehouse=tuple(map(action.resources.count, ONE)))
    elif view.phase == "white":
        for then in market_results(now, [*view.marbles, "white"]):
            whites = board.leaders_with("white")
            leader = max(whites, key=lambda leader: _gain(now, then, leader.resource))
            yield do.ConvertWhite(leader.id), then
    else:
        # Place what the outcome keeps first; whatever comes after that no longer fits.
        for then in market_results(now, view.marbles):
            gains = [
                max((_gain(now, then, kind) for kind in board.gifts(marble)), default=0.5)
                for marble in view.marbles
            ]
            yield do.PlaceMarble(gains.index(max(gains))), then


def _gain(now: Outlook, then: Outlook, resource: Resource) -> float:
    index = ONE[resource].index(1)
    return then.warehouse[index] - now.warehouse[index]


def _discards(now: Outlook, judge: Judge) -> list[Action]:
    """The leaders that are worth more as faith."""
    last_chance = judge.turns_left <= 1 or judge.is_over(now)
    wins_solo = judge.view.lorenzo is not None and now.faith + len(now.hand) >= TRACK_END
    stock = plus(now.warehouse, now.strongbox)
    return [
        do.DiscardLeader(leader)
        for leader in now.hand
        if last_chance
        or wins_solo
        or (
            LEADERS[leader].needs_cards
            and lacking(leader, now.cards, stock) > CARDS_TO_END - len(now.cards)
        )
    ]


def _appeal_of_returned(action: Action) -> float:
    assert isinstance(action, do.ReturnLeaders)
    return sum(_LEADER_APPEAL[LEADERS[leader].ability] for leader in action.leaders)
