"""The `tavola` command, which wires the rest together."""

import typer

from tavola.cli.arena import arena
from tavola.cli.check import check

app = typer.Typer(
    help="A server and a kit for multiplayer board and card games.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(check)
app.command()(arena)


def main() -> None:
    app(prog_name="tavola")
