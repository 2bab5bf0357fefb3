"""Watten, the Alpine trick game of Schlag, trump and bluff."""

from tavola.catalog import Box
from tavola.games.watten.bots import Novice, Veteran
from tavola.games.watten.game import Watten

box = Box(
    Watten,
    about="The Alpine card game of three tricks, secret trumps and bold bluffs.",
    bots={"veteran": Veteran, "novice": Novice},
    dialect="tavola.games.watten.dialect:WattenDialect",
    encoder="tavola.games.watten.encoder:WattenEncoder",
)
