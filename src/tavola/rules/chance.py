"""Draws that can be replayed from the seed and not guessed without it.

Block `b` of stream `s` is BLAKE2b-512, keyed with the seed, of `s` and `b` as two little-endian
64-bit integers. It gives eight little-endian 64-bit words, used from the last to the first.
A table draws from stream `seq` while it applies entry `seq`, not counting what was undone. Stored
games depend on all of this.
"""

from collections.abc import Iterable, MutableSequence, Sequence
from hashlib import blake2b, sha256
from struct import Struct
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

_WORD = 1 << 64
_pack_position = Struct("<QQ").pack
_unpack_words = Struct("<8Q").unpack


def as_seed(seed: bytes | int) -> bytes:
    """Tests and experiments name their seeds by number."""
    return seed if isinstance(seed, bytes) else sha256(str(seed).encode()).digest()


def seed_hash(seed: bytes) -> str:
    return sha256(seed).hexdigest()


class Chance(msgspec.Struct, eq=False):
    """A stream of uniform draws. Most moves draw nothing, so making one does no work."""

    seed: bytes | int
    stream: int = 0
    blocks: int = 0  # used so far
    _words: list[int] = []

    def __repr__(self) -> str:
        return f"<Chance, stream {self.stream}>"  # The seed must stay out of logs.

    def below(self, bound: int) -> int:
        """0 to `bound` - 1: a word modulo `bound`, passing over words that would bias it."""
        if not 0 < bound <= _WORD:
            raise ValueError(f"cannot draw one of {bound} values")
        word = (self._words or self._next_block()).pop()
        return word % bound if word < _WORD - _WORD % bound else self.below(bound)

    def _next_block(self) -> list[int]:
        block = blake2b(_pack_position(self.stream, self.blocks), key=as_seed(self.seed))
        self._words = [*_unpack_words(block.digest())]
        self.blocks += 1
        return self._words

    def between(self, low: int, high: int) -> int:
        """`low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def fraction(self) -> float:
        """At least 0 and less than 1."""
        return self.below(1 << 53) / (1 << 53)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Fisher-Yates in place: from the last item down, swap item `i` with `below(i + 1)`."""
        for index in range(len(items) - 1, 0, -1):
            other = self.below(index + 1)
            items[index], items[other] = items[other], items[index]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        copy = list(items)
        self.shuffle(copy)
        return copy
