"""pnlg load"""

import os
import sys
from typing import Any

import click

from perspective_nlg.cli import options
from perspective_nlg.cli.console import reporting

_BAR = 30


@click.command()
@options.games
@click.option("--store", metavar="DIR", required=True, help="The store: a new or empty folder at first.")
@options.jobs
@options.library
def load(
    paths: tuple[str, ...], store: str, jobs: int | None, domain: str, library: tuple[str, ...], **which: Any
) -> None:
    """Put games, and all that is inferred from them, in a store on disk.

    A game that has changed is replaced, and one that has not is skipped. If a load is cut short, each game
    is whole or absent; run it again to finish.
    """
    with reporting() as console:
        from perspective_nlg.api import stores
        from perspective_nlg.api.domains import DomainKey, subjects_of
        from perspective_nlg.api.inputs import filters_of

        total = 0
        # The bar needs a count, and so a first reading, which a pipe would not survive.
        if sys.stderr.isatty() and all(os.path.isfile(path) or os.path.isdir(path) for path in paths):
            found = subjects_of(DomainKey.of(domain, library), paths, filters_of(**which))
            total = sum(not isinstance(one, Exception) for one in console.counted(found, "counting"))
        show = console.meter()
        done = stores.load(
            paths,
            store,
            domain=domain,
            library=library,
            jobs=jobs,
            on_error=console.fail,
            progress=lambda count: show(count, _bar(count, total)),
            **which,
        )
        console.say(
            f"{done.added:,} added, {done.replaced:,} replaced, {done.unchanged:,} unchanged. "
            f"The store {store} holds {done.held:,} game{'s' * (done.held != 1)}."
        )


def _bar(done: int, total: int) -> str:
    if not total:
        return f"games: {done:,}"
    return f"[{'#' * (_BAR * done // total):-<{_BAR}}] {done:,} of {total:,} games"
