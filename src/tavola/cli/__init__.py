"""The `tavola` command, which wires the rest together."""

from importlib.metadata import version
from typing import Annotated

import typer

from tavola.cli.admin import admin
from tavola.cli.arena import arena
from tavola.cli.backup import backup
from tavola.cli.bot import bot
from tavola.cli.check import check
from tavola.cli.dev import dev
from tavola.cli.migrate import migrate
from tavola.cli.new import new
from tavola.cli.replay import replay
from tavola.cli.serve import serve
from tavola.cli.translate import translate
from tavola.cli.types import types

app = typer.Typer(
    help="A server and a kit for multiplayer board and card games.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(backup)
app.command()(migrate)
app.add_typer(admin, name="admin")
app.command()(replay)
app.command()(new)
app.command()(dev)
app.command()(check)
app.command()(types)
app.command()(translate)
app.command()(arena)
app.command()(bot)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"tavola {version('tavola')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    app(prog_name="tavola")
