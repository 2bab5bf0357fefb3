import hashlib
from collections import Counter
from itertools import permutations

import pytest

from tavola import Chance

SEED = bytes(range(32))


def test_draws_follow_the_documented_stream():
    block = hashlib.blake2b((5).to_bytes(8, "little") + bytes(8), key=SEED).digest()
    words = [int.from_bytes(block[at : at + 8], "little") for at in range(56, -1, -8)]
    chance = Chance(SEED, 5)
    assert [chance.below(1 << 64) for _ in range(8)] == words


def test_the_shuffle_is_the_documented_one():
    chance, cards = Chance(SEED, 1), list(range(20))
    for index in range(19, 0, -1):
        other = chance.below(index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    assert Chance(SEED, 1).shuffled(range(20)) == cards


def test_every_order_is_about_as_likely():
    chance = Chance(1)
    counts = Counter(tuple(chance.shuffled("abc")) for _ in range(6000))
    assert set(counts) == set(permutations("abc"))
    assert all(880 < count < 1120 for count in counts.values())


def test_streams_of_one_seed_differ():
    assert Chance(SEED, 1).below(1 << 64) != Chance(SEED, 2).below(1 << 64)


def test_choosing_among_nothing_is_an_error():
    with pytest.raises(ValueError, match="0 values"):
        Chance(1).choice([])
