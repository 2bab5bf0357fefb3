"""Players that get a view, legal actions and resampled states; never the true state or the seed."""

from tavola.bots.bot import Bot, Decision, RandomBot
from tavola.bots.encoder import Encoder, PolicyBot
from tavola.bots.mcts import MctsBot

__all__ = ["Bot", "Decision", "Encoder", "MctsBot", "PolicyBot", "RandomBot"]
