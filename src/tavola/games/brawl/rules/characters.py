"""The fifteen decks."""

from typing import Literal, TypeAlias

from tavola.games.brawl.rules.cards import BLOCKS, HIT2S, HITS, Card

Character: TypeAlias = Literal[
    "bennett",
    "chris",
    "darwin",
    "hale",
    "morgan",
    "pearl",
    "alex",
    "crane",
    "gina",
    "mischo",
    "rent",
    "tess",
    "nickie",
    "sonia",
    "tamiya",
]

FREEZES = 3

_ByColor: TypeAlias = tuple[int, int, int]  # red, green, blue


def _deck(
    hit: _ByColor, block: _ByColor, hit2: _ByColor = (0, 0, 0), **plain: int
) -> dict[Card, int]:
    counts = dict(zip((*HITS, *HIT2S, *BLOCKS), (*hit, *hit2, *block), strict=True))
    counts |= {Card(name): count for name, count in plain.items()}
    counts[Card.FREEZE] = FREEZES
    return {card: count for card, count in counts.items() if count}


# `base` includes the one that opens the row.
DECKS: dict[Character, dict[Card, int]] = {
    "bennett": _deck((4, 3, 8), (1, 1, 1), base=7, clear=6, press=1),
    "chris": _deck((8, 5, 7), (2, 2, 2), base=4, clear=2),
    "darwin": _deck((8, 4, 4), (3, 1, 3), hit2=(1, 0, 1), base=3, clear=1, press=3),
    "hale": _deck((4, 8, 5), (1, 1, 0), hit2=(1, 1, 1), base=6, clear=4),
    "morgan": _deck((2, 6, 8), (1, 2, 4), base=5, clear=4),
    "pearl": _deck((1, 7, 7), (1, 1, 1), hit2=(0, 1, 1), base=5, clear=5, press=2),
    "alex": _deck((7, 4, 5), (2, 2, 1), base=4, clear=5, hold=1, null=1),
    "crane": _deck((9, 2, 2), (2, 2, 2), base=5, clear=2, hold=2, null=2, reverse=2),
    "gina": _deck((4, 1, 9), (1, 1, 0), base=5, clear=5, press=2, hold=3, null=1),
    "mischo": _deck((4, 7, 6), (0, 0, 1), base=5, clear=4, press=3, hold=1, reverse=1),
    "rent": _deck((5, 6, 7), (1, 1, 1), base=6, clear=1, null=1, reverse=3),
    "tess": _deck((5, 8, 3), (1, 2, 1), base=5, clear=3, null=3, reverse=1),
    "nickie": _deck((4, 4, 4), (2, 1, 2), base=4, clear=7, reverse=1, double=3),
    "sonia": _deck((4, 3, 6), (1, 1, 1), base=6, clear=5, double=2),
    "tamiya": _deck((10, 3, 3), (0, 2, 2), hit2=(1, 1, 1), base=3, clear=5, reverse=1),
}
CHARACTERS = tuple(DECKS)
