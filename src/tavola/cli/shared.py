"""Arguments and error handling that the author's commands have in common."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NoReturn

import typer

from tavola.catalog.box import Box
from tavola.catalog.definition import DefinitionError
from tavola.catalog.loading import find_game
from tavola.rules import Refusal

_CONSTANTS = {"True": True, "False": False, "None": None}
BOT_HELP = "A bot's name, FILE.py or FILE.py:CLASS."
GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="An installed game's name, or a .py file.")
]
OptionPairs = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="A game option; may be repeated."),
]


def read_pairs(pairs: list[str] | None) -> dict[str, Any] | None:
    """Each value is JSON, Python's word for a constant, or else text."""
    options = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise typer.BadParameter(f"write {pair!r} as NAME=VALUE", param_hint="--option")
        try:
            options[name] = json.loads(value)
        except ValueError:
            options[name] = _CONSTANTS.get(value, value)
    return options or None


def game_with(game: str, options: dict[str, Any] | None) -> Box:
    """The game, which must have an option of each of these names."""
    box = find_game(game)
    known = box.rules.options_type.__struct_encode_fields__
    for name in options or ():
        if name not in known:
            fail(f"{box.rules.title} has no option `{name}`; it has {', '.join(known) or 'none'}.")
    return box


def fail(message: object) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(1)


@contextmanager
def plain_errors(*also: type[Exception]) -> Iterator[None]:
    """A user's mistake ends the command with its sentence and no traceback."""
    mistakes: tuple[type[Exception], ...] = (DefinitionError, Refusal, *also)
    try:
        yield
    except mistakes as error:
        fail(error)
