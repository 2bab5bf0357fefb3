"""The actions, for bots and programs that play this game."""

from tavola.games.hexbattle.rules.actions import Attack, EndTurn, Move

__all__ = ["Attack", "EndTurn", "Move"]
