"""`tavola migrate`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from tavola.cli.shared import fail, plain_errors


def migrate(
    file: Annotated[str, typer.Argument(metavar="SQLITE_FILE", help="Stop its server first.")],
    url: Annotated[str, typer.Argument(metavar="POSTGRES_URL", help="An empty database.")],
) -> None:
    """Copy everything from a SQLite file to PostgreSQL, and verify the copy."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    from tavola.server.backend import cluster_extra, is_postgres
    from tavola.store import StoreError

    if "://" in file or not is_postgres(url):
        fail("name the SQLite file first, and then a URL that starts with postgresql://")
    console = Console(stderr=True)
    bars = Progress(console=console, transient=True, disable=not console.is_terminal)
    tasks: dict[str, TaskID] = {}

    def show(doing: str, done: int, total: int) -> None:
        if doing not in tasks:
            tasks[doing] = bars.add_task(doing, total=total)
        bars.update(tasks[doing], completed=done)

    with plain_errors(StoreError), bars:
        with cluster_extra():
            from tavola.store.connections import without_secrets
            from tavola.store.transfer import transfer
        counts = asyncio.run(transfer(Path(file), url, show))
    typer.echo(
        f"Copied and verified {sum(counts.values()):,} rows: {counts['players']:,} players, "
        f"{counts['tables']:,} tables and {counts['entries']:,} log entries.\n"
        f"Serve {without_secrets(url)} with --db from now on. {file} still has it all."
    )
