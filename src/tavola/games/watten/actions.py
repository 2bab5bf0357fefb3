"""The actions, for bots and programs that play this game."""

from tavola.games.watten.rules.actions import (
    Answer,
    Ask,
    Fold,
    Hold,
    Keep,
    NameSchlag,
    NameTrump,
    PlayCard,
    Raise,
    ShowCard,
)

__all__ = [
    "Answer",
    "Ask",
    "Fold",
    "Hold",
    "Keep",
    "NameSchlag",
    "NameTrump",
    "PlayCard",
    "Raise",
    "ShowCard",
]
