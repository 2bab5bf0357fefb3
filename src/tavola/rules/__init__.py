"""What a game's author writes against. Nothing here knows of sockets, clocks or storage."""

from tavola.rules.chance import Chance
from tavola.rules.choice import Choice
from tavola.rules.emote import Emote
from tavola.rules.game import Absence, Game
from tavola.rules.match import Match
from tavola.rules.play import Play
from tavola.rules.values import HIDDEN, Action, Event, Notice, Options, Piece, Refusal, Result, Seat

__all__ = [
    "HIDDEN",
    "Absence",
    "Action",
    "Chance",
    "Choice",
    "Emote",
    "Event",
    "Game",
    "Match",
    "Notice",
    "Options",
    "Piece",
    "Play",
    "Refusal",
    "Result",
    "Seat",
]
