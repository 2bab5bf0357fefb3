"""`tavola admin`: moderating a running server, through its admin routes."""

import asyncio
import getpass
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any, Literal
from urllib.parse import quote

import typer

from tavola.cli.serve import ConfigOption
from tavola.cli.shared import fail, plain_errors

admin = typer.Typer(help="Moderate a running server.", no_args_is_help=True)

_PATIENCE_S = 10
_TIMES = "at", "created", "seen", "muted_until", "banned_until"

Player = Annotated[str, typer.Argument(metavar="PLAYER_ID")]
Table = Annotated[str, typer.Argument(metavar="TABLE_ID")]
Reason = Annotated[str, typer.Option(help="For the log.", show_default=False)]
Hours = Annotated[float | None, typer.Option(help="For how long.", show_default="for ever")]
OfPlayer = Annotated[str, typer.Option("--player", metavar="ID", help="Only this player's.")]
Status = Annotated[Literal["waiting", "playing", "finished"] | None, typer.Option()]
Most = Annotated[int, typer.Option(min=1, help="How many to list.")]


def _ask(context: typer.Context, method: str, *path: str, body: object = None, **query: str) -> Any:
    from tavola.client import Client, Refused, Unreachable
    from tavola.server import addresses
    from tavola.server.configuration import SettingsError, gather, read_settings

    url, config = context.obj
    with plain_errors(SettingsError):
        settings = read_settings(gather(config, os.environ, {}))
    if settings.admin.token is None:
        fail("give the server's admin.token, with --config or TAVOLA_ADMIN__TOKEN")
    url = url or addresses.url("http", settings.host, settings.port, settings.root)
    route = "/".join(("admin", *(quote(part, safe="") for part in path)))

    async def send() -> Any:
        async with Client(url, settings.admin.token, _PATIENCE_S) as client:
            return await client.request(method, route, dict[str, Any], body, query)

    with plain_errors(Refused, Unreachable):
        return asyncio.run(send())


def _items(context: typer.Context, path: str, most: int, **query: str) -> list[Any]:
    page = _ask(context, "GET", path, **query)
    found: list[Any] = page["items"]
    while len(found) < most and page["next"] is not None:
        page = _ask(context, "GET", path, after=page["next"], **query)
        found += page["items"]
    return found[:most]


def _act(context: typer.Context, method: str, *path: str, **body: object) -> Any:
    with suppress(OSError, KeyError):  # A container's user may have no name.
        body["moderator"] = getpass.getuser()
    answer = _ask(context, method, *path, body=body)
    logged = answer.get("logged", answer)
    undo = f" To undo it: tavola admin undo {logged['id']}" if logged["can_undo"] else ""
    typer.echo(f"Done.{undo}")
    return answer


def _show(headings: str, keys: Sequence[str], items: list[dict[str, Any]]) -> None:
    if not items:
        typer.echo("None.")
        return
    rows = [headings.split(), *([_cell(key, item[key]) for key in keys] for item in items)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        typer.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _cell(key: str, value: Any) -> str:
    """Players' text must not reach the terminal as control characters."""
    if key in _TIMES and value is not None:
        time = datetime.fromtimestamp(value, UTC)
        return "for ever" if time.year == datetime.max.year else f"{time:%Y-%m-%d %H:%M}"
    return "".join(c if c.isprintable() else " " for c in str(value or ""))


@admin.callback()
def _options(
    context: typer.Context,
    url: Annotated[
        str | None, typer.Option(help="The server's.", show_default="by its settings")
    ] = None,
    config: ConfigOption = None,
) -> None:
    context.obj = url, config


@admin.command()
def reports(
    context: typer.Context,
    closed: Annotated[bool, typer.Option("--closed", help="Those already dealt with.")] = False,
    most: Most = 50,
) -> None:
    """List players' reports."""
    keys = "id", "at", "player", "name", "table", "line", "reporter_name", "quote", "reason"
    found = _items(context, "reports", most, open=str(not closed).lower())
    _show("REPORT UTC PLAYER NAME TABLE LINE BY QUOTE REASON", keys, found)


@admin.command()
def players(
    context: typer.Context,
    search: Annotated[str, typer.Argument(help="An id, a site's id, or part of a name.")] = "",
    most: Most = 50,
) -> None:
    """List players."""
    keys = "id", "name", "kind", "sign_in", "seen", "muted_until", "banned_until"
    found = _items(context, "players", most, search=search)
    for player in found:
        player["sign_in"] = player["sub"] or player["sign_in_name"]
    _show("PLAYER NAME KIND SIGN-IN SEEN MUTED BANNED", keys, found)


@admin.command()
def tables(
    context: typer.Context, status: Status = None, player: OfPlayer = "", most: Most = 50
) -> None:
    """List tables, private ones too."""
    found = _items(context, "tables", most, status=status or "", player=player)
    infos = [each["table"] for each in found]
    for info in infos:
        info["names"] = ", ".join(seat["name"] for seat in info["seats"] if seat)
    _show("TABLE UTC GAME STATUS PLAYERS", ("id", "created", "game", "status", "names"), infos)


@admin.command()
def tournaments(
    context: typer.Context, status: Status = None, player: OfPlayer = "", most: Most = 50
) -> None:
    """List tournaments."""
    keys = "id", "created", "game", "status", "live_tables", "organiser", "organiser_name", "name"
    found = _items(context, "tournaments", most, status=status or "", player=player)
    _show("TOURNAMENT UTC GAME STATUS TABLES PLAYER ORGANISER NAME", keys, found)


@admin.command()
def chat(context: typer.Context, table: Table) -> None:
    """Show a table's chat."""
    lines = [each | each["line"] for each in _ask(context, "GET", "tables", table)["lines"]]
    _show("LINE UTC PLAYER NAME TEXT", ("number", "at", "player", "name", "text"), lines)


@admin.command()
def log(context: typer.Context, player: OfPlayer = "", most: Most = 50) -> None:
    """List what moderators did."""
    keys = "id", "at", "act", "name", "table", "moderator", "detail", "reason"
    found = _items(context, "log", most, player=player)
    _show("ENTRY UTC ACT PLAYER TABLE BY DETAIL REASON", keys, found)


@admin.command()
def mute(context: typer.Context, player: Player, hours: Hours = None, reason: Reason = "") -> None:
    """Refuse a player's chat."""
    _act(context, "POST", "players", player, "mute", reason=reason, hours=hours)


@admin.command()
def unmute(context: typer.Context, player: Player, reason: Reason = "") -> None:
    """Let a player chat again."""
    _act(context, "DELETE", "players", player, "mute", reason=reason)


@admin.command()
def ban(context: typer.Context, player: Player, hours: Hours = None, reason: Reason = "") -> None:
    """Disconnect a player, and keep them out."""
    _act(context, "POST", "players", player, "ban", reason=reason, hours=hours)


@admin.command()
def unban(context: typer.Context, player: Player, reason: Reason = "") -> None:
    """Let a player back in."""
    _act(context, "DELETE", "players", player, "ban", reason=reason)


@admin.command()
def rename(
    context: typer.Context,
    player: Player,
    name: str,
    lock: Annotated[bool, typer.Option(help="Keep the player from changing it.")] = True,
    reason: Reason = "",
) -> None:
    """Replace a player's name everywhere."""
    _act(context, "POST", "players", player, "rename", reason=reason, name=name, lock=lock)


@admin.command()
def password_link(context: typer.Context, player: Player, reason: Reason = "") -> None:
    """Make a link that sets an account's password once, within a day."""
    answer = _act(context, "POST", "players", player, "password-link", reason=reason)
    typer.echo(answer["url"])


@admin.command()
def delete_player(
    context: typer.Context,
    player: Player,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    reason: Reason = "",
) -> None:
    """Delete a player's name, chat and ratings for good."""
    if not yes:
        typer.confirm("This cannot be undone. Delete the player?", abort=True)
    _act(context, "DELETE", "players", player, reason=reason)


@admin.command()
def delete_line(context: typer.Context, table: Table, line: int, reason: Reason = "") -> None:
    """Delete a line of chat, by its number."""
    _act(context, "DELETE", "tables", table, "lines", str(line), reason=reason)


@admin.command()
def close_table(context: typer.Context, table: Table, reason: Reason = "") -> None:
    """End a game with no winner, and take it off the lists."""
    _act(context, "POST", "tables", table, "close", reason=reason)


@admin.command()
def close_tournament(context: typer.Context, tournament: str, reason: Reason = "") -> None:
    """Call a tournament off, and take its name away."""
    _act(context, "POST", "tournaments", tournament, "close", reason=reason)


@admin.command()
def void(context: typer.Context, table: Table, reason: Reason = "") -> None:
    """Take back what a table changed in its players' ratings."""
    _act(context, "POST", "tables", table, "void", reason=reason)


@admin.command()
def close_report(context: typer.Context, report: str, reason: Reason = "") -> None:
    """Mark a report as dealt with."""
    _act(context, "POST", "reports", report, "close", reason=reason)


@admin.command()
def undo(context: typer.Context, entry: str, reason: Reason = "") -> None:
    """Undo an entry of the log."""
    _act(context, "POST", "log", entry, "undo", reason=reason)
