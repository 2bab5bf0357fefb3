"""The cards, and which may lie on which."""

from enum import StrEnum


class Card(StrEnum):
    RED_HIT = "red_hit"
    GREEN_HIT = "green_hit"
    BLUE_HIT = "blue_hit"
    RED_HIT2 = "red_hit2"
    GREEN_HIT2 = "green_hit2"
    BLUE_HIT2 = "blue_hit2"
    RED_BLOCK = "red_block"
    GREEN_BLOCK = "green_block"
    BLUE_BLOCK = "blue_block"
    BASE = "base"
    CLEAR = "clear"
    PRESS = "press"
    HOLD = "hold"
    NULL = "null"
    REVERSE = "reverse"
    DOUBLE = "double"
    FREEZE = "freeze"
    # No deck holds these: a press takes the colour of the block that it lands on.
    RED_PRESS = "red_press"
    GREEN_PRESS = "green_press"
    BLUE_PRESS = "blue_press"

    @property
    def kind(self) -> str:
        return self.rpartition("_")[2]

    @property
    def color(self) -> str | None:
        return self.rpartition("_")[0] or None


HITS = (Card.RED_HIT, Card.GREEN_HIT, Card.BLUE_HIT)
HIT2S = (Card.RED_HIT2, Card.GREEN_HIT2, Card.BLUE_HIT2)
BLOCKS = (Card.RED_BLOCK, Card.GREEN_BLOCK, Card.BLUE_BLOCK)
PRESSES = (Card.RED_PRESS, Card.GREEN_PRESS, Card.BLUE_PRESS)
MODIFIERS = frozenset({Card.PRESS, Card.HOLD, Card.NULL, Card.REVERSE, Card.DOUBLE, Card.FREEZE})

STRENGTH = dict.fromkeys(Card, 0) | dict.fromkeys(HITS, 1) | dict.fromkeys(HIT2S, 2)
PRESSED = dict(zip(BLOCKS, PRESSES, strict=True))


def _followers() -> dict[Card | None, frozenset[Card]]:
    followers: dict[Card | None, frozenset[Card]] = {None: frozenset(HITS)}
    for hit, hit2, block, press in zip(HITS, HIT2S, BLOCKS, PRESSES, strict=True):
        followers[hit] = followers[hit2] = frozenset({hit, hit2, block})
        followers[block] = frozenset({Card.PRESS})
        followers[press] = frozenset({hit})
    return followers


# What may be played on a side, by its top card; None is an empty side.
FOLLOWERS = _followers()
