"""`tavola dev`."""

import asyncio
import errno
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tavola.catalog.definition import fewest_players
from tavola.cli.shared import GameArgument, OptionPairs, fail, game_with, plain_errors, read_pairs


def dev(
    game: GameArgument,
    players: Annotated[int | None, typer.Option(help="By default, the fewest.")] = None,
    option: OptionPairs = None,
    seed: Annotated[int, typer.Option(help="As in `Match` and `tavola check`.")] = 0,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8089,
) -> None:
    """Play every seat in one page, which reloads the rules and replays the table on each save."""
    from tavola.catalog.box import installed_names
    from tavola.catalog.loading import is_file
    from tavola.kit.dev.session import Session
    from tavola.kit.dev.site import workbench
    from tavola.rules.match import read_options

    session = Session(players, read_pairs(option) or {}, seed)
    with plain_errors():
        # A mistake in the game is shown on the page, but one in the arguments ends the command.
        exists = Path(game).is_file() if is_file(game) else game in installed_names()
        if not exists or players is not None or option:
            rules = game_with(game, session.options).rules
            size = fewest_players(rules, session.options) if players is None else players
            read_options(rules, size, session.options)

    async def serve() -> None:
        async with workbench(game, session, port, typer.echo) as url:
            typer.echo(f"The workbench is at {url} for this machine only. Ctrl+C stops it.")
            await asyncio.Event().wait()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
    except OSError as error:
        taken = error.errno == errno.EADDRINUSE
        fail(f"Port {port} is in use. Choose another with --port." if taken else error)
