"""The actions, for bots and programs that play this game."""

from tavola.games.brawl.rules.actions import (
    AddBase,
    Choose,
    Discard,
    Draw,
    PlayOnBase,
    PlayOnSide,
    Reconsider,
    Take,
)

__all__ = ["AddBase", "Choose", "Discard", "Draw", "PlayOnBase", "PlayOnSide", "Reconsider", "Take"]
