"""`tavola backup`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tavola.cli.serve import ConfigOption, DbOption
from tavola.cli.shared import fail, plain_errors


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy; it must not exist yet.")],
    db: DbOption = None,
    config: ConfigOption = None,
) -> None:
    """Copy the database, safely even while a server uses it."""
    from tavola.server.configuration import SettingsError, gather, read_settings
    from tavola.store import StoreError
    from tavola.store.backup import back_up

    with plain_errors(SettingsError, StoreError):
        source = read_settings(gather(config, os.environ, {"db": db})).db
        if "://" in source:
            fail("this command copies a SQLite file; back PostgreSQL up with pg_dump")
        back_up(Path(source), file)
    typer.echo(f"Copied {source} to {file}. To restore it, serve it with --db.")
