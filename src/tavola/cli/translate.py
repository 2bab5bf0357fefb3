"""`tavola translate`."""

from typing import Annotated

import typer

from tavola.cli.shared import GameArgument, fail, plain_errors


def translate(
    game: GameArgument,
    languages: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LANGUAGE]...", help="Such as de. By default, those that it has."),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and fail if a text has no translation.")
    ] = False,
) -> None:
    """Collect a game's texts in a .po file for each language, keeping what is translated."""
    from tavola.catalog.loading import find_game
    from tavola.catalog.translations import check_translations, files_in, folder_of, is_done, key_of
    from tavola.kit.translating import files
    from tavola.kit.translating.games import entries_of

    is_whole = True
    with plain_errors(OSError):
        box = find_game(game)
        folder = folder_of(box)
        wanted = [files.file_for(folder, name) for name in languages or ()] or files_in(folder)
        if not wanted:
            fail(f"{folder} holds no .po file. Name a language: tavola translate {game} de")
        check_translations(box)
        for file in wanted:
            entries, obsolete = entries_of(box, file)
            lacking = [entry for entry in entries if not is_done(entry)]
            is_whole &= not lacking
            typer.echo(f"{file}: {len(entries) - len(lacking)} of {len(entries)} translated.")
            if check:
                for entry in sorted(lacking, key=key_of):
                    typer.echo(f"  {entry.id!r}")
            else:
                files.write(file, entries, obsolete)
    if check and not is_whole:
        raise typer.Exit(1)
