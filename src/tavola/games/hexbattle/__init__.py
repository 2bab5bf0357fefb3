"""Hex battle: small armies on a random field of hexes."""

from pathlib import Path

from tavola import Box
from tavola.games.hexbattle import actions
from tavola.games.hexbattle.bots import Tactician, Walker
from tavola.games.hexbattle.rules import HexBattle

__all__ = ["actions", "box"]

box = Box(
    HexBattle,
    about="Small armies on a random field of hexes. Move, strike, and be the last one standing.",
    bots={"tactician": Tactician, "walker": Walker},
    ui=Path(__file__).parent / "ui",
    translations=Path(__file__).parent / "translations",
    dialect="tavola.games.hexbattle.dialect:HexDialect",
    encoder="tavola.games.hexbattle.encoder:HexBattleEncoder",
    safe_to_sample=True,
)
