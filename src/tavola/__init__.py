"""Tavola: write a game's rules once, and play it online."""

from tavola.bots import Bot, Decision
from tavola.catalog.box import Box
from tavola.rules import (
    HIDDEN,
    Action,
    Chance,
    Emote,
    Event,
    Game,
    Match,
    Notice,
    Options,
    Piece,
    Play,
    Refusal,
    Result,
    Seat,
)

__all__ = [
    "HIDDEN",
    "Action",
    "Bot",
    "Box",
    "Chance",
    "Decision",
    "Emote",
    "Event",
    "Game",
    "Match",
    "Notice",
    "Options",
    "Piece",
    "Play",
    "Refusal",
    "Result",
    "Seat",
]
