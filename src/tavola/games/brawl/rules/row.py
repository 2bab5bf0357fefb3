"""The row of bases: where a card fits, what it does there, and who is ahead."""

from typing import Self

from msgspec import Struct

from tavola.games.brawl.rules.actions import AddBase, CardPlay, PlayOnBase, PlayOnSide
from tavola.games.brawl.rules.cards import FOLLOWERS, MODIFIERS, PRESSED, STRENGTH, Card
from tavola.rules import Seat

LONGEST_ROW = 3
SEATS = (0, 1)
_ON_A_BASE = MODIFIERS | {Card.CLEAR}


class Base(Struct, frozen=True):
    """Piles run from bottom to top. The fields after them follow from them: see `of`."""

    id: int
    owner: Seat
    sides: tuple[tuple[Card, ...], ...]  # by seat
    modifiers: tuple[Card, ...]
    hits: tuple[int, ...]  # by seat
    leader: Seat  # who would take it now
    worth: int
    reversed: bool
    held: bool
    frozen: bool

    @classmethod
    def of(
        cls,
        id: int,
        owner: Seat,
        sides: tuple[tuple[Card, ...], ...] = ((), ()),
        modifiers: tuple[Card, ...] = (),
    ) -> Self:
        in_force = modifiers
        while Card.PRESS in in_force:
            in_force = in_force[in_force.index(Card.PRESS) + 1 :]
        hits = tuple([sum(map(STRENGTH.__getitem__, side)) for side in sides])
        is_reversed = in_force.count(Card.REVERSE) % 2 == 1
        leader = owner if hits[0] == hits[1] else int((hits[1] > hits[0]) != is_reversed)
        worth = 0 if Card.NULL in in_force else 2 ** in_force.count(Card.DOUBLE)
        top = modifiers[-1] if modifiers else None
        held, frozen = top is Card.HOLD, top is Card.FREEZE
        return cls(id, owner, sides, modifiers, hits, leader, worth, is_reversed, held, frozen)

    def top(self, side: Seat) -> Card | None:
        return self.sides[side][-1] if self.sides[side] else None

    def with_card(self, card: Card, side: Seat | None) -> Self:
        """This base with the card on a side, or with None among its modifiers."""
        if side is None:
            return self.of(self.id, self.owner, self.sides, (*self.modifiers, card))
        sides = list(self.sides)
        sides[side] += (PRESSED[sides[side][-1]] if card is Card.PRESS else card,)
        return self.of(self.id, self.owner, tuple(sides), self.modifiers)


def objection(row: list[Base], card: Card, move: CardPlay) -> str | None:
    """Why the card cannot be played so, or None if it can."""
    if isinstance(move, AddBase):
        if card is not Card.BASE:
            return "Only a base can extend the row."
        return "The row has three bases already." if len(row) == LONGEST_ROW else None
    for base in row:
        if base.id == move.base:
            break
    else:
        return "That base is not in the row."
    if base.frozen:
        return "That base is frozen."
    if isinstance(move, PlayOnSide):
        if move.side not in SEATS:
            return "A base's sides are 0 and 1."
        top = base.top(move.side)
        return None if card in FOLLOWERS[top] else _WANTED[top]
    if card is not Card.CLEAR:
        return None if card in MODIFIERS else "Only a modifier or a clear goes on the base itself."
    if len(row) == 1:
        return "The only base cannot be cleared."
    if base is not row[0] and base is not row[-1]:
        return "The middle base cannot be cleared."
    return "A hold protects that base." if base.held else None


def _wanted(top: Card | None) -> str:
    if top is None:
        return "An empty side takes only a plain hit."
    if top.kind == "block":
        return "That side is blocked: it takes only a press."
    if top.kind == "press":
        return f"That side takes only a plain {top.color} hit."
    return f"That side takes only a {top.color} hit or block."


_WANTED = {top: _wanted(top) for top in FOLLOWERS}


def plays(row: list[Base], card: Card) -> list[CardPlay]:
    """Every way to play the card."""
    if card is Card.BASE:
        return [AddBase("left"), AddBase("right")] if len(row) < LONGEST_ROW else []
    moves: list[CardPlay] = []
    for base in row:
        for side in SEATS:
            if card in FOLLOWERS[base.top(side)] and not base.frozen:
                moves.append(PlayOnSide(base.id, side))
        if card in _ON_A_BASE and objection(row, card, move := PlayOnBase(base.id)) is None:
            moves.append(move)
    return moves


def after(row: list[Base], seat: Seat, card: Card, move: CardPlay, new_id: int) -> list[Base]:
    """The row once the seat has played the card. A new base gets `new_id`."""
    if isinstance(move, AddBase):
        new = Base.of(new_id, seat)
        return [new, *row] if move.end == "left" else [*row, new]
    if card is Card.CLEAR:
        return [base for base in row if base.id != move.base]
    side = move.side if isinstance(move, PlayOnSide) else None
    return [base.with_card(card, side) if base.id == move.base else base for base in row]


def score(row: list[Base]) -> list[int]:
    """Each seat's points, were the round to end now."""
    points = [0, 0]
    for base in row:
        points[base.leader] += base.worth
    return points


def all_frozen(row: list[Base]) -> bool:
    return bool(row) and all(base.frozen for base in row)
