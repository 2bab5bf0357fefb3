"""The rules of Masters of Renaissance."""

from tavola.games.renaissance.rules.game import Renaissance
from tavola.games.renaissance.rules.legality import Reason
from tavola.games.renaissance.rules.options import RenaissanceOptions
from tavola.games.renaissance.rules.view import View

__all__ = ["Reason", "Renaissance", "RenaissanceOptions", "View"]
