"""Hex battle's bots."""

from tavola.games.hexbattle.bots.players import Tactician, Walker

__all__ = ["Tactician", "Walker"]
