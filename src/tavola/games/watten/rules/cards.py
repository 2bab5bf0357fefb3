"""The German-suited pack. A card is 8 * suit + rank, and 32 is the Weli."""

from typing import TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]

SUITS = ("Schell", "Herz", "Eichel", "Laub")
SCHELL, HERZ, EICHEL, LAUB = range(4)

# The Weli, the 6 of Schell, is a rank of its own when the Schlag is named.
RANKS = ("7", "8", "9", "10", "Unter", "Ober", "König", "Ass", "Weli")
SEVEN, KOENIG, WELI_RANK = 0, 6, 8

WELI: Card = 32
MAX: Card = 8 * HERZ + KOENIG
BELLI: Card = 8 * SCHELL + SEVEN
SPITZ: Card = 8 * EICHEL + SEVEN

HAND_SIZE = 5
PACKETS = (3, 2)

# Both by card.
SUIT_OF = (*(card // 8 for card in range(32)), SCHELL)
RANK_OF = (*(card % 8 for card in range(32)), WELI_RANK)
