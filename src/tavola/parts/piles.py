"""Piles of pieces, and who has seen each piece.

Pieces have no ids, so nothing can follow one through a shuffle. Everyone sees how many pieces
move, and between which piles. What a viewer remembers must follow from what that viewer saw:

- In a pile with an order, knowledge belongs to a position, and goes along with a piece that is
  taken by its position.
- A pile with no order is kept sorted, and knowledge of it is only a count of each face. Among
  equal pieces the first is the best known, and the first to leave.
- When a piece is picked out, whoever does not see it forgets that pile.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import compress, repeat
from operator import and_, or_
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Meta, msgpack
from msgspec.structs import replace

from tavola.parts.audience import (
    EVERYONE,
    NOBODY,
    Audience,
    SeenBy,
    Viewers,
    audience_of,
    bit_of,
    seats_in,
    tell,
)
from tavola.parts.entry import Entry, current
from tavola.parts.events import Moved, Shown, Shuffled
from tavola.parts.mistake import Mistake
from tavola.parts.part import Part
from tavola.rules import Seat

T = TypeVar("T")

Position: TypeAlias = Annotated[int, Meta(extra_json_schema={"format": "position"})]
Trait: TypeAlias = str | int | bool


class Clue(NamedTuple):
    """Everyone knows whether a piece's attribute has this value. No `trait` is the piece itself."""

    trait: str
    value: Trait
    holds: bool

    def fits(self, piece: object) -> bool:
        found = getattr(piece, self.trait, None) if self.trait else piece
        return (found == self.value) == self.holds


class Positions(list[int]):
    """Remembers its pile, so that a page can light up the pieces there."""

    name: str


def in_order(pieces: Iterable[T]) -> list[T]:
    """Sorted, by their encoding if the pieces have no order of their own."""
    listed: list[Any] = list(pieces)
    try:
        listed.sort()
    except TypeError:
        listed.sort(key=msgpack.encode)
    return listed


def back_of(piece: object) -> str | None:
    return getattr(piece, "back", None)


class Pile(Part, Generic[T]):
    """The last piece is the top one. The rules may read every piece; players see only their own."""

    ordered: ClassVar[bool] = True

    pieces: Sequence[T] = []
    seen_by: SeenBy = "nobody"
    audience: Audience = 0  # who sees every piece that is here
    seen: list[Audience] = []  # for each piece; empty if nobody else knows any
    clues: list[list[Clue]] = []  # for each position, or with no order one list for all
    pool: int = 0  # shared by piles between which pieces have passed unseen

    def __len__(self) -> int:
        return len(self.pieces)

    def __iter__(self) -> Iterator[T]:
        return iter(self.pieces)

    def __contains__(self, piece: object) -> bool:
        return piece in self.pieces

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.pieces!r})"

    def count(self, piece: T) -> int:
        return self.pieces.count(piece)

    def deal(self, to: "Pile[T] | Iterable[Pile[T]]", count: int = 1) -> list[T]:
        """Give each pile `count` pieces: from the top, or at random if there is no order."""
        if isinstance(to, int):
            raise Mistake("`deal` takes a pile and then a count, as in `deal(self.hands, 5)`")
        entry, targets = current(), [to] if isinstance(to, Pile) else list(to)
        if not 0 <= count * len(targets) <= len(self):
            held = f"holds {len(self)}" if self else "is empty"
            raise Mistake(f"{self.label} {held}, so it cannot deal {count * len(targets)}")
        dealt: list[T] = []
        for target in targets:
            size = len(self)
            if self.ordered:
                top = list(range(size - 1, size - 1 - count, -1))
                dealt += self._send(entry, top, target, by_position=True)
            else:
                rest = list(range(size))
                drawn = [
                    self.pieces[rest.pop(entry.play.chance.below(size - n))] for n in range(count)
                ]
                dealt += self._send(entry, self._find(drawn), target)
        return dealt

    def move(self, *pieces: T, to: "Pile[T]", under: bool = False) -> None:
        """Pick out these pieces. Only those who can see one of the two piles learn which."""
        entry = current()
        if len(pieces) != 1 or self.ordered or under or not _is_open(to):
            self._send(entry, self._find(pieces), to, self.audience == EVERYONE, under)
            return
        # The commonest move, from a hand to the table, takes a short way. Nobody forgets anything.
        rest = [*self.pieces]
        try:
            del rest[at := rest.index(pieces[0])]
        except ValueError:
            raise self._missing(pieces[0]) from None
        self.pieces, to.pieces = rest, [*to.pieces, *pieces]
        if self.seen:
            self.seen = seen = self.seen.copy()
            if seen.pop(at) != self.audience:
                self._keep(rest, seen, self.clues)
        if not rest:
            self.clues = []
        if entry.heard:
            entry.play.emit(Moved(self.name, to.name, [*pieces]))

    def move_all(self, to: "Pile[T]", under: bool = False) -> None:
        entry, pieces = current(), self.pieces
        if pieces and self.ordered and self.audience == EVERYONE and _is_open(to) and not under:
            self.pieces = []
            to.pieces = [*to.pieces, *pieces]
            if entry.heard:
                entry.play.emit(Moved(self.name, to.name, pieces, list(range(len(pieces)))))
        else:
            self._send(entry, list(range(len(pieces))), to, self.ordered, under)

    def add(self, *pieces: T) -> None:
        """Bring pieces from the box, in front of everyone.

        After `begin`, the box holds only those that `remove` has put there.
        """
        entry = current()
        for piece in pieces:
            self._check_piece(piece)
            entry.game._take_from_box(piece)
        self._receive(list(pieces), [EVERYONE] * len(pieces), [], under=False)
        entry.play.emit(Moved(None, self.name, pieces))

    def remove(self, *pieces: T) -> None:
        """Put pieces back in the box, in front of everyone."""
        entry = current()
        self._take(self._find(pieces), EVERYONE, by_position=self.audience == EVERYONE)
        entry.game.flow.boxed += tuple(map(msgpack.encode, pieces))
        entry.play.emit(Moved(self.name, None, pieces))

    def show(self, *pieces: T, to: Viewers = None) -> None:
        """Show these pieces to some seats, or to everyone. They stay where they are."""
        self._show(self._find(pieces), to)

    def show_all(self, to: Viewers = None) -> None:
        self._show(list(range(len(self))), to)

    def lacks(self, *pieces: Trait, **traits: Trait) -> None:
        """Everyone learns that no piece here is one of these, or has one of these traits."""
        if not current().heard:
            return
        for piece in pieces:
            self._lack("", piece)
        for trait, value in traits.items():
            self._lack(trait, value)

    # Knowledge

    def _set_up(self, owner: Seat | None) -> None:
        self.audience = self._audience_for(self.seen_by, owner)
        if isinstance(self.pieces, Iterator):
            raise Mistake(f"{self.label} needs a list of pieces, which can be read more than once")
        for piece in self.pieces:
            self._check_piece(piece)
        self.pieces = list(self.pieces) if self.ordered else in_order(self.pieces)
        if self.ordered and self.audience != EVERYONE:
            self.pieces = current().play.chance.shuffled(self.pieces)

    def _view(self, viewer: Audience) -> Sequence[T | None]:
        if self.audience & viewer:
            return self.pieces
        return faces_of(self.pieces, self.seen, viewer, self.ordered)

    def _insiders(self) -> Audience:
        is_plain = self.audience == EVERYONE or not self.pieces
        return NOBODY if is_plain else reduce(or_, self.seen, self.audience)

    @classmethod
    def _type_of_view(cls, content: Any) -> Any:
        return list[content | None]

    def _count_unseen(self, viewer: Audience) -> int:
        return self._view(viewer).count(None)

    def _pointable(self, viewer: Audience) -> Iterable[bool]:
        visible = self.ordered or self.audience & viewer
        return [piece is None for piece in self._view(viewer)] if visible else ()

    def _backs(self, viewer: Audience) -> list[str | None]:
        return _backs(self.pieces, self._audiences(), viewer, self.ordered)

    def _audiences(self) -> list[Audience]:
        return self.seen or [self.audience] * len(self.pieces)

    def _keep(self, pieces: Sequence[T], seen: list[Audience], clues: list[list[Clue]]) -> None:
        """Each state of knowledge has one form, so that equal states are equal bytes."""
        self.pieces = pieces
        self.seen = seen if seen.count(self.audience) < len(seen) else []
        self.clues = clues if pieces and any(clues) else []

    def _find(self, pieces: Sequence[T]) -> list[int]:
        found: list[int] = []
        try:
            for piece in pieces:
                position = self.pieces.index(piece)
                while position in found:
                    position = self.pieces.index(piece, position + 1)
                found.append(position)
        except ValueError:
            raise self._missing(piece) from None
        return found

    def _missing(self, piece: object) -> Mistake:
        if isinstance(piece, list | Pile):
            return Mistake("name the pieces one after another, or put a `*` before a list")
        often = " that often" if piece in self.pieces else ""
        return Mistake(f"{self.label} does not hold {piece!r}{often}")

    def _send(
        self,
        entry: Entry,
        positions: list[int],
        to: "Pile[T]",
        by_position: bool = False,
        under: bool = False,
    ) -> list[T]:
        """`by_position` says that everyone sees where in this pile the pieces lay."""
        if not isinstance(to, Pile) or not to.name:
            raise Mistake(f"pieces can go only to a pile that is a field of the game, not {to!r}")
        if not positions:
            return []
        by_position = by_position and self.ordered
        whole = len(positions) == len(self.pieces) and not (self.ordered or to.ordered)
        if to.ordered and to.audience != EVERYONE and not by_position:
            entry.play.chance.shuffle(positions)  # they were picked in an order that tells of rank
        elif whole:
            positions.sort()
        pieces = [*map(self.pieces.__getitem__, positions)]
        if not entry.heard:  # A search has no use for memories, and forgetting is safe.
            self.pieces, self.seen, self.clues = _without(self.pieces, positions), [], []
            joined = [*pieces, *to.pieces] if under else [*to.pieces, *pieces]
            to.pieces, to.seen, to.clues = joined if to.ordered else in_order(joined), [], []
            if self.pool != to.pool:
                entry.game._merge_pools(self.pool, to.pool)
            return pieces
        watchers = self.audience | to.audience
        if self.seen and (by_position or whole):
            seen = [self.seen[position] | watchers for position in positions]
        else:
            seen = [watchers] * len(pieces)
        clues = [self.clues[at] for at in positions] if self.clues and by_position else []
        self._take(positions, watchers, by_position)
        to._receive(pieces, seen, clues, under)
        where = positions if by_position else ()
        if seen.count(EVERYONE) == len(seen):
            entry.play.emit(Moved(self.name, to.name, pieces, where))
        else:
            self._announce(entry, to, pieces, seen, where)
            if self.pool != to.pool:
                entry.game._merge_pools(self.pool, to.pool)
        return pieces

    def _take(self, positions: list[int], watchers: Audience, by_position: bool) -> None:
        pieces, seen, clues = _without(self.pieces, positions), self.seen, self.clues
        if not self.ordered:
            if seen:
                seen = [audience & watchers for audience in _without(seen, positions)]
        elif by_position:
            seen, clues = seen and _without(seen, positions), clues and _without(clues, positions)
        else:
            seen, clues = [], []  # the gap would tell which piece went
        self._keep(pieces, seen, clues)

    def _receive(
        self, pieces: list[T], seen: list[Audience], clues: list[list[Clue]], under: bool
    ) -> None:
        if self.audience == EVERYONE and self.ordered:
            self.pieces = [*pieces, *self.pieces] if under else [*self.pieces, *pieces]
        elif self.ordered:
            old: list[Any] = [self.pieces, self._audiences(), self.clues or [[]] * len(self)]
            new: list[Any] = [pieces, seen, clues or [[]] * len(pieces)]
            self._keep(*(b + a if under else a + b for a, b in zip(old, new, strict=True)))
        else:
            self._sort([*self.pieces, *pieces], self._audiences() + seen, [])

    def _sort(self, pieces: list[T], seen: list[Audience], clues: list[list[Clue]]) -> None:
        """Keep these pieces in a pile with no order."""
        if seen.count(self.audience) == len(seen):
            self._keep(in_order(pieces), [], clues)
            return
        if len(known := dict(zip(pieces, seen, strict=True))) == len(pieces):
            pieces = in_order(pieces)
            self._keep(pieces, [known[piece] for piece in pieces], clues)
            return
        by_face: dict[T, list[Audience]] = {}
        for piece, audience in zip(pieces, seen, strict=True):
            copies = by_face.setdefault(piece, [])
            for copy, earlier in enumerate(copies):
                copies[copy], audience = earlier | audience, earlier & audience
            copies.append(audience)
        faces = in_order(by_face)
        pieces = [face for face in faces for _ in by_face[face]]
        self._keep(pieces, [audience for face in faces for audience in by_face[face]], clues)

    def _announce(
        self, entry: Entry, to: "Pile[T]", pieces: list[T], seen: list[Audience], at: Sequence[int]
    ) -> None:
        play, has_backs = entry.play, entry.game.flow.has_backs
        anyone = reduce(or_, seen)
        alike: dict[tuple[bool, ...], list[Seat | None]] = {}
        for viewer in (*range(play.players), None):
            bit = bit_of(viewer)
            known = tuple([bool(audience & bit) for audience in seen]) if anyone & bit else ()
            alike.setdefault(known, []).append(viewer)
        for viewers in alike.values():
            bit = bit_of(viewers[0])
            faces = faces_of(pieces, seen, bit, ordered=bool(at))
            backs = _backs(pieces, seen, bit, ordered=bool(at)) if has_backs else ()
            play.told.append((Moved(self.name, to.name, faces, at, backs), tuple(viewers)))

    def _show(self, positions: list[int], to: Viewers) -> None:
        entry = current()
        play, audience = entry.play, audience_of(to)
        if not positions or not entry.heard:
            return
        seen = list(self._audiences())
        for position in positions:
            seen[position] |= audience
        self._keep(self.pieces, seen, self.clues)
        seats = None if to is None else seats_in(audience, play.players)
        pieces, at = [self.pieces[each] for each in positions], positions if self.ordered else ()
        unseen = Shown(self.name, seats, [None] * len(pieces), at)
        tell(play, audience | self.audience, Shown(self.name, seats, pieces, at), unseen)

    def _lack(self, trait: str, value: Trait) -> None:
        known = self.clues[0] if self.clues else []
        if not self.pieces or (not self.ordered and (trait, value, False) in known):
            return
        clue = self._clue(trait, value, holds=False)
        if value in (
            map(getattr, self.pieces, repeat(trait), repeat(None)) if trait else self.pieces
        ):
            raise Mistake(f"{self.label} does not lack {value!r}")
        if self.ordered:
            self._note([clue] * len(self))
        else:
            self.clues = [[*known, clue]] if self.audience != EVERYONE else []

    def _clue(self, trait: str, value: Trait, holds: bool) -> Clue:
        if not isinstance(value, (str, int)):
            raise Mistake(f"a clue about {self.label} is a string or a number, not {value!r}")
        if trait and self.pieces and not any(map(hasattr, self.pieces, repeat(trait))):
            raise Mistake(f"the pieces in {self.label} have no `{trait}`")
        return Clue(trait, value, holds)

    def _note(self, news: list[Clue]) -> None:
        if self.audience != EVERYONE:
            known = zip(self.clues or [[]] * len(news), news, strict=True)
            self.clues = [clues if clue in clues else [*clues, clue] for clues, clue in known]


class OrderedPile(Pile[T]):
    def __getitem__(self, position: int) -> T:
        try:
            return self.pieces[position]
        except IndexError:
            held = f"holds {len(self)}" if self else "is empty"
            raise Mistake(f"{self.label} {held}, so it has no position {position}") from None

    @property
    def top(self) -> T:
        return self[-1]

    def index(self, piece: T) -> int:
        try:
            return self.pieces.index(piece)
        except ValueError:
            raise self._missing(piece) from None

    def positions(self) -> list[Position]:
        """For a choice among pieces that the player cannot see."""
        positions = Positions(range(len(self)))
        positions.name = self.name
        return positions

    def move_at(self, position: int, to: Pile[T], under: bool = False) -> T:
        piece = self[position]
        self._send(current(), [position % len(self)], to, True, under)
        return piece

    def show_at(self, *positions: int, to: Viewers = None) -> None:
        """Show the pieces at these positions. -1 is the top one."""
        for position in positions:
            self[position]
        self._show([position % len(self) for position in positions], to)

    def shuffle(self) -> None:
        play = current().play
        self._keep(play.chance.shuffled(self.pieces), [], [])
        play.emit(Shuffled(self.name))

    def point_out(self, **traits: Trait) -> None:
        """Everyone learns which pieces here have this trait, and so which have not."""
        current()
        for trait, value in traits.items():
            clue = self._clue(trait, value, holds=True)
            self._note([Clue(trait, value, clue.fits(piece)) for piece in self.pieces])


class Deck(OrderedPile[T]):
    """Face down, in an order. It starts shuffled."""


class Row(OrderedPile[T]):
    """Side by side, and face up unless `seen_by` says otherwise."""

    seen_by: SeenBy = "everyone"


class Discards(OrderedPile[T]):
    """A face-up stack. Anyone may look through it."""

    seen_by: SeenBy = "everyone"


class Hand(Pile[T]):
    """Seen by its owner, and in no order."""

    ordered = False
    seen_by: SeenBy = "owner"


class Bag(Pile[T]):
    """Seen by nobody, and in no order. It is shaken whenever a piece goes in."""

    ordered = False

    def _receive(
        self, pieces: list[T], seen: list[Audience], clues: list[list[Clue]], under: bool
    ) -> None:
        self._keep(in_order([*self.pieces, *pieces]), [], [])


def rotate(piles: Sequence[Pile[T]], places: int = 1) -> None:
    """Every pile passes all its pieces so many piles on, at the same moment."""
    entry, held = current(), [replace(pile) for pile in piles]
    for pile in piles:
        pile._keep([], [], [])
    for at, (pile, old) in enumerate(zip(piles, held, strict=True)):
        old.pool = pile.pool  # it may have merged with another by now
        old._send(entry, list(range(len(old))), piles[(at + places) % len(piles)], old.ordered)


def _is_open(pile: Pile[T]) -> bool:
    return isinstance(pile, OrderedPile) and pile.audience == EVERYONE


def _without(items: Sequence[T], positions: list[int]) -> list[T]:
    if len(positions) == len(items):
        return []
    rest = list(items)
    for position in sorted(positions, reverse=True) if len(positions) > 1 else positions:
        del rest[position]
    return rest


def faces_of(
    pieces: Sequence[T], seen: list[Audience], viewer: Audience, ordered: bool
) -> Sequence[T | None]:
    """With no order the known pieces come first, since a place among the others tells of rank."""
    if not seen:
        return [None] * len(pieces)
    if ordered:
        return [piece if seen[at] & viewer else None for at, piece in enumerate(pieces)]
    known: list[T | None] = [*compress(pieces, map(and_, seen, repeat(viewer)))]
    return known + [None] * (len(pieces) - len(known))


def _backs(
    pieces: Sequence[T], seen: list[Audience], viewer: Audience, ordered: bool
) -> list[str | None]:
    """In the order of `faces_of`."""
    if ordered:
        return list(map(back_of, pieces))
    pairs = list(zip(map(back_of, pieces), seen, strict=True))
    unknown = in_order(back for back, audience in pairs if not audience & viewer)
    return [back for back, audience in pairs if audience & viewer] + unknown
