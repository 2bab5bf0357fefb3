"""`tavola bot`."""

import asyncio
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tavola.bots import Bot
from tavola.catalog.box import Box, find_installed
from tavola.catalog.definition import DefinitionError
from tavola.catalog.loading import find_bot, find_game, split_bot_file
from tavola.cli.shared import BOT_HELP, fail, plain_errors
from tavola.rules import Game

if TYPE_CHECKING:
    from tavola.client import Client, Connection


def bot(
    which: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    join: Annotated[
        str, typer.Option(metavar="URL", help="The address of a table or a tournament.")
    ],
    game: Annotated[
        str | None, typer.Option(metavar="FILE.py", help="The rules, if they are not installed.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="By default, the bot's title.")] = None,
    seat: Annotated[int | None, typer.Option(min=0, help="By default, any free one.")] = None,
    think: Annotated[float, typer.Option(min=0, help="Seconds for each decision.")] = 1.0,
    token: Annotated[
        str | None, typer.Option(envvar="TAVOLA_BOT_TOKEN", help="Be an earlier run's player.")
    ] = None,
    rematch: Annotated[bool, typer.Option("--rematch", help="Stay for rematches.")] = False,
    alone: Annotated[
        bool, typer.Option("--alone", help="In a tournament of pairs, be drawn a partner.")
    ] = False,
) -> None:
    """Run a bot here that plays at a table, or through a tournament, on any server."""
    from tavola.client import Client, Refused, Unreachable
    from tavola.client.api import split_table_url, split_tournament_url

    if found := split_tournament_url(join):
        if seat is not None or rematch:
            fail("A tournament does its own seating, so leave out --seat and --rematch.")
        with plain_errors(Refused, Unreachable):
            asyncio.run(_compete(*found, which, game, name, think, token, alone))
        return
    try:
        server, table_id = split_table_url(join)
    except ValueError as error:
        fail(f"{error}. A tournament's looks like http://HOST/tournaments/ID")

    async def run() -> None:
        async with Client(server, token) as client:
            table = await client.table(table_id)
            has_people = any(each and not each.bot for each in table.seats)
            rules, chosen = await _load(client, table.game, which, game, has_people)
            await _sign_up(client, name or chosen.title)
            taken = await client.sit(table_id, seat) if table.your_seat is None else table.your_seat
            typer.echo(f"Seat {taken} at {join}")
            if token is None:
                typer.echo(f"To be this player again: --token={client.token}")
            await _play(client, table_id, rules, chosen, think, rematch)

    with plain_errors(Refused, Unreachable):
        asyncio.run(run())


async def _compete(
    server: str,
    tournament: str,
    which: str,
    game: str | None,
    name: str | None,
    think_s: float,
    tokens: str | None,
    alone: bool,
) -> None:
    """Where partners play together, the bot is a player for each seat of its side."""
    from tavola.client import Client, play_tournament

    async with AsyncExitStack() as opened:
        visitor = await opened.enter_async_context(Client(server))
        info = await visitor.tournament(tournament)
        terms = info.terms
        has_people = any(not member.bot for entry in info.entries for member in entry.members)
        rules, chosen = await _load(visitor, terms.game, which, game, has_people)
        seats = 1 if alone or terms.drawn_partners else info.side_size
        given = [*tokens.split(",")] if tokens else [None] * seats
        clients = [await opened.enter_async_context(Client(server, each)) for each in given]
        code = None
        for client in clients:
            await _sign_up(client, name or chosen.title)
            entry = await client.enter(tournament, partner=code)
            code = entry.partner_code
        waits = ", which the organiser has yet to admit" if entry.state == "applied" else ""
        typer.echo(f"Entered {terms.name} as {entry.name}{waits}")
        if tokens is None:
            typer.echo(
                f"To be this entry again: --token={','.join(c.token or '' for c in clients)}"
            )
        first, *partners = clients
        await asyncio.gather(
            play_tournament(first, tournament, chosen, rules, think_s, partial(_report, first)),
            *(play_tournament(each, tournament, chosen, rules, think_s) for each in partners),
        )
        info = await first.tournament(tournament)
        for each in info.standings:
            if each.entry == info.your_entry:
                typer.echo(
                    f"Place {each.place} of {len(info.standings)}, with {each.points:g} points"
                )


def _report(client: "Client", connection: "Connection[Any]") -> None:
    winners = connection.state.result.winners if connection.state.result else []
    verdict = "Won" if connection.state.seat in winners else "Lost"
    typer.echo(
        f"{verdict if winners else 'Nobody won'}: {client.url}/t/{connection.table.id}/replay"
    )


async def _sign_up(client: "Client", name: str) -> None:
    if client.token is None:
        await client.sign_up(name, bot=True)
    elif not (await client.me()).bot:
        fail("That token is a person's. Leave --token out to play as a new bot.")


async def _load(
    client: "Client", game: str, which: str, file: str | None, has_people: bool
) -> tuple[type[Game] | None, type[Bot]]:
    """Checked before the bot sits, since sitting may start a game that it could not play."""
    from tavola.client.remote import NO_SAMPLES

    box = _rules_for(game, which, file)
    chosen = find_bot(which, box)
    if chosen.searches and box is None:
        fail(f"This bot searches, so it needs the rules of {game}: use --game.")
    offered = await client.games() if chosen.searches and has_people else []
    if not all(info.safe_to_sample for info in offered if info.name == game):
        fail(NO_SAMPLES)
    return box.rules if box else None, chosen


def _rules_for(name: str, bot_file: str, given: str | None) -> Box | None:
    """The game from `--game`, or else from the bot's own file, or else the installed one."""
    if given is not None:
        if (box := find_game(given)).name != name:
            fail(f"That table plays {name}, but {given} is {box.name}.")
        return box
    if file := split_bot_file(bot_file)[0]:
        with suppress(DefinitionError):  # a fault of the file is reported when its bot is loaded
            if (box := find_game(file)).name == name:
                return box
    return find_installed(name)


async def _play(
    client: "Client",
    table: str,
    rules: type[Game] | None,
    bot: type[Bot],
    think_s: float,
    stay: bool,
) -> None:
    from tavola.client import play

    async def one_game(table: str) -> str | None:
        async with client.connect(table, rules) as connection:
            await play(connection, bot, think_s)
            _report(client, connection)
            if not stay:
                return None
            await client.rematch(table)
            await connection.wait_for(lambda: connection.table.next)
            return connection.table.next

    while following := await one_game(table):
        table = following
