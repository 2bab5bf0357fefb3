"""The rules of Masters of Renaissance."""

from tavola.games.renaissance.rules.game import Renaissance, RenaissanceOptions
from tavola.games.renaissance.rules.legality import Reason
from tavola.games.renaissance.rules.position import View

__all__ = ["Reason", "Renaissance", "RenaissanceOptions", "View"]
