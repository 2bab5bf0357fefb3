"""Brawl, James Ernest's card game without turns."""

from pathlib import Path

from tavola import Box
from tavola.games.brawl import actions
from tavola.games.brawl.bots import Champion, Contender, Rookie
from tavola.games.brawl.rules import Brawl

__all__ = ["actions", "box"]

box = Box(
    Brawl,
    about="A one-minute fight with cards and no turns: pile up hits, then freeze the bases.",
    # The default is the slowest, since a first round is spent learning the keys.
    bots={"rookie": Rookie, "contender": Contender, "champion": Champion},
    ui=Path(__file__).parent / "ui",
    translations=Path(__file__).parent / "translations",
    encoder="tavola.games.brawl.encoder:BrawlEncoder",
    dialect="tavola.games.brawl.dialect:BrawlDialect",
    safe_to_sample=True,
)
