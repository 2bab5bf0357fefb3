"""Masters of Renaissance, by Simone Luciani and Nestore Mangone."""

from tavola import Box
from tavola.games.renaissance.bot import Apprentice, Master
from tavola.games.renaissance.rules import Renaissance

box = Box(
    Renaissance,
    about="Take marbles, build workshops and court the Pope in Florence, or race Lorenzo alone.",
    bots={"master": Master, "apprentice": Apprentice},
    encoder="tavola.games.renaissance.encoder:RenaissanceEncoder",
)
