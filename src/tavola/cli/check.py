"""`tavola check`."""

import json
import shlex
import traceback
from typing import Annotated

import typer

from tavola.catalog.translations import check_translations
from tavola.cli.shared import GameArgument, OptionPairs, fail, game_with, plain_errors, read_pairs


def check(
    game: GameArgument,
    players: Annotated[int | None, typer.Option(help="Only this many players.")] = None,
    option: OptionPairs = None,
    matches: Annotated[
        int | None, typer.Option(min=1, help="How many; by default, a few seconds' worth.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The first match's seed.")] = 0,
    max_moves: Annotated[int, typer.Option(min=1, help="Cut a match off here.")] = 20_000,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show the whole replay, and any traceback.")
    ] = False,
) -> None:
    """Play random matches, and report crashes, dead ends, leaks and other faults."""
    from tavola import kit

    options = read_pairs(option)
    with plain_errors():
        box = game_with(game, options)
        check_translations(box)
        try:
            report = kit.check(
                box,
                players=players,
                options=options,
                matches=matches,
                seed=seed,
                max_moves=max_moves,
            )
        except kit.Fault as fault:
            if verbose and fault.__cause__:
                traceback.print_exception(fault.__cause__)
            typer.secho(f"{box.rules.title} has a fault.", fg="red", bold=True, err=True)
            lines = [fault.describe(whole=verbose)]
            if trial := fault.trial:
                again = [game, f"--players={trial.players}", f"--seed={trial.seed}", "--matches=1"]
                again.append(f"--max-moves={max_moves}")
                for name, value in trial.changed_options().items():
                    again += ["-o", f"{name}={json.dumps(value)}"]
                lines += ["", f"Again, in full: tavola check {shlex.join(again)} -v"]
            fail("\n".join(lines))
    typer.secho(f"{box.rules.title}: no fault found.", fg="green", bold=True)
    resampled = f", {report.resampled:,} resampled states" if report.resampled else ""
    typer.echo(
        f"{report.matches:,} match{'es' * (report.matches != 1)}, {report.moves:,} moves, "
        f"{report.examined:,} positions examined{resampled}."
    )
    for note in report.notes:
        typer.secho(f"Note: {note}", fg="yellow")
