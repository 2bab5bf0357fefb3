"""Bots that build toward points."""

from tavola.games.renaissance.bot.planner import Apprentice, Master

__all__ = ["Apprentice", "Master"]
