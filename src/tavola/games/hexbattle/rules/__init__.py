"""The rules of hex battle."""

from tavola.games.hexbattle.rules.game import HexBattle
from tavola.games.hexbattle.rules.options import HexOptions
from tavola.games.hexbattle.rules.view import View

__all__ = ["HexBattle", "HexOptions", "View"]
