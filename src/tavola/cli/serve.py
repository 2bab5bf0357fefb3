"""`tavola serve`."""

import asyncio
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tavola.cli.shared import plain_errors

if TYPE_CHECKING:
    from tavola.server.configuration import Configuration
    from tavola.server.server import Server

ConfigOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Settings, in TOML.")]
DbOption = Annotated[
    str | None,
    typer.Option(metavar="FILE_OR_URL", help="Where all is stored.", show_default="tavola.db"),
]


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="0 picks a free one.", show_default="8088")
    ] = None,
    db: DbOption = None,
    nats: Annotated[
        str | None, typer.Option(metavar="URL", help="Be a node of a cluster, on PostgreSQL.")
    ] = None,
    config: ConfigOption = None,
    game: Annotated[
        list[str] | None, typer.Option(metavar="FILE.py", help="Serve this game too; repeatable.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network join, with a QR code.")
    ] = False,
    client_files: Annotated[
        str | None, typer.Option(metavar="DIR", help="An old web client, to serve under /client/.")
    ] = None,
) -> None:
    """Serve the page, the API and the dialects."""
    gc.set_threshold(50_000)  # Looking for garbage among the imports takes a tenth of the start.
    from tavola.runtime.watchdog import watching
    from tavola.server import open_files
    from tavola.server.configuration import SettingsError, configure, gather
    from tavola.server.logs import start_logging
    from tavola.server.server import ListenError
    from tavola.store import StoreError

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run

    flags = {
        "host": host,
        "port": port,
        "db": db,
        "nats": nats,
        "games": game or None,
        "lan": lan or None,
        "dialects.*.client_files": client_files,
    }
    with plain_errors(SettingsError, StoreError, ListenError):
        configuration = configure(gather(config, os.environ, flags))
        start_logging(configuration.settings.log)
        open_files.raise_limit()
        settings = configuration.settings
        # A node that stayed stuck past its lease would pass the table on, to hang the next node.
        longest_s = settings.cluster.lease_s / 2 if settings.nats else settings.watchdog_s
        with watching(min(settings.watchdog_s, longest_s)):
            run(_serve(configuration))


async def _serve(configuration: "Configuration") -> None:
    from tavola.server.garbage import keep_collecting
    from tavola.server.server import Server

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    async with Server(configuration) as server:
        services = server.services
        services.runtime.spawn(
            keep_collecting(services.sockets.open, services.runtime.tables, server.dialects.wires)
        )
        print(*_banner(server), sep="\n", flush=True)
        await stop.wait()


def _banner(server: "Server") -> Iterator[str]:
    import segno

    from tavola.server.addresses import url

    address, public_url = server.address, server.services.public_url
    yield f"Tavola is ready. Open {url('http', address, server.port)}"
    if public_url:
        yield f"Others open {public_url}"
        if "utf" in sys.stdout.encoding.lower():
            segno.make_qr(public_url).terminal(code := io.StringIO(), border=2, compact=True)
            yield code.getvalue()
    elif server.configuration.settings.lan:
        yield "This machine is on no local network, so nobody else can reach it."
    if server.dialects.by_game:
        yield "Old clients:"
    for game, dialect in server.dialects.by_game.items():
        urls = [url("ws", address, server.port, path) for path in dialect.paths]
        if game in server.ports:
            urls.append(url("tcp", address, server.ports[game]))
        yield f"  {game:<12} {'  '.join(urls)}"
    yield "Ctrl+C stops the server."
