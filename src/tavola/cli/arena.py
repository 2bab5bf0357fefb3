"""`tavola arena`."""

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tavola.catalog.definition import fewest_players
from tavola.catalog.loading import find_bot, split_bot_file
from tavola.cli.shared import (
    BOT_HELP,
    GameArgument,
    OptionPairs,
    fail,
    game_with,
    plain_errors,
    read_pairs,
)
from tavola.rules.match import Match, read_options

if TYPE_CHECKING:
    from tavola.kit.arena import Standing


def arena(
    game: GameArgument,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=BOT_HELP)],
    players: Annotated[
        int | None, typer.Option(help="By default, the fewest that seat every bot.")
    ] = None,
    option: OptionPairs = None,
    matches: Annotated[int, typer.Option(min=1, help="Rounded up to whole rotations.")] = 200,
    seed: Annotated[int, typer.Option(help="Decides the deals and the bots' own chance.")] = 0,
    think: Annotated[float, typer.Option(min=0, help="Seconds for each decision.")] = 0.1,
    jobs: Annotated[int, typer.Option(min=1, help="Matches at once, a process each.")] = 1,
    own_pace: Annotated[
        bool, typer.Option("--own-pace", help="In real time, use each bot's own reaction time.")
    ] = False,
    max_moves: Annotated[int, typer.Option(min=1, help="Call a match drawn here.")] = 20_000,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play bots against each other with seats rotated, and print their win rates."""
    from rich.console import Console
    from rich.progress import track

    from tavola.kit.arena import ArenaError, Contest, play_matches, standings

    options = read_pairs(option)
    matches += -matches % len(bots)
    with plain_errors(ArenaError):
        box = game_with(game, options)
        classes = [find_bot(name, box) for name in bots]
        size = fewest_players(box.rules, options, len(bots)) if players is None else players
        chosen = read_options(box.rules, size, options)
        sides = set(map(Match(box.rules, size, chosen).game.team, range(size)))
        if len(bots) == 1 < len(sides):
            fail(f"{bots[0]} needs an opponent: name a second bot, such as random.")
        pace_s = None if own_pace else Contest.pace_s
        contest = Contest(box.rules, classes, size, chosen, seed, think, pace_s, max_moves)
        files = [Path(file) for name in (game, *bots) if (file := split_bot_file(name)[0])]
        progress = Console(stderr=True)
        hidden = not progress.is_terminal
        with closing(play_matches(contest, matches, min(jobs, matches), files)) as playing:
            outcomes = list(
                track(playing, "Playing", matches, console=progress, transient=True, disable=hidden)
            )
    rows = list(zip(bots, standings(contest, outcomes), strict=True))
    cut_off = sum(outcome.result is None for outcome in outcomes)
    if as_json:
        summary = {"game": box.name, "players": size, "matches": matches, "cut_off": cut_off}
        typer.echo(json.dumps(summary | {"bots": [_as_plain(*row) for row in rows]}))
        return
    typer.echo(f"{box.rules.title}: {matches} matches, {size} seats, seed {seed}")
    _print_table(rows)
    if cut_off:
        typer.echo(f"{cut_off} of the draws were cut off after {max_moves:,} moves.")


def _as_plain(name: str, standing: "Standing") -> dict[str, Any]:
    return {
        "bot": name,
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "rate": standing.rate,
        "interval": standing.interval,
        "mean_score": standing.score / standing.played,
    }


def _print_table(rows: list[tuple[str, "Standing"]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    figures = ("Won", "Drawn", "Lost", "Win rate", "95 % interval", "Score", "ms/move")
    columns = (Column(heading, justify="right", no_wrap=True) for heading in figures)
    table = Table(
        Column("Bot", overflow="fold"), *columns, box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0)
    )
    for name, standing in rows:
        low, high = standing.interval
        table.add_row(
            Text(name),
            *map(str, (standing.wins, standing.draws, standing.losses)),
            f"{100 * standing.rate:.1f} %",
            f"{100 * low:.1f}-{100 * high:.1f} %",
            f"{standing.score / standing.played:.2f}",
            f"{1000 * standing.thinking_s / max(standing.decisions, 1):.1f}",
        )
    Console().print(table)
