"""The protocol of Miol-Mor's battle-game: its published form, and its browser client's."""

from tavola.games.hexbattle.dialect.endpoint import HexDialect

__all__ = ["HexDialect"]
