"""The rules of Brawl."""

from tavola.games.brawl.rules.game import Brawl
from tavola.games.brawl.rules.options import BrawlOptions
from tavola.games.brawl.rules.view import View

__all__ = ["Brawl", "BrawlOptions", "View"]
