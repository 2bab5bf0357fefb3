"""`tavola new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from tavola.cli.shared import plain_errors


def new(
    folder: Annotated[
        Path, typer.Argument(metavar="NAME", help="A new folder; it names the game.")
    ],
) -> None:
    """Write a small working game, as a package with tests, for you to change."""
    from tavola.kit.scaffold import ScaffoldError, write_game

    with plain_errors(ScaffoldError, OSError):
        rules = f"src/{write_game(folder)}/game.py"
    typer.echo(f"Your game is in {folder / rules}. Next:\n\n  cd {shlex.quote(str(folder))}")
    steps = {
        f"tavola dev {rules}": "play every seat while you edit",
        f"tavola check {rules}": "look for crashes, dead ends and leaks",
        f"tavola serve --game {rules}": "play with friends and bots",
        'pip install -e ".[test]" && pytest': "install it, and run its tests",
    }
    for command, purpose in steps.items():
        typer.echo(f"  {command:{max(map(len, steps))}}  # {purpose}")
