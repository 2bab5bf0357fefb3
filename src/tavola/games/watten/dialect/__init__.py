"""The TCP protocol of the pygame client watten.py."""

from tavola.games.watten.dialect.endpoint import WattenDialect

__all__ = ["WattenDialect"]
