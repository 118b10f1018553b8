"""pnlg export"""

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from perspective_nlg.cli import options
from perspective_nlg.cli.console import Console, reporting
from perspective_nlg.drafts import whole
from perspective_nlg.errors import PnlgError
from perspective_nlg.publishing import files

if TYPE_CHECKING:
    from perspective_nlg.api.exports import Exports

_GAMES = ("paths", "game", "team", "date")
_KNOWN = (*_GAMES, "store", "where", "jobs", "domain", "library")
_RDF = {"turtle": ".ttl", "jsonld": ".jsonld", "nquads": ".nq", "rdfxml": ".rdf"}


@dataclass(frozen=True, slots=True)
class Format:
    """`exports` is called with the values of the `options`. With `one_file` a game, it needs no folder."""

    help: str
    exports: Callable[..., "Exports"]
    options: tuple[str, ...]
    one_file: bool


def _game(source: Any, **which: Any) -> "Exports":
    from perspective_nlg.api.exports import export_games

    return export_games(source, **which)


def _hddl(source: Any, **asked: Any) -> "Exports":
    from perspective_nlg.api.exports import export_hddl

    request = options.request_of(asked)
    return export_hddl(source, request, **asked)


FORMATS = {
    "game": Format("a game as JSON, which every command reads", _game, _GAMES, one_file=True),
    "hddl": Format(
        "a story's planning domain and problem",
        _hddl,
        (*_KNOWN, *options.REQUEST),
        one_file=False,
    ),
}


@click.command()
@options.games_or_store
@options.where
@click.option(
    "--format",
    type=click.Choice([*FORMATS, *_RDF]),
    required=True,
    help=" ".join(f"{name} is {one.help}." for name, one in FORMATS.items()) + " The rest are RDF.",
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False),
    help="Write the files in this folder. Without it, one game, or RDF, goes to standard output.",
)
@options.request
@options.jobs
@options.library
def export(format: str, out: str | None, **asked: Any) -> None:
    """Write games, planning problems or RDF for other programs.

    game writes GAME.json. hddl writes GAME-PERSPECTIVE-domain.hddl and GAME-PERSPECTIVE-problem.hddl; it
    needs --out, and takes the options of `pnlg recap` that shape a story. RDF is one document, such as
    baseball.ttl, of the games, all that is inferred from them, and the ontology.
    """
    chosen, source = FORMATS.get(format), click.get_current_context().get_parameter_source
    taken = chosen.options if chosen else _KNOWN
    for name in asked:
        if name not in taken and source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--format {format} takes no --{name}")
    if out == "":
        raise click.BadParameter("the folder's name is empty", param_hint="--out")
    if out is None and chosen and not chosen.one_file:
        raise click.UsageError(f"--format {format} writes several files, so it needs --out DIR")
    with reporting() as console, options.warned(console):
        games = options.source_of(asked)
        given = {name: value for name, value in asked.items() if name in taken}
        if chosen:
            _files(console, chosen.exports(games, **given), out)
        else:
            _rdf(console, games, format, out, given)


def _files(console: Console, outcomes: "Exports", out: str | None) -> None:
    from perspective_nlg.api.inputs import at_most_one, successes

    with closing(outcomes):
        if out is None:
            only = at_most_one(outcomes, "an export without --out")
            console.write(one.text for one in successes(only, console.fail))
        else:
            saved = successes(_saved(outcomes, files.prepare(out)), console.fail)
            count = sum(1 for _ in console.counted(console.until_interrupted(saved), "files"))
            console.wrote(count, "file", out)


def _saved(outcomes: "Exports", folder: Path) -> Iterator[Path | PnlgError]:
    """A file that cannot be written is a failure, and the rest still are."""
    for one in outcomes:
        try:
            yield one if isinstance(one, PnlgError) else one.save(folder)
        except files.OutputError as error:
            yield error


def _rdf(console: Console, source: Any, format: str, out: str | None, given: dict[str, Any]) -> None:
    """A season is too big to hold as text, so it is streamed. The file appears whole or not at all."""
    from perspective_nlg.api.rdf import export_rdf

    show = console.meter()
    write = functools.partial(export_rdf, source, format=format, on_error=console.fail, **given)
    if out is not None or not sys.stdout.isatty():
        write = functools.partial(write, progress=lambda done: show(done, f"games: {done:,}"))
    if out is None:
        write(file=sys.stdout.buffer)
        sys.stdout.flush()
        return
    path = files.prepare(out) / (given["domain"] + _RDF[format])
    with whole(path, even_empty=False) as file:
        count = write(file=file)
    if count:
        console.wrote(count, "game", path)
