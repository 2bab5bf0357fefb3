"""Tavola: write a game's rules once, and play it online."""

from tavola.bots import Bot, Decision
from tavola.catalog.box import Box
from tavola.rules import (
    HIDDEN,
    Action,
    Chance,
    Choice,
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
    "Choice",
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
