"""The common packs of playing cards. Aces are high."""

from typing import Literal, NamedTuple, TypeAlias, get_args

__all__ = ["ACE", "JACK", "KING", "PACK_32", "PACK_52", "QUEEN", "SUITS", "Card", "Suit"]

Suit: TypeAlias = Literal["clubs", "diamonds", "hearts", "spades"]
SUITS: tuple[Suit, ...] = get_args(Suit)
JACK, QUEEN, KING, ACE = 11, 12, 13, 14


class Card(NamedTuple):
    suit: Suit
    rank: int  # 2 to 14

    def __str__(self) -> str:
        rank = "JQKA"[self.rank - JACK] if self.rank >= JACK else self.rank
        return f"{rank}{'♣♦♥♠'[SUITS.index(self.suit)]}"


PACK_52 = tuple(Card(suit, rank) for suit in SUITS for rank in range(2, ACE + 1))
PACK_32 = tuple(card for card in PACK_52 if card.rank >= 7)
