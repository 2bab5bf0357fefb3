"""Say what is in the box and what happens on a turn. Secrecy, bots and learning follow."""

from tavola.parts.boards import GraphBoard, HexBoard, Space, SquareBoard, Track, TrackSpace
from tavola.parts.choices import anything, series, several
from tavola.parts.dice import Cup, Dice
from tavola.parts.layout import Area, Layout, Look
from tavola.parts.mistake import Mistake
from tavola.parts.moves import Decline, move
from tavola.parts.part import PerSeat, each
from tavola.parts.piles import Bag, Deck, Discards, Hand, Pile, Position, Row, rotate
from tavola.parts.tabletop import Tabletop
from tavola.parts.values import Counter, Secret

__all__ = [
    "Area",
    "Bag",
    "Counter",
    "Cup",
    "Deck",
    "Decline",
    "Dice",
    "Discards",
    "GraphBoard",
    "Hand",
    "HexBoard",
    "Layout",
    "Look",
    "Mistake",
    "PerSeat",
    "Pile",
    "Position",
    "Row",
    "Secret",
    "Space",
    "SquareBoard",
    "Tabletop",
    "Track",
    "TrackSpace",
    "anything",
    "each",
    "move",
    "rotate",
    "series",
    "several",
]
