"""Tavola: write a game's rules once, and play it online."""

from tavola.bots import Bot, Decision
from tavola.catalog import Box
from tavola.rules import (
    Action,
    Chance,
    Emote,
    Event,
    Game,
    Match,
    Options,
    Piece,
    Play,
    Refusal,
    Result,
    Seat,
)

__all__ = [
    "Action",
    "Bot",
    "Box",
    "Chance",
    "Decision",
    "Emote",
    "Event",
    "Game",
    "Match",
    "Options",
    "Piece",
    "Play",
    "Refusal",
    "Result",
    "Seat",
]
