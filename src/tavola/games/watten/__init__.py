"""Watten, the Alpine trick game of Schlag, trump and bluff."""

from tavola.catalog import Box
from tavola.games.watten.game import Watten

box = Box(
    Watten,
    about="The Alpine card game of three tricks, secret trumps and bold bluffs.",
)
