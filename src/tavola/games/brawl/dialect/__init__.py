"""The WebSocket protocol of brawl-online, as published and as its browser client speaks it."""

from tavola.games.brawl.dialect.endpoint import BrawlDialect

__all__ = ["BrawlDialect"]
