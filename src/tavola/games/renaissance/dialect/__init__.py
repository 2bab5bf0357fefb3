"""The TCP protocol of the Java client by Bernardelle, Civelli and Amati."""

from tavola.games.renaissance.dialect.endpoint import RenaissanceDialect

__all__ = ["RenaissanceDialect"]
