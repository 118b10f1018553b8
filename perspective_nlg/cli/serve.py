"""pnlg serve"""

import itertools
import os
import socket
import threading
from pathlib import Path
from typing import Any

import click

from perspective_nlg.cli import options
from perspective_nlg.cli.console import reporting
from perspective_nlg.errors import PnlgError

_LOOPBACK = "127.0.0.1"


@click.command()
@click.argument("paths", metavar="[PATH...]", nargs=-1)
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks one."
)
@click.option(
    "--store",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Serve the games of this store, made by `pnlg load`, and answer SPARQL from it alone.",
)
@click.option("--open/--no-open", "browse", default=None, help="Open a browser.  [default: on a terminal]")
@click.option(
    "--query-seconds",
    metavar="N",
    type=click.FloatRange(0, 86400, min_open=True),
    help="Stop a query after so long.  [default: 10]",
)
@click.option("--rows", metavar="N", type=click.IntRange(1), help="Refuse a longer answer.  [default: 10000]")
@options.overlays
def serve(
    paths: tuple[str, ...],
    port: int,
    store: Path | None,
    browse: bool | None,
    library: tuple[str, ...],
    **limits: Any,
) -> None:
    """Open the workbench in a browser, with a JSON API and a SPARQL endpoint.

    Without a PATH or a store it serves the bundled game. Only this computer can reach it. With
    --library, saving a file updates the stories. Ctrl-C stops it.
    """
    with reporting() as console, _listening(port) as listener:
        import webbrowser

        import uvicorn

        from perspective_nlg.api.domains import BASEBALL, DomainKey, sample_of
        from perspective_nlg.api.games import games_of
        from perspective_nlg.api.inputs import successes
        from perspective_nlg.subjects import Filters
        from perspective_nlg.workbench.app import create_app
        from perspective_nlg.workbench.limits import Limits

        source = paths if paths or store else sample_of(DomainKey.of(BASEBALL, ()))
        games = console.counted(successes(games_of(source, Filters()), console.fail), "games")
        first = list(itertools.islice(games, 1))
        if paths and not first:
            return
        given = Limits(**{name: value for name, value in limits.items() if value})
        app = create_app(itertools.chain(first, games), library=library, store=store, limits=given)
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        console.write([f"The workbench is at {address}\n"])
        if console.width if browse is None else browse:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
        )
        uvicorn.Server(config).run([listener])


def _listening(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise PnlgError(f"port {port} cannot be used: {os.strerror(error.errno or 0)}; give --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else each answer waits 40 ms.
    return listener
