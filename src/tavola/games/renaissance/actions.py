"""The actions, for bots and programs that play this game."""

from tavola.games.renaissance.rules.actions import (
    ActivateLeader,
    BuyCard,
    ChooseResources,
    ConvertWhite,
    DiscardLeader,
    DiscardMarble,
    EndTurn,
    PlaceMarble,
    ProduceBase,
    ProduceCard,
    ProduceLeader,
    ReturnLeaders,
    TakeMarbles,
)

__all__ = [
    "ActivateLeader",
    "BuyCard",
    "ChooseResources",
    "ConvertWhite",
    "DiscardLeader",
    "DiscardMarble",
    "EndTurn",
    "PlaceMarble",
    "ProduceBase",
    "ProduceCard",
    "ProduceLeader",
    "ReturnLeaders",
    "TakeMarbles",
]
