"""Bots that build toward points."""

from tavola.games.renaissance.bots.players import Apprentice, Master

__all__ = ["Apprentice", "Master"]
