"""Brawl's bots."""

from tavola.games.brawl.bots.players import Champion, Contender, Rookie

__all__ = ["Champion", "Contender", "Rookie"]
