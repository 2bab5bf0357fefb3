"""Redraws the pieces that a viewer has not seen.

A guess is made from what the viewer knows, and never from where the pieces really lie. Which
pieces a pool holds is public, since pieces enter and leave it only face up.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tavola.parts.audience import EVERYONE, Audience
from tavola.parts.piles import Clue, Pile, back_of, in_order
from tavola.rules import Chance


class _Gap(NamedTuple):
    """A place for an unknown piece."""

    pieces: list[Any]
    position: int
    clues: Sequence[Clue]


def redraw(piles: Iterable[Pile[Any]], viewer: Audience, chance: Chance, has_backs: bool) -> None:
    unknown: dict[tuple[int, str | None], tuple[list[Any], list[_Gap]]] = {}
    redrawn = []
    for pile in piles:
        if not pile.ordered and pile.seen:
            # How much others know of a hand depends on cards that the viewer has not seen.
            mine = pile.audience | viewer
            seen = [each if each == EVERYONE else each & mine for each in pile.seen]
            pile._keep(pile.pieces, seen, pile.clues)
        if pile.audience & viewer or not pile.pieces:
            continue
        pieces, seen = list(pile.pieces), pile._audiences()
        redrawn.append((pile, pieces, seen))
        for position, piece in enumerate(pieces):
            if not seen[position] & viewer:
                clues = pile.clues[position if pile.ordered else 0] if pile.clues else ()
                key = pile.pool, back_of(piece) if has_backs else None
                if key not in unknown:
                    unknown[key] = [], []
                unknown[key][0].append(piece)
                unknown[key][1].append(_Gap(pieces, position, clues))
    for key in in_order(unknown):
        faces, gaps = unknown[key]
        _fill(gaps, chance.shuffled(in_order(faces)), chance)
    for pile, pieces, seen in redrawn:
        if pile.ordered:
            pile.pieces = pieces
        else:
            pile._sort(pieces, seen, pile.clues)


def _fill(gaps: list[_Gap], faces: list[Any], chance: Chance) -> None:
    if narrow := [gap for gap in gaps if gap.clues]:
        matched = _match(chance.shuffled(narrow), faces)
        for face, gap in matched.items():
            gap.pieces[gap.position] = faces[face]
        faces = chance.shuffled(face for at, face in enumerate(faces) if at not in matched)
    for gap, piece in zip([gap for gap in gaps if not gap.clues], faces, strict=True):
        gap.pieces[gap.position] = piece


def _match(gaps: list[_Gap], faces: list[Any]) -> dict[int, _Gap]:
    """A piece for each gap that fits its clues. The true state is one such matching."""
    fitting: dict[tuple[Clue, ...], list[int]] = {}
    for clues in {tuple(gap.clues) for gap in gaps}:
        candidates = list(range(len(faces)))
        for clue in clues:
            candidates = [at for at in candidates if clue.fits(faces[at])]
        fitting[clues] = candidates
    matched: dict[int, _Gap] = {}

    def place(gap: _Gap, tried: set[int]) -> bool:
        candidates = fitting[tuple(gap.clues)]
        for face in candidates:
            if face not in matched:
                matched[face] = gap
                return True
        untried = [face for face in candidates if face not in tried]
        tried.update(untried)
        for face in untried:
            if place(matched[face], tried):
                matched[face] = gap
                return True
        return False

    for gap in gaps:
        placed = place(gap, set())
        assert placed, "no pieces fit the clues"
    return matched
