"""Watten, the Alpine trick game of Schlag, trump and bluff."""

from dataclasses import replace
from pathlib import Path

from tavola import Box
from tavola.games.watten import actions
from tavola.games.watten.bots import Novice, Veteran
from tavola.games.watten.rules import Watten
from tavola.games.watten.rules.game import FirstWatten

__all__ = ["actions", "box"]

box = Box(
    Watten,
    about="The Alpine card game of three tricks, secret trumps and bold bluffs.",
    bots={"veteran": Veteran, "novice": Novice},
    ui=Path(__file__).parent / "ui",
    translations=Path(__file__).parent / "translations",
    dialect="tavola.games.watten.dialect:WattenDialect",
    encoder="tavola.games.watten.encoder:WattenEncoder",
    usual_players=4,
    usual_options={"preset": "tirol-open"},  # Blind Watten is no way to learn the game.
    safe_to_sample=True,
    tournaments={
        "prize": {
            "name": "Prize Watten",
            "players": 4,
            "options": {"preset": "tirol-open"},
            "format": "swiss",
            "rounds": 4,
            "most_entries": 64,
            "scoring": "points",
            "win_bonus": 3,
            "walkover_points": 15,
            "round_s": 45 * 60,
        }
    },
)
box = replace(box, older=[replace(box, rules=FirstWatten)])
