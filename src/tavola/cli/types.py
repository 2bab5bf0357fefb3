"""`tavola types`."""

import typer

from tavola.cli.shared import GameArgument, plain_errors


def types(game: GameArgument) -> None:
    """Print the TypeScript types of a game's view, actions, events and options."""
    from tavola.catalog.loading import find_game
    from tavola.kit.typescript import declarations_of

    with plain_errors():
        rules = find_game(game).rules
    file = declarations_of(rules)
    file.add_named("Options", rules.options_type)
    typer.echo(f"// Written by `tavola types` for {rules.name}, version {rules.version}.\n")
    typer.echo("export type Game = { view: View; action: Action; event: GameEvent };")
    typer.echo(file.text(), nl=False)
