"""Watten's bots. They know only their own view."""

from tavola.games.watten.bots.players import Novice, Veteran

__all__ = ["Novice", "Veteran"]
