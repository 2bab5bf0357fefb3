"""One judgement of the row, at three speeds."""

from math import tanh

from tavola import Action, Bot, Decision, Seat
from tavola.games.brawl.rules import row
from tavola.games.brawl.rules.actions import CardPlay, Choose, Discard, Draw, Take
from tavola.games.brawl.rules.cards import FOLLOWERS, STRENGTH, Card
from tavola.games.brawl.rules.row import Base
from tavola.games.brawl.rules.view import Fighter, View

WIN = 100.0
SAFE_LEAD = 2.5  # in hits: a base led by so many counts for three quarters of its worth
SHARE_LANDED = 0.35  # of the cards in a deck that fit a side, those that will end up there
EXPOSED = 0.8  # what is left of a base's value while it can be cleared
WORTH_A_MOVE = 0.02


def _reinforcements(base: Base, side: Seat, fighter: Fighter) -> float:
    """The hits that a deck can be expected to add to a side."""
    unseen, top = fighter.unseen, base.top(side)
    if top is None:
        return SHARE_LANDED * max(unseen.get(hit, 0) for hit in FOLLOWERS[None])
    if top.kind == "block":
        return SHARE_LANDED * unseen.get(Card.PRESS, 0) / 2
    return SHARE_LANDED * sum(STRENGTH[card] * unseen.get(card, 0) for card in FOLLOWERS[top])


def _prospects(bases: list[Base], seat: Seat, fighters: list[Fighter]) -> float:
    """About how many points the seat will win by."""
    rival = 1 - seat
    if row.all_frozen(bases):
        points = row.score(bases)
        return WIN * tanh(points[seat] - points[rival])
    total = 0.0
    for base in bases:
        if base.frozen:
            total += base.worth if base.leader == seat else -base.worth
            continue
        lead: float = base.hits[seat] - base.hits[rival]
        # Under a reverse, each player piles hits on the other's side.
        mine, theirs = (rival, seat) if base.reversed else (seat, rival)
        lead = (-lead if base.reversed else lead) + (0.5 if base.owner == seat else -0.5)
        lead += _reinforcements(base, mine, fighters[seat])
        lead -= _reinforcements(base, theirs, fighters[rival])
        value = base.worth * tanh(lead / SAFE_LEAD)
        loser = fighters[rival if lead > 0 else seat]
        at_an_end = base is bases[0] or base is bases[-1]
        if at_an_end and not base.held and Card.CLEAR in loser.unseen:
            value *= EXPOSED
        total += value
    return total


def _best_play(view: View, seat: Seat, card: Card) -> CardPlay | None:
    """Where the card helps most, if anywhere. A freeze is always played, so that rounds end."""
    best = None
    to_beat = _prospects(view.bases, seat, view.fighters) + WORTH_A_MOVE
    if card is Card.FREEZE:
        to_beat = -2 * WIN
    for move in row.plays(view.bases, card):
        value = _prospects(row.after(view.bases, seat, card, move, 0), seat, view.fighters)
        if value > to_beat:
            best, to_beat = move, value
    return best


class Champion(Bot):
    title = "Champion (fast)"
    instant = True
    reaction_s = 0.4

    def choose(self, decision: Decision) -> Action | None:
        view: View = decision.view
        me = view.fighters[decision.seat]
        if view.phase != "fighting":
            return None if me.character else Choose()
        if me.hand is not None:
            return _best_play(view, decision.seat, me.hand) or Discard()
        if me.discard and _best_play(view, decision.seat, me.discard[-1]):
            return Take()
        return Draw()


class Contender(Champion):
    title = "Contender (steady)"
    reaction_s = 0.8


class Rookie(Champion):
    title = "Rookie (slow)"
    reaction_s = 1.5
