"""A game's box: its rules with all that comes with them."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, TypeVar

import msgspec

from tavola.bots import Bot, Encoder, MctsBot, RandomBot
from tavola.catalog.advice import place_of
from tavola.catalog.definition import DefinitionError, check_rules, check_spelling, failure, mistake
from tavola.rules import Game
from tavola.rules.values import snake_case

T = TypeVar("T")

GENERAL_BOTS: dict[str, type[Bot]] = {"mcts": MctsBot, "random": RandomBot}
_GROUP = "tavola.games"


@dataclass(frozen=True)
class Box:
    """What the `tavola.games` entry point names. A module or a `Game` will do there too."""

    rules: type[Game]
    about: str = ""  # one sentence for the lobby
    bots: Mapping[str, type[Bot]] = field(default_factory=dict)  # the first is the default
    ui: Path | None = None  # a folder with `index.js`, and perhaps `style.css` and `cover.svg`
    # Earlier versions, for the tables that began by them: each its class, or a box with its own
    # bots and UI.
    older: "Sequence[type[Game] | Box]" = ()
    # These two are "module:name", imported only by the program that needs them.
    dialect: str | None = None
    encoder: str | None = None
    usual_players: int | None = None  # what the lobby proposes; two, or the nearest, if None
    safe_to_sample: bool = False  # `resample` hides every secret, so strangers' bots may have it
    usual_options: Mapping[str, object] = field(default_factory=dict)  # what the lobby proposes
    translations: Path | None = None  # a folder of .po files, if it is not beside the rules
    # Presets by name, each with fields of the request that makes a tournament.
    tournaments: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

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

    def versions(self) -> dict[int, "Box"]:
        """This box and the earlier ones. Today's bots and UI are written for today's rules."""
        older = [each if isinstance(each, Box) else Box(each, self.about) for each in self.older]
        return {box.rules.version: box for box in (*older, self)}


def check_box(box: Box) -> None:
    """Raise a `DefinitionError` for the first mistake."""
    versions = [box.rules, *(each if isinstance(each, type) else each.rules for each in box.older)]
    for rules in versions:
        check_rules(rules)
    if len({rules.version for rules in versions}) < len(versions):
        raise mistake(box.rules, "version", "`older` repeats a version; raise `version`")
    for name, bot in box.bots.items():
        if not (isinstance(bot, type) and issubclass(bot, Bot)):
            raise mistake(box.rules, "", f"the bot {name!r} must be a subclass of `Bot`")
        check_spelling(bot)
        if bot.choose is Bot.choose:
            raise mistake(bot, "", f"{bot.__name__} needs a `choose` method")
    if box.ui is not None and not (Path(box.ui) / "index.js").is_file():
        raise mistake(box.rules, "", f"the UI's folder {box.ui} holds no index.js")
    if box.usual_players not in (None, *box.rules.players):
        advice = f"the box's `usual_players` is {box.usual_players!r}, which is not in `players`"
        raise mistake(box.rules, "players", advice)
    try:
        if box.usual_options:
            msgspec.convert(dict(box.usual_options), box.rules.options_type)
    except msgspec.ValidationError as error:
        raise mistake(box.rules, "", f"the box's `usual_options` do not fit: {error}") from error
    for name, preset in box.tournaments.items():
        from tavola.protocol import NewTournament  # `import tavola` need not load the protocol.

        try:
            msgspec.convert({**preset, "game": box.name}, NewTournament)
        except msgspec.ValidationError as error:
            advice = f"the box's tournament {name!r} does not fit: {error}"
            raise mistake(box.rules, "", advice) from error


def installed() -> dict[str, Box]:
    """The games of all installed packages, by name. A faulty one raises a `DefinitionError`."""
    return by_name(map(_open, entry_points(group=_GROUP)))


def by_name(boxes: Iterable[Box]) -> dict[str, Box]:
    """Of two boxes with one name, one must hold the other's rules, or this raises."""
    found: dict[str, Box] = {}
    for box in boxes:
        first = found.setdefault(box.name, box)
        if any(each.rules is box.rules for each in first.versions().values()):
            continue
        if not any(each.rules is first.rules for each in box.versions().values()):
            raise DefinitionError(
                f"{place_of(first.rules)}: the game at {place_of(box.rules)} is "
                f"also called `{box.name}`. Give one of them another `name`"
            )
        found[box.name] = box
    return found


def installed_names() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


def find_installed(name: str) -> Box | None:
    """One game by its entry point's name, which imports no other, or else by its own name."""
    for point in entry_points(group=_GROUP, name=name):
        return _open(point)
    for point in entry_points(group=_GROUP):
        with suppress(DefinitionError):  # the fault of another game is not in the way
            if (box := _open(point)).name == name:
                return box
    return None


def box_around(rules: type[Game]) -> Box:
    """The box that the class's module or package has for it, so that its bots come along."""
    name = getattr(rules, "__module__", "")
    home = sys.modules.get(name)
    while module := sys.modules.get(name):
        if isinstance(box := getattr(module, "box", None), Box) and box.rules is rules:
            return box_of(module)
        name = name.rpartition(".")[0]
    if home and not isinstance(getattr(home, "box", None), Box) and _games_in(home) == [rules]:
        return box_of(home)
    box = Box(rules)
    check_box(box)
    return box


def box_of(module: ModuleType) -> Box:
    """The module's `box`, or else its one game with the bots and the encoder defined beside it.

    A folder `STEM_ui` or `ui` next to the module is its UI, unless the box names another.
    """
    path = Path(getattr(module, "__file__", None) or module.__name__)  # a notebook has no file
    box = getattr(module, "box", None)
    if not isinstance(box, Box):
        box = _pack(module, path)
    ui = box.ui or next((each for each in ui_folders(path) if (each / "index.js").is_file()), None)
    box = replace(box, ui=ui)
    check_box(box)
    return box


def ui_folders(module: Path) -> list[Path]:
    return [module.with_name(f"{module.stem}_ui"), module.with_name("ui")]


def bots_in(module: ModuleType) -> list[type[Bot]]:
    for bot in _defined(module, Bot):
        check_spelling(bot)
    return [bot for bot in _defined(module, Bot) if bot.choose is not Bot.choose]


def _open(point: EntryPoint) -> Box:
    try:
        item = point.load()
    except Exception as error:
        raise failure(error, point.value) from error
    if isinstance(item, ModuleType):
        return box_of(item)
    if not isinstance(item, Box):
        return box_around(item)
    check_box(item)
    return item


def _games_in(module: ModuleType) -> list[type[Game]]:
    return _leaves(_defined(module, Game))


def _pack(module: ModuleType, path: Path) -> Box:
    games = _games_in(module) or _leaves(_visible(module, Game))
    if not games:
        raise DefinitionError(f"{path}:1: no subclass of `Game` is here, and no `box`")
    if len(games) > 1:
        advice = f"say which game to play with `box = Box({games[-1].__name__})`"
        raise DefinitionError(f"{place_of(games[-1])}: this is a second game; {advice}")
    bots = {snake_case(bot.__name__).removesuffix("_bot"): bot for bot in bots_in(module)}
    encoders = _leaves(_defined(module, Encoder))
    for each in encoders:
        check_spelling(each)
    encoder = f"{module.__name__}:{encoders[0].__name__}" if encoders else None
    about = " ".join((games[0].__doc__ or module.__doc__ or "").split("\n\n")[0].split())
    return Box(games[0], about, bots, encoder=encoder)


def _visible(module: ModuleType, base: type[T]) -> list[type[T]]:
    classes = dict.fromkeys(item for item in vars(module).values() if isinstance(item, type))
    return [item for item in classes if issubclass(item, base) and item is not base]


def _defined(module: ModuleType, base: type[T]) -> list[type[T]]:
    return [item for item in _visible(module, base) if item.__module__ == module.__name__]


def _leaves(classes: list[type[T]]) -> list[type[T]]:
    return [item for item in classes if not any(item in other.__mro__[1:] for other in classes)]
