"""Players that get a view, legal actions and resampled states; never the true state or the seed."""

from tavola.bots.bot import Bot, Decision, RandomBot

__all__ = ["Bot", "Decision", "RandomBot"]
