"""`tavola admin`: moderating a running server, through its admin routes."""

import asyncio
import getpass
import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Literal
from urllib.parse import quote, urlsplit

import typer

from tavola.cli.serve import ConfigOption
from tavola.cli.shared import fail, plain_errors

admin = typer.Typer(help="Moderate a running server.", no_args_is_help=True)

_PATIENCE_S = 10

Player = Annotated[str, typer.Argument(metavar="PLAYER_ID")]
Table = Annotated[str, typer.Argument(metavar="TABLE_ID")]
Reason = Annotated[str, typer.Option(help="For the log.", show_default=False)]
Hours = Annotated[float | None, typer.Option(help="For how long.", show_default="for ever")]
OfPlayer = Annotated[str, typer.Option("--player", metavar="ID", help="Only this player's.")]
Most = Annotated[int, typer.Option(min=1, help="How many to list.")]


@dataclass
class _Server:
    url: str | None
    config: ConfigOption

    def ask(self, method: str, *path: str, body: object = None, **query: str) -> Any:
        from tavola.client import Client, Refused, Unreachable
        from tavola.server import addresses
        from tavola.server.configuration import SettingsError, gather, read_settings

        with plain_errors(SettingsError):
            settings = read_settings(gather(self.config, os.environ, {}))
        if settings.admin.token is None:
            fail("give the server's admin.token, with --config or TAVOLA_ADMIN__TOKEN")
        prefix = urlsplit(settings.public_url or "").path
        url = self.url or addresses.url("http", settings.host, settings.port, prefix)
        route = "/".join(("admin", *(quote(part, safe="") for part in path)))

        async def send() -> Any:
            async with Client(url, settings.admin.token, _PATIENCE_S) as client:
                return await client.request(method, route, dict[str, Any], body, query)

        with plain_errors(Refused, Unreachable):
            return asyncio.run(send())

    def items(self, path: str, most: int, **query: str) -> list[Any]:
        found: list[Any] = []
        while len(found) < most:
            page = self.ask("GET", path, **query)
            found += page["items"]
            if page["next"] is None:
                break
            query["after"] = page["next"]
        return found[:most]

    def act(self, method: str, *path: str, reason: str, **more: object) -> Any:
        body = {"reason": reason, **more}
        with suppress(OSError, KeyError):  # A container's user may have no name.
            body["moderator"] = getpass.getuser()
        answer = self.ask(method, *path, body=body)
        logged = answer.get("logged", answer)
        undo = f" To undo it: tavola admin undo {logged['id']}" if logged["can_undo"] else ""
        typer.echo(f"Done.{undo}")
        return answer


def _server(context: typer.Context) -> _Server:
    server: _Server = context.obj
    return server


def _show(headings: str, rows: list[list[object]]) -> None:
    """Players' text must not reach the terminal as control characters."""
    if not rows:
        typer.echo("None.")
        return
    texts = [headings.split(), *([str(cell or "") for cell in row] for row in rows)]
    cells = [
        ["".join(c if c.isprintable() else " " for c in text) for text in row] for row in texts
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        typer.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _when(unix_time: float | None) -> str:
    if unix_time is None:
        return ""
    time = datetime.fromtimestamp(unix_time, UTC)
    return "for ever" if time.year == datetime.max.year else f"{time:%Y-%m-%d %H:%M}"


@admin.callback()
def _options(
    context: typer.Context,
    url: Annotated[
        str | None, typer.Option(help="The server's.", show_default="by its settings")
    ] = None,
    config: ConfigOption = None,
) -> None:
    context.obj = _Server(url, config)


@admin.command()
def reports(
    context: typer.Context,
    closed: Annotated[bool, typer.Option("--closed", help="Those already dealt with.")] = False,
    most: Most = 50,
) -> None:
    """List players' reports."""
    keys = "player", "name", "table", "line", "reporter_name", "quote", "reason"
    found = _server(context).items("reports", most, open=str(not closed).lower())
    rows = [[r["id"], _when(r["at"]), *(r[key] for key in keys)] for r in found]
    _show("REPORT UTC PLAYER NAME TABLE LINE BY QUOTE REASON", rows)


@admin.command()
def players(
    context: typer.Context,
    search: Annotated[str, typer.Argument(help="An id, a site's id, or part of a name.")] = "",
    most: Most = 50,
) -> None:
    """List players."""
    times = "seen", "muted_until", "banned_until"
    rows = [
        [
            p["id"],
            p["name"],
            p["kind"],
            p["sub"] or p["sign_in_name"],
            *(_when(p[t]) for t in times),
        ]
        for p in _server(context).items("players", most, search=search)
    ]
    _show("PLAYER NAME KIND SIGN-IN SEEN MUTED BANNED", rows)


@admin.command()
def tables(
    context: typer.Context,
    status: Annotated[Literal["waiting", "playing", "finished"] | None, typer.Option()] = None,
    player: OfPlayer = "",
    most: Most = 50,
) -> None:
    """List tables, private ones too."""
    found = _server(context).items("tables", most, status=status or "", player=player)
    rows: list[list[object]] = []
    for table in (each["table"] for each in found):
        names = ", ".join(seat["name"] for seat in table["seats"] if seat)
        rows.append([table["id"], _when(table["created"]), table["game"], table["status"], names])
    _show("TABLE UTC GAME STATUS PLAYERS", rows)


@admin.command()
def chat(context: typer.Context, table: Table) -> None:
    """Show a table's chat."""
    rows = [
        [
            (line := each["line"])["number"],
            _when(line["at"]),
            each["player"],
            line["name"],
            line["text"],
        ]
        for each in _server(context).ask("GET", "tables", table)["lines"]
    ]
    _show("LINE UTC PLAYER NAME TEXT", rows)


@admin.command()
def log(context: typer.Context, player: OfPlayer = "", most: Most = 50) -> None:
    """List what moderators did."""
    keys = "act", "name", "table", "moderator", "detail", "reason"
    found = _server(context).items("log", most, player=player)
    rows = [[each["id"], _when(each["at"]), *(each[key] for key in keys)] for each in found]
    _show("ENTRY UTC ACT PLAYER TABLE BY DETAIL REASON", rows)


@admin.command()
def mute(context: typer.Context, player: Player, hours: Hours = None, reason: Reason = "") -> None:
    """Refuse a player's chat."""
    _server(context).act("POST", "players", player, "mute", reason=reason, hours=hours)


@admin.command()
def unmute(context: typer.Context, player: Player, reason: Reason = "") -> None:
    """Let a player chat again."""
    _server(context).act("DELETE", "players", player, "mute", reason=reason)


@admin.command()
def ban(context: typer.Context, player: Player, hours: Hours = None, reason: Reason = "") -> None:
    """Disconnect a player, and keep them out."""
    _server(context).act("POST", "players", player, "ban", reason=reason, hours=hours)


@admin.command()
def unban(context: typer.Context, player: Player, reason: Reason = "") -> None:
    """Let a player back in."""
    _server(context).act("DELETE", "players", player, "ban", reason=reason)


@admin.command()
def rename(
    context: typer.Context,
    player: Player,
    name: str,
    lock: Annotated[bool, typer.Option(help="Keep the player from changing it.")] = True,
    reason: Reason = "",
) -> None:
    """Replace a player's name everywhere."""
    _server(context).act("POST", "players", player, "rename", reason=reason, name=name, lock=lock)


@admin.command()
def password_link(context: typer.Context, player: Player, reason: Reason = "") -> None:
    """Make a link that sets an account's password once, within a day."""
    answer = _server(context).act("POST", "players", player, "password-link", reason=reason)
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
    _server(context).act("DELETE", "players", player, reason=reason)


@admin.command()
def delete_line(context: typer.Context, table: Table, line: int, reason: Reason = "") -> None:
    """Delete a line of chat, by its number."""
    _server(context).act("DELETE", "tables", table, "lines", str(line), reason=reason)


@admin.command()
def close_table(context: typer.Context, table: Table, reason: Reason = "") -> None:
    """End a game with no winner, and take it off the lists."""
    _server(context).act("POST", "tables", table, "close", reason=reason)


@admin.command()
def void(context: typer.Context, table: Table, reason: Reason = "") -> None:
    """Take back what a table changed in its players' ratings."""
    _server(context).act("POST", "tables", table, "void", reason=reason)


@admin.command()
def close_report(context: typer.Context, report: str, reason: Reason = "") -> None:
    """Mark a report as dealt with."""
    _server(context).act("POST", "reports", report, "close", reason=reason)


@admin.command()
def undo(context: typer.Context, entry: str, reason: Reason = "") -> None:
    """Undo an entry of the log."""
    _server(context).act("POST", "log", entry, "undo", reason=reason)
