"""A game's box: its rules with all that comes with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import resolve_name

from tavola.bots import Bot, Encoder, MctsBot, RandomBot
from tavola.definition import DefinitionError, check_box, describe_error, place_of_error
from tavola.rules import Game

GENERAL_BOTS: dict[str, type[Bot]] = {"mcts": MctsBot, "random": RandomBot}
_GROUP = "tavola.games"


@dataclass(frozen=True)
class Box:
    """What the `tavola.games` entry point names. A bare `Game` class will do there too."""

    rules: type[Game]
    about: str = ""  # one sentence for the lobby
    bots: Mapping[str, type[Bot]] = field(default_factory=dict)  # the first is the default
    ui: Path | None = None  # a folder with `index.js`, and perhaps `style.css` and `cover.svg`
    older: Sequence[type[Game]] = ()  # earlier rules versions, for the tables that began by them
    # These two are "module:name", imported only by the program that needs them.
    dialect: str | None = None
    encoder: str | None = None

    @property
    def name(self) -> str:
        return self.rules.name

    def all_bots(self) -> dict[str, type[Bot]]:
        """The game's own bots, and then those that play any game."""
        general = {name: bot for name, bot in GENERAL_BOTS.items() if name not in self.bots}
        return {
            name: bot for name, bot in {**self.bots, **general}.items() if bot.plays(self.rules)
        }

    def load_encoder(self) -> type[Encoder] | None:
        return resolve_name(self.encoder) if self.encoder else None

    def rules_of(self, version: int) -> type[Game] | None:
        return next((r for r in (self.rules, *self.older) if r.version == version), None)


def installed() -> dict[str, Box]:
    """The games of all installed packages, by name. A faulty one raises a `DefinitionError`."""
    boxes = [_open(point) for point in entry_points(group=_GROUP)]
    return {box.name: box for box in boxes}


def installed_names() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


def find_installed(name: str) -> Box | None:
    """One game by its entry point's name, without importing the others."""
    return next(map(_open, entry_points(group=_GROUP, name=name)), None)


def _open(point: EntryPoint) -> Box:
    try:
        item = point.load()
    except Exception as error:
        place = place_of_error(error) or point.value
        raise DefinitionError(f"{place}: {describe_error(error)}") from error
    box = item if isinstance(item, Box) else Box(item)
    check_box(box)
    return box
