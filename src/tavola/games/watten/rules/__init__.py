"""The rules of Watten."""

from tavola.games.watten.rules.game import Watten
from tavola.games.watten.rules.options import WattenOptions
from tavola.games.watten.rules.view import View

__all__ = ["View", "Watten", "WattenOptions"]
