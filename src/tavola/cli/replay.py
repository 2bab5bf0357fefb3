"""`tavola replay`."""

from pathlib import Path
from typing import Annotated

import typer

from tavola.catalog.box import find_installed
from tavola.catalog.loading import load_file
from tavola.cli.shared import fail, plain_errors
from tavola.table.replay import RecordError, read_record, verify


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table's record.")],
    game: Annotated[
        Path | None, typer.Option(metavar="FILE.py", help="The game, if it is not installed.")
    ] = None,
    seed_hash: Annotated[
        str | None, typer.Option(metavar="HEX", help="The hash that the table showed at its start.")
    ] = None,
) -> None:
    """Check a record: its seed against its hash, each action's legality, and the result."""
    with plain_errors():
        try:
            record = read_record(file.read_text(encoding="utf-8-sig"))
            box = load_file(game) if game else find_installed(record.game)
            if box is None or box.name != record.game:
                raise RecordError(f"its game is {record.game!r}; install that, or give --game")
            verify(record, [each.rules for each in box.versions().values()], seed_hash)
        except OSError as error:
            fail(f"{file}: {error.strerror}")
        except UnicodeDecodeError:
            fail(f"{file}: this is not UTF-8 text; save it as UTF-8")
        except RecordError as error:
            fail(f"{file}: {error}")
    winners = " and ".join(repr(record.players[seat].name) for seat in record.result.winners)
    typer.echo(
        f"Valid: {len(record.log)} entries of {box.rules.title}, won by {winners or 'nobody'}."
    )
    typer.echo(f"The seed's hash is {record.seed_hash}")
