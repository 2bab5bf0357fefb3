"""The TCP protocol of the pygame client watten.py."""

from tavola.games.watten.dialect.server import WattenDialect, WattenSettings

__all__ = ["WattenDialect", "WattenSettings"]
