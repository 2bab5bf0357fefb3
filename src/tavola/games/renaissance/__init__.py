"""Masters of Renaissance, by Simone Luciani and Nestore Mangone."""

from pathlib import Path

from tavola import Box
from tavola.games.renaissance import actions
from tavola.games.renaissance.bots import Apprentice, Master
from tavola.games.renaissance.rules import Renaissance

__all__ = ["actions", "box"]

box = Box(
    Renaissance,
    about="Take marbles, build workshops and court the Pope in Florence, or race Lorenzo alone.",
    bots={"master": Master, "apprentice": Apprentice},
    ui=Path(__file__).parent / "ui",
    translations=Path(__file__).parent / "translations",
    dialect="tavola.games.renaissance.dialect:RenaissanceDialect",
    encoder="tavola.games.renaissance.encoder:RenaissanceEncoder",
    safe_to_sample=True,
)
