"""Arguments and error handling that the author's commands have in common."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NoReturn

import typer

from tavola.catalog.definition import DefinitionError
from tavola.rules import Game, Refusal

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


def check_names(rules: type[Game], options: dict[str, Any] | None) -> None:
    known = rules.options_type.__struct_encode_fields__
    for name in options or ():
        if name not in known:
            raise Refusal(
                f"{rules.title} has no option `{name}`; it has {', '.join(known) or 'none'}."
            )


def fail(message: object, status: int = 1) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(status)


@contextmanager
def plain_errors(*also: type[Exception]) -> Iterator[None]:
    """A user's mistake ends the command with its sentence and no traceback."""
    mistakes: tuple[type[Exception], ...] = (DefinitionError, Refusal, *also)
    try:
        yield
    except mistakes as error:
        fail(error)
